"""Saves as format 2 wrote them, with abilities, zones, doors, objectives and secrets. They are never written again.

Beside each is what it showed on opening, and after redoing all that had been undone.
"""

import json
from pathlib import Path

import pytest

from game import open_battle
from tests.saves.test_format_1_complete import seen

SAVES = sorted((Path(__file__).parent / "format-2").glob("*.json"))


def test_both_games_have_some():
    assert {path.stem.rpartition("-")[0] for path in SAVES} == {"mass-battle", "action-scene"}


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_it_opens_and_redoes_as_it_did(path):
    match, expected = open_battle(path), json.loads(path.with_suffix(".expected").read_text("utf-8"))
    assert (match.warnings, seen(match)) == ([], expected["opened"])
    while match.can_redo:
        match.redo()
    assert seen(match) == expected.get("redone", expected["opened"])
