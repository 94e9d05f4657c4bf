import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from PIL import Image

from game.cli import main
from game.files.scenarios import built_in
from tests.files.samples import FORD, SIDES, swapped, written

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, str(ROOT / "main.py")]


def test_the_version_is_the_projects(capsys):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert (main(["--version"]), capsys.readouterr().out) == (0, f"musterfield {version}\n")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("run", "FILE"),
        ("run x --seed many", "--seed"),
        ("run x --save=", "must not be empty"),
        ("render x", "--output"),
        ("simulate x --battles 0", "must be a whole number from 1"),
        ("import-map x -o y --feet-per-square nan", "must be a number above 0"),
        ("counters x -o y --paper a5", "a4"),
        ("chek x.toml", 'There is no command "chek". Did you mean "check"?'),
        ("--free", "--free needs a FILE"),
        ("--nonsense", "unrecognized arguments"),
    ],
)
def test_bad_usage_exits_with_2(capsys, arguments, told):
    assert main(arguments.split()) == 2
    out, err = capsys.readouterr()
    assert out == "" and told in err


def test_scenarios_lists_each_stem_first(capsys):
    assert main(["scenarios"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == list(built_in()) != []


def test_check_goes_through_every_file(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written(tmp_path, swapped(FORD, "facing", "facng"), "bad.toml")
    written(tmp_path, 'background = "gone.png"' + SIDES, "map.toml")
    assert main(["check", "bad.toml", "absent.toml", "map.toml"]) == 1
    out, err = capsys.readouterr()
    assert out == "map.toml: OK (2 sides, 0 pieces)\n"
    assert [line.split(":")[0] for line in err.splitlines()] == ["bad.toml", "absent.toml", "warning"]
    assert main(["check", "map.toml"]) == 0


def test_the_window_is_given_its_file(tmp_path, monkeypatch):
    opened, path = [], str(written(tmp_path, FORD))
    monkeypatch.setattr("game.cli.window.open_window", lambda *arguments: opened.append(arguments) or 0)
    assert [main([]), main([path, "--free"]), main(["absent.toml"])] == [0, 0, 1]
    assert opened == [(None, False), (path, True)]


@pytest.mark.parametrize("command", ["", "render", "report", "counters"])
def test_the_old_pygame_is_said_plainly(monkeypatch, capsys, tmp_path, command):
    monkeypatch.delattr("pygame.IS_CE")
    assert main([command, "first", "-o", str(tmp_path / "out.png")] if command else []) == 1
    assert "pip install pygame-ce" in capsys.readouterr().err


def test_missing_libraries_are_said_plainly():
    done = subprocess.run([sys.executable, "-S", ROOT / "main.py", "run", "first"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "pip install ." in done.stderr


@pytest.mark.parametrize(
    ("command", "output"), [("render", "map.png"), ("report", "battle.toml"), ("counters", "./battle.toml")]
)
def test_an_export_never_replaces_the_battle_or_its_picture(tmp_path, monkeypatch, capsys, command, output):
    monkeypatch.chdir(tmp_path)
    written(tmp_path, 'background = "map.png"\n' + FORD)
    Image.new("RGB", (4, 4)).save("map.png")
    before = Path(output).read_bytes()
    assert main([command, "battle.toml", "-o", output]) == 1
    assert "would overwrite" in capsys.readouterr().err and Path(output).read_bytes() == before


def test_run_and_simulate_never_import_pygame(tmp_path):
    path = str(written(tmp_path, FORD))
    commands = [["run", path, "--json"], ["simulate", path, "--battles", "1", "--jobs", "1", "--json"]]
    script = f"import sys, game.cli; sys.exit(any(map(game.cli.main, {commands})) or 'pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_a_console_that_cannot_print_a_name(tmp_path):
    path = written(tmp_path, swapped(FORD, "Pikes", "槍兵"))
    ascii_only = {"capture_output": True, "check": True, "env": os.environ | {"PYTHONIOENCODING": "ascii"}}
    assert rb"\u69cd\u5175" in subprocess.run([*COMMAND, "run", path], **ascii_only).stdout
    assert "槍兵" in json.loads(subprocess.run([*COMMAND, "run", path, "--json"], **ascii_only).stdout)["pieces"]


def test_a_closed_pipe_is_no_traceback(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "run", written(tmp_path, FORD)], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_an_unexpected_error_leaves_a_log_in_place_of_a_traceback(monkeypatch, capsys, home):
    monkeypatch.setattr("game.cli.run.play_orders", lambda *_: 1 / 0)
    assert main(["run", "first"]) == 1
    (log,) = (home / "saves").iterdir()
    (said,) = capsys.readouterr().err.splitlines()
    assert "ZeroDivisionError" in said and str(log) in said and "Traceback" in log.read_text()
