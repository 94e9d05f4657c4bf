"""Lines of sight, from point to point."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry import rays
from game.geometry.outlines import Finder, area_of, inflated, polygons
from game.geometry.shapes import SKIN_IN, TOLERANCE_IN, Point

Outlines = Sequence[tuple[str, Sequence[Point]]]


class Sight:
    """What hides one point from another. A line that only grazes an outline is clear."""

    def __init__(self, opaque: Outlines, screens: Outlines) -> None:
        self._opaque_names = [name for name, _ in opaque]
        self._opaque = [inflated(area_of(outline), TOLERANCE_IN) for _, outline in opaque]
        self._solids = _solids(self._opaque)
        self._solid_finder, self._opaque_finder = Finder(self._solids), Finder(self._opaque)
        areas = [area_of(outline) for _, outline in screens]
        self._screen_names = [name for name, _ in screens]
        self._screens = [inflated(area, TOLERANCE_IN) for area in areas]
        self._screen_insides = [inflated(area, -SKIN_IN) for area in areas]
        self._screen_finder = Finder(self._screens)
        shapely.prepare([*self._solids, *self._screens, *self._screen_insides])

    def blocker(self, start: Point, end: Point) -> str | None:
        """What blocks the line: the nearest opaque outline, or else a screen that holds neither end."""
        solids, screens = self._solid_finder.near(start, end, 0.0), self._screen_finder.near(start, end, 0.0)
        if start == end or not (solids or screens):
            return None
        line = shapely.linestrings([start, end])
        if crossed := [self._solids[number] for number in solids if self._solids[number].intersects(line)]:
            return self._opaque_name(start, end, shapely.intersection(crossed, line).tolist())
        for number in screens:
            if self._screen_insides[number].intersects(line) and not (
                self._holds(number, start) or self._holds(number, end)
            ):
                return self._screen_names[number]
        return None

    def screen_at(self, point: Point) -> str | None:
        """The name of the screen that the point is in, its edge included."""
        for number in self._screen_finder.near(point, point, 0.0):
            if self._holds(number, point):
                return self._screen_names[number]
        return None

    def hidden(self, area: BaseGeometry, points: Sequence[Point], radius_in: float) -> BaseGeometry:
        """What none of the points sees of the area, within the radius. A screen that is seen into is seen whole."""
        solid_sides = rays.sides_of(self._solids)[:, [2, 3, 0, 1]]
        screen_sides = [rays.sides_of([inside]) for inside in self._screen_insides]
        unseen = [screen for screen in self._screens if screen.intersects(area)]
        for point in points:
            if area.is_empty:
                break
            sides = [solid_sides, *(each for number, each in enumerate(screen_sides) if not self._holds(number, point))]
            near = rays.exits(rays.seen_from(point, np.vstack(sides)), radius_in)
            view = rays.open_fan(point, rays.ALL_ROUND, radius_in, near)
            shapely.prepare(view)
            # A ray ends where it first leaves a screen, though it may go back into the same one.
            for seen in (view, *filter(view.intersects, unseen)):
                if seen.intersects(area):
                    area = area - seen
            unseen = list(filter(view.disjoint, unseen))
        return area

    def _holds(self, screen: int, point: Point) -> bool:
        return bool(shapely.contains_xy(self._screens[screen], *point))

    def _opaque_name(self, start: Point, end: Point, hidden: list[BaseGeometry]) -> str:
        """The outline at which the hidden parts of a line begin."""
        points = shapely.get_coordinates(hidden).tolist() or [start]
        first = shapely.Point(min(points, key=lambda at: abs(at[0] - start[0]) + abs(at[1] - start[1])))
        near = self._opaque_finder.near(start, end, 10 * TOLERANCE_IN)
        return self._opaque_names[min(near, key=lambda number: self._opaque[number].distance(first))]


def _solids(grown: list[BaseGeometry]) -> list[shapely.Polygon]:
    """The insides of outlines that were grown by the tolerance, with no seam where two of them touch."""
    if not grown:
        return []
    solids = polygons(inflated(shapely.union_all(grown), -TOLERANCE_IN - SKIN_IN))
    for one, other in shapely.STRtree(grown).query(grown, "intersects").T.tolist():
        # Shrinking reopens a joint that is a single point, so such a joint is kept as a plug.
        if one < other and (joint := grown[one] & grown[other]).length < 100 * TOLERANCE_IN:
            solids += polygons(joint)
    return solids
