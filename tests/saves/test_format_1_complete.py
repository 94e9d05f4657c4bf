"""Saves by the first release that hold, between them, all that it could store. They are never written again.

test_opening.py holds each to what that release showed.
"""

import json
from pathlib import Path

import pytest

from game import open_battle, save_battle
from tests.files.samples import standing
from tests.playthroughs.recording import state

SAVES = sorted((Path(__file__).parent / "format-1" / "complete").glob("*.json"))
each_save = pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)

EVENTS = """Noted TakenBack TurnBegan PhaseBegan Requeued GoBegan GoEnded InitiativeSet ChitsLaid Moved Attacked
SpellCast HitPointsChanged StateChanged ConditionGained ConditionEnded PieceAdded Won PlayedOn"""
ORDERS = """begin play-on draw together move attack end stand-by strike hold rally cast declare other flee surrender
place add set damage heal impose lift remove save skip"""
# A star stands for the name of a spell, a side, a figure, a condition or a cause.
CHITS = """acted, action slot, attacks made, beaten *, breaking, breaks, broke in turn, cast *, charged in, checked *,
conditions to come, cowed, cut short, damage past 0, declared, deeds, deflected in, dying, fell, harried in turn,
healing ends *, healing to come, held by *, hurried, hurt, individual initiative, last damage, last declared, lit in,
maneuver, move slot, moved, opportunities taken, passed over after deed, plot, ran, roll-off, routine, skips a go,
slain, stands by in turn, started with *, steps of a hold, tie, unloaded, went, withdrew"""


def test_the_saves_hold_every_event_order_and_chit():
    tables = []
    for path in SAVES:
        json.loads(path.read_text("utf-8"), object_hook=lambda table: tables.append(table) or table)
    assert {table["event"] for table in tables if "event" in table} == set(EVENTS.split())
    assert {table["do"] for table in tables if "do" in table} == set(ORDERS.split())
    known = {" ".join(name.split()) for name in CHITS.split(",")}
    families = [name for name in known if name.endswith("*")]
    laid = {name for table in tables for name, value in table.get("chits", {}).items() if value is not None}
    assert {next((each for each in families if name.startswith(each[:-1])), name) for name in laid} == known


@each_save
def test_it_can_be_saved_again_and_undone_to_its_start(path, tmp_path):
    match = open_battle(path)
    save_battle(match, tmp_path / "again.json")
    again = open_battle(tmp_path / "again.json")
    assert standing(again) == standing(match)
    while again.can_undo:
        again.undo()
    assert state(again.board) == state(match.board_after(1))


def test_the_figures_of_a_side_with_oil_hold_fire():
    pieces = open_battle(SAVES[0].with_name("action-scene-options.json")).board.pieces.values()
    assert {(piece.side, piece.fire) for piece in pieces} == {("Party", True), ("Goblins", False)}


def test_a_piece_that_was_never_on_the_table_is_still_to_be_counted(tmp_path):
    raw = json.loads((SAVES[0].parents[1] / "mass-battle.json").read_text("utf-8"))
    raw["start"]["pieces"].append(raw["start"]["pieces"][0] | {"name": "Reserve", "state": "fled", "pose": [3, 30, 0]})
    (tmp_path / "reserve.json").write_text(json.dumps(raw))
    pieces = open_battle(tmp_path / "reserve.json").board.pieces
    assert [name for name, piece in pieces.items() if piece.has("uncounted")] == ["Reserve"]
