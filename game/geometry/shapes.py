"""Points, poses and square footprints. Inches from the top left corner, y down; degrees clockwise from up."""

import math
from functools import lru_cache
from typing import NamedTuple

import shapely

Point = tuple[float, float]

# Flush rotated squares measure a hair apart or a hair overlapping, so every limit allows this much.
TOLERANCE_IN = 1e-6


class Pose(NamedTuple):
    x: float
    y: float
    facing: float = 0.0

    @property
    def at(self) -> Point:
        return (self.x, self.y)


class Square(NamedTuple):
    """A counter's footprint, by its centre."""

    x: float
    y: float
    facing: float
    side_in: float

    @property
    def at(self) -> Point:
        return (self.x, self.y)

    @property
    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.facing)

    @property
    def radius_in(self) -> float:
        """From the centre to a corner."""
        return self.side_in * math.sqrt(0.5)

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        """Front left, front right, rear right, rear left."""
        ahead_x, ahead_y = heading(self.facing)
        u, v = (ahead_x + ahead_y) * self.side_in / 2, (ahead_y - ahead_x) * self.side_in / 2
        x, y = self.x, self.y
        return ((x + u, y + v), (x - v, y + u), (x - u, y - v), (x + v, y - u))

    @property
    def polygon(self) -> shapely.Polygon:
        return _polygon(self)

    def placed(self, pose: Pose) -> "Square":
        return Square(*pose, self.side_in)


@lru_cache(maxsize=16384)
def _polygon(square: Square) -> shapely.Polygon:
    return shapely.Polygon(square.corners)


def heading(facing: float) -> Point:
    """The unit vector that `facing` points along."""
    angle = math.radians(facing)
    return (math.sin(angle), -math.cos(angle))


def bearing(start: Point, end: Point) -> float:
    """The facing that looks from `start` at `end`, from 0 up to 360."""
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def between(start: Point, end: Point, fraction: float) -> Point:
    return (start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction)


def gap(one: Square, other: Square) -> float:
    """From edge to edge; 0 in contact."""
    return float(shapely.distance(one.polygon, other.polygon))


def within(one: Square, other: Square, limit_in: float) -> bool:
    """Whether the gap is `limit_in` or less."""
    return gap(one, other) <= limit_in + TOLERANCE_IN
