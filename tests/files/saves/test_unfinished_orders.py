"""An unfinished order is run again on opening, by rules that may have changed since. Its stored events stand."""

import json

import pytest

from game import Move, Refusal, Strike, open_battle, save_battle
from game.board.battlefield import Seat
from game.engine.orders import End
from tests.files.samples import begun


@pytest.fixture
def stored(tmp_path):
    """Opens, after a change to its last entry, a save in which an attack of opportunity waits for its damage."""
    match, path = begun(tmp_path), tmp_path / "saved.json"
    match.reseat("Crown", Seat(real_dice=True))
    match.give(Move("Red Fangs", ((20, 18),)))
    match.give(Strike("Pikes"))
    match.enter([18])
    save_battle(match, path)

    def stored(change):
        raw = json.loads(path.read_bytes())
        entry = raw["entries"][-1]
        entry["events"].append({"tag": "noted", "text": "Words of long ago."})
        change(entry)
        path.write_text(json.dumps(raw))
        return open_battle(path)

    return stored


def test_its_lines_outlast_a_refusal_undo_and_its_end(stored):
    match = stored(lambda entry: None)
    log = match.log
    assert (log[-1], match.warnings) == ("Words of long ago.", [])
    with pytest.raises(Refusal):
        match.give(End("Pikes"))
    match.undo()
    match.redo()
    assert match.log == log
    match.enter([20])
    assert (match.log[: len(log)], match.board.pieces["Red Fangs"].hp) == (log, 30)


def test_its_figures_stand_and_the_rules_keep_their_own_chits(stored):
    def as_older_rules_had_it(entry):
        entry["events"] = [event for event in entry["events"] if event["tag"] != "chits-laid"]
        entry["events"].append({"tag": "hit-points-changed", "piece": "Pikes", "change": -3, "hp": 397})

    pikes = stored(as_older_rules_had_it).board.pieces["Pikes"]
    assert (pikes.hp, pikes.count("opportunities taken")) == (397, 1)


@pytest.mark.parametrize(
    "change",
    [
        lambda entry: entry.update(answers=[[20]]),
        lambda entry: entry["answers"].append([1] * 20),
        lambda entry: entry["events"].append({"tag": "moved", "piece": "Pikes", "path": [[50, 40, 0]]}),
    ],
    ids=["another question", "another end", "another table"],
)
def test_one_that_no_longer_fits_is_taken_back_but_stays_in_the_log(stored, change, tmp_path):
    match = stored(change)
    assert (match.in_flight, match.board) == (False, match.board_after(1))
    assert match.log[-2:] == ["Words of long ago.", *match.warnings]
    save_battle(match, tmp_path / "again.json")
    again = open_battle(tmp_path / "again.json")
    assert (again.log, again.warnings) == (match.log, [])
