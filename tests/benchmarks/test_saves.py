"""Saving, loading and undoing in a battle of 10,000 orders. Each figure is the best of several runs."""

import json
import subprocess
import sys
import time
import tomllib
from statistics import median

import pytest

from game import End, Move, open_battle, save_battle
from game.files.autosave import Autosaver
from tests.files.samples import army, begun, written

ORDERS = 10_000


def best(job, runs=5, clock=time.perf_counter):
    taken = []
    for _ in range(runs):
        began = clock()
        job()
        taken.append(clock() - began)
    return min(taken)


def march(match, orders):
    """Each unit in turn takes a step, there or back, and ends its go."""
    for _ in range(orders):
        piece = match.board.pieces[match.prompt.piece]
        step = Move(piece.name, ((piece.at[0], piece.at[1] + (0.5 if match.board.turn % 2 else -0.5)),))
        match.give(step if match.prompt.movers else End(piece.name))
    return match


@pytest.fixture(scope="module", params=[20, 2000], ids="{} counters".format)
def long(request, tmp_path_factory):
    return march(begun(tmp_path_factory.mktemp("long"), army(request.param)), ORDERS)


def first_save_s(match, folder):
    """With nothing left from an earlier save of the battle."""
    save_battle(begun(folder), folder / "other.json")
    return best(lambda: save_battle(match, folder / "long.json"), 1, time.process_time)


def test_save_and_load(long, tmp_path):
    path = tmp_path / "long.json"
    first_s = min(first_save_s(long, tmp_path) for _ in range(3))
    again_s = best(lambda: save_battle(long, path), 5, time.process_time)
    text = path.read_text()
    load_s, parse_s = (best(job, 3, time.process_time) for job in (lambda: open_battle(path), lambda: json.loads(text)))
    print(f"\n{len(long.board.pieces):,} counters, {long.orders:,} orders, {len(text) / 1e6:.1f} MB")
    print(
        f"a first save {first_s * 1e3:.0f} ms, a save after an autosave {again_s * 1e3:.0f} ms: {again_s / first_s:.2f}"
    )
    print(f"load {load_s:.2f} s: {load_s / parse_s:.1f} times parsing the JSON alone")
    assert open_battle(path).board == long.board
    assert again_s / first_s < 0.25


def test_autosave(long, tmp_path):
    saver, held, finished = Autosaver(), [], []
    for _ in range(21):
        march(long, 1)
        began = time.perf_counter()
        saver.note(long)
        held.append(time.perf_counter() - began)
        while saver.busy:
            time.sleep(0.001)
        finished.append(time.perf_counter() - began)
    saver.close()
    held_s, write_s, save_s = median(held), median(finished), first_save_s(long, tmp_path)
    print(f"\nautosave holds the caller {held_s * 1e3:.2f} ms (median; worst {max(held) * 1e3:.2f} ms)")
    print(f"and is on disk in {write_s * 1e3:.0f} ms; held against a first save: {held_s / save_s:.4f}")
    assert held_s / save_s < 0.05


def test_undo_late_against_early(long, tmp_path):
    def there_and_back(match):
        for step in [match.undo] * 64 + [match.redo] * 64:
            step()

    early = march(begun(tmp_path, army(len(long.board.pieces))), 100)
    early_s, late_s = (
        best(lambda match=match: there_and_back(match), 15, time.process_time) for match in (early, long)
    )
    print(f"\nundo and redo: {early_s / 64e-6:.0f} us at order 100, {late_s / 64e-6:.0f} us at {ORDERS:,}")
    print(f"ratio {late_s / early_s:.2f}")
    assert late_s / early_s < 3


PEAK = """
import re, sys, game
match = game.open_battle(sys.argv[1])
match.undo()
game.save_battle(match, sys.argv[1])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the peak is read as Linux gives it")
def test_memory(long, tmp_path):
    save_battle(long, tmp_path / "long.json")
    peak_mb = int(subprocess.check_output([sys.executable, "-c", PEAK, tmp_path / "long.json"])) / 1000
    print(f"\npeak memory to load, undo and save with {len(long.board.pieces):,} counters: {peak_mb:.0f} MB")
    assert peak_mb < 500


def test_a_scenario_of_5000_pieces(tmp_path):
    small, large = (written(tmp_path, army(count), f"{count}.toml") for count in (500, 5000))
    small_s, large_s = (best(lambda path=path: open_battle(path), 3, time.process_time) for path in (small, large))
    parse_s = best(lambda: tomllib.loads(large.read_text()), 3, time.process_time)
    print(f"\n5,000 pieces load in {large_s:.2f} s: {large_s / parse_s:.1f} times parsing the TOML alone")
    print(f"per piece against 500 pieces: {large_s / small_s / 10:.2f}")
    assert large_s / small_s / 10 < 2
