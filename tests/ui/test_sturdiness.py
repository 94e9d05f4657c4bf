"""Small windows, large scales, and random input on the start screen and in the editor."""

import pygame
import pytest

from game.files.scenarios import built_in, read_scenario, write_scenario
from game.folders import home
from game.rules import RULESETS
from game.ui.battle import BattleScreen
from game.ui.editor.screen import EditorScreen
from game.ui.start.screen import StartScreen
from tests.ui.driver import Driver

ROOMS = [((640, 360), 0), ((700, 900), 0), ((1280, 720), 4), ((1920, 1080), 2)]


@pytest.fixture(autouse=True)
def no_simulation(monkeypatch):
    monkeypatch.setattr("game.ui.editor.balance.simulate", lambda *args, **keys: None)


def visit(d, *labels):
    for label in labels:
        d.click(label)
        assert d.off_screen() == [], label


@pytest.mark.parametrize(("size", "scale"), ROOMS)
def test_no_button_is_off_the_screen(size, scale):
    d = Driver(size)
    d.app.change_settings(scale=scale)
    d.settle()
    visit(d, "Settings", "Done", "Open a file…", "Cancel", read_scenario("war").name, "Back")
    visit(d, read_scenario("duel").name, "Edit", "Terrain", "Sides", "Battle", "Armies")
    visit(d, "Paste stat block…", "Close", "New creature…", "Cancel", "Balance", "Close", "Menu", "Save as…", "Cancel")
    visit(d, "Ready hero…", "Cleric", "Close", "New creature…", "Defences", "More", "Abilities", "Add a spell…")
    visit(d, "Make one up…", "Cancel", "Cancel")
    d.key("ctrl+a")
    visit(d, "Swap…", "Cancel")


def play_at_random(seed, steps, kind, enter):
    """Goes back to a screen of that `kind` whenever chance has left it. Any edit must survive being saved."""
    d, checked, file = Driver((640, 360)), [], home().parent / "checked.toml"

    def stay():
        if isinstance(d.app.screen, BattleScreen) and len(d.app.screens) > 1:
            d.app.back()
        if not isinstance(d.app.screen, kind):
            d.app.close_screens()
            enter(d.app)
            d.wait()
        assert d.off_screen() == []
        if kind is EditorScreen and d.app.screen.doc.scenario not in checked:
            checked[:] = [scenario := d.app.screen.doc.scenario]
            write_scenario(scenario, file)
            assert read_scenario(file, unfinished=True).model_dump() == scenario.model_dump()

    enter(d.app)
    d.wait()
    d.monkey(seed, steps, stay)
    d.app.close_screens()


def test_random_input_on_the_start_screen(monkeypatch):
    # Leaving it and painting its pictures are tested elsewhere, and would take most of the time.
    monkeypatch.setattr("game.ui.app.App.show", lambda app, screen: (screen.close(), app.reset_input()))
    monkeypatch.setattr(
        "game.ui.start.battlefield_list.picture", lambda rules, board, size_px, named: pygame.Surface(size_px)
    )
    play_at_random(1, 2000, StartScreen, lambda app: None)


@pytest.mark.parametrize("game", RULESETS)
def test_random_input_on_a_new_battlefield(game):
    play_at_random(2, 500, EditorScreen, lambda app: app.navigator.edit_new(RULESETS[game]))


@pytest.mark.parametrize("stem", ["heroes", "ambush"])
def test_random_input_on_a_full_battlefield(stem):
    play_at_random(3, 500, EditorScreen, lambda app: app.navigator.edit_file(built_in()[stem]))
