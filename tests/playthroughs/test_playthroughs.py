"""Any change in how a game plays shows here. If it is meant, run `python -m tests.playthroughs.recording`."""

import pytest

from tests.playthroughs.recording import FOLDER, NAMES, played


@pytest.mark.parametrize("name", NAMES)
def test_play_is_as_recorded(name):
    _, record = played(name)
    assert record == (FOLDER / f"{name}.txt").read_text("utf-8").splitlines()
