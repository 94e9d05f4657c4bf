"""An escape code or a newline in a user's text stays text."""

import json
import os
import re

import pytest

from game import open_battle
from game.cli import main
from tests.files.samples import SIDES, jsonl, written

NASTY = "a\x1b[2J\x9b\u202e\nFORGED"
SPELT = r"a\x1b[2J\x9b\u202e\nFORGED"
QUOTED = json.dumps(NASTY)
ARMIES = f"""name = {QUOTED}
turn_limit = 1
background = {QUOTED}
{SIDES}
[creature.brute]
base = "orc"
attack = "cl\\u001bub +9 melee (1d6 plus po\\u001bison)"

[[unit]]
name = "[bold]A\\u202e"
side = "Crown"
creature = "brute"
at = [10, 10]
facing = 180
acts_on = 9

[[unit]]
name = "B"
side = "Horde"
creature = "brute"
at = [10, 14]
acts_on = 1
"""


@pytest.fixture
def printed(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        text = "".join(capsys.readouterr())
        assert not re.search("[\x1b\x9b\u202e]|^FORGED", text, re.M)
        return text

    return run


def test_in_the_log(tmp_path, printed):
    impose = {"do": "impose", "piece": "B", "condition": NASTY}
    orders = written(tmp_path, jsonl(impose, {"do": "attack", "piece": "[bold]A\u202e", "target": "B"}), "o.jsonl")
    text = printed("run", written(tmp_path, ARMIES), "--orders", orders, "--save", "b.json")
    assert SPELT in text and r"cl\x1bub" in text
    log = open_battle("b.json").log
    assert all(line.isprintable() for line in log) and any(SPELT in line for line in log)


def test_in_a_refusal_a_warning_and_a_simulation(tmp_path, printed):
    field = written(tmp_path, ARMIES)
    orders = written(tmp_path, jsonl({"do": "lift", "piece": "B", "condition": NASTY}), "o.jsonl")
    assert printed("run", field, "--orders", orders, status=1).count(SPELT) == 2
    text = printed("simulate", field, "--battles", 1, "--jobs", 1)
    assert f"{SPELT}: 1 battle" in text and r"[bold]A\u202e" in text


def test_in_a_path_or_an_argument(tmp_path, printed):
    assert SPELT in printed("check", NASTY, status=1)
    assert SPELT in printed("scenarios", NASTY, status=2)
    if os.name != "nt":
        assert f"{SPELT}: OK" in printed("check", written(tmp_path, SIDES, NASTY))
        written(tmp_path, "notes", NASTY)
        assert printed("run", "first", "--save", NASTY).count(SPELT) == 2


def test_in_a_creature(tmp_path, printed, home):
    block = written(tmp_path, "Og\x1b[2Jre; CR 2; Medium humanoid; hp 16; AC 17; Spd 30 ft.", "block.txt")
    assert "Kept Og" in printed("creature", "--from", block)
    written(home / "creatures", f'[creature.{QUOTED}]\nbase = "orc"\nleft_to_game_master = [{QUOTED}]')
    assert SPELT in printed("creature")
    assert SPELT in printed("creature", NASTY, "--keep")
