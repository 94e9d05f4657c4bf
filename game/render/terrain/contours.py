"""Shapes derived from a terrain's outline, for painting only. Lengths are in inches."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.outlines import polygons
from game.geometry.shapes import Point
from game.render.drawing.noise import Floats

_MOST_CORNERS = 600
# Six waves in unrelated directions, whose sum does not visibly repeat.
_WAVES = np.array([(1, -0.5, 1.9, 0.4, 1.3, -2.3), (0.3, 1.4, -1.6, -0.9, 0.8, 1.1)])
_BEND = np.linspace(0, 1, 7)[None, :, None]


def breadth_of(shape: BaseGeometry) -> float:
    """About a strip's width, or a disc's radius."""
    return 2 * shape.area / shape.length


def depth_of(shape: shapely.Polygon) -> float:
    """From the outline to the point farthest inside it."""
    return float(shapely.maximum_inscribed_circle(shape).length)


def simplified(shape: shapely.Polygon, most_corners: int) -> shapely.Polygon:
    """Growing or shrinking a jagged outline takes time by the square of its corners."""
    simpler, tolerance_in = shape, 0.01
    while shapely.get_num_coordinates(simpler) > most_corners and tolerance_in < shape.length:
        simpler, tolerance_in = polygons(shape.simplify(tolerance_in))[0], tolerance_in * 2
    return simpler


def within(shape: BaseGeometry, inset_in: float, rounding_in: float = 0) -> BaseGeometry:
    inner = shape.buffer(-inset_in - rounding_in, quad_segs=5)
    return inner.buffer(rounding_in, quad_segs=5) if rounding_in else inner


def ragged(shape: BaseGeometry, outward_in: float, sway_in: float) -> BaseGeometry:
    """A natural edge `outward_in` beyond the true one, which sways by about `sway_in`."""
    step_in = max(sway_in * 2.2, shape.length / _MOST_CORNERS)
    smooth = shape.buffer(outward_in + 2 * sway_in, quad_segs=4).buffer(-2 * sway_in, quad_segs=4).segmentize(step_in)

    def swayed(points: Floats) -> Floats:
        waves = points @ _WAVES / (sway_in * 9)
        return np.asarray(points + sway_in / 2 * np.sin(waves).reshape(-1, 2, 3).sum(axis=2))

    return shapely.make_valid(shapely.transform(smooth, swayed), method="structure")


def along(shape: BaseGeometry, spacing_in: float) -> tuple[Point, ...]:
    """Evenly spaced points round every edge."""
    spots = [
        shapely.line_interpolate_point(ring, np.linspace(0, ring.length, count, endpoint=False))
        for ring in shapely.get_rings(polygons(shape))
        if (count := math.ceil(ring.length / spacing_in)) <= _MOST_CORNERS
    ]
    return tuple((x, y) for ring in spots for x, y in shapely.get_coordinates(ring).tolist())


def curved(shape: shapely.Polygon, most_in: float) -> BaseGeometry:
    """With each corner turned into a curve that strays no more than `most_in` from it."""
    if shapely.get_num_coordinates(shape) > _MOST_CORNERS:
        return shape
    rings = []
    for ring in shapely.get_rings(shapely.remove_repeated_points(shape)):
        corners = shapely.get_coordinates(ring)[:-1]
        arms = np.stack([np.roll(corners, step, axis=0) - corners for step in (1, -1)])
        lengths = np.linalg.norm(arms, axis=2, keepdims=True)
        sharpness = np.linalg.norm((arms / lengths).sum(axis=0), axis=1, keepdims=True)
        back, ahead = (arms / lengths * np.minimum(lengths / 2, 4 * most_in / (sharpness + 1e-9)))[:, :, None]
        rings.append((corners[:, None] + back * (1 - _BEND) ** 2 + ahead * _BEND**2).reshape(-1, 2))
    return shapely.make_valid(shapely.Polygon(rings[0], rings[1:]), method="structure")
