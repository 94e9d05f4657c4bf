"""Moves among things that touch, at any angle, judged by Shapely's own predicates."""

import random
from itertools import pairwise

import pytest
import shapely

from game.board.terrain import BLOCKS_MOVEMENT, Terrain
from game.engine.orders import Move
from game.geometry.arcs import arc
from game.geometry.shapes import Pose, gap
from game.rules import DEFAULT, RULESETS
from tests.fields import foe, table, unit
from tests.geometry.tables import ANGLES, box, outline, turned
from tests.rules.common.skirmishes import bare, blows, enlisted, points_round, skirmish

each_game = pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)


def slim(piece, pose):
    return outline(piece.square.placed(pose)._replace(counter_in=piece.counter_in - 2e-5))


def moved(rules, board, *path, facing=None):
    """The board after as much of the move as the game allows, and the plan."""
    plan = rules.plan_move(board, Move("Mover", path, facing=facing))
    return board.with_piece(board.pieces["Mover"].moved_to(plan.path[-1])), plan


@each_game
@pytest.mark.parametrize("seed", range(10))
def test_no_move_ends_in_or_passes_through_an_overlap(rules, seed):
    """Each move starts where the last one stopped, so many start in contact."""
    rng, (board, mover) = random.Random(seed), skirmish(rules, seed)
    others = [piece for piece in board.on_table() if piece is not mover]
    terrain = [shapely.Polygon(each.outline) for each in board.field.terrain if each.kind in BLOCKS_MOVEMENT]
    mobility = rules.mobility(board, mover)
    solid = shapely.union_all([*terrain, *(outline(each.square) for each in others if not mobility.passes(each))])
    taken = shapely.union_all([outline(each.square) for each in others])
    stops = 0
    for _ in range(120):
        points = points_round(mover, 1.5 * mobility.allowance_in, rng.randint(1, 3), rng.random())
        path = [(*at, rng.uniform(0, 360)) if rng.random() < 0.3 else at for at in points]
        board, plan = moved(rules, board, *path, facing=rng.choice([None, rng.uniform(0, 360)]))
        stops += plan.stopped_by is not None
        for start, end in pairwise(plan.path):
            swept = (slim(mover, Pose(*start.at, end.facing)) | slim(mover, end)).convex_hull
            assert swept.disjoint(solid)
            assert shapely.box(0, 0, *board.field.size).covers(swept)
        assert slim(mover, plan.path[-1]).disjoint(taken)
    assert stops > 10


@each_game
@pytest.mark.parametrize("degrees", ANGLES)
def test_a_piece_does_not_slip_through_a_wall_after_bumping_it(rules, degrees):
    """The wall is a hair thick and made of two, and the piece keeps pushing at the joint, sliding and turning."""
    rng = random.Random(degrees)
    halves = (box(-30, 24, 24, 24.001), box(24, 24, 78, 24.001))
    board = bare(rules, (48, 48), [Terrain("wall", tuple(turned(at, degrees) for at in half)) for half in halves])
    mover = enlisted(rules, board, "Mover", "Crown", (24, 24, degrees))
    board = board.with_piece(mover.moved_to(Pose(*turned((24, 24.5 + mover.counter_in), degrees), degrees)))
    board, plan = moved(rules, board, turned((24, 24), degrees))
    assert plan.stopped_by == "the wall"
    for _ in range(100):
        x, y = turned(board.pieces["Mover"].at, -degrees)
        goal = (rng.choice([x, 24, 24 + rng.uniform(-1, 1)]), y - rng.choice([0, 1e-9, 1e-7, 1e-6, 0.01, 2]))
        turn = rng.choice([0, 0, 90, 1e-6, 45])
        board, _ = moved(rules, board, (*turned(goal, degrees), degrees + turn))
        assert turned(board.pieces["Mover"].at, -degrees)[1] == pytest.approx(24.001 + mover.counter_in / 2, abs=1e-6)


@pytest.mark.parametrize("degrees", ANGLES)
@pytest.mark.parametrize(
    ("way", "expected"),
    [
        ((0, -1), "front"),
        ((1, -1), "front"),
        ((-1, -0.98), "side"),
        ((1, 0), "side"),
        ((1, 1), "side"),
        ((0.98, 1), "rear"),
    ],
)
def test_arcs_are_right_when_counters_touch(degrees, way, expected):
    """The mover is dragged into the foe, so that they touch as they do in play, to the last bit of a float."""
    start, middle = turned((24 - 8 * way[0], 24 - 8 * way[1]), degrees), (24, 24)
    board, plan = moved(DEFAULT, table(unit("Mover", *start, degrees), foe("Foe", *middle, degrees + 180)), middle)
    mover, target = board.pieces["Mover"], board.pieces["Foe"]
    assert plan.stopped_by == "Foe"
    assert gap(mover.square, target.square) < 1e-9
    assert arc(mover.square, target.at) == expected

    ahead = mover.moved_to(Pose(*turned((24, 28), degrees), degrees))
    full = blows(DEFAULT, board, ahead, target)[0].mean_damage
    shares = [blow.mean_damage / full for blow in blows(DEFAULT, board, mover, target)]
    assert shares == pytest.approx({"front": [1], "side": [0.5], "rear": []}[expected], abs=0.01)
