"""The lie of the land for many lines at once. It only ranks places: the rules judge the one that is chosen."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from game.board.battlefield import Battlefield
from game.board.terrain import BLOCKS_MOVEMENT, BLOCKS_SIGHT, GIVES_COVER
from game.geometry.convex import sides
from game.geometry.outlines import area_of
from game.geometry.shapes import Point
from game.players.field_cache import per_field
from game.players.tactician.combat_profiles import Floats

Flags = NDArray[np.bool_]

_INTO_COVER_IN = 0.05


class Lines(NamedTuple):
    """A row for each start and a column for each end."""

    hidden: Flags
    barred: Flags
    """Something that stops a mover lies across it."""
    walled: Flags
    starts_covered: Flags
    ends_covered: Flags


class TerrainQueries:
    def __init__(self, field: Battlefield) -> None:
        kept = [each for each in field.terrain if each.kind in BLOCKS_MOVEMENT | GIVES_COVER]
        edges = [(number, (*a, *b)) for number, each in enumerate(kept) for a, b in sides(each.outline)]
        self._edges = np.array([edge for _, edge in edges], dtype=np.float64).reshape(-1, 4)
        self._owners = np.array([number for number, _ in edges], dtype=np.intp)
        kinds = [kept[number].kind for number, _ in edges]
        self._bars, self._walls, self._screens = (
            np.array([kind in sort for kind in kinds], dtype=np.bool_)
            for sort in (BLOCKS_MOVEMENT, BLOCKS_SIGHT, GIVES_COVER)
        )
        # Each edge carries its whole outline's bounds, so that an outline is taken or left whole.
        bounds = np.array([shapely.MultiPoint(each.outline).bounds for each in kept]).reshape(-1, 4)[self._owners]
        self._lows, self._highs = bounds[:, :2], bounds[:, 2:]
        covers = (area_of(each.outline).buffer(-_INTO_COVER_IN) for each in kept if each.kind in GIVES_COVER)
        self._covers = shapely.STRtree([cover for cover in covers if not cover.is_empty])
        self._boxes = [cover.bounds for cover in self._covers.geometries]

    def cover_near(self, at: Point, within_in: float) -> list[Point]:
        """The nearest point just inside each patch of cover."""
        x, y = at
        if not any(
            w - within_in < x < e + within_in and n - within_in < y < s + within_in for w, n, e, s in self._boxes
        ):
            return []
        point = shapely.Point(at)
        near = self._covers.geometries[self._covers.query(point, "dwithin", within_in)]
        return [(x, y) for x, y in shapely.get_coordinates(shapely.shortest_line(near, point))[::2].tolist()]

    def lines(self, starts: Floats, ends: Floats) -> Lines | None:
        """None where there is nothing in the way of any."""
        if not len(self._edges):
            return None
        points = np.concatenate((starts, ends))
        near = ((self._lows <= points.max(axis=0)) & (self._highs >= points.min(axis=0))).all(axis=1)
        if not near.any():
            return None
        ax, ay, bx, by = self._edges[near].T
        x, y = points[:, :1], points[:, 1:]
        to_ax, to_ay, to_bx, to_by = ax - x, ay - y, bx - x, by - y
        left = to_ax * to_by > to_ay * to_bx
        count = len(starts)
        run = ends[None] - starts[:, None]
        run_x, run_y = run[..., :1], run[..., 1:]
        a_left = run_x * to_ay[:count, None] > run_y * to_ax[:count, None]
        b_left = run_x * to_by[:count, None] > run_y * to_bx[:count, None]
        crossed = (a_left != b_left) & (left[:count, None] != left[None, count:])

        # A point is inside an outline that a ray from it crosses an odd number of times.
        screens, owners = self._screens[near], self._owners[near]
        met = ((to_ay > 0) != (to_by > 0)) & (left == (by > ay)) & screens
        inside = (met.astype(np.float32) @ (owners[:, None] == owners).astype(np.float32)).astype(np.intp) & 1 == 1
        screened = (crossed & (screens & ~inside[:count])[:, None] & ~inside[None, count:]).any(axis=2)
        walled, covered = crossed @ self._walls[near], inside.any(axis=1)
        return Lines(walled | screened, crossed @ self._bars[near], walled, covered[:count], covered[count:])


lie_of = per_field(TerrainQueries)
