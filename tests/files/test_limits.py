"""Input past each limit is refused by name, in a process with little memory and time."""

import json
import math
import os
import random
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from game import save_battle
from game.files import limits
from tests.files.samples import FORD, SCENE, SIDES, army, begun, jsonl, swapped, written

CAPPED = """
import contextlib, io, json, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (800_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60,) * 2)
from game.cli import main
for name, arguments in json.load(sys.stdin).items():
    with contextlib.redirect_stderr(io.StringIO()) as said, contextlib.redirect_stdout(io.StringIO()):
        code = main(arguments)
    print(json.dumps([name, [code, said.getvalue()]]))
"""


def terrain(outline):
    return f'[[terrain]]\nkind = "wall"\noutline = {json.dumps(outline)}\n'


def circle(corners):
    return [[round(9 + f(n * math.tau / corners), 7) for f in (math.sin, math.cos)] for n in range(corners)]


def scribble(corners):
    rng = random.Random(1)
    return [[rng.uniform(0, 40), rng.uniform(0, 40)] for _ in range(corners)]


def png_header(width, height):
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT")
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


SCENARIOS = {
    "file size": (lambda: FORD + "#" * limits.SCENARIO_BYTES, "limit of 5 MB"),
    "nested lists": (lambda: "a = " + "[" * 200_000, "nested deeper than the limit of 32"),
    "nested keys": (lambda: "a." * 200_000 + "a = 1", "nested deeper than the limit of 32"),
    "digits": (lambda: "turn_limit = " + "9" * 100_000, "too many digits"),
    "hexadecimal digits": (lambda: f"turn_limit = 0x{'f' * 100_000}\nformat = -{'9' * 99}{SIDES}", "a huge number"),
    "pieces": (lambda: SIDES + "[[unit]]\n" * (limits.PIECES + 1), "10,001 pieces, over the limit of 10,000"),
    "problems": (lambda: SIDES + "[[unit]]\n" * 3000, "more problems than these 500"),
    "a heap": (lambda: army(700).replace("at = [", "at = [9, 9] #"), "more problems than these 500"),
    "table": (lambda: swapped(FORD, "72", "10001"), "over the limit of 10,000"),
    "dice": (lambda: swapped(FORD, "2d4", "999999999d4"), "limit of 1 to 100 dice"),
    "outline": (lambda: FORD + terrain(circle(limits.OUTLINE_POINTS + 1)), "limit of 5,000"),
    "terrain": (lambda: FORD + terrain([[0, 0], [1, 0]] * 2500) * 11, "limit of 50,000"),
    "a stack": (lambda: FORD + terrain(circle(3)) * 450, "over each other than the limit of 100,000"),
    "a scribble": (lambda: FORD + terrain(scribble(limits.OUTLINE_POINTS)), "crosses itself"),
    "name": (lambda: swapped(FORD, "Pikes", "P" * 201), "limit of 200 characters"),
    "text": (lambda: f'description = "{"x" * 20_001}"{SIDES}', "limit of 20,000 characters"),
    "path": (lambda: f'background = "{"x/" * 501}"{SIDES}', "limit of 1,000 characters"),
    "picture": (lambda: f'background = "large.png"{SIDES}', "limit of 80,000,000 pixels"),
    "vast picture": (lambda: f'background = "vast.png"{SIDES}', "limit of 80,000,000 pixels"),
    "chart size": (lambda: f'charts.fumble = "file size"\n{SCENE}', "limit of 0.2 MB"),
    "nested chart": (lambda: f'charts.fumble = "deep.toml"\n{SCENE}', "nested deeper than the limit of 32"),
    "nested save": (lambda: '{"a":' * 200_000, "nested deeper than the limit of 32"),
}
ORDERS = {
    "orders size": (lambda: " " * (limits.ORDERS_BYTES + 1), "limit of 20 MB"),
    "nested order": (lambda: "[" * 200_000, "nested deeper than the limit of 32"),
    "together": (lambda: '{"do": "together", "orders": [' * 99 + "]}" * 99, "nested deeper than the limit of 32"),
    "waypoints": (lambda: jsonl({"do": "move", "piece": "Pikes", "path": [[1, 1]] * 1001}), "limit of 1,000"),
    "amount": (lambda: jsonl({"do": "damage", "piece": "Pikes", "amount": 10**10}), "limit of 1,000,000,000"),
}


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("only Linux caps a process in this way")
    folder = tmp_path_factory.mktemp("limits")
    (folder / "large.png").write_bytes(png_header(9000, 9000))
    (folder / "vast.png").write_bytes(png_header(60_000, 60_000))
    written(folder, "a." * 90_000 + "a = 1", "deep.toml")
    save_battle(begun(folder), folder / "long.json")
    os.truncate(folder / "long.json", 100 * limits.SAVE_BYTES)
    commands = {"save size": ["check", "long.json"], "argument": ["check", "x" * 1001]}
    commands |= {name: ["check", written(folder, text(), name).name] for name, (text, _) in SCENARIOS.items()}
    for name, (text, _) in ORDERS.items():
        commands[name] = ["run", "battle.toml", "--orders", written(folder, text(), name).name]
    done = subprocess.run(
        [sys.executable, "-c", CAPPED],
        input=json.dumps(commands),
        cwd=folder,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "MUSTERFIELD_HOME": str(folder)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return dict(map(json.loads, done.stdout.splitlines()))


TOLD = {name: told for name, (_, told) in (SCENARIOS | ORDERS).items()}


@pytest.mark.parametrize(("name", "told"), [*TOLD.items(), ("save size", "200 MB"), ("argument", "1,000 characters")])
def test_past_a_limit(answers, name, told):
    code, said = answers[name]
    assert code == 1 and told in said and "Unexpected" not in said
    assert max(map(len, said.splitlines())) < 400


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs" / "files.md").read_text(encoding="utf-8").partition("## Limits")[2]
    for name, limit in vars(limits).items():
        if name.isupper():
            assert (f"{limit / 1e6:g} MB" if name.endswith("BYTES") else f"{limit:,}") in manual, name
