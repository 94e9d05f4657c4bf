"""Which facings are worth trying for a move, and where a square finds room to take one."""

import math
from collections.abc import Iterator

import shapely

from game.geometry.convex import sides
from game.geometry.outlines import points_of, ring_corners
from game.geometry.shapes import SKIN_IN, Point, Square, bearing, between, heading
from game.geometry.sweep import Course


def useful_facings(course: Course, square: Square, allowance_in: float, most: int = 4) -> list[float]:
    """The square's own facing, then those that fit the narrow gaps in range, nearest first.

    A right angle makes no difference to a square, so each is the least turn that has its effect.
    """
    facings = [square.facing]
    for middle, across in _narrow_gaps(course, square, allowance_in):
        if len(facings) == most:
            break
        facing = least_turn(square.facing, across)
        *known, new = (not course.blocker(Square(*middle, each, square.side_in)) for each in (*facings, facing))
        if new and not any(known):
            facings.append(facing)
    return facings


def least_turn(facing: float, like: float) -> float:
    """The facing nearest to `facing` that is square to `like`."""
    return round(facing + (like - facing + 45) % 90 - 45, 9) % 360


def first_room(course: Course, square: Square, toward: Point) -> Point | None:
    """The first point on the way to `toward` at which the square overlaps nothing."""
    fraction = course.last_clear(square.moved(toward), square.at)
    return between(toward, square.at, fraction) if fraction >= 0 else None


def rooms(course: Course, square: Square, facing: float, most_in: float) -> list[Point]:
    """Where the square could stand at `facing`: here, or else after a step in one of eight ways, shortest first."""
    turned = square._replace(facing=facing)
    if not course.blocker(turned):
        return [square.at]
    ways = (heading(square.facing + 45 * number) for number in range(8))
    found = (first_room(course, turned, (square.x + x * most_in, square.y + y * most_in)) for x, y in ways)
    return sorted(filter(None, found), key=lambda point: math.dist(square.at, point))


def _narrow_gaps(course: Course, square: Square, allowance_in: float) -> Iterator[tuple[Point, float]]:
    """The middle of each gap that the square fits at some facings only, and the bearing across it."""
    near = course.obstacles(square.at, square.at, allowance_in + square.radius_in)
    if not near:
        return
    edges = sides(ring_corners(shapely.box(0, 0, *course.scenery.size).exterior))
    shapes = [*(shapely.Polygon(obstacle.corners) for _, obstacle in near), *map(shapely.LineString, edges)]
    tree = shapely.STRtree(shapes)
    ones, others = tree.query(shapes, "dwithin", 2 * square.radius_in)
    spans = shapely.shortest_line(tree.geometries[ones[ones < others]], tree.geometries[others[ones < others]])
    ends = points_of(spans[shapely.length(spans) > square.side_in - SKIN_IN].tolist())
    gaps = [(between(a, b, 0.5), bearing(a, b)) for a, b in zip(ends[::2], ends[1::2], strict=True)]
    for middle, across in sorted(gaps, key=lambda each: math.dist(square.at, each[0])):
        if math.dist(square.at, middle) < allowance_in + square.side_in:
            yield middle, across
