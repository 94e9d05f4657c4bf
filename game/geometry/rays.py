"""Fans of rays from one point, many at once, and the star-shaped ground that they span."""

import math
from collections.abc import Callable, Iterable

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.geometry.outlines import polygons
from game.geometry.shapes import Point

Floats = NDArray[np.float64]
Span = tuple[float, float]
"""Angles in radians, clockwise on the screen from due east; the lesser first."""

ALL_ROUND: Span = (0.0, math.tau)
NO_SIDES: Floats = np.empty((0, 4))
# A fan's outline is right to about this.
FINE_IN = 0.01

_STEP = math.radians(4)
_PAST_CORNER = 1e-6
_HALVINGS = 6
_FAR_IN = 1e4


def sides_of(shapes: Iterable[BaseGeometry]) -> Floats:
    """Rows of x, y, next x, next y, with the inside of the shape to the right of each side."""
    areas = shapely.orient_polygons([polygon for shape in shapes for polygon in polygons(shape)])
    if not len(areas):
        return NO_SIDES
    points, rings = shapely.get_coordinates(shapely.get_rings(areas), return_index=True)
    sides: Floats = np.hstack([points[:-1], points[1:]])[rings[:-1] == rings[1:]]
    return sides


def seen_from(origin: Point, sides: Floats) -> Floats:
    """The sides, measured from `origin`, as the other functions here take them."""
    moved: Floats = sides - np.array([*origin, *origin])
    return moved


def exits(sides: Floats, radius_in: float) -> Floats:
    """The sides by which a ray can leave its shape within the radius."""
    x, y, next_x, next_y = sides.T
    run_x, run_y = next_x - x, next_y - y
    along = np.clip(-(x * run_x + y * run_y) / np.maximum(run_x**2 + run_y**2, 1e-300), 0, 1)
    near = np.hypot(x + along * run_x, y + along * run_y) <= radius_in
    found: Floats = sides[near & (x * next_y > y * next_x)]
    return found


def crossings(angles: Floats, sides: Floats) -> tuple[Floats, Floats]:
    """For each ray and side: how far out they cross, and 1 where the ray leaves, -1 where it enters, else 0."""
    ray_x, ray_y = np.cos(angles)[:, None], np.sin(angles)[:, None]
    x, y, next_x, next_y = sides.T
    aside, next_aside = ray_x * y - ray_y * x, ray_x * next_y - ray_y * next_x
    ways = (next_aside > 0).astype(np.float64) - (aside > 0)
    distances = (x * next_y - y * next_x) / np.where(ways != 0, next_aside - aside, np.inf)
    return np.maximum(distances, 0.0), np.where(distances > 0, ways, 0.0)


def clear_lengths(angles: Floats, sides: Floats, most_in: float) -> Floats:
    """How far each ray goes before it meets a side."""
    distances, ways = crossings(angles, sides)
    lengths: Floats = np.where(ways != 0, distances, most_in).min(axis=1, initial=most_in)
    return lengths


def fan(origin: Point, span: Span, sides: Floats, lengths: Callable[[Floats], Floats]) -> BaseGeometry:
    """The ground out to `lengths` of each angle. Shadows begin at the ends of `sides`, so rays pass close by those."""
    first, last = span
    corners = np.arctan2(sides[:, 1::2], sides[:, 0::2]).ravel()
    marked = first + (np.concatenate([corners - _PAST_CORNER, corners + _PAST_CORNER]) - first) % math.tau
    even = np.linspace(first, last, math.ceil((last - first) / _STEP) + 1)
    angles = np.unique(np.concatenate([even, marked[marked < last]]))
    angles, radii = _refined(angles, lengths(angles), lengths)
    rim = np.column_stack([origin[0] + radii * np.cos(angles), origin[1] + radii * np.sin(angles)])
    shape = shapely.Polygon(rim if span == ALL_ROUND else np.vstack([origin, rim, origin]))
    return shape if shape.is_valid else shapely.make_valid(shape, method="structure", keep_collapsed=False)


def wedge(origin: Point, span: Span, radius_in: float) -> BaseGeometry:
    """The fan that nothing stops."""
    return fan(origin, span, NO_SIDES, lambda angles: np.full_like(angles, radius_in))


def spans_over(origin: Point, span: Span, shape: BaseGeometry) -> list[Span]:
    """The parts of `span` in which rays from the origin may meet the shape."""
    first, last = span
    angles = np.linspace(first, last, math.ceil((last - first) / _STEP) + 1)
    tips = origin + _FAR_IN * np.column_stack([np.cos(angles), np.sin(angles)])
    slices = shapely.polygons(np.stack([np.broadcast_to(origin, tips[1:].shape), tips[:-1], tips[1:]], axis=1))
    changes = np.flatnonzero(np.diff(np.concatenate([[False], shapely.intersects(slices, shape), [False]])))
    return [(angles[start], angles[end]) for start, end in changes.reshape(-1, 2).tolist()]


def _refined(angles: Floats, radii: Floats, lengths: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
    """With more rays wherever the straight line between two tips is not the true outline."""
    doubtful = np.flatnonzero(np.diff(angles) > 10 * _PAST_CORNER)
    for _ in range(_HALVINGS):
        if not doubtful.size:
            break
        half = (angles[doubtful + 1] - angles[doubtful]) / 2
        middles, one, other = angles[doubtful] + half, radii[doubtful], radii[doubtful + 1]
        true = lengths(middles)
        off = np.abs(2 * one * other * np.cos(half) / np.maximum(one + other, 1e-300) - true) > FINE_IN
        places = doubtful[off] + 1
        angles, radii = np.insert(angles, places, middles[off]), np.insert(radii, places, true[off])
        places += np.arange(places.size)
        doubtful = np.column_stack([places - 1, places]).ravel()
    return angles, radii
