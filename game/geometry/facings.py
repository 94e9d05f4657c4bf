"""Which facings are worth trying for a move, and where a square finds room to take one."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np
import shapely
from numpy.typing import NDArray

from game.geometry.cancellation import check_cancelled
from game.geometry.convex import sides
from game.geometry.outlines import areas_within, points_of, ring_corners
from game.geometry.shapes import SKIN_IN, Point, Square, bearing, between, heading
from game.geometry.sweep import Course


def useful_facings(course: Course, square: Square, allowance_in: float, most: int = 4) -> list[float]:
    """The square's own facing, then those that fit the narrow gaps in range, nearest first.

    A right angle makes no difference to a square, so each is the least turn that has its effect.
    """
    facings = [square.facing]
    for middle, across in _narrow_gaps(course, square, allowance_in):
        check_cancelled()
        if len(facings) == most:
            break
        facing = least_turn(square.facing, across)
        blocked = (course.blocker(Square(*middle, each, square.counter_in)) for each in (*facings, facing))
        if all(islice(blocked, len(facings))) and not next(blocked):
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
    parts = areas_within([obstacle.corners for _, obstacle in near])
    edges = sides(ring_corners(shapely.box(0, 0, *course.scenery.size).exterior))
    tree = shapely.STRtree([*_clusters(parts, square.counter_in), *map(shapely.LineString, edges)])
    ones, others = tree.query(tree.geometries, "dwithin", 2 * square.radius_in)
    spans = shapely.shortest_line(tree.geometries[ones[ones < others]], tree.geometries[others[ones < others]])
    spans = spans[shapely.length(spans) > square.counter_in - SKIN_IN]
    # Most gaps have a third obstacle in them, and leave no room at any facing.
    _, rooms_in = tree.query_nearest(shapely.centroid(spans), return_distance=True, all_matches=False)
    ends = points_of(spans[rooms_in > square.counter_in / 2 - SKIN_IN].tolist())
    gaps = [(between(a, b, 0.5), bearing(a, b)) for a, b in zip(ends[::2], ends[1::2], strict=True)]
    for middle, across in sorted(gaps, key=lambda each: math.dist(square.at, each[0])):
        if math.dist(square.at, middle) < allowance_in + square.counter_in:
            yield middle, across


def _clusters(parts: NDArray[np.object_], counter_in: float) -> NDArray[np.object_]:
    """The parts, gathered by where their bounds lie, so that a jagged shore makes no more pairs than a plain one."""
    numbers: dict[tuple[float, ...], int] = {}
    cells = (shapely.bounds(parts) // (counter_in / 2)).tolist()
    owners = np.array([numbers.setdefault(tuple(cell), len(numbers)) for cell in cells])
    order = owners.argsort(kind="stable")
    return np.asarray(shapely.multipolygons(parts[order], indices=owners[order]))
