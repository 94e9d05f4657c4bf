"""The free ground among many obstacles, cut into triangles, which tells what can be seen from a point.

The work of a query follows the number of triangles in view, however many obstacles lie beyond them.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.geometry.cancellation import check_cancelled
from game.geometry.convex import Convex, grown_corners
from game.geometry.outlines import Finder, polygons
from game.geometry.rays import Span
from game.geometry.shapes import Point, Square

# The mesh is made for a square this much narrower, so that an exact gap is open and every true corner is inside it.
_SLACK_IN = 0.01
# The time to triangulate a polygon grows with the square of its corners, so the ground is first cut into tiles.
_TILE_CORNERS = 1000


class Corner(NamedTuple):
    """A corner of an obstacle that has been grown by the mover's square."""

    at: Point
    back: Point
    on: Point


def corners_of(outline: Sequence[Point]) -> list[Corner]:
    return list(map(Corner, outline, (outline[-1], *outline[:-1]), (*outline[1:], outline[0])))


def grown_areas(obstacles: Sequence[Convex], square: Square) -> NDArray[np.object_]:
    """For each obstacle, the centres at which the square would overlap it."""
    corners = np.array([corner for each in obstacles for corner in each.corners]).reshape(-1, 1, 2)
    owners = np.repeat(np.arange(len(obstacles)), [4 * len(each.corners) for each in obstacles])
    sums = (corners + square.moved((0, 0)).corners).reshape(-1, 2)
    return np.asarray(shapely.convex_hull(shapely.linestrings(sums, indices=owners)) if obstacles else [], dtype=object)


def free_centres(taken: NDArray[np.object_], square: Square, table: Point) -> BaseGeometry:
    """The centres at which the square is on the table and outside all the `taken` areas."""
    low = square.extent_in
    return shapely.box(low, low, table[0] - low, table[1] - low).difference(shapely.union_all(taken))


class Mesh:
    """It errs on the open side: whatever the square can really reach in one straight leg is in view."""

    def __init__(self, obstacles: Sequence[Convex], square: Square, table: Point) -> None:
        slim = square._replace(counter_in=square.counter_in - _SLACK_IN)
        grown = grown_areas(obstacles, slim)
        self._free = free_centres(grown, slim, table).simplify(_SLACK_IN / 4)
        shapely.prepare(self._free)
        self._regions = shapely.STRtree(polygons(self._free))
        check_cancelled()
        triangles = shapely.orient_polygons(shapely.get_parts(shapely.constrained_delaunay_triangles(self._tiles())))
        self._tree = shapely.STRtree(triangles)
        rings = shapely.get_coordinates(triangles).reshape(-1, 4, 2).tolist()
        self._sides = [list(pairwise((x, y) for x, y in ring)) for ring in rings]
        self._beyond = {(end, start): number for number, sides in enumerate(self._sides) for start, end in sides}
        check_cancelled()
        exposed = np.flatnonzero(shapely.dwithin(self._free, grown, _SLACK_IN)).tolist()
        self._obstacles, self._finder = [obstacles[number] for number in exposed], Finder(grown[exposed].tolist())
        self.outlines = [grown_corners(each.corners, square) for each in self._obstacles]
        """Of the grown obstacles that border on the free ground. The others are buried under these."""
        corners = [corner for outline in self.outlines for corner in corners_of(outline)]
        places = shapely.points(np.array([corner.at for corner in corners]).reshape(-1, 2))
        self._corners_in: dict[int, list[Corner]] = defaultdict(list)
        for corner, triangle in self._tree.query(places, "intersects").T.tolist():
            self._corners_in[triangle].append(corners[corner])

    def region_at(self, point: Point) -> BaseGeometry:
        """The free ground that is connected to the point."""
        found = self._regions.geometries[self._regions.query(shapely.points(point), "intersects")]
        return shapely.MultiPolygon(found.tolist())

    def obstacles_near(self, start: Point, end: Point) -> list[Convex]:
        """At least all that the square would run into on a leg over the free ground."""
        return [self._obstacles[number] for number in self._finder.near(start, end, _SLACK_IN)]

    def corners_in_view(self, point: Point, span: Span) -> Iterator[Corner]:
        """Every free corner that a straight leg from the point reaches within the span, some of them twice."""
        x, y = point
        wedges = math.ceil((span[1] - span[0]) / (math.pi / 2))
        angles = (span[0] + (span[1] - span[0]) * number / wedges for number in range(wedges + 1))
        rays = [(math.cos(angle), math.sin(angle)) for angle in angles]
        under = self._tree.query(shapely.points(point), "dwithin", _SLACK_IN / 100).tolist()
        pending = [(triangle, *first, *last) for triangle in under for first, last in pairwise(rays)]
        while pending:
            triangle, first_x, first_y, last_x, last_y = pending.pop()
            for corner in self._corners_in.get(triangle, ()):
                to_x, to_y = corner.at[0] - x, corner.at[1] - y
                if first_x * to_y >= first_y * to_x and to_x * last_y >= to_y * last_x:
                    yield corner
            for side in self._sides[triangle]:
                (start_x, start_y), (end_x, end_y) = side
                start_x, start_y, end_x, end_y = start_x - x, start_y - y, end_x - x, end_y - y
                if start_x * end_y <= start_y * end_x or (beyond := self._beyond.get(side)) is None:
                    continue
                # The view goes on through the side, in the part of the wedge that the side spans.
                if first_x * start_y >= first_y * start_x and start_x * last_y > start_y * last_x:
                    from_x, from_y = start_x, start_y
                elif start_x * first_y >= start_y * first_x and first_x * end_y > first_y * end_x:
                    from_x, from_y = first_x, first_y
                else:
                    continue
                if end_x * last_y < end_y * last_x:
                    end_x, end_y = last_x, last_y
                pending.append((beyond, from_x, from_y, end_x, end_y))

    def _tiles(self) -> list[BaseGeometry]:
        cuts = math.isqrt(shapely.count_coordinates(self._free) // _TILE_CORNERS)
        if not cuts:
            return [*polygons(self._free)]
        west, north, east, south = self._free.bounds
        grid = [shapely.LineString([(x, north), (x, south)]) for x in np.linspace(west, east, cuts + 2)[1:-1]]
        grid += [shapely.LineString([(west, y), (east, y)]) for y in np.linspace(north, south, cuts + 2)[1:-1]]
        faces = shapely.get_parts(shapely.polygonize([self._free.boundary | shapely.MultiLineString(grid)]))
        return list(faces[shapely.contains(self._free, shapely.point_on_surface(faces))])


# A computer player asks its way across the same terrain at the same few facings for a whole battle.
mesh_of = lru_cache(maxsize=8)(Mesh)
