"""The ground that the enemy can strike."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.board import Board
from game.board.piece import Piece
from game.board.pieces import Pieces
from game.engine.ruleset import Ruleset
from game.geometry import rays
from game.geometry.cancellation import check_cancelled
from game.geometry.convex import Convex
from game.geometry.index import Index
from game.geometry.outlines import merged, points_along, points_of, polygons
from game.geometry.reachable import Reach
from game.geometry.scenery import Scenery
from game.geometry.shapes import Point, Square
from game.geometry.sweep import Course
from game.planning.dangers import CLEARANCE_IN
from game.planning.trial_moves import MoveStart, trials_by_mode

_VIEWPOINTS_EACH = 16
_MOST_VIEWPOINTS = 32


class Threat(NamedTuple):
    melee: BaseGeometry
    missiles: BaseGeometry


class _Position(NamedTuple):
    """Where an enemy is, and all the ground from which it could make its attack."""

    at: Point
    counter_in: float
    stands: BaseGeometry


def threatened(rules: Ruleset, board: Board, side: str) -> Threat:
    """The ground that the side's enemies can strike on their next go, as the side's own pieces stand.

    It is a warning, so it errs on the large side: an enemy is taken to have room to lead with a corner, and its
    friends to have moved out of its way.
    """
    teams = board.field.teams
    ours = Pieces(piece for piece in board.on_table() if teams[piece.side] == teams[side])
    # The active piece is asked about as if its go were over.
    waiting = replace(board, pieces=ours, active=None)
    by_reach: dict[float, list[_Position]] = defaultdict(list)
    by_range: dict[float, list[_Position]] = defaultdict(list)
    for enemy in board.on_table():
        check_cancelled()
        if not enemy.fighting or enemy.name in ours:
            continue
        reach_in, range_in = rules.reach_in(board, enemy), rules.range_in(board, enemy)
        if reach_in is not None or range_in is not None:
            position = _position(rules, waiting.with_piece(enemy), enemy)
            for positions, gap_in in ((by_reach, reach_in), (by_range, range_in)):
                if gap_in is not None:
                    positions[enemy.square.radius_in + gap_in].append(position)
    table = shapely.box(0, 0, *board.field.size)
    walls = merged(board.geometry.barriers.areas)
    melee = merged(_in_reach(positions, radius_in, walls) for radius_in, positions in by_reach.items())
    sheltered: BaseGeometry = table
    # The longest shots come first, because they leave the least for the others to look at.
    for radius_in in sorted(by_range, reverse=True):
        sheltered = _out_of_fire(board, sheltered, by_range[radius_in], radius_in)
    return Threat(merged([melee & table]), merged([table - sheltered]))


def _position(rules: Ruleset, board: Board, enemy: Piece) -> _Position:
    mobile = (trials for trials in trials_by_mode(rules, board, enemy, None, attacking=True) if trials.allowance_in > 0)
    areas = (_area(start) for trials in mobile for start in trials.starts("sure halts"))
    return _Position(
        enemy.at,
        enemy.counter_in,
        shapely.union_all([shapely.Point(enemy.at).buffer(CLEARANCE_IN, quad_segs=1), *areas]),
    )


def _area(start: MoveStart) -> BaseGeometry:
    course, square = start.course, start.square
    near = filter(course.blocks, course.index.near(square.at, square.at, start.left_in + square.radius_in))
    others = tuple((name, course.index[name]) for name in near)
    return _area_among(course.scenery, others, course.fences, square, start.left_in)


# The warning is drawn afresh after every order, which changes it for few of the enemy.
@lru_cache(maxsize=512)
def _area_among(
    scenery: Scenery,
    others: tuple[tuple[str, Square], ...],
    fences: tuple[tuple[str, Convex], ...],
    square: Square,
    allowance_in: float,
) -> BaseGeometry:
    course = Course(scenery, Index(dict(others)), lambda name: True, fences)
    return Reach(course, square, allowance_in).area().simplify(rays.FINE_IN)


def _in_reach(positions: list[_Position], radius_in: float, walls: BaseGeometry) -> BaseGeometry:
    """The ground within the radius of the positions that walls do not cut off from them."""
    stands = merged(position.stands for position in positions)
    struck = stands.buffer(radius_in, quad_segs=8) - walls
    return shapely.MultiPolygon([part for part in polygons(struck) if part.intersects(stands)])


def _out_of_fire(board: Board, area: BaseGeometry, positions: list[_Position], radius_in: float) -> BaseGeometry:
    """The part of the area beyond the radius, or hidden from the shooters and from points round their positions."""
    stands = merged(position.stands for position in positions)
    in_range = merged(part.buffer(radius_in, quad_segs=16) for part in polygons(stands.simplify(5 * rays.FINE_IN)))
    count = min(_VIEWPOINTS_EACH * len(positions), _MOST_VIEWPOINTS)
    apart_in = stands.length / count
    corners = points_of(stands.simplify(apart_in / 4))
    points = [*(position.at for position in positions), *points_along(stands.boundary, count)]
    points += corners[:: math.ceil(len(corners) / count)]
    # Views from nearly the same point add nothing but corners. Of such points the first is kept.
    distinct = {(round(x, 1), round(y, 1)): (x, y) for x, y in reversed(points)}

    def parapet(at: Point) -> BaseGeometry | None:
        return board.geometry.parapet(Square(*at, 0, max(each.counter_in for each in positions)))

    hidden = board.geometry.sight.hidden(
        merged([area & in_range]), [*distinct.values()], 1.01 * radius_in + apart_in, parapet
    )
    # A thin shadow is mostly the ground between two of the points tried.
    thin_in = min(apart_in / 8, 0.5)
    hidden &= hidden.buffer(-thin_in, quad_segs=2).buffer(4 * thin_in, quad_segs=2)
    return merged([area - in_range, hidden])
