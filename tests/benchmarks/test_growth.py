"""Ten times the corners, obstacles or tied movers costs at most 15 times the time."""

import gc
import time
from functools import partial
from itertools import count, pairwise, product

import pytest

from game import open_battle, planning
from game.engine.orders import Begin
from game.players import choose
from tests.benchmarks import growing

LIMIT = 15
RUNS = 4
SEEDS = count()
TERRAIN = {
    "a jagged lake": growing.lake,
    "a round lake": partial(growing.lake, jags_in=0),
    "a jagged wood": partial(growing.lake, kind="woods"),
    "convex trees": growing.trees,
    "concave trees": partial(growing.trees, radii=(0.4, 0.15) * 4),
}


def first_order(match):
    choose("tactician", match.rules, match.board, match.prompt)


def reachable_ground(match):
    planning.ground(match.rules, match.board, match.board.pieces["South"])


def first_round(player, match):
    while match.board.turn == 1 and match.prompt:
        match.give(choose(player, match.rules, match.board, match.prompt))


def check_growth(path, what, scenario, sizes, job):
    """Every run has a seed of its own, so that none finds its terrain in a cache. The sizes are interleaved."""
    spent = dict.fromkeys(sizes, 0.0)
    for _, size in product(range(RUNS), sizes):
        path.write_text(scenario(size, seed := next(SEEDS)))
        match = open_battle(path, seed=seed)
        match.give(Begin())
        gc.collect()
        began = time.process_time()
        job(match)
        spent[size] += time.process_time() - began
    means = [spent[size] / RUNS for size in sizes]
    ratios = [large / small for small, large in pairwise(means)]
    print(f"\n{what} at {sizes}: {', '.join(f'{each:.3f} s' for each in means)};", *(f"{each:.1f}" for each in ratios))
    assert max(ratios) <= LIMIT


@pytest.mark.parametrize("terrain", TERRAIN)
def test_the_computers_first_order(request, tmp_path, terrain):
    if terrain == "a round lake":
        request.applymarker(pytest.mark.xfail(reason="the shortest way bends at every corner of a smooth shore"))
    check_growth(tmp_path / "field.toml", terrain, TERRAIN[terrain], (50, 500, 5000), first_order)


@pytest.mark.parametrize("terrain", [name for name in TERRAIN if name != "a round lake"])
def test_reachable_ground(tmp_path, terrain):
    check_growth(tmp_path / "field.toml", f"ground by {terrain}", TERRAIN[terrain], (50, 500, 5000), reachable_ground)


@pytest.mark.parametrize("sizes", [(6, 60), (26, 260), (52, 520)])
@pytest.mark.parametrize("player", ["tactician", "rusher"])
def test_a_round_of_tied_movers(tmp_path, player, sizes):
    lines = partial(growing.tie, ragged_in=1)
    check_growth(tmp_path / "field.toml", f"a tie of {player}s", lines, sizes, partial(first_round, player))
