"""Lines of sight, from point to point."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry import rays
from game.geometry.masses import Masses
from game.geometry.shapes import TOLERANCE_IN, Point

# Every ray is tried on every side of a veil, so only a few sides get rays of their own.
_FEW_SIDES = 200


@dataclass(frozen=True, slots=True, eq=False)
class Sight:
    """What hides one point from another. A line that only grazes an outline is clear."""

    walls: Masses
    screens: Masses
    """Each blocks a line that has neither end in it."""
    veils: tuple[tuple[Masses, float], ...] = ()
    """Each blocks a line that runs through more than so many inches of it, as fog does."""

    def blocker(self, start: Point, end: Point, parapets: Sequence[BaseGeometry | None] = ()) -> str | None:
        """The name of what blocks the line: the nearest wall, or else the nearest screen, or else a veil.

        `parapets` holds for each end the faces of the walls that it looks over.
        """
        walls = self.walls
        if wall := walls.blocker_beyond(start, end, parapets) if any(parapets) else walls.blocker(start, end):
            return wall
        if crossed := self.screens.crossed(start, end):
            held = (self.screens.holding(start), self.screens.holding(end))
            if crossed := [number for number in crossed if number not in held]:
                return self.screens.first_name(crossed, start, end)
        for veil, depth_in in self.veils:
            crossed = veil.crossed(start, end) if math.dist(start, end) > depth_in else []
            if crossed and veil.length_in(crossed, start, end) > depth_in + TOLERANCE_IN:
                return veil.first_name(crossed, start, end)
        return None

    def screen_at(self, point: Point) -> str | None:
        """The name of the screen that the point is in, its edge included."""
        return None if self.screens.holding(point) is None else self.screens.name_at(point)

    def view(self, point: Point, radius_in: float, parapet: BaseGeometry | None = None) -> BaseGeometry:
        """The ground within the radius that the point sees. A ray ends where it first leaves a screen."""
        view = rays.open_fan(point, rays.ALL_ROUND, radius_in, self._ends_of_rays(point, radius_in, parapet))
        for veil, depth_in in self.veils:
            if (sides := veil.sides_near(point, radius_in)).size:
                lengths = partial(rays.lengths_into, sides=sides, depth_in=depth_in, most_in=radius_in)
                view &= rays.fan(point, rays.ALL_ROUND, sides if len(sides) < _FEW_SIDES else rays.NO_SIDES, lengths)
        return view

    def _ends_of_rays(self, point: Point, radius_in: float, parapet: BaseGeometry | None) -> rays.Floats:
        """The sides at which a ray from the point meets a wall or leaves a screen, measured from the point."""
        faces = self.walls.facing_sides(point, radius_in)
        if parapet:
            middles = shapely.points((faces[:, :2] + faces[:, 2:]) / 2 + point)
            faces = faces[~shapely.dwithin(parapet, middles, 100 * TOLERANCE_IN)]
        held = self.screens.holding(point)
        others = np.vstack([rays.NO_SIDES, *(each for n, each in enumerate(self.screens.sides) if n != held)])
        return np.vstack([faces, rays.exits(rays.seen_from(point, others), radius_in)])

    def hidden(
        self,
        area: BaseGeometry,
        points: Sequence[Point],
        radius_in: float,
        parapet: Callable[[Point], BaseGeometry | None] = lambda point: None,
    ) -> BaseGeometry:
        """What none of the points sees of the area, within the radius.

        It errs on the small side: a screen that is seen into is seen whole, and veils are left out.
        """
        unseen = [screen for screen in self.screens.areas if screen.intersects(area)]
        for point in points:
            if area.is_empty:
                break
            view = rays.open_fan(point, rays.ALL_ROUND, radius_in, self._ends_of_rays(point, radius_in, parapet(point)))
            shapely.prepare(view)
            # A ray ends where it first leaves a screen, though it may go back into the same one.
            for seen in (view, *filter(view.intersects, unseen)):
                if seen.intersects(area):
                    area = area - seen
            unseen = list(filter(view.disjoint, unseen))
        return area
