"""Seeded random tables for any game: one mover in the middle, with friends, foes and terrain within its move."""

import math
import random
from dataclasses import replace

import pytest
import shapely
from shapely import affinity

from game.board.battlefield import Battlefield, Side
from game.board.board import Board
from game.board.pieces import Pieces
from game.board.terrain import Terrain
from game.geometry.shapes import Pose
from game.planning import ground, route
from game.rules.common.moves import course
from tests.fields import OGRE, ORC

# The shading is drawn to about this, and errs toward too little ground and too much danger.
BLUR_IN = 0.1
SIDES = (Side("Crown", "south", "Crown"), Side("Horde", "north", "Horde"))


def bare(rules, size, terrain=()):
    options = {option.name: option.default for option in rules.options}
    return Board(Battlefield("Test", rules.name, size, SIDES, tuple(terrain), options), Pieces())


def enlisted(rules, board, name, side, pose, creature=ORC, kind=None):
    return rules.enlist(board.field, kind or next(iter(rules.states)), name, side, creature, Pose(*pose))


def skirmish(rules, seed, state="steady"):
    """A board and its mover. In every third one a foe stands right beside it."""
    rng, move_in = random.Random(seed), rules.converted(ORC)["move"]
    middle_in = 1.25 * move_in

    def spot():
        return (middle_in + rng.uniform(-1, 1) * move_in, middle_in + rng.uniform(-1, 1) * move_in)

    def facing():
        return rng.choice([0, 90, 180, rng.uniform(0, 360), rng.uniform(0, 360)])

    mover = replace(
        enlisted(rules, bare(rules, (1, 1)), "Mover", "Crown", (middle_in, middle_in, facing())), state=state
    )
    kinds = [rng.choice(["building", "water"]), "wall", rng.choice(["woods", "rough"])]
    drawn = [Terrain(kind, _outline(rng, kind, spot(), move_in)) for kind in kinds]
    terrain = [
        each for each in drawn if each.kind == kinds[2] or shapely.Polygon(each.outline).disjoint(mover.square.polygon)
    ]
    board = bare(rules, (2 * middle_in, 2 * middle_in), terrain).with_piece(mover)
    for number, side in enumerate(["Horde", "Crown", "Horde", "Horde"]):
        for _ in range(20):
            creature, kind = rng.choice([ORC, ORC, OGRE]), rng.choice([None, None, *rules.states])
            piece = enlisted(rules, board, f"{side} {number}", side, (*spot(), facing()), creature, kind)
            if number == 0 and seed % 3 == 0:
                stop = course(board, piece).sweep(piece.square, mover.at)
                piece = piece.moved_to(Pose(*stop.at, piece.pose.facing))
            if not course(board, piece).blocker(piece.square):
                board = board.with_piece(piece)
                break
    return board, mover


def _outline(rng, kind, at, move_in):
    """A thin wall with a bend, or a blot that is nearly always concave."""
    if kind == "wall":
        bend = shapely.LineString([(0, 0.4 * move_in), (0, 0), (0.6 * move_in, 0)]).buffer(
            0.02, cap_style="flat", join_style="mitre"
        )
        return tuple(
            affinity.translate(affinity.rotate(bend, rng.choice([0, 90, rng.uniform(0, 360)])), *at).exterior.coords[
                :-1
            ]
        )
    count, radius_in = rng.randint(6, 10), move_in * (0.8 if kind in ("woods", "rough") else 0.4)
    spokes = [(math.tau * number / count, rng.uniform(0.3, 1) * radius_in) for number in range(count)]
    return tuple((at[0] + length * math.cos(angle), at[1] + length * math.sin(angle)) for angle, length in spokes)


def points_round(piece, radius_in, count, seed):
    """Spread evenly over a disc."""
    rng = random.Random(seed)
    spokes = [(rng.uniform(0, math.tau), radius_in * math.sqrt(rng.random())) for _ in range(count)]
    return [
        (piece.at[0] + length * math.cos(angle), piece.at[1] + length * math.sin(angle)) for angle, length in spokes
    ]


def blows(rules, board, attacker, target):
    """The hand-to-hand attacks that the game would allow."""
    plans = rules.plan_attacks(board.with_piece(attacker), attacker, target)
    return [plan for plan in plans if not (plan.ranged or plan.refusal)]


def check_ground(rules, board, mover, seed, way=None):
    """The shaded ground, once routes to some points round the mover have borne it out."""
    shaded = ground(rules, board, mover, way)
    for at in points_round(mover, 1.05 * rules.mobility(board, mover).allowance_in, 30, seed):
        point, order = shapely.Point(at), route(rules, board, mover, at, way)
        if not shaded.reachable.contains(point):
            assert order is None or shaded.reachable.dwithin(point, BLUR_IN), f"{at} is not shaded"
            continue
        assert order, f"no route to {at}"
        plan = rules.plan_move(board, order)
        assert plan.refusal is None
        assert plan.path[-1].at == pytest.approx(at, abs=1e-6)
        if plan.provocations:
            assert shaded.risky.contains(point), f"{at} is not marked"
        else:
            assert not shaded.risky.buffer(-BLUR_IN).contains(point), f"{at} is safe"
    return shaded


def marked(area, *points):
    return [bool(shapely.contains_xy(area, *at)) for at in points]
