"""The battlefield as a whole: its sides and particulars, saving it, and playing it."""

import errno
from unittest import mock

import pygame
import pytest

from game import open_battle
from game.files.scenarios import built_in, read_scenario
from game.rules import RULESETS
from game.ui.battle import BattleScreen
from game.ui.start.screen import StartScreen
from tests.files.samples import FORD


def test_particulars_and_sides_reach_the_file(e):
    e.muster()
    e.click("Battle")
    for label, text in (("Battlefield's name", "Брод"), ("Width, in", "60"), ("Turn limit", "8")):
        e.enter(label, text)
    e.enter("Hit point multiplier", "20")
    e.click("Sides")
    e.enter("Side's name", "王国")
    e.choose("Home edge", "West")
    e.choose("Played by", "Computer", nth=1)
    e.click("Add a side")
    e.enter("Team", "王国", nth=2)
    board = open_battle(e.save_as("брод")).board
    field = board.field
    assert (field.name, field.size, field.turn_limit, board.pieces["Ogre"].hp) == ("Брод", (60, 48), 8, 580)
    assert [(side.name, side.team, side.home, side.seat.player) for side in field.sides] == [
        ("王国", "王国", "west", "human"),
        ("Horde", "Horde", "north", "computer"),
        ("Crown", "王国", "south", "human"),
    ]
    assert board.pieces["Ogre"].side == "王国"


def test_a_bad_number_is_refused_where_it_is_typed(e):
    e.click("Battle")
    e.enter("Width, in", "wide")
    assert e.shows("Give a number from 1 to 10000.")
    assert e.scenario.board == (72, 48)


def test_removing_a_side_asks_about_its_pieces(e):
    e.muster()
    e.click("Sides")
    e.click("Add a side")
    e.click("Remove")
    assert e.shows("Its piece goes with it.")
    e.key("enter")
    assert (list(e.pieces), list(e.editor.doc.board.field.teams)) == (["Troll"], ["Horde", "League"])


@pytest.mark.parametrize("game", RULESETS)
def test_a_new_battlefield_is_played_at_once_and_is_still_there_afterwards(e, game):
    e.app.navigator.edit_new(RULESETS[game])
    e.muster()
    e.key("f5")
    battle = e.app.screen
    assert isinstance(battle, BattleScreen)
    assert e.match.board.begun and e.match.rules.name == game
    e.app.back()
    assert list(e.pieces) == ["Ogre", "Troll"]


@pytest.mark.parametrize("stem", built_in())
def test_a_built_in_battlefield_is_saved_elsewhere_and_reads_back_the_same(e, stem, home):
    e.app.navigator.edit_file(built_in()[stem])
    e.wait()
    e.key("ctrl+s")
    e.key("enter")
    assert e.path.parent == home / "battlefields"
    assert open_battle(e.path).board == open_battle(stem).board


def test_a_nameless_battlefield_is_named_after_its_file(e):
    assert read_scenario(e.save_as("dragon-pass")).name == "Dragon pass"
    assert not e.editor.doc.unsaved


@pytest.mark.parametrize("way", ["close", "start screen", "new", "drop"])
def test_every_way_out_asks_about_unsaved_work(e, way):
    e.put("Ogre", 20, 20)
    {
        "close": lambda: e.send(pygame.QUIT),
        "start screen": lambda: e.key("ctrl+w"),
        "new": lambda: (e.click("Menu"), e.click("New mass battle")),
        "drop": lambda: e.drop(built_in()["first"]),
    }[way]()
    assert e.shows("has changes that are not saved")
    e.click("Cancel")
    assert e.app.running and list(e.pieces) == ["Ogre"]


def test_quitting_from_the_battle_asks_too_and_saves_first(e, home):
    e.muster()
    e.click("Play")
    e.send(pygame.QUIT)
    e.click("Save")
    assert e.app.running
    e.enter("File name", "kept")
    assert not e.app.running
    assert list(open_battle(home / "battlefields" / "kept.toml").board.pieces) == ["Ogre", "Troll"]


def test_work_that_is_undone_is_not_asked_about(e):
    e.put("Ogre", 20, 20)
    e.key("ctrl+z")
    e.key("ctrl+w")
    assert isinstance(e.app.screen, StartScreen)


def test_a_full_disk_leaves_the_old_file_and_the_work(e):
    path = e.save_as("field")
    before = path.read_bytes()
    e.put("Ogre", 20, 20)
    e.send(pygame.QUIT)
    with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        e.click("Save")
    assert e.shows("The battlefield was not saved")
    assert e.app.running and e.editor.doc.unsaved and path.read_bytes() == before


def test_a_file_that_cannot_be_read_leaves_the_work_alone(e, tmp_path):
    e.put("Ogre", 20, 20)
    (tmp_path / "bad.toml").write_text("board = [")
    e.drop(tmp_path / "bad.toml")
    assert e.shows("bad.toml cannot be opened")
    assert list(e.pieces) == ["Ogre"] and e.path is None


def test_an_unknown_creature_is_mended_by_swapping_it(e, tmp_path):
    (tmp_path / "ford.toml").write_text(FORD.replace('creature = "brute"', 'creature = "trol"'))
    e.drop(tmp_path / "ford.toml")
    e.click(next(label for label in e.labels() if "no creature" in label))
    e.click("Swap…")
    e.type("orc")
    e.key("enter")
    assert e.shows("Ready to play")


def test_an_empty_colour_box_does_not_show_another_sides_colour(e):
    e.click("Sides")
    assert e.texts().count("pick, or #hex") == 2
