"""From launch to the window's first frame, against importing its libraries. Each is the best of several processes."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RUNS = 6
LIBRARIES = "from pydantic import BaseModel; import numpy, PIL.Image, platformdirs, pygame, shapely"

# Leaves as soon as the frame that is waited for has been drawn and shown. Nothing is imported before a launch would.
LAUNCH = """
import os, sys
import game.ui
from game.cli import main

def open_window(*arguments, usual=game.ui.open_window):
    from game.ui.app import App
    from game.ui.loop import Loop

    def frame(app, seconds, usual=App.frame):
        busy = usual(app, seconds)
        if {condition}:
            os._exit(0)
        return busy

    App.frame = frame
    Loop._recover = lambda loop, error: sys.exit(repr(error))
    return usual(*arguments)

game.ui.open_window = open_window
main({arguments})
raise SystemExit("The window closed by itself.")
"""

STAGES = {
    "first frame": ([], "'Quit' in app.layer.texts"),
    "battlefields listed": ([], "'First Muster' in app.layer.texts"),
    "all their pictures painted": ([], "'First Muster' in app.layer.texts and not busy and app.alarm > app.now"),
    "a battle given by name": (["ford"], "app.screen.title == 'Hold the Ford'"),
    "a scene given by name": (["ogre"], "app.screen.title == 'The Ogre\\'s Toll'"),
    "a battle of heroes and monsters": (["dragon"], "app.screen.title == 'The Dragon of Cinder Peak'"),
    "the first battle painted sharp": (
        ["ford"],
        "app.screen.title == 'Hold the Ford' and not app.screen.context.painter.unfinished",
    ),
}


def seconds(code):
    """By the clock, and of the processor, which a busy machine changes less."""
    resource = pytest.importorskip("resource")
    began, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True, timeout=60)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - began, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def test_the_window_is_up_within_twice_the_imports_and_a_battle_within_three_times(tmp_path, monkeypatch):
    # As after an installation, everything is compiled but for the first round.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    # As the program sets it. NumPy's idle threads would slow the libraries alone, and flatter every ratio.
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    monkeypatch.setenv("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path / "compiled"))
    programs = {"libraries": f"{LIBRARIES}, os; os._exit(0)"}
    programs |= {name: LAUNCH.format(arguments=given, condition=until) for name, (given, until) in STAGES.items()}
    # Taken in turns, so that a busy spell of the machine falls on all alike.
    rounds = [{name: seconds(code) for name, code in programs.items()} for _ in range(RUNS)]
    best, used = ({name: min(each[name][kind] for each in rounds) for name in programs} for kind in (0, 1))
    print()
    for name in programs:
        clock, processor = (f"{each[name]:.3f} s ({each[name] / each['libraries']:.2f})" for each in (best, used))
        print(f"{name}: {clock} by the clock, {processor} of the processor")
    assert best["first frame"] <= 2 * best["libraries"]
    assert best["a battle given by name"] <= 3 * best["libraries"]
    assert best["a scene given by name"] <= 3 * best["libraries"]
