"""A path, measured along its length."""

import math
from bisect import bisect_left
from itertools import accumulate, pairwise

import shapely

from game.geometry.shapes import TOLERANCE_IN, Point, Pose
from game.rules.common.moves import Path, along

# A hand's drag and a route round a post both leave bends that no player would call a turn.
_STRAIGHT_ENOUGH_IN = 0.05


class Track:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.marks_in = [0.0, *accumulate(math.dist(start.at, end.at) for start, end in pairwise(path))]
        """How far along each pose of the path is."""
        self.length_in = self.marks_in[-1]

    def up_to(self, distance_in: float) -> Path:
        """The whole path if it is no longer than that. A turn at the point reached is not yet made."""
        if distance_in >= self.length_in:
            return self.path
        if distance_in <= 0:
            return self.path[:1]
        return (*self.path[: bisect_left(self.marks_in, distance_in)], self.at(distance_in))

    def at(self, distance_in: float) -> Pose:
        if not 0 < distance_in < self.length_in:
            return self.path[-1 if distance_in >= self.length_in else 0]
        leg = bisect_left(self.marks_in, distance_in)
        start_in, end_in = self.marks_in[leg - 1 : leg + 1]
        return along(self.path[leg - 1], self.path[leg], (distance_in - start_in) / (end_in - start_in))

    def between(self, start_in: float, end_in: float) -> Path:
        first = self.up_to(start_in) if start_in > 0 else self.path[:1]
        passed = (pose for pose, mark_in in zip(self.path, self.marks_in, strict=True) if start_in < mark_in < end_in)
        return (first[-1], *passed, self.at(end_in))

    def steps_in(self, step_in: float) -> list[float]:
        """Distances along it, no more than a step apart, with every bend and both ends."""
        steps = (step_in * number for number in range(math.ceil(self.length_in / step_in)))
        return sorted({*steps, *self.marks_in})

    def nearest_in(self, point: Point) -> float:
        """How far along it comes nearest to the point."""
        return float(shapely.LineString([pose.at for pose in self.path]).project(shapely.Point(point)))

    @property
    def straight_in(self) -> float:
        """How much of its end runs in one line."""
        end, longest_in = self.path[-1].at, 0.0
        for pose, mark_in in zip(reversed(self.path), reversed(self.marks_in), strict=True):
            if self.length_in - mark_in > math.dist(pose.at, end) + _STRAIGHT_ENOUGH_IN:
                break
            longest_in = math.dist(pose.at, end)
        return longest_in + TOLERANCE_IN
