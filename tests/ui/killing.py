"""Plays or edits in the window, in child processes that are killed at seeded moments.

Run as `python -m tests.ui.killing battle|editor HOME...`. Beside each home, a `.count` file gains a byte for each
change that the window has shown.
"""

import os
import signal
import sys
import time
from pathlib import Path
from random import Random

from game import Begin, open_battle
from game.engine.orders import Damage, Heal
from game.files.creatures import creature_named
from game.geometry.shapes import Pose
from game.rules import DEFAULT
from tests.ui.driver import Driver


def _battle(driver):
    match = open_battle("first", 1)
    match.give(Begin())
    driver.app.navigator.play(match)
    name = next(iter(match.board.pieces))
    while True:
        driver.app.screen.context.give((Heal, Damage)[match.orders % 2](name, 1))
        yield


def _editor(driver):
    driver.app.navigator.edit_new(DEFAULT)
    for number in range(10_000):
        driver.app.screen.editor.add(creature_named("orc"), Pose(3 + number % 14 * 5, 3 + number // 14 * 5))
        yield


def _work(job, home):
    os.environ["MUSTERFIELD_HOME"] = str(home)
    driver = Driver((640, 480))
    with home.with_suffix(".count").open("ab", buffering=0) as shown:
        for _ in job(driver):
            driver.frame()
            shown.write(b".")


if __name__ == "__main__":
    job, chance = {"battle": _battle, "editor": _editor}[sys.argv[1]], Random(1)
    creature_named("orc")
    for home in map(Path, sys.argv[2:]):
        if (child := os.fork()) == 0:
            try:
                _work(job, home)
            finally:
                sys.excepthook(*sys.exc_info())
                os._exit(1)
        count, wanted = home.with_suffix(".count"), chance.randint(3, 12)
        while not count.exists() or count.stat().st_size < wanted:
            assert os.waitpid(child, os.WNOHANG) == (0, 0)
            time.sleep(0.002)
        time.sleep(chance.uniform(0, 0.05))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
