"""Nothing in a battle is lost without a question, and nothing keeps the window from quitting."""

import subprocess
import sys
import threading
import time

import pygame
import pytest

from game.control.background_query import BackgroundQuery
from game.engine.orders import Damage
from game.files.autosave import resume
from game.files.battles import open_battle
from game.files.saves import save_battle
from game.geometry.cancellation import Cancelled, check_cancelled
from game.ui.battle import BattleScreen
from game.ui.loop import Loop
from tests.fields import battle, foe, unit
from tests.ui.battle.player import Player, at_table


def two_units():
    return unit("Ogres", 20, 32), foe("Orcs", 20, 12, 180)


@pytest.fixture
def changed(tmp_path):
    """A battle whose file has since been saved with two more orders."""
    path = tmp_path / "battle.json"
    save_battle(battle(*two_units()), path)
    p, newer = Player(open_battle(path), path=path), open_battle(path)
    newer.give(Damage("Orcs", 1)), newer.give(Damage("Orcs", 1))
    save_battle(newer, path)
    p.key("ctrl+s")
    return p


def test_saving_over_a_file_that_has_changed_asks(changed, tmp_path):
    assert changed.shows("battle.json has changed on disk")
    changed.click("Cancel")
    assert open_battle(tmp_path / "battle.json").orders == 3


def test_replacing_it_keeps_a_copy_and_the_next_save_asks_nothing(changed, tmp_path):
    changed.click("Replace it")
    changed.key("ctrl+s")
    assert not changed.app.modal and open_battle(tmp_path / "battle.json").orders == 1
    assert open_battle(tmp_path / "old" / "battle-2.json").orders == 3


@pytest.fixture
def failing(home):
    home.mkdir()
    (home / "autosaves").touch()
    p = at_table(*two_units())
    p.march("Ogres", (20, 29))
    p.settle()
    return p


def test_the_warning_stays_until_an_autosave_succeeds(failing, home):
    failing.frame(600)
    assert failing.shows("Autosaves are failing")
    (home / "autosaves").unlink()
    failing.key("enter")
    failing.settle()
    assert not failing.shows("Autosaves are failing")


@pytest.mark.parametrize("keys", [["ctrl+q"], ["ctrl+w"], ["ctrl+shift+r", "n"]])
def test_every_way_of_leaving_asks_while_autosaves_fail(failing, keys):
    screen = failing.app.screen
    for key in keys:
        failing.key(key)
    assert failing.shows("The battle is not saved")
    failing.click("Cancel")
    assert failing.app.running and failing.app.screen is screen


def test_quitting_goes_on_once_the_battle_is_saved(failing, home):
    failing.key("ctrl+q")
    failing.key("enter")
    failing.key("enter")
    assert not failing.app.running and open_battle(home / "saves" / "test.json").board == failing.match.board


def test_the_user_may_leave_without_saving(failing, home):
    failing.key("ctrl+w")
    failing.click("Leave without saving")
    assert not isinstance(failing.app.screen, BattleScreen) and not (home / "saves").exists()


def test_nothing_is_asked_if_a_last_try_at_autosaving_succeeds(failing, home):
    (home / "autosaves").unlink()
    failing.key("ctrl+q")
    assert not failing.app.running and resume().board == failing.match.board


def test_a_battle_that_is_closed_with_no_chance_to_ask_is_rescued(failing, home, capsys):
    board = failing.match.board
    failing.app.close_screens()
    (save,) = (home / "saves").glob("rescue-*.json")
    assert open_battle(save).board == board and str(save) in capsys.readouterr().err


def search_for_ever(*_, started=None, stopped=None):
    if started:
        started.set()
    try:
        for _ in range(20_000):
            check_cancelled()
            time.sleep(0.001)
    except Cancelled:
        if stopped:
            stopped.set()
        raise
    raise AssertionError("The search was never cancelled.")


def test_a_new_question_stops_the_search_for_the_last():
    board, started, stopped = battle(*two_units()).board, threading.Event(), threading.Event()
    query = BackgroundQuery()
    query.answer(board, "slow", lambda _: search_for_ever(started=started, stopped=stopped))
    assert started.wait(20)
    query.answer(board, "quick", lambda _: 7)
    while query.tick():
        pass
    assert stopped.is_set() and query.answer(board, "quick", None) == 7
    query.close()


def test_the_process_does_not_wait_for_a_search():
    program = """
import time, game
from game.control.background_query import BackgroundQuery
board = game.open_battle("first").board
query = BackgroundQuery()
query.answer(board, "", lambda _: time.sleep(600))
query.tick()
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)


def test_quit_stops_a_search_in_the_windows_own_thread(monkeypatch):
    p = at_table(*two_units())

    def tick(_):
        pygame.event.post(pygame.Event(pygame.QUIT))
        search_for_ever()

    monkeypatch.setattr(p.app.screen, "tick", tick)
    loop = Loop(p.app)
    loop.turn(), loop.turn()
    assert not p.app.running and not p.app.modal


@pytest.mark.parametrize(("keys", "name"), [(["ctrl+e"], "test.html"), (["ctrl+shift+p", "enter"], "test.pdf")])
def test_escape_cancels_an_export(monkeypatch, home, keys, name):
    p = at_table(*two_units())
    for key in keys:
        p.key(key)
    p.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, scancode=0, unicode="")
    assert p.shows(f"Writing {name}…")
    monkeypatch.setattr("game.ui.loop._UNWATCHED_S", 0)
    monkeypatch.setattr(Loop, "_wait", lambda _: [])
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0))
    loop = Loop(p.app)
    loop.turn(), loop.turn()
    assert p.app.running and not p.app.modal and not (home / "saves" / name).exists()
