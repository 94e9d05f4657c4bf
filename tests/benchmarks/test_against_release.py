"""What an activation of plain troops costs now, against release 0.1.0. The two take turns, battle by battle."""

import io
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.players.armies import ARMIES

RELEASE = "df203e3"
ROOT = Path(__file__).parents[2]
SEEDS = range(16)


def _range(attack):
    return f", {attack.increment_ft} ft." if attack.increment_ft else ""


def scenario(board):
    """The armies as text that both versions read, with creatures that have no special ability."""
    lines = [f"board = {list(board.field.size)}"]
    for creature in {piece.creature for piece in board.pieces.values()}:
        attacks = (
            f"{each.name} {each.bonus:+d} {each.kind} ({each.damage}{_range(each)})" for (each,) in creature.routines
        )
        figures = f"hp = {creature.hp}\nac = {creature.ac}\nspeed = {creature.speed_ft}\nreach = {creature.reach_ft}"
        lines.append(f'[creature.plain-{creature.name}]\nsize = "{creature.size}"\n{figures}\nwill = {creature.will}')
        lines.append(f'attack = "{" or ".join(attacks)}"')
    lines += [
        f'[[side]]\nname = "{side.name}"\nhome = "{side.home}"\nreactions = "always"' for side in board.field.sides
    ]
    for piece in board.pieces.values():
        lines.append(
            f'[[unit]]\nname = "{piece.name}"\nside = "{piece.side}"\ncreature = "plain-{piece.creature.name}"'
        )
        lines.append(f"at = {list(piece.at)}\nfacing = {piece.pose.facing}")
    lines += [
        f'[[terrain]]\nkind = "{each.kind}"\noutline = {[list(at) for at in each.outline]}'
        for each in board.field.terrain
    ]
    return "\n".join(lines)


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    archive = subprocess.run(["git", "archive", "--format=zip", RELEASE], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        pytest.skip(f"This copy's history does not have the commit {RELEASE}.")
    folder = tmp_path_factory.mktemp("released")
    with ZipFile(io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)
    return folder


@pytest.mark.parametrize(("player", "limit"), [("tactician", 0.5), ("rusher", 1.1)])
def test_an_activation_of_plain_troops(released, tmp_path, player, limit):
    """The rusher asks the rules for whole plans, so its ratio shows what the newer rules cost plain troops."""
    totals = [[0.0, 0], [0.0, 0]]
    with ExitStack() as stack:
        command = [sys.executable, str(Path(__file__).with_name("activation_timer.py"))]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        timers = [
            stack.enter_context(subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(tree)}, **pipes))
            for tree in (released, ROOT)
        ]
        for army, board in ARMIES.items():
            (path := tmp_path / f"{army}.toml").write_text(scenario(board()))
            costs = [[0.0, 0], [0.0, 0]]
            for seed in SEEDS:
                for timer, cost, total in zip(timers, costs, totals, strict=True):
                    print(path, seed, player, file=timer.stdin, flush=True)
                    seconds, activations = timer.stdout.readline().split()
                    for sums in (cost, total):
                        sums[:] = sums[0] + float(seconds), sums[1] + int(activations)
            report(army, costs)
    assert report(f"{player}, all armies", totals) <= limit


def report(what, costs):
    before_ms, now_ms = (1000 * seconds / activations for seconds, activations in costs)
    print(f"\n{what}: {before_ms:.2f} ms then, {now_ms:.2f} ms now; ratio {now_ms / before_ms:.2f}", end="")
    return now_ms / before_ms
