"""Fans of rays from one point, many at once, and the star-shaped ground that they span."""

import math
from collections.abc import Callable, Iterable
from typing import cast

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
_LAPS = np.array([[0.0], [-math.tau]])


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
    """How far out each ray crosses each side it is paired with; and 1 where it leaves, -1 where it enters, else 0."""
    ray_x, ray_y = np.cos(angles), np.sin(angles)
    x, y, next_x, next_y = sides.T
    aside, next_aside = ray_x * y - ray_y * x, ray_x * next_y - ray_y * next_x
    ways = (next_aside > 0).astype(np.float64) - (aside > 0)
    distances = (x * next_y - y * next_x) / np.where(ways != 0, next_aside - aside, np.inf)
    return np.maximum(distances, 0.0), np.where(distances > 0, ways, 0.0)


def clear_lengths(angles: Floats, sides: Floats, most_in: float) -> Floats:
    """How far each ray, in rising order, goes before it meets one of the `exits`."""
    lengths = np.full_like(angles, most_in)
    if not sides.size:
        return lengths
    # Each side is tried only on the rays that point at it: a map's walls times its rays would fill the memory.
    x, y, next_x, next_y = sides.T
    starts = angles[0] + (np.arctan2(y, x) - angles[0]) % math.tau
    ends = starts + np.arctan2(x * next_y - y * next_x, x * next_x + y * next_y)
    firsts = angles.searchsorted((starts + _LAPS).ravel() - 1e-9)
    counts = angles.searchsorted((ends + _LAPS).ravel() + 1e-9) - firsts
    stretch = np.arange(counts.size).repeat(counts)
    ray = np.arange(stretch.size) + (firsts - counts.cumsum() + counts)[stretch]
    distances, ways = crossings(angles[ray], sides[stretch % len(sides)])
    np.minimum.at(lengths, ray, np.where(ways != 0, distances, most_in))
    return lengths


def lengths_into(angles: Floats, sides: Floats, depth_in: float, most_in: float) -> Floats:
    """How far each ray goes before it has run through `depth_in` of the shapes that the sides bound."""
    distances, ways = crossings(angles[:, None], sides)
    order = np.argsort(distances, axis=1)
    distances, ways = np.take_along_axis(distances, order, 1), np.take_along_axis(ways, order, 1)
    # A ray is inside on its way to a crossing if from there on it leaves more often than it enters.
    inside = np.cumsum(ways[:, ::-1], axis=1)[:, ::-1] > 0
    past = np.cumsum(np.diff(distances, axis=1, prepend=0) * inside, axis=1) - depth_in
    lengths: Floats = np.where(past > 0, distances - past, most_in).min(axis=1).clip(max=most_in)
    return lengths


def shadows(origin: Point, sides: Floats, radius_in: float) -> NDArray[np.object_]:
    """A polygon for each of the `exits`, which covers exactly what it hides from the origin within the radius."""
    starts, ends = sides[:, 0] + 1j * sides[:, 1], sides[:, 2] + 1j * sides[:, 3]
    far_in = 2 * np.abs([*starts, *ends, radius_in]).max()
    # A side may fill half the view, so its shadow needs a far corner in the middle too.
    middles = starts * np.exp(0.5j * np.abs(np.angle(ends / starts)))
    corners = np.column_stack([ends, starts, *(far_in * each / np.abs(each) for each in (starts, middles, ends))])
    return np.asarray(shapely.polygons(np.stack([corners.real, corners.imag], axis=2) + origin))


def fan(origin: Point, span: Span, sides: Floats, lengths: Callable[[Floats], Floats]) -> BaseGeometry:
    """The ground out to `lengths` of each angle. Shadows begin at the ends of `sides`, so rays pass close by those."""
    angles = _angles(span, _STEP, sides.reshape(-1, 2))
    return _spanned(origin, span, *_refined(angles, lengths, FINE_IN))


def rough_fan(origin: Point, span: Span, step: float, length: Callable[[float], float], fine_in: float) -> BaseGeometry:
    """A fan for a `length` that is slow to find: rays start `step` apart, and the outline is right to `fine_in`."""

    def lengths(angles: Floats) -> Floats:
        return np.array([length(angle) for angle in angles.tolist()])

    return _spanned(origin, span, *_refined(_angles(span, step, NO_SIDES), lengths, fine_in))


