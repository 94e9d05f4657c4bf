"""The program itself, in a real X window, under a real pointer."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from game.files.autosave import autosaves, resume
from game.files.saves import save_battle
from game.ui.kit.desktop import window_size
from tests.fields import battle, foe, unit
from tests.ui.battle.player import Player

MAIN = Path(__file__).parents[3] / "main.py"
PATIENCE_S = 60

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool on the path"
)


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def eventually(ask):
    deadline = time.monotonic() + PATIENCE_S
    while not (answer := ask()):
        assert time.monotonic() < deadline, "The window did not answer."
        time.sleep(0.1)
    return answer


def test_a_real_drag(tmp_path):
    match, save = battle(unit("Orcs", 20, 25), foe("Foes", 35, 5), size=(40, 30)), tmp_path / "battle.json"
    save_battle(match, save)
    rehearsal = Player(match, window_size((1280, 720), None))
    start, halfway, end = (rehearsal.pixel(point) for point in ((20, 25), (20, 21), (20, 17)))
    rehearsal.app.close_screens()
    for path in autosaves():
        path.unlink()
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with running(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        x11 = {"SDL_VIDEODRIVER": "x11", "SDL_FRAMEBUFFER_ACCELERATION": "0"}
        env = os.environ | x11 | {"DISPLAY": f":{server.stdout.readline().strip()}"}

        def xdotool(*words):
            return subprocess.run(["xdotool", *map(str, words)], env=env, capture_output=True, text=True).stdout

        with running([sys.executable, MAIN, save], env=env) as program:
            eventually(autosaves)
            window = eventually(lambda: xdotool("search", "--onlyvisible", "--pid", program.pid)).split()[0]
            xdotool("windowfocus", "--sync", window, "sleep", 1)
            for words in (start, "mousedown", halfway, end, "mouseup"):
                step = (words, 1) if isinstance(words, str) else ("mousemove", "--window", window, *words)
                xdotool(*step, "sleep", 0.1)
            eventually(lambda: len(autosaves()) > 1)
    assert resume().board.pieces["Orcs"].pose == pytest.approx((20, 17, 0), abs=0.1)
