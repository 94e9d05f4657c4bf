"""The visibility graph of one square at one facing, searched lazily.

A cheapest path bends only at a corner of a grown obstacle or on the rim of slow ground. The search starts
knowing neither, and takes each in when a leg that it wants first runs into it, so what is far away costs
nothing.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Protocol

from game.geometry.convex import Convex, Slab, contains, crossing, grown_corners
from game.geometry.scenery import SlowPatch
from game.geometry.shapes import SKIN_IN, TOLERANCE_IN, Point, Square, between
from game.geometry.sweep import Course

# A path may cross the rim of slow ground anywhere; the graph offers crossings this far apart.
_RIM_STEP_IN = 1.5
_MOST_RIM_STEPS = 48
# Each bend is charged this much, so that of two equal paths the simpler wins.
_BEND_IN = 1e-9


class Goal(Protocol):
    def nearest(self, point: Point) -> Point:
        """The point of the goal that is nearest as the crow flies."""

    def crossings(self, outline: Sequence[Point]) -> list[Point]:
        """Where the outline cuts the goal."""


@dataclass(slots=True, eq=False)
class Node:
    at: Point
    left_in: float  # To the goal, as the crow flies.
    wings: tuple[float, float, float, float] | None = None  # At an obstacle's corner: to its two neighbours.
    rim: tuple[Point, ...] = ()  # On slow ground's rim: the stretch that it stands for.
    cost_in: float = math.inf
    parent: "Node | None" = None
    offer_in: float = math.inf  # The cheapest clear way here so far.
    free: bool | None = None

    def skirts(self, x: float, y: float) -> bool:
        """Whether a leg in this unit direction only grazes the corner, as any leg worth bending here does."""
        if self.wings is None:
            return True
        back_x, back_y, on_x, on_y = self.wings
        back, on = x * back_y - y * back_x, x * on_y - y * on_x
        return back * on >= 0 or abs(back) < TOLERANCE_IN or abs(on) < TOLERANCE_IN

    def trail(self) -> list["Node"]:
        """The nodes from the start to here."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]


