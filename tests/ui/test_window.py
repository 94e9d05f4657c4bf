"""Starting the window, what it remembers, and how it outlives an error."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pygame
import pytest

from game import open_battle
from game.ui.loading import wait_for
from game.ui.loop import Loop
from game.ui.settings import Settings, load_settings
from game.ui.start.screen import StartScreen
from tests.files.samples import FORD
from tests.ui.driver import Driver

MAIN = Path(__file__).parents[2] / "main.py"


def launch(**changes):
    environment = {name: value for name, value in (os.environ | changes).items() if value is not None}
    return subprocess.run([sys.executable, MAIN], env=environment, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize(
    ("file", "text"),
    [("pygame/__init__.py", ""), ("pygame-2.6.1.dist-info/METADATA", "Name: pygame\nVersion: 2.6.1\n")],
)
def test_the_old_pygame_gets_a_plain_message(tmp_path, file, text):
    (tmp_path / file).parent.mkdir()
    (tmp_path / file).write_text(text)
    done = launch(PYTHONPATH=str(tmp_path))
    assert done.returncode == 1
    assert "pip uninstall -y pygame pygame-ce" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can be without a display.")
def test_no_display_gets_a_plain_message():
    done = launch(SDL_VIDEODRIVER=None, DISPLAY=None, WAYLAND_DISPLAY=None, XDG_RUNTIME_DIR=None)
    assert done.returncode == 1
    assert "Cannot open a window" in done.stderr and "Traceback" not in done.stderr


def test_a_window_that_cannot_be_opened_gets_a_plain_message():
    done = launch(SDL_VIDEODRIVER="none-such")
    assert done.returncode == 1
    assert "Cannot open a window" in done.stderr and "Traceback" not in done.stderr


# Settings


def test_the_scale_and_the_size_are_remembered(d):
    d.resize((1000, 640))
    before = d.find("Quit").rect.h
    d.click("Settings")
    d.choose("Interface scale", "75%")
    d.fill("Pixels per inch", "40.5")
    d.click("Done")
    assert d.find("Quit").rect.h == round(before * 0.75)
    d.app.shut()
    again = Driver(size=None)
    assert (again.app.size, again.app.scale, again.app.settings.pixels_per_inch) == ((1000, 640), 0.75, 40.5)


def test_full_screen_is_remembered_without_forgetting_the_windows_size(d):
    d.key("f11")
    d.app.shut()
    assert load_settings() == (Settings(full_screen=True, window=(1280, 720)), [])


def test_the_ruler_sets_the_pixels_in_an_inch(d):
    d.click("Settings")
    ruler = d.find("Ruler").rect
    d.drag(ruler.center, (ruler.x + 12 + 337, ruler.centery))
    assert load_settings()[0].pixels_per_inch == 100


@pytest.mark.parametrize(("size", "scale"), [((1280, 720), 1), ((1920, 1080), 1.25), ((3840, 2160), 2.5)])
def test_the_automatic_scale_follows_the_window(home, size, scale):
    assert Driver(size).app.scale == scale


@pytest.mark.parametrize("text", ["", "[1]", '{"scale": 99, "window": [1], "pace": "fast", "full_screen": 1}'])
def test_damaged_settings_give_the_defaults(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    settings, (problem,) = load_settings()
    assert settings == Settings() and "settings.json" in problem


def test_an_unreadable_settings_file_is_named_and_set_aside(home):
    home.mkdir()
    (home / "settings.json").write_text('{"pixels_per_inch": 41.5,}')
    d = Driver()
    assert d.shows("settings.json cannot be read")
    d.app.shut()
    assert [path.read_text() for path in home.glob("settings-*")] == ['{"pixels_per_inch": 41.5,}']
    assert load_settings() == (Settings(window=(1280, 720)), [])


def test_changing_a_setting_leaves_what_was_written_to_the_file_meanwhile(d, home):
    home.mkdir()
    (home / "settings.json").write_text('{"pace": 3, "scael": 2}')
    d.app.change_settings(scale=0.75)
    assert json.loads((home / "settings.json").read_text()) == {"pace": 3, "scael": 2, "scale": 0.75}


def test_one_bad_setting_does_not_cost_the_others(home):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"scale": 2, "pace": None}))
    assert load_settings() == (Settings(scale=2), [f"In {home / 'settings.json'}, these could not be used: pace."])


def test_settings_that_cannot_be_written_still_count(d, home):
    (home / "settings.json").mkdir(parents=True)
    d.app.change_settings(scale=0.75)
    assert d.shows("The settings will not be remembered") and d.app.scale == 0.75


# Unexpected errors


def break_once(monkeypatch, screen, method="tick"):
    def fail(*_):
        monkeypatch.setattr(screen, method, sound)
        raise RuntimeError("a gremlin")

    sound = getattr(screen, method)
    monkeypatch.setattr(screen, method, fail)


def turn(d, loop):
    d.app.redraw()
    loop.turn()


def test_an_error_in_a_battle_writes_a_rescue_save_and_a_log_and_says_where(d, home, monkeypatch):
    d.app.navigator.open_file("first", free=False)
    d.settle()
    battle = d.app.screen
    break_once(monkeypatch, battle)
    turn(d, Loop(d.app))
    (log,), (save,) = (home / "saves").glob("rescue-*.log"), (home / "saves").glob("rescue-*.json")
    assert d.shows(str(log)) and d.shows(str(save))
    assert "RuntimeError: a gremlin" in log.read_text()
    assert open_battle(save).board == d.match.board
    d.key("enter")
    assert d.app.screen is battle


def test_an_error_in_the_editor_rescues_the_unsaved_battlefield(d, home, tmp_path, monkeypatch):
    (tmp_path / "ford.toml").write_text(FORD)
    d.app.navigator.edit_file(tmp_path / "ford.toml")
    d.wait()
    d.app.screen.doc.change(turn_limit=7)
    break_once(monkeypatch, d.app.screen)
    turn(d, Loop(d.app))
    (rescued,) = (home / "autosaves" / "battlefields").iterdir()
    assert d.shows(str(rescued)) and open_battle(rescued).board.field.turn_limit == 7
    assert (tmp_path / "ford.toml").read_text() == FORD


def test_a_screen_that_cannot_be_drawn_is_given_up_for_the_start_screen(d, home, monkeypatch):
    d.app.navigator.open_file("first", free=False)
    d.settle()
    monkeypatch.setattr(d.app.screen, "draw", lambda ui: 1 / 0)
    loop = Loop(d.app)
    for _ in range(3):
        turn(d, loop)
    assert isinstance(d.app.screen, StartScreen)
    assert d.shows(str(next((home / "saves").glob("rescue-*.json"))))


# Slow files


@pytest.mark.parametrize("cancel", [False, True])
def test_the_window_answers_while_a_slow_file_opens(d, cancel):
    gate, opened = threading.Event(), []
    wait_for(d.app, "Opening a long war…", lambda: gate.wait(30) and "war", opened.append, pytest.fail)
    assert d.shows("Opening a long war…") and not opened
    if cancel:
        d.app.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0))
    gate.set()
    d.settle()
    assert opened == ([] if cancel else ["war"]) and not d.app.modal
