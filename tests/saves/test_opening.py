"""Saves as each format wrote them, which are never written again. Those of format 2 have abilities, zones, doors,
objectives and secrets.

Beside each is what it showed on opening, and after redoing all that had been undone.
"""

import json
from pathlib import Path

import pytest

from game import open_battle
from tests.playthroughs.recording import state

FOLDER = Path(__file__).parent
FORMAT_2 = sorted(FOLDER.glob("format-2/*.json"))
SAVES = [*sorted(FOLDER.glob("format-1/complete/*.json")), *FORMAT_2]


def seen(match):
    asked = getattr(match.prompt, "piece", None) or getattr(match.prompt, "purpose", None)
    facts = {"log": match.log, "state": state(match.board), "orders": match.orders}
    return facts | {"asked": asked, "unfinished": match.in_flight}


def test_both_games_have_some_of_format_2():
    assert {path.stem.rpartition("-")[0] for path in FORMAT_2} == {"mass-battle", "action-scene"}


@pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_opens_and_redoes_as_it_did(path):
    match, expected = open_battle(path), json.loads(path.with_suffix(".expected").read_text("utf-8"))
    assert (match.warnings, seen(match)) == ([], expected["opened"])
    while match.can_redo:
        match.redo()
    assert seen(match) == expected.get("redone", expected["opened"])