class VisibilityGraph:
    """A* from where the square stands. With no goal it spreads until `limit_in` is spent."""

    def __init__(self, course: Course, square: Square, goal: Goal | None, limit_in: float) -> None:
        self._course, self._square, self._goal = course, square, goal
        self._limit_in = limit_in + TOLERANCE_IN
        self._known: set[Convex | SlowPatch] = set()
        self._last_hit: dict[Node, list[list[Slab]]] = {}
        self._waiting: dict[Node, None] = {}
        self._settled: list[Node] = []
        self._order = count()
        self._start = Node(square.at, self._left_in(square.at))
        # Legs, by the least that the whole path could cost; then the cost to the end, and if that is sure.
        self._legs: list[tuple[float, int, float, bool, Node, Node]] = []

    def steps(self) -> Iterator[Node | None]:
        """Each node as its least cost becomes known, with None for each other step of work."""
        yield self._settle(self._start, None, 0.0)
        while self._legs:
            _, _, cost_in, sure, source, target = heapq.heappop(self._legs)
            if target.parent or target.free is False:
                continue
            if sure:
                yield self._settle(target, source, cost_in)
            elif cost_in < target.offer_in:
                self._try(source, target)
                yield None

    def learn_obstacle(self, obstacle: Convex) -> None:
        self._known.add(obstacle)
        outline = grown_corners(obstacle.corners, self._square)
        for number, (x, y) in enumerate(outline):
            back, on = outline[number - 1], outline[(number + 1) % len(outline)]
            self._add((x, y), wings=(back[0] - x, back[1] - y, on[0] - x, on[1] - y))
        self._add_crossings(outline)

    def learn_patch(self, patch: SlowPatch) -> None:
        self._known.add(patch)
        step_in = max(_RIM_STEP_IN, patch.area.length / _MOST_RIM_STEPS)
        for ring in patch.rings:
            for number, corner in enumerate(ring):
                back, on = ring[number - 1], ring[(number + 1) % len(ring)]
                self._add(corner, rim=(back, on))
                steps = round(math.dist(corner, on) / step_in)
                for step in range(1, steps):
                    self._add(between(corner, on, step / steps), rim=(corner, on))
            self._add_crossings(ring)

    def _left_in(self, point: Point) -> float:
        return math.dist(point, self._goal.nearest(point)) if self._goal else 0.0

    def _add_crossings(self, outline: Sequence[Point]) -> None:
        for point in self._goal.crossings(outline) if self._goal else ():
            self._add(point)

    def _add(
        self, at: Point, wings: tuple[float, float, float, float] | None = None, rim: tuple[Point, ...] = ()
    ) -> None:
        low, (width_in, height_in) = self._square.extent_in - SKIN_IN / 2, self._course.scenery.size
        node = Node(at, self._left_in(at), wings, rim)
        on_table = low <= at[0] <= width_in - low and low <= at[1] <= height_in - low
        if on_table and math.dist(self._start.at, at) + node.left_in <= self._limit_in:
            self._waiting[node] = None
            for source in self._settled:
                self._offer(source, node)

    def _settle(self, node: Node, parent: Node | None, cost_in: float) -> Node:
        node.parent, node.cost_in = parent, cost_in
        self._waiting.pop(node, None)
        self._settled.append(node)
        for target in self._waiting:
            self._offer(node, target)
        if self._goal:
            self._offer(node, Node(self._goal.nearest(node.at), 0.0))
        return node

    def _offer(self, source: Node, target: Node) -> None:
        x, y = target.at[0] - source.at[0], target.at[1] - source.at[1]
        length_in = math.hypot(x, y)
        cost_in = source.cost_in + length_in + _BEND_IN
        if cost_in >= target.offer_in or cost_in + target.left_in > self._limit_in:
            return
        if length_in > SKIN_IN:
            x, y = x / length_in, y / length_in
            if not (source.skirts(x, y) and target.skirts(x, y)):
                return
        heapq.heappush(self._legs, (cost_in + target.left_in, next(self._order), cost_in, False, source, target))

    def _try(self, source: Node, target: Node) -> None:
        """Measure a leg, and put it back at its true cost if it is clear and worth having."""
        if not self._is_free(target) or self._is_blocked(source, target):
            return
        scenery = self._course.scenery
        leg_in = scenery.cost_in(source.at, target.at)
        if leg_in > math.dist(source.at, target.at):
            for patch in scenery.slow_near(source.at, target.at, 0.0):
                if patch not in self._known and patch.stretches(source.at, target.at):
                    self.learn_patch(patch)
        cost_in = source.cost_in + leg_in + _BEND_IN
        if cost_in < target.offer_in and cost_in + target.left_in <= self._limit_in:
            target.offer_in = cost_in
            heapq.heappush(self._legs, (cost_in + target.left_in, next(self._order), cost_in, True, source, target))

    def _is_free(self, node: Node) -> bool:
        if node.free is None:
            under = [each for each, slabs in self._near(node.at, node.at) if contains(slabs, node.at)]
            node.free = not under
            if under:
                self._waiting.pop(node, None)
                if self._known.isdisjoint(under):
                    self.learn_obstacle(under[0])
        return node.free

    def _is_blocked(self, source: Node, target: Node) -> bool:
        # What hid one target from here mostly hides the next one too.
        hiders = self._last_hit.setdefault(source, [])
        if any(crossing(slabs, source.at, target.at) for slabs in hiders):
            return True
        first: tuple[float, Convex] | None = None
        for obstacle, slabs in self._near(source.at, target.at):
            if inside := crossing(slabs, source.at, target.at):
                if obstacle in self._known:
                    hiders.append(slabs)
                    return True
                if first is None or inside[0] < first[0]:
                    first = (inside[0], obstacle)
        if first:
            self.learn_obstacle(first[1])
        return first is not None

    def _near(self, start: Point, end: Point) -> Iterator[tuple[Convex, list[Slab]]]:
        for _, obstacle in self._course.obstacles(start, end, self._square.radius_in):
            yield obstacle, obstacle.grown(self._square)
