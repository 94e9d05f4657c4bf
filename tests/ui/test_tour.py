"""Every screen and dialog, looked at and fed seeded random input. MUSTERFIELD_MONKEYS=N runs N longer seeds of each."""

import os
import webbrowser

import pytest

from game.engine.journal import applied
from game.files.scenarios import read_scenario, write_scenario
from game.render.drawing import text
from game.ui.battle import BattleScreen
from game.ui.battle.dialogs import exports
from game.ui.editor.screen import EditorScreen
from tests.ui.tour import GAMES, STOPS, Tourist

SEEDS = int(os.environ.get("MUSTERFIELD_MONKEYS", 0))
# The quick slice gives the two games alternate stops. Only an action scene gathers a pasted group.
VISITS = [
    (stop, game)
    for number, stop in enumerate(STOPS)
    for place, game in enumerate(GAMES)
    if SEEDS or number % 2 == place or stop == "pasted group"
]


@pytest.fixture(autouse=True)
def nothing_slow_or_outside(monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda _: True)
    monkeypatch.setattr(exports, "_export", lambda *_: None)
    monkeypatch.setattr("game.ui.editor.balance.simulate", lambda *args, **keys: None)
    monkeypatch.setattr("game.ui.start.battlefield_list._built_in", list)


def cut_short(tourist, monkeypatch):
    """The texts of the top layer that do not fit their room."""
    shown, usual = {}, text.shorten
    with monkeypatch.context() as patch:
        patch.setattr(text, "shorten", lambda whole, *more: shown.setdefault((whole, more), usual(whole, *more)))
        tourist.app.redraw()
        tourist.frame(0)
    return [whole for (whole, _), short in shown.items() if short != whole and whole in tourist.texts()]


def check_what_is_kept(tourist, file):
    screen = tourist.app.screen
    if isinstance(screen, EditorScreen):
        write_scenario(screen.doc.scenario, file)
        assert read_scenario(file, unfinished=True).model_dump() == screen.doc.scenario.model_dump()
    elif isinstance(screen, BattleScreen) and not tourist.match.in_flight:
        assert applied(tourist.match.start, tourist.match.events()) == tourist.match.board


@pytest.mark.parametrize(("stop", "game"), VISITS)
def test_nothing_is_cut_off_and_nothing_crashes(stop, game, monkeypatch, tmp_path):
    tourist = Tourist(game, (1280, 720))
    tourist.go_to(stop)
    assert (tourist.off_screen(), cut_short(tourist, monkeypatch)) == ([], [])
    for seed in range(SEEDS or 1):
        if seed:
            tourist.resize((960, 540))
            tourist.go_to(stop)
        tourist.monkey(f"{stop} {game} {seed}", 50 if SEEDS else 10, avoid=("Quit", "Cancel", "Close", "Back"))
        check_what_is_kept(tourist, tmp_path / "checked.toml")
    tourist.app.close_screens()
    tourist.app.close_second_window()
