"""The cheapest way for a square, at one facing, to a point or to an edge of the table."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.convex import sides
from game.geometry.facings import rooms, useful_facings
from game.geometry.shapes import SKIN_IN, TOLERANCE_IN, Point, Pose, Square, between
from game.geometry.sweep import Course
from game.geometry.visibility_graph import MESH_FROM_CORNERS, Goal, MeshGraph, Node, VisibilityGraph

Edge = Literal["north", "south", "east", "west"]
TOWARD: dict[Edge, float] = {"north": 0, "east": 90, "south": 180, "west": 270}

# A search this long may be after a goal that is boxed in, which a search from the goal finds out at once.
_STEPS_ALONE = 60
_STEPS_TO_LOOK_AHEAD = 20
_POLISH_ROUNDS = 4


class PointGoal(NamedTuple):
    """The goal that is one point."""

    at: Point

    def nearest(self, point: Point) -> Point:
        return self.at

    def crossings(self, outline: Sequence[Point]) -> list[Point]:
        return []

    def meets(self, ground: BaseGeometry) -> bool:
        return bool(shapely.contains_xy(ground, *self.at))


class PointsGoal(NamedTuple):
    """The goal that is any one of several points."""

    points: tuple[Point, ...]

    def nearest(self, point: Point) -> Point:
        return min(self.points, key=partial(math.dist, point))

    def crossings(self, outline: Sequence[Point]) -> list[Point]:
        return []

    def meets(self, ground: BaseGeometry) -> bool:
        return any(shapely.contains_xy(ground, *at) for at in self.points)


class _Line(NamedTuple):
    """All points whose x (axis 0) or y (axis 1) is `level`."""

    axis: int
    level: float

    def nearest(self, point: Point) -> Point:
        return (point[0], self.level) if self.axis else (self.level, point[1])

    def crossings(self, outline: Sequence[Point]) -> list[Point]:
        offsets = [(a, b, a[self.axis] - self.level, b[self.axis] - self.level) for a, b in sides(outline)]
        return [self.nearest(between(a, b, one / (one - other))) for a, b, one, other in offsets if one * other < 0]

    def meets(self, ground: BaseGeometry) -> bool:
        return ground.bounds[self.axis] <= self.level <= ground.bounds[self.axis + 2]


def shortest_path(course: Course, square: Square, goal: Point, limit_in: float = math.inf) -> tuple[Point, ...] | None:
    """The waypoints after the start of the cheapest clear way to `goal`, or None if there is none.

    A `limit_in` on the cost keeps the search small; ways that cost more are not found.
    """
    if course.blocker(square.moved(goal)) or course.blocker(square):
        return None
    if goal == square.at:
        return ()
    back = VisibilityGraph(course, square.moved(goal), PointGoal(square.at), math.inf).steps()
    return _search(course, square, PointGoal(goal), limit_in, back)


def path_to_edge(course: Course, square: Square, edge: Edge) -> tuple[Point, ...] | None:
    """The waypoints of the cheapest clear way until the square touches that edge; none if it does already."""
    axis = 1 if edge in ("north", "south") else 0
    extent_in = square.extent_in
    line = _Line(axis, extent_in if edge in ("north", "west") else course.scenery.size[axis] - extent_in)
    if abs(square.at[axis] - line.level) <= TOLERANCE_IN:
        return ()
    return None if course.blocker(square) else _search(course, square, line, math.inf, None)


def way_off(course: Course, square: Square, edge: Edge) -> tuple[Pose, ...] | None:
    """The legs of a clear way to the edge, each with its facing; None if the square is cut off from it.

    It faces the edge if it can, else stays as it is. Failing both it turns to fit a gap, after a step if need be.
    """

    def setting_out() -> Iterator[Square]:
        ahead = square._replace(facing=TOWARD[edge])
        yield from dict.fromkeys((ahead, square))
        for facing in dict.fromkeys((ahead.facing, *useful_facings(course, square, sum(course.scenery.size))[1:])):
            steps = (
                room for room in rooms(course, square, facing, square.counter_in) if not course.sweep(square, room)
            )
            if (room := next(steps, None)) and (turned := Square(*room, facing, square.counter_in)) != ahead:
                yield turned

    for start in setting_out():
        if not course.blocker(start) and (waypoints := path_to_edge(course, start, edge)) is not None:
            step = () if start.at == square.at else (Pose(*start.at, square.facing),)
            return (*step, *(Pose(*point, start.facing) for point in waypoints or (start.at,)))
    return None


def path_cost_in(course: Course, start: Point, waypoints: Sequence[Point]) -> float:
    return sum(course.scenery.cost_in(*leg) for leg in pairwise((start, *waypoints)))


def _search(
    course: Course, square: Square, goal: Goal, limit_in: float, back: Iterator[Node | None] | None
) -> tuple[Point, ...] | None:
    graph = VisibilityGraph(course, square, goal, limit_in)
    for step, node in enumerate(graph.steps()):
        if node and _arrives(node, goal):
            return _polished(course, square, goal, node.trail())
        if graph.corners_learnt > MESH_FROM_CORNERS or (
            step == _STEPS_TO_LOOK_AHEAD and _crowded(course, square, goal)
        ):
            return _search_mesh(course, square, goal, limit_in)
        if back and step > _STEPS_ALONE and step % 2:
            try:
                met = next(back)
            except StopIteration:
                return None
            if met and met.left_in <= SKIN_IN:
                back = None
    return None


def _crowded(course: Course, square: Square, goal: Goal) -> bool:
    """Whether the straight way alone passes more corners than the plain search should take in."""
    passed = course.obstacles(square.at, goal.nearest(square.at), square.radius_in)
    return sum(len(obstacle.corners) for _, obstacle in passed) > MESH_FROM_CORNERS


def _search_mesh(course: Course, square: Square, goal: Goal, limit_in: float) -> tuple[Point, ...] | None:
    graph = MeshGraph(course, square, goal, limit_in)
    for node in graph.steps() if goal.meets(graph.region) else ():
        if node and _arrives(node, goal):
            return _polished(course, square, goal, node.trail())
    return None


def _arrives(node: Node, goal: Goal) -> bool:
    return node.parent is not None and node.at == goal.nearest(node.at)


def _polished(course: Course, square: Square, goal: Goal, trail: list[Node]) -> tuple[Point, ...]:
    """The trail, with each crossing of slow ground's rim slid along the rim to where it is cheapest."""

    def try_out(first: int, last: int, points: list[Point]) -> bool:
        """Put `points` in place of the nodes from `first` up to `last`, if that is clear and no dearer."""
        start, after = trail[first - 1].at, [node.at for node in trail[last : last + 1]]
        old, new = [node.at for node in trail[first:last]] + after, points + after
        if path_cost_in(course, start, new) > path_cost_in(course, start, old) + 1e-12:
            return False
        return not any(course.sweep(square.moved(a), b) for a, b in pairwise([start, *new]))

    for _ in range(_POLISH_ROUNDS if any(node.rim for node in trail) else 0):
        for number in range(len(trail) - 2, 0, -1):
            before, node, after = trail[number - 1 : number + 2]
            if try_out(number, number + 1, []):
                del trail[number]
            elif node.rim:
                slid = _refracted(course, before.at, node, after.at)
                node.at = slid if try_out(number, number + 1, [slid]) else node.at
        if try_out(len(trail) - 1, len(trail), [end := goal.nearest(trail[-2].at)]):
            trail[-1].at = end
    return tuple(node.at for node in trail[1:])


def _refracted(course: Course, before: Point, node: Node, after: Point) -> Point:
    """The cheapest point of the node's stretch of rim, if both legs keep their cost per inch."""
    rate_before, rate_after = (
        course.scenery.cost_in(end, node.at) / (math.dist(end, node.at) or 1.0) for end in (before, after)
    )

    def slid(share: float) -> Point:
        return between(node.at, node.rim[share > 0], abs(share))

    def cost_in(share: float) -> float:
        at = slid(share)
        return rate_before * math.dist(before, at) + rate_after * math.dist(at, after)

    share, step = 0.0, 0.5
    while step > 1e-4:
        share = min((share, share - step, share + step), key=cost_in)
        step /= 2
    return slid(share)
