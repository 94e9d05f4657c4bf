"""Outlines that abut, joined into masses with no seam or joint for a line to pass through."""

import math
from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry import rays
from game.geometry.outlines import Finder, area_of, inflated, points_of, polygons
from game.geometry.shapes import SKIN_IN, TOLERANCE_IN, Point

NamedOutlines = Sequence[tuple[str, Sequence[Point]]]

# Shrinking draws a sharp corner back by many times the skin, so a joint can open this far.
_JOINT_IN = 100 * TOLERANCE_IN
_PAST_EDGE_IN = 0.01


class Masses:
    """The connected areas of some named outlines, on a table of `size`. How they are cut up makes no difference.

    `areas` holds each with its edge. `insides` holds the same without it, so a line that only grazes one misses it.
    """

    def __init__(self, outlines: NamedOutlines, size: Point) -> None:
        self._names = [name for name, _ in outlines]
        self._parts = [inflated(area_of(outline), TOLERANCE_IN) for _, outline in outlines]
        self._table = table = shapely.box(0, 0, *size)
        # What touches the table's edge goes on past it, which closes the seam between the two.
        beyond = [inflated(part, _PAST_EDGE_IN) - table for part in self._parts if not table.contains(part)]
        self.areas = polygons(shapely.disjoint_subset_union_all([*self._parts, *beyond]))
        self.insides = [_inside(area) for area in self.areas]
        self._area_finder, self._part_finder = Finder(self.areas), Finder(self._parts)
        shapely.prepare([*self.areas, *self.insides])

    def crossed(self, start: Point, end: Point) -> list[int]:
        """The positions of the masses that the line goes into."""
        if start == end or not (near := self._area_finder.near(start, end, 0.0)):
            return []
        line = shapely.linestrings([start, end])
        return [number for number in near if self.insides[number].intersects(line)]

    def holding(self, point: Point) -> int | None:
        """The position of the mass that the point is in, its edge included."""
        near = self._area_finder.near(point, point, 0.0)
        return next((number for number in near if shapely.contains_xy(self.areas[number], *point)), None)

    def blocker(self, start: Point, end: Point) -> str | None:
        """The name of the first outline that the line goes into."""
        return self.first_name(crossed, start, end) if (crossed := self.crossed(start, end)) else None

    def first_name(self, crossed: list[int], start: Point, end: Point) -> str:
        """The name of the outline at which the line first goes into one of the `crossed` masses."""
        points = shapely.get_coordinates(self._within(crossed, start, end)).tolist() or [start]
        x, y = min(points, key=lambda at: abs(at[0] - start[0]) + abs(at[1] - start[1]))
        return self.name_at((x, y))

    def length_in(self, crossed: list[int], start: Point, end: Point) -> float:
        """How much of the line is in the `crossed` masses."""
        return sum(part.length for part in self._within(crossed, start, end))

    def blocker_beyond(self, start: Point, end: Point, faces: Sequence[BaseGeometry | None]) -> str | None:
        """As `blocker`, but each end looks over the first stretch of wall from it, if that begins at its `faces`."""
        within = shapely.get_parts(self._within(self.crossed(start, end), start, end))
        ends = [sorted(points_of(part), key=partial(math.dist, start)) for part in within if not part.is_empty]
        stretches = sorted(ends, key=lambda stretch: math.dist(start, stretch[0]))
        for end_number, own in zip((0, -1), faces, strict=True):
            if own and stretches and own.dwithin(shapely.Point(stretches[end_number][end_number]), _JOINT_IN):
                stretches.pop(end_number)
        return self.name_at(stretches[0][0]) if stretches else None

    def faces_near(self, shape: BaseGeometry, gap_in: float) -> list[shapely.LineString]:
        """The straight sides of the masses that come within `gap_in` of the shape."""
        return list(self._faces.geometries[self._faces.query(shape, "dwithin", gap_in)])

    @cached_property
    def _faces(self) -> shapely.STRtree:
        sides = rays.sides_of(inside.simplify(TOLERANCE_IN) for inside in self.insides)
        return shapely.STRtree(np.asarray(shapely.linestrings(sides.reshape(-1, 2, 2))))

    def _within(self, crossed: list[int], start: Point, end: Point) -> list[BaseGeometry]:
        line = shapely.LineString([start, end])
        return [self.insides[number] & line for number in crossed]

    def name_at(self, point: Point) -> str:
        """The name of the outline nearest to a point of a mass."""
        near = self._part_finder.near(point, point, 2 * _PAST_EDGE_IN) or range(len(self._parts))
        return self._names[min(near, key=lambda number: self._parts[number].distance(shapely.Point(point)))]

    @cached_property
    def sides(self) -> list[rays.Floats]:
        """For each mass, the sides of its inside."""
        return [rays.sides_of([inside]) for inside in self.insides]

    def sides_near(self, origin: Point, radius_in: float) -> rays.Floats:
        """All the sides of the masses that may be within the radius, measured from the origin."""
        near = [self.sides[number] for number in self._area_finder.near(origin, origin, radius_in)]
        return rays.seen_from(origin, np.vstack([rays.NO_SIDES, *near]))

    def facing_sides(self, origin: Point, radius_in: float) -> rays.Floats:
        """The sides at which a ray from `origin` enters a mass within the radius, measured from the origin."""
        return rays.exits(self.sides_near(origin, radius_in)[:, [2, 3, 0, 1]], radius_in)

    def spread(self, origin: Point, template: shapely.Polygon) -> shapely.Polygon:
        """The part of a convex template that straight lines from `origin`, within it, reach on the table."""
        west, north, east, south = template.bounds
        x, y = origin
        radius_in = float(np.hypot(max(x - west, east - x), max(y - north, south - y)))
        reached: BaseGeometry = template if self._table.covers(template) else template & self._table
        shadows = rays.shadows(origin, self.facing_sides(origin, radius_in), radius_in)
        if (shadows := shadows[shapely.intersects(shadows, reached)]).size:
            reached -= shapely.union_all(shadows)
        # All of it is in view of one point, so any second part is a sliver left by rounding.
        return max(polygons(reached), key=lambda part: part.area, default=shapely.Polygon())


def _inside(area: shapely.Polygon) -> BaseGeometry:
    """An area that was grown by the tolerance, shrunk to just within its true edge."""
    inside = inflated(area, -TOLERANCE_IN - SKIN_IN)
    if area.convex_hull.area - area.area < TOLERANCE_IN**2:
        return inside
    # Shrinking reopens a joint that is a single point, so each corner is tied to any other side that is close by.
    ends = rays.sides_of([inside]).reshape(-1, 2, 2)
    sides, corners = np.asarray(shapely.linestrings(ends)), np.asarray(shapely.points(ends[:, 0]))
    corner, side = shapely.STRtree(sides).query(corners, "dwithin", _JOINT_IN)
    ties = np.asarray(shapely.shortest_line(corners[corner], sides[side]))
    ties = ties[shapely.length(ties) > SKIN_IN / 10]
    return shapely.union_all([inside, *shapely.buffer(ties, SKIN_IN / 100, cap_style="square")])
