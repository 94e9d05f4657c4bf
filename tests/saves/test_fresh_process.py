"""A game is imported only when it is needed, which tests that share a process cannot show."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from game.rules import RULESETS

FOLDER = Path(__file__).parent
SCRIPT = """
import sys, game
print(*{game.open_battle(path).rules.name for path in sys.argv[1:]})
print(*(name for name in sys.modules if name.startswith("game.rules.") and name.endswith(".ruleset")))
"""


@pytest.mark.parametrize("name", RULESETS)
def test_a_games_saves_open_with_that_game_alone(name):
    saves = sorted(FOLDER.glob("format-*/**/*.json"))
    own = [path for path in saves if json.loads(path.read_bytes())["start"]["field"]["rules"] == name]
    done = subprocess.run([sys.executable, "-c", SCRIPT, *own], cwd=FOLDER.parents[1], capture_output=True, text=True)
    assert (done.stderr, done.stdout.split()) == ("", [name, type(RULESETS[name]).__module__])
