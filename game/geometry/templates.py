"""The areas of spells and other effects."""

import math

import shapely

from game.geometry.shapes import Point, Square, bearing, heading

_STEPS_PER_QUARTER = 128


def circle(centre: Point, radius_in: float) -> shapely.Polygon:
    return shapely.Point(centre).buffer(radius_in, quad_segs=_STEPS_PER_QUARTER)


def cone(apex: Point, toward: Point, length_in: float) -> shapely.Polygon:
    """A quarter circle whose middle points at `toward`."""
    first = bearing(apex, toward) - 45
    angles = (math.radians(first + 90 * step / _STEPS_PER_QUARTER) for step in range(_STEPS_PER_QUARTER + 1))
    rim = [(apex[0] + math.sin(angle) * length_in, apex[1] - math.cos(angle) * length_in) for angle in angles]
    return shapely.Polygon([apex, *rim])


def line(start: Point, toward: Point, length_in: float, width_in: float) -> shapely.Polygon:
    """A strip from `start` in the direction of `toward`."""
    x, y = heading(bearing(start, toward))
    half_in = width_in / 2
    corners = ((0.0, -half_in), (length_in, -half_in), (length_in, half_in), (0.0, half_in))
    return shapely.Polygon([(start[0] + x * on - y * by, start[1] + y * on + x * by) for on, by in corners])


def covered(template: shapely.Polygon, square: Square) -> float:
    """The share of the square under the template: exactly 0 if it only touches, exactly 1 if all is."""
    # Rounded because callers round down, and half of ten creatures must not come to 4.999.
    return round(template.intersection(square.polygon).area / square.counter_in**2, 9)