def open_fan(origin: Point, span: Span, radius_in: float, sides: Floats = NO_SIDES) -> BaseGeometry:
    """The ground within the radius, up to where each ray first meets one of the sides.

    Every corner of its outline is known beforehand, so one round of rays is enough.
    """
    if not sides.size:
        angles = _angles(span, _STEP, sides)
        return _spanned(origin, span, angles, np.full_like(angles, radius_in))
    angles = _angles(span, _STEP, _cut_to(sides, radius_in))
    return _spanned(origin, span, angles, clear_lengths(angles, sides, radius_in))


def spans_over(origin: Point, span: Span, shape: BaseGeometry) -> list[Span]:
    """The parts of `span` in which rays from the origin may meet the shape."""
    first, last = span
    angles = np.linspace(first, last, math.ceil((last - first) / _STEP) + 1)
    tips = origin + _FAR_IN * np.column_stack([np.cos(angles), np.sin(angles)])
    slices = shapely.polygons(np.stack([np.broadcast_to(origin, tips[1:].shape), tips[:-1], tips[1:]], axis=1))
    changes = np.flatnonzero(np.diff(np.concatenate([[False], shapely.intersects(slices, shape), [False]])))
    return [(angles[start], angles[end]) for start, end in changes.reshape(-1, 2).tolist()]


def _angles(span: Span, step: float, corners: Floats) -> Floats:
    """Even steps across the span, and a ray close by each side of each corner."""
    first, last = span
    steps = math.ceil((last - first) / step)
    even = first + np.arange(steps + 1) * ((last - first) / steps)
    if not corners.size:
        return even
    bearings = np.arctan2(corners[:, 1], corners[:, 0]) - first
    marked = first + np.concatenate([bearings - _PAST_CORNER, bearings + _PAST_CORNER]) % math.tau
    return np.unique(np.concatenate([even, marked[marked < last]]))


def _cut_to(sides: Floats, radius_in: float) -> Floats:
    """The two ends of each side's stretch within the radius."""
    starts, ends = sides[:, :2], sides[:, 2:]
    runs = ends - starts
    squared = np.maximum((runs * runs).sum(axis=1), 1e-300)
    middle = -(starts * runs).sum(axis=1) / squared
    half = np.sqrt(np.maximum(middle**2 + (radius_in**2 - (starts * starts).sum(axis=1)) / squared, 0))
    before, beyond = np.maximum(middle - half, 0)[:, None], np.maximum(1 - middle - half, 0)[:, None]
    return np.concatenate([starts + runs * before, ends - runs * beyond])


def _spanned(origin: Point, span: Span, angles: Floats, radii: Floats) -> BaseGeometry:
    rim = np.column_stack([origin[0] + radii * np.cos(angles), origin[1] + radii * np.sin(angles)])
    outline = rim[:-1] if span == ALL_ROUND else np.vstack([origin, rim, origin])
    # Most rays end along the same few sides, and every point that is kept slows each later union.
    shape = cast(BaseGeometry, shapely.polygons(outline)).simplify(1e-9, preserve_topology=False)
    return shape if shape.is_valid else shapely.make_valid(shape, method="structure", keep_collapsed=False)


def _refined(angles: Floats, lengths: Callable[[Floats], Floats], fine_in: float) -> tuple[Floats, Floats]:
    """Angles and their lengths, with rays added wherever the line between two tips is not the true outline."""
    radii = lengths(angles)
    doubtful = np.flatnonzero(np.diff(angles) > 10 * _PAST_CORNER)
    for _ in range(_HALVINGS):
        # Between tips that are this close sideways, the outline cannot be far wrong.
        widths = (angles[doubtful + 1] - angles[doubtful]) * np.maximum(radii[doubtful], radii[doubtful + 1])
        doubtful = doubtful[widths > fine_in]
        if not doubtful.size:
            break
        half = (angles[doubtful + 1] - angles[doubtful]) / 2
        middles, one, other = angles[doubtful] + half, radii[doubtful], radii[doubtful + 1]
        true = lengths(middles)
        off = np.abs(2 * one * other * np.cos(half) / np.maximum(one + other, 1e-300) - true) > fine_in
        places = doubtful[off] + 1
        angles, radii = np.insert(angles, places, middles[off]), np.insert(radii, places, true[off])
        places += np.arange(places.size)
        doubtful = np.column_stack([places - 1, places]).ravel()
    return angles, radii
