"""Saves, autosaves, the result, the report and the replay."""

import json
import webbrowser

import pygame
import pytest

from game.files.autosave import resume
from game.files.battles import open_battle
from tests.fields import OGRE, foe, unit
from tests.ui.battle.player import at_table


@pytest.fixture
def p():
    return at_table(unit("Ogres", 20, 32, creature=OGRE), foe("Orcs", 20, 22, 180))


@pytest.fixture
def won(p):
    p.march("Ogres", (20, 27))
    p.roll(20, *[8] * 20)
    p.tap("Orcs")
    p.click(next(label for label in p.labels() if label.startswith("Charge with")))
    p.settle()
    return p


def test_every_order_is_autosaved(p):
    p.march("Ogres", (20, 29))
    board = p.match.board
    p.app.close_screens()
    assert resume().board == board


def test_saving_asks_for_a_name_only_once(p, home):
    p.key("ctrl+s")
    p.key("enter")
    p.march("Ogres", (20, 29))
    p.key("ctrl+s")
    assert not p.app.modal and open_battle(home / "saves" / "test.json").board == p.match.board


def test_a_save_that_fails_says_so(p, tmp_path):
    (tmp_path / "file").touch()
    p.context.control.storage.path = tmp_path / "file" / "battle.json"
    p.key("ctrl+s")
    assert p.shows("battle.json was not written")


def test_a_failed_load_leaves_the_battle_and_the_file(p, tmp_path):
    bad, match = tmp_path / "bad.json", p.match
    bad.write_text(json.dumps({"format": 1}))
    p.drop(bad)
    assert p.shows("cannot be opened")
    p.key("enter")
    p.key("ctrl+s")
    assert p.match is match and p.app.modal and json.loads(bad.read_text()) == {"format": 1}


def test_the_victory_screen(won):
    assert won.shows("Victory for Crown") and won.shows("0 of 1 still fighting")
    assert won.shows("Lost: Orcs (destroyed)") and won.shows("Ogres dealt the most damage")


def test_the_players_may_play_on(won):
    won.click("Play on")
    assert won.match.board.winner is None and won.asked == "Ogres"


def test_they_may_fight_again(won):
    seed = won.match.seed
    won.click("Fight again")
    assert won.match.orders == 1 and won.piece("Ogres").at == (20, 32) and won.match.seed != seed


def test_the_report_is_written_from_the_victory_screen_and_opened(won, home, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    won.click("Report…")
    won.key("enter")
    won.click("Open it")
    page = home / "saves" / "test.html"
    assert "Ogres" in page.read_text(encoding="utf-8") and opened == [page.resolve().as_uri()]


def test_a_held_enter_ends_only_one_go():
    p = at_table(unit("Ogres", 20, 32, creature=OGRE), foe("Orcs", 20, 12, 180, OGRE))
    for _ in range(3):
        p.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, scancode=0, unicode="")
    assert (p.asked, p.match.orders) == ("Orcs", 2)
    p.send(pygame.KEYUP, key=pygame.K_RETURN, mod=0, scancode=0, unicode="")
    p.key("enter")
    assert (p.asked, p.match.orders) == ("Ogres", 3)


def test_counters_are_printed_from_the_menu(p, home):
    p.click("Menu")
    p.click("Counters to print…")
    p.key("enter")
    p.key("enter")
    assert (home / "saves" / "test.pdf").read_bytes().startswith(b"%PDF")


def test_a_replay_steps_scrubs_and_plays_without_touching_the_battle(won):
    end = won.match.board
    won.click("Replay")
    replay = won.app.screen.mode
    won.key("right")
    won.key("right")
    assert replay.board.pieces["Ogres"].at == (20, 27) and not won.shows("attacked")
    won.key("left")
    assert replay.board.pieces["Ogres"].at == (20, 32)
    won.drag("Timeline", won.find("Timeline").rect.midright)
    assert replay.board == end
    won.click("Play")
    assert replay.orders < 3
    won.settle()
    assert replay.board == end
    won.key("escape")
    assert won.match.board is end and "Play on" in won.labels()


def test_a_new_battle_carries_on_from_any_point(won):
    old = won.match
    won.click("Replay")
    won.key("right")
    won.key("right")
    won.click("Carry on from here")
    assert won.match is not old and won.match.orders == 2 and won.piece("Orcs").hp == 50


def test_an_unexpected_error_leaves_a_rescue_save(p, home):
    told = p.app.screen.rescue(RuntimeError("boom"))
    (save,) = (home / "saves").glob("rescue-*.json")
    assert str(save) in told and open_battle(save).board == p.match.board
