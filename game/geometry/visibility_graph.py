"""The visibility graph of one square at one facing, searched lazily.

A cheapest path bends only at a corner of a grown obstacle or on the rim of slow ground. The search starts
knowing neither, and takes each in when a leg that it wants first runs into it, so what is far away costs
nothing. That compares every corner that it knows with every other, so among many obstacles a `MeshGraph`
takes its place, which pairs a corner only with those in view of it.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Protocol

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.cancellation import check_cancelled
from game.geometry.convex import Convex, Slab, contains, crossing, grown_corners
from game.geometry.mesh import Corner, corners_of, mesh_of
from game.geometry.outlines import envelope, polygons, ring_corners
from game.geometry.rays import ALL_ROUND, Span
from game.geometry.scenery import SlowPatch
from game.geometry.shapes import SKIN_IN, TOLERANCE_IN, Point, Square, between
from game.geometry.sweep import Course

# A path may cross the rim of slow ground anywhere; the graph offers crossings this far apart.
_RIM_STEP_IN = 1.5
_MOST_RIM_STEPS = 48
_RECENT = 6
# Each bend is charged this much, so that of two equal paths the simpler wins.
_BEND_IN = 1e-9
# Neighbouring spans overlap by this angle, so that no crack shows between them.
_OVERLAP = 0.03
# On slow ground's rim a cheapest path bends by 60 degrees at most; round a corner of it, hardly more than this.
_RIM_BEND = math.radians(100)

MESH_FROM_CORNERS = 200
"""Among obstacles with more corners than this, a mesh costs less than it saves."""


class Goal(Protocol):
    def nearest(self, point: Point) -> Point:
        """The point of the goal that is nearest as the crow flies."""

    def crossings(self, outline: Sequence[Point]) -> list[Point]:
        """Where the outline cuts the goal."""

    def meets(self, ground: BaseGeometry) -> bool:
        """Whether any of the goal is on this connected ground."""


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

    def span(self) -> Span | None:
        """The directions in which a cheapest path may go on from here; None if others cover them."""
        if self.parent is None:
            return ALL_ROUND
        x, y = self.at[0] - self.parent.at[0], self.at[1] - self.parent.at[1]
        if math.hypot(x, y) < TOLERANCE_IN:
            return ALL_ROUND
        ahead = math.atan2(y, x)
        if self.wings is None:
            return (ahead - _RIM_BEND, ahead + _RIM_BEND)
        back_x, back_y, on_x, on_y = self.wings
        turns = [math.atan2(x * v - y * u, x * u + y * v) for u, v in ((back_x, back_y), (on_x, on_y))]
        # One side of the obstacle may lie straight ahead or behind, so the other tells which way the path wraps.
        way = math.copysign(1.0, max(turns, key=lambda turn: abs(math.sin(turn))))
        bend = min(map(abs, turns))
        if bend < TOLERANCE_IN:
            return None
        ends = (ahead - way * _OVERLAP, ahead + way * (bend + _OVERLAP))
        return (min(ends), max(ends))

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
        self._learnt: list[list[Slab]] = []
        self._last_hit: dict[Node, list[list[Slab]]] = {}
        self._waiting: dict[Node, None] = {}
        self._settled: list[Node] = []
        self._order = count()
        self.corners_learnt = 0
        self._start = Node(square.at, self._left_in(square.at))
        # Legs, by the least that the whole path could cost; then the cost to the end, and if that is sure.
        self._legs: list[tuple[float, int, float, bool, Node, Node]] = []

    def steps(self) -> Iterator[Node | None]:
        """Each node as its least cost becomes known, with None for each other step of work."""
        yield self._settle(self._start, None, 0.0)
        while self._legs:
            check_cancelled()
            _, _, cost_in, sure, source, target = heapq.heappop(self._legs)
            if target.parent or target.free is False:
                continue
            if sure:
                yield self._settle(target, source, cost_in)
            elif cost_in < target.offer_in:
                self._try(source, target)
                yield None

    def learn_obstacle(self, obstacle: Convex) -> None:
        if obstacle in self._known:
            return
        self._known.add(obstacle)
        self._learnt = [obstacle.grown(self._square), *self._learnt[: _RECENT - 1]]
        self.corners_learnt += len(obstacle.corners)
        outline = grown_corners(obstacle.corners, self._square)
        for corner in corners_of(outline):
            self._add(self._corner_node(corner))
        self._add_crossings(outline)

    def learn_patch(self, patch: SlowPatch) -> None:
        self._known.add(patch)
        for outline in shapely.get_rings(polygons(envelope(patch.area))):
            ring, step_in = ring_corners(outline), max(_RIM_STEP_IN, outline.length / _MOST_RIM_STEPS)
            for number, corner in enumerate(ring):
                back, on = ring[number - 1], ring[(number + 1) % len(ring)]
                self._add(Node(corner, self._left_in(corner), rim=(back, on)))
                steps = round(math.dist(corner, on) / step_in)
                for step in range(1, steps):
                    at = between(corner, on, step / steps)
                    self._add(Node(at, self._left_in(at), rim=(corner, on)))
            self._add_crossings(ring)

    def _left_in(self, point: Point) -> float:
        return math.dist(point, self._goal.nearest(point)) if self._goal else 0.0

    def _add_crossings(self, outline: Sequence[Point]) -> None:
        for point in self._goal.crossings(outline) if self._goal else ():
            self._add(Node(point, self._left_in(point)))

    def _corner_node(self, corner: Corner) -> Node:
        (x, y), back, on = corner
        return Node(corner.at, self._left_in(corner.at), (back[0] - x, back[1] - y, on[0] - x, on[1] - y))

    def _add(self, node: Node) -> None:
        at, low, (width_in, height_in) = node.at, self._square.extent_in - SKIN_IN / 2, self._course.scenery.size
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
            # In a crowd, most corners lie within a neighbour that has just been learnt.
            node.free = not any(contains(slabs, node.at) for slabs in self._learnt)
            if node.free:
                under = [each for each, slabs in self._near(node.at, node.at) if contains(slabs, node.at)]
                node.free = not under
                if under and self._known.isdisjoint(under):
                    self.learn_obstacle(under[0])
            if not node.free:
                self._waiting.pop(node, None)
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


class MeshGraph(VisibilityGraph):
    """The same search, with all the obstacles within the limit known from the start."""

    def __init__(self, course: Course, square: Square, goal: Goal | None, limit_in: float) -> None:
        super().__init__(course, square, goal, limit_in)
        # A search that covers much of the table takes all of it, so that the next one can share its mesh.
        across_in = math.hypot(*course.scenery.size)
        radius_in = limit_in if limit_in < across_in / 4 else across_in
        obstacles = tuple(each for _, each in course.obstacles(square.at, square.at, radius_in + square.radius_in))
        self._known.update(obstacles)
        self._mesh = mesh_of(obstacles, square.moved((0, 0)), course.scenery.size)
        self.region = self._mesh.region_at(square.at)
        """The square cannot get out of this ground."""
        shapely.prepare(self.region)
        self._nodes: dict[Corner, Node] = {}
        for outline in self._mesh.outlines:
            self._add_crossings(outline)

    def _add(self, node: Node) -> None:
        if shapely.contains_xy(self.region, *node.at):
            super()._add(node)

    def _settle(self, node: Node, parent: Node | None, cost_in: float) -> Node:
        super()._settle(node, parent, cost_in)
        for corner in self._mesh.corners_in_view(node.at, span) if (span := node.span()) else ():
            if (target := self._nodes.get(corner)) is None:
                target = self._nodes[corner] = self._corner_node(corner)
            if target is not node and not target.parent:
                self._offer(node, target)
        return node

    def _try(self, source: Node, target: Node) -> None:
        # The goal is tried from every corner, and is mostly hidden by the first of the many obstacles on the way.
        if target.wings or self.region.covers(shapely.linestrings([source.at, target.at])):
            super()._try(source, target)

    def _near(self, start: Point, end: Point) -> Iterator[tuple[Convex, list[Slab]]]:
        return ((obstacle, obstacle.grown(self._square)) for obstacle in self._mesh.obstacles_near(start, end))
