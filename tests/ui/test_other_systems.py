"""Windows and macOS, as far as their events and screens can be made up here."""

import pygame
import pytest

from game.ui.app import App
from game.ui.battle import BattleScreen
from game.ui.kit import desktop
from game.ui.table.view import wheel_turn
from tests.fields import foe, unit
from tests.ui.battle.player import at_table
from tests.ui.driver import Driver


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(desktop, "sys", type("System", (), {"platform": "darwin"}))


@pytest.mark.parametrize(
    ("screen", "remembered", "size"),
    [
        ((1280, 720), None, (1280, 640)),
        ((1366, 768), None, (1280, 688)),
        ((1920, 1080), None, (1728, 918)),
        ((5120, 1440), None, (2448, 1224)),
        ((1440, 900), (2560, 1400), (1440, 820)),
        ((1920, 1080), (800, 600), (800, 600)),
    ],
)
def test_the_window_suits_the_screen(screen, remembered, size):
    assert desktop.window_size(screen, remembered) == size


def test_a_retina_screen_doubles_the_controls_and_the_pointer(monkeypatch):
    monkeypatch.setattr(App, "density", 2)
    d = Driver((2560, 1440))
    x, y = d.place("Settings")
    for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        d.send(kind, pos=(x // 2, y // 2), button=1)
    assert d.app.scale == 2 and d.shows("Interface scale")
    d.app.close_screens()


def test_cmd_w_leaves_the_battle_and_does_not_quit(mac):
    p = at_table(unit("Orcs", 20, 30), foe("Foes", 20, 10))
    with p.holding("cmd"):
        p.key("w")
        p.send(pygame.WINDOWCLOSE)
    assert p.app.running and not isinstance(p.app.screen, BattleScreen)
    p.send(pygame.WINDOWCLOSE)
    assert not p.app.running


def test_a_macs_delete_key_removes_a_piece(mac):
    p = at_table(unit("Orcs", 20, 30), unit("More", 30, 30), foe("Foes", 20, 10))
    p.click("Hand")
    p.tap("More")
    p.key("backspace")
    assert not p.piece("More").on_table


def test_shift_and_the_wheel_turn_the_same_way_where_it_scrolls_sideways():
    up, left = (pygame.Event(pygame.MOUSEWHEEL, x=x, y=y) for x, y in ((0, 1), (-1, 0)))
    assert wheel_turn(up, pygame.KMOD_SHIFT) == wheel_turn(left, pygame.KMOD_SHIFT) != 0


def test_the_file_dialog_knows_the_real_documents_folder_and_the_drives(d, tmp_path, monkeypatch):
    for name in ("Dokumente", "stick"):
        (tmp_path / name).mkdir()
        (tmp_path / name / f"in {name}.toml").touch()
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "Dokumente")
    monkeypatch.setattr("game.ui.kit.file_dialog.drives", lambda: [tmp_path / "stick"])
    d.click("Open a file…")
    d.click("Documents")
    assert "in Dokumente.toml" in d.labels()
    d.click("Drives…")
    d.click(str(tmp_path / "stick"))
    assert "in stick.toml" in d.labels()


def test_the_drives_include_the_one_that_this_is_on(tmp_path):
    assert tmp_path.anchor in map(str, desktop.drives())
