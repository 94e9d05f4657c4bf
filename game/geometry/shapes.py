"""Points, poses and square footprints. Inches from the top left corner, y down; degrees clockwise from up."""

import math
from functools import lru_cache
from typing import NamedTuple

import shapely

Point = tuple[float, float]

# Flush rotated squares measure a hair apart or a hair overlapping, so every limit allows this much.
TOLERANCE_IN = 1e-6
# Shapes overlap only when they are deeper than this in each other. Less is contact.
SKIN_IN = 1e-7

_HALF_DIAGONAL = math.sqrt(0.5)
_RIGHT_ANGLES: dict[float, Point] = {0: (0.0, -1.0), 90: (1.0, 0.0), 180: (0.0, 1.0), 270: (-1.0, 0.0)}


class Pose(NamedTuple):
    x: float
    y: float
    facing: float = 0.0

    @property
    def at(self) -> Point:
        return self[:2]


class Square(NamedTuple):
    """A counter's footprint, by its centre."""

    x: float
    y: float
    facing: float
    counter_in: float

    @property
    def at(self) -> Point:
        return self[:2]

    @property
    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.facing)

    @property
    def radius_in(self) -> float:
        """The distance from the centre to a corner."""
        return self.counter_in * _HALF_DIAGONAL

    @property
    def extent_in(self) -> float:
        """Half the width of the upright box round the square."""
        if not self.facing % 90:
            return self.counter_in / 2
        ahead_x, ahead_y = heading(self.facing)
        return (abs(ahead_x) + abs(ahead_y)) * self.counter_in / 2

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        """Front left, front right, rear right, rear left."""
        x, y, facing, counter_in = self
        ahead_x, ahead_y = heading(facing)
        u, v = (ahead_x + ahead_y) * counter_in / 2, (ahead_y - ahead_x) * counter_in / 2
        return ((x + u, y + v), (x - v, y + u), (x - u, y - v), (x + v, y - u))

    @property
    def polygon(self) -> shapely.Polygon:
        return _polygon(self)

    def placed(self, pose: Pose) -> "Square":
        return Square(*pose, self.counter_in)

    def moved(self, to: Point) -> "Square":
        return Square(to[0], to[1], self.facing, self.counter_in)


@lru_cache(maxsize=16384)
def _polygon(square: Square) -> shapely.Polygon:
    return shapely.polygons(square.corners)


@lru_cache(maxsize=4096)
def heading(facing: float) -> Point:
    """The unit vector that `facing` points along; exact at right angles."""
    if exact := _RIGHT_ANGLES.get(facing % 360):
        return exact
    angle = math.radians(facing)
    return (math.sin(angle), -math.cos(angle))


def bearing(start: Point, end: Point) -> float:
    """The facing that looks from `start` at `end`, from 0 up to 360."""
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def between(start: Point, end: Point, fraction: float) -> Point:
    return (start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction)


@lru_cache(maxsize=4096)
def gap(one: Square, other: Square) -> float:
    """The distance between two squares, from edge to edge; 0 if they touch or overlap."""
    if _depth_in(one, other) >= 0:
        return 0.0
    return min(_nearest_corner_in(one, other), _nearest_corner_in(other, one))


@lru_cache(maxsize=256)
def gap_line(one: Square, other: Square) -> tuple[Point, Point]:
    """The shortest line from edge to edge. Between parallel sides, where there are many, it is the middle one."""
    lines = [(corner, _nearest_point(other, corner)) for corner in one.corners]
    lines += [(_nearest_point(one, corner), corner) for corner in other.corners]
    lengths_in = [math.dist(*line) for line in lines]
    least_in = min(lengths_in) + TOLERANCE_IN
    shortest = [
        (*line[0], *line[1]) for line, length_in in zip(lines, lengths_in, strict=True) if length_in <= least_in
    ]
    x, y, other_x, other_y = [(min(each) + max(each)) / 2 for each in zip(*shortest, strict=True)]
    return (x, y), (other_x, other_y)


def _nearest_point(square: Square, point: Point) -> Point:
    centre_x, centre_y, facing, counter_in = square
    (ahead_x, ahead_y), half_in = heading(facing), counter_in / 2
    x, y = point[0] - centre_x, point[1] - centre_y
    ahead, aside = x * ahead_x + y * ahead_y, y * ahead_x - x * ahead_y
    ahead = half_in if ahead > half_in else -half_in if ahead < -half_in else ahead
    aside = half_in if aside > half_in else -half_in if aside < -half_in else aside
    return centre_x + ahead * ahead_x - aside * ahead_y, centre_y + ahead * ahead_y + aside * ahead_x


def within(one: Square, other: Square, limit_in: float) -> bool:
    """Whether the gap is `limit_in` or less."""
    limit_in += TOLERANCE_IN
    apart_in = math.hypot(one.x - other.x, one.y - other.y) - limit_in
    sides_in = one.counter_in + other.counter_in
    if apart_in > sides_in * 0.7072:  # Not even corner to corner.
        return False
    if apart_in < sides_in * 0.4999 and limit_in >= 0:  # Even side to side.
        return True
    return gap(one, other) <= limit_in


def overlaps(one: Square, other: Square) -> bool:
    """Whether the two share ground. Touching is not overlapping."""
    return _depth_in(one, other) > SKIN_IN


def _depth_in(one: Square, other: Square) -> float:
    """The shortest push that would part the two; negative when they are apart."""
    (one_x, one_y, one_facing, one_in), (x, y, other_facing, other_in) = one, other
    (ax, ay), (bx, by) = heading(one_facing), heading(other_facing)
    x, y = x - one_x, y - one_y
    spread = abs(ax * bx + ay * by) + abs(ax * by - ay * bx)
    return min(
        (one_in + other_in * spread) / 2 - max(abs(x * ax + y * ay), abs(x * ay - y * ax)),
        (other_in + one_in * spread) / 2 - max(abs(x * bx + y * by), abs(x * by - y * bx)),
    )


def _nearest_corner_in(square: Square, other: Square) -> float:
    """The distance from `square` to the nearest corner of `other`."""
    centre_x, centre_y, facing, counter_in = square
    ahead_x, ahead_y = heading(facing)
    half_in, least_in = counter_in / 2, math.inf
    for x, y in other.corners:
        x, y = x - centre_x, y - centre_y
        ahead = abs(x * ahead_x + y * ahead_y) - half_in
        if ahead < least_in:
            aside = abs(x * ahead_y - y * ahead_x) - half_in
            corner_in = math.hypot(ahead if ahead > 0 else 0.0, aside if aside > 0 else 0.0)
            if corner_in < least_in:
                least_in = corner_in
    return least_in
