"""What terrain lies across many lines at once. It only ranks places: the rules judge the one that is chosen."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from game.board.board import Board
from game.board.terrain import BLOCKS_MOVEMENT, BLOCKS_SIGHT, GIVES_COVER
from game.board.terrain_geometry import TerrainGeometry
from game.geometry import rays
from game.geometry.outlines import area_of, envelope, fused, polygons
from game.geometry.rays import Floats
from game.geometry.shapes import Point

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
    def __init__(self, geometry: TerrainGeometry) -> None:
        woods = polygons(fused([area_of(outline) for _, outline in geometry.outlines(GIVES_COVER)]))
        walls = [area_of(outline) for _, outline in geometry.outlines(BLOCKS_SIGHT)]
        areas = [
            *woods,
            *walls,
            *(area_of(outline) for _, outline in geometry.outlines(BLOCKS_MOVEMENT - BLOCKS_SIGHT)),
        ]
        edges = [rays.sides_of([area]) for area in areas]
        self._edges = np.vstack([rays.NO_SIDES, *edges])
        self._owners = np.arange(len(areas)).repeat([len(each) for each in edges])
        self._screens, self._bars = self._owners < len(woods), self._owners >= len(woods)
        self._walls = self._bars & (self._owners < len(woods) + len(walls))
        # Each edge carries its whole outline's bounds, so that an outline is taken or left whole.
        bounds = np.array([area.bounds for area in areas]).reshape(-1, 4)[self._owners]
        self._lows, self._highs = bounds[:, :2], bounds[:, 2:]
        covers = (envelope(wood).buffer(-_INTO_COVER_IN) for wood in woods)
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
        """The lines from each start to each end; None if no terrain is near any."""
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
        _, firsts, outline_of = np.unique(owners, return_index=True, return_inverse=True)
        inside: Flags = np.logical_xor.reduceat(met, firsts, axis=1).take(outline_of, axis=1)
        screened = (crossed & (screens & ~inside[:count])[:, None] & ~inside[None, count:]).any(axis=2)
        walled, covered = crossed @ self._walls[near], np.asarray(inside.any(axis=1))
        return Lines(walled | screened, crossed @ self._bars[near], walled, covered[:count], covered[count:])


def terrain_queries_of(board: Board) -> TerrainQueries:
    return board.field.geometry.derived(TerrainQueries)
