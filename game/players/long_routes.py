"""Routes across the table round its terrain. Pieces are left out, since they will have moved."""

import math
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from game.board.board import Board
from game.board.terrain import BLOCKS_MOVEMENT, Kinds
from game.board.terrain_geometry import TerrainGeometry
from game.geometry.facings import least_turn, useful_facings
from game.geometry.index import Index
from game.geometry.paths import shortest_path
from game.geometry.shapes import TOLERANCE_IN, Point, Square, between, heading
from game.geometry.sweep import Course

_MOST_FACINGS = 4
# A route at another facing must save this share, or a piece would turn back and forth between two of them.
_WORTH_TURNING = 0.9


class LongRoute(NamedTuple):
    length_in: float
    waypoints: tuple[Point, ...]
    facing: float
    """The facing at which the counter fits all the way."""


class LongRoutes:
    """Cached for one state of the terrain. Slow ground is left out: it makes a search ten times as long."""

    def __init__(self, geometry: TerrainGeometry, barred: Kinds) -> None:
        scenery = geometry.scenery_for(barred, frozenset())
        self.open = not scenery.parts
        self.course = Course(scenery, Index({}), lambda name: False)
        self.between = lru_cache(maxsize=4096)(self._between)
        self._facings = lru_cache(maxsize=64)(self._gap_facings)

    def _between(self, mover: Square, goal: Square) -> LongRoute | None:
        """The shortest route up to `goal`; None if the mover is cut off from it."""
        straight_in = max(math.dist(mover.at, goal.at), TOLERANCE_IN)
        contact = between(mover.at, goal.at, max(0.0, 1 - (mover.counter_in + goal.counter_in) / 2 / straight_in))
        if self.open or not (self.course.sweep(mover, contact) or self._separated(contact, goal.at)):
            return LongRoute(straight_in, (goal.at,), mover.facing)
        best = None
        facings = (least_turn(mover.facing, like) for like in self._facings(mover.counter_in))
        for facing in dict.fromkeys((mover.facing, *facings)):
            limit_in = best.length_in * _WORTH_TURNING if best else math.inf
            best = self._search(mover._replace(facing=facing), goal, limit_in) or best
        return best

    def _separated(self, one: Point, other: Point) -> bool:
        return self.course.sweep(Square(*one, 0, 0), other) is not None

    def _search(self, mover: Square, goal: Square, limit_in: float) -> LongRoute | None:
        """The route at one facing. It ends beside a small enemy that stands where the mover has no room."""
        apart_in = (mover.counter_in + goal.counter_in) / 2
        beside = [(goal.x + x * apart_in, goal.y + y * apart_in) for x, y in map(heading, range(0, 360, 45))]
        for end in (goal.at, *sorted(beside, key=lambda point: math.dist(point, mover.at))):
            if not (self.course.blocker(mover.moved(end)) or self._separated(end, goal.at)):
                if (found := shortest_path(self.course, mover, end, limit_in)) is None:
                    return None
                waypoints = found if end == goal.at else (*found, goal.at)
                return LongRoute(length_in(mover.at, waypoints), waypoints, mover.facing)
        return None

    def _gap_facings(self, counter_in: float) -> list[float]:
        """The facings that are square to the table, and to each slanting gap that is too narrow for that."""
        width_in, height_in = self.course.scenery.size
        middle = Square(width_in / 2, height_in / 2, 0, counter_in)
        return useful_facings(self.course, middle, math.hypot(width_in, height_in), _MOST_FACINGS)


def long_routes_of(board: Board, barred: Kinds = BLOCKS_MOVEMENT) -> LongRoutes:
    """For a mover that cannot cross the `barred` kinds of terrain."""
    return board.field.geometry.derived(_by_kinds)(barred)


def _by_kinds(geometry: TerrainGeometry) -> Callable[[Kinds], LongRoutes]:
    return cache(partial(LongRoutes, geometry))


def length_in(start: Point, waypoints: Sequence[Point]) -> float:
    return sum(math.dist(*leg) for leg in pairwise((start, *waypoints)))
