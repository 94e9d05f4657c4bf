"""The places that a piece considers moving to. A path is searched for only once a place has scored well."""

import math
from collections.abc import Iterable

import numpy as np

from game.geometry.rays import Floats
from game.geometry.shapes import TOLERANCE_IN, Point, bearing, between, heading
from game.players.move_builder import MoveBuilder, Path

# A game may let a move this short go unpunished.
STEP_IN = 1.0
_ROUTE_STOPS = 12
_RAY_SHARES = (0.2, 0.45, 0.7, 1.0)
_RETREAT_SHARE = 0.75
_MOST_SEARCHES = 3


class Candidates:
    """Places, numbered in the order in which they were added. Number 0 is where the piece stands."""

    def __init__(self, builder: MoveBuilder) -> None:
        self._builder = builder
        self._figures = [(*builder.square.at, 0.0)]
        self._paths: dict[int, Path | None] = {0: ()}
        self._rays: dict[int, Point] = {}
        self._ray_lengths_in: dict[Point, float] = {}
        self._searches = 0

    def __len__(self) -> int:
        return len(self._figures)

    def at(self, number: int) -> Point:
        return self._figures[number][:2]

    def arrays(self) -> tuple[Floats, Floats]:
        """The places, and the length of the way to each: the least that it can be, where it is still to be found."""
        figures = np.array(self._figures)
        return figures[:, :2], figures[:, 2]

    def add_stops(self, path: Path) -> None:
        """Adds evenly spaced places along a path that is known to be clear."""
        at, spent_in, every_in = self._builder.square.at, 0.0, self._builder.allowance_in / _ROUTE_STOPS
        for leg, end in enumerate(path):
            length_in = math.dist(at, end)
            count = math.ceil(length_in / every_in - TOLERANCE_IN)
            for number in range(1, count + 1):
                point = end if number == count else between(at, end, number * every_in / length_in)
                self._paths[len(self)] = (*path[:leg], point)
                self._figures.append((*point, spent_in + min(number * every_in, length_in)))
            at, spent_in = end, spent_in + length_in

    def add_rays(self, table: Point) -> None:
        """Adds a step and a few longer moves in each of eight directions, as far as the table goes."""
        square, allowance_in = self._builder.square, self._builder.allowance_in
        x, y, extent_in = square.x, square.y, square.extent_in
        for eighth in range(8):
            ray = run_x, run_y = heading(square.facing + 45 * eighth)
            most_in = allowance_in
            for start, run, size_in in ((x, run_x, table[0]), (y, run_y, table[1])):
                if abs(run) > TOLERANCE_IN:
                    most_in = min(most_in, ((size_in - extent_in if run > 0 else extent_in) - start) / run)
            if most_in > TOLERANCE_IN:
                for length_in in (min(STEP_IN, most_in), *[most_in * share for share in _RAY_SHARES]):
                    self._rays[len(self._figures)] = ray
                    self._figures.append((x + run_x * length_in, y + run_y * length_in, length_in))

    def add_retreats(self, threat: Point) -> None:
        """Adds places away from the threat, with enough of the move left over to go round a friend behind."""
        (x, y), length_in = self._builder.square.at, self._builder.allowance_in * _RETREAT_SHARE
        runs = (heading(bearing(threat, (x, y)) + aside) for aside in (-40, 0, 40))
        self.add((x + run_x * length_in, y + run_y * length_in) for run_x, run_y in runs)

    def add(self, points: Iterable[Point]) -> None:
        """Adds places that are worth a search for a path round other pieces."""
        at = self._builder.square.at
        self._figures += [(*point, math.dist(at, point)) for point in points]

    def path(self, number: int) -> Path | None:
        if number not in self._paths:
            self._paths[number] = self._by_ray(number) if number in self._rays else self._by_search(self.at(number))
        return self._paths[number]

    def _by_ray(self, number: int) -> Path | None:
        builder, ray = self._builder, self._rays[number]
        if ray not in self._ray_lengths_in:
            (x, y), allowance_in = builder.square.at, builder.allowance_in
            clear = builder.straight_to((x + ray[0] * allowance_in, y + ray[1] * allowance_in))
            self._ray_lengths_in[ray] = math.dist((x, y), builder.along(clear, allowance_in)[-1])
        return (self.at(number),) if self._figures[number][2] <= self._ray_lengths_in[ray] + TOLERANCE_IN else None

    def _by_search(self, goal: Point) -> Path | None:
        builder = self._builder
        if not builder.has_room(goal):
            return None
        path: Path | None = builder.straight_to(goal)
        if path != (goal,):
            self._searches += 1
            path = builder.path_to(goal, builder.allowance_in) if self._searches <= _MOST_SEARCHES else None
        return path if path and builder.along(path, builder.allowance_in + TOLERANCE_IN) == path else None
