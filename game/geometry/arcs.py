"""Front, sides and rear: the four sectors between a square's diagonals."""

from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes import TOLERANCE_IN, Point, Square, between, heading

Arc = Literal["front", "side", "rear"]


def offsets(square: Square, point: Point) -> Point:
    """How far the point is ahead of the square's centre, and how far to its right."""
    ahead_x, ahead_y = heading(square.facing)
    x, y = point[0] - square.x, point[1] - square.y
    return (x * ahead_x + y * ahead_y, y * ahead_x - x * ahead_y)


def arc(square: Square, point: Point) -> Arc:
    """The sector that the point is in. On a diagonal it is the one nearer the front."""
    ahead, right = offsets(square, point)
    if ahead >= abs(right) - TOLERANCE_IN:
        return "front"
    return "rear" if -ahead > abs(right) + TOLERANCE_IN else "side"


def reach_zone(square: Square, reach_in: float) -> shapely.Polygon:
    """The square and the ground within `reach_in` of it. For drawing: its corners are only nearly round."""
    return square.polygon.buffer(reach_in, quad_segs=16)


def sector(square: Square, quarter: int, radius_in: float) -> shapely.Polygon:
    """A triangle that covers one sector out to `radius_in`. Quarters run clockwise; 0 is the front."""
    corners, scale = square.corners, 2 * radius_in / square.counter_in
    tips = [between(square.at, corners[number % 4], scale) for number in (quarter, quarter + 1)]
    return shapely.Polygon([square.at, *tips])


def arc_zones(square: Square, reach_in: float) -> dict[Arc, BaseGeometry]:
    """The ground within reach of the square, divided into its arcs. For drawing."""
    band = reach_zone(square, reach_in).difference(square.polygon)
    front, right, rear, left = (band & sector(square, n, square.counter_in + reach_in) for n in range(4))
    return {"front": front, "side": right | left, "rear": rear}


def crosses_opposite_edges(square: Square, one: Point, other: Point) -> bool:
    """Whether the line between two points goes in at one edge and out at the opposite one. A corner is on both."""
    (dx, dy), half = heading(square.facing), square.counter_in / 2
    for ax, ay in ((dx, dy), (-dy, dx)):
        (near, near_aside), (far, far_aside) = sorted(
            ((x - square.x) * ax + (y - square.y) * ay, (y - square.y) * ax - (x - square.x) * ay)
            for x, y in (one, other)
        )
        if near <= -half + TOLERANCE_IN and far >= half - TOLERANCE_IN:
            slope = (far_aside - near_aside) / (far - near)
            if all(abs(near_aside + slope * (edge - near)) <= half + TOLERANCE_IN for edge in (-half, half)):
                return True
    return False
