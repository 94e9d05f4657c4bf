"""Convex obstacles, and their Minkowski sums with a mover's square.

The sum is the ground on which the mover's centre would make the two overlap, so sweeping a whole square
comes down to following one ray. Corners always run clockwise on the screen, as a `Square`'s do.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

from game.geometry.shapes import SKIN_IN, Point, Square, heading

# The band between two parallel lines: a unit normal, and the least and greatest distance along it.
Slab = tuple[float, float, float, float]


class Convex:
    """A convex outline, as corners and as slabs. It compares by identity, which makes it a quick key."""

    __slots__ = ("_last_grown", "corners", "slabs")

    def __init__(self, corners: tuple[Point, ...], slabs: tuple[Slab, ...]) -> None:
        self.corners, self.slabs = corners, slabs
        # A planner tries many legs for one mover at one facing, so the last answer is mostly the next.
        self._last_grown: tuple[float, float, list[Slab]] = (0.0, math.nan, [])

    def grown(self, mover: Square) -> list[Slab]:
        """The Minkowski sum with the mover's square, as slabs: a point is in the sum if it is in all of them."""
        facing, counter_in, slabs = self._last_grown
        if facing == mover.facing and counter_in == mover.counter_in:
            return slabs
        ahead_x, ahead_y = heading(mover.facing)
        half_in = mover.counter_in / 2
        slabs = []
        for x, y, low, high in self.slabs:
            extent_in = half_in * (abs(x * ahead_x + y * ahead_y) + abs(x * ahead_y - y * ahead_x))
            slabs.append((x, y, low - extent_in, high + extent_in))
        for x, y in ((ahead_x, ahead_y), (-ahead_y, ahead_x)):
            spread = [corner_x * x + corner_y * y for corner_x, corner_y in self.corners]
            slabs.append((x, y, min(spread) - half_in, max(spread) + half_in))
        self._last_grown = (mover.facing, mover.counter_in, slabs)
        return slabs


def sides(corners: Sequence[Point]) -> list[tuple[Point, Point]]:
    """Each corner paired with the next."""
    return list(zip(corners, (*corners[1:], corners[0]), strict=True))


def convex(corners: Sequence[Point]) -> Convex:
    slabs: list[Slab] = []
    for (x, y), (next_x, next_y) in sides(corners):
        length_in = math.hypot(next_x - x, next_y - y)
        normal_x, normal_y = (next_y - y) / length_in, (x - next_x) / length_in
        if all(abs(normal_x * slab[1] - normal_y * slab[0]) > 1e-13 for slab in slabs):
            slabs.append(_slab(corners, normal_x, normal_y))
    return Convex(tuple(corners), tuple(slabs))


@lru_cache(maxsize=16384)
def footprint(square: Square) -> Convex:
    x, y = heading(square.facing)
    ahead, aside, half_in = square.x * x + square.y * y, square.y * x - square.x * y, square.counter_in / 2
    slabs = ((x, y, ahead - half_in, ahead + half_in), (-y, x, aside - half_in, aside + half_in))
    return Convex(square.corners, slabs)


@lru_cache(maxsize=1024)
def reach_outline(square: Square, reach_in: float) -> Convex:
    """An outline round all the ground within `reach_in` of the square: true along its sides, 4% wide at worst."""
    spoke_in = reach_in / math.cos(math.radians(15))
    spokes = [heading(square.facing + 15 + 30 * number) for number in range(12)]
    return convex(grown_corners([(square.x + x * spoke_in, square.y + y * spoke_in) for x, y in spokes], square))


def grown_corners(corners: Sequence[Point], mover: Square) -> list[Point]:
    """The Minkowski sum, as an outline: the sides of both shapes, laid end to end in order of direction."""
    own, other = _sides_round_origin(mover.facing, mover.counter_in), _directed_sides(corners)
    (_, own_start, _), (_, other_start, _) = min(own), min(other)
    x, y = own_start[0] + other_start[0], own_start[1] + other_start[1]
    outline, last_angle = [], -math.inf
    for angle, start, end in sorted(own + other):
        if angle - last_angle > 1e-12:
            outline.append((x, y))
        x, y, last_angle = x + end[0] - start[0], y + end[1] - start[1], angle
    return outline


def contains(slabs: Sequence[Slab], point: Point) -> bool:
    """Whether the point is inside by more than the skin."""
    point_x, point_y = point
    for x, y, low, high in slabs:  # noqa: SIM110 (a generator takes three times as long)
        if not low + SKIN_IN < point_x * x + point_y * y < high - SKIN_IN:
            return False
    return True


def crossing(slabs: Sequence[Slab], start: Point, end: Point) -> tuple[float, float] | None:
    """The fractions at which a leg goes in and comes out, which may lie before 0 and beyond 1.

    Whether it goes in is judged without the skin, so that sliding along a side and leaving contact are free
    at any angle. The fractions are those of the true outline.
    """
    start_x, start_y = start
    run_x, run_y = end[0] - start_x, end[1] - start_y
    first, last, true_first, true_last = 0.0, 1.0, -math.inf, math.inf
    for x, y, low, high in slabs:
        at, rate = start_x * x + start_y * y, run_x * x + run_y * y
        if -1e-12 < rate < 1e-12:
            if low + SKIN_IN < at < high - SKIN_IN:
                continue
            return None
        if rate > 0:
            enters, leaves, skin = (low - at) / rate, (high - at) / rate, SKIN_IN / rate
        else:
            enters, leaves, skin = (high - at) / rate, (low - at) / rate, -SKIN_IN / rate
        if enters + skin > first:
            first = enters + skin
        if leaves - skin < last:
            last = leaves - skin
        if first >= last:
            return None
        if enters > true_first:
            true_first = enters
        if leaves < true_last:
            true_last = leaves
    return true_first, true_last


def _slab(corners: Sequence[Point], normal_x: float, normal_y: float) -> Slab:
    spread = [x * normal_x + y * normal_y for x, y in corners]
    return (normal_x, normal_y, min(spread), max(spread))


def _directed_sides(corners: Sequence[Point]) -> list[tuple[float, Point, Point]]:
    return [(math.atan2(end[1] - start[1], end[0] - start[0]), start, end) for start, end in sides(corners)]


@lru_cache(maxsize=256)
def _sides_round_origin(facing: float, counter_in: float) -> list[tuple[float, Point, Point]]:
    return _directed_sides(Square(0.0, 0.0, facing, counter_in).corners)
