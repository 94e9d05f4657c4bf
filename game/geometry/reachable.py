"""All the ground that a square's centre can reach, at one facing, within an allowance."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry import rays
from game.geometry.cancellation import check_cancelled
from game.geometry.mesh import free_centres, grown_areas
from game.geometry.outlines import envelope, inflated
from game.geometry.rays import Floats
from game.geometry.shapes import TOLERANCE_IN, Point, Square
from game.geometry.sweep import Course
from game.geometry.visibility_graph import MESH_FROM_CORNERS, MeshGraph, Node, VisibilityGraph

# The area keeps this far from whatever blocks, which also wipes out the hairlines of exact gaps.
_CLEARANCE_IN = 1e-4


class Bend(NamedTuple):
    """A point from which cheapest paths fan out: the start, a corner, or a place on slow ground's rim."""

    waypoints: tuple[Point, ...]
    at: Point
    span: rays.Span
    left_in: float

    def leads_to(self, point: Point) -> bool:
        """Whether the point is in the fan, if nothing is in the way."""
        first, last = self.span
        angle = math.atan2(point[1] - self.at[1], point[0] - self.at[0])
        return (angle - first) % math.tau <= last - first and math.dist(self.at, point) <= self.left_in + TOLERANCE_IN


class Reach:
    """The least cost to every corner within an allowance, from which the rest is one straight leg."""

    def __init__(self, course: Course, square: Square, allowance_in: float) -> None:
        self._course, self._square, self._allowance_in = course, square, allowance_in
        self._patches = course.scenery.slow_near(square.at, square.at, allowance_in)
        near = course.obstacles(square.at, square.at, allowance_in + square.radius_in)
        crowded = sum(len(obstacle.corners) for _, obstacle in near) > MESH_FROM_CORNERS
        graph = (MeshGraph if crowded else VisibilityGraph)(course, square, None, allowance_in)
        for _, obstacle in near:
            graph.learn_obstacle(obstacle)
        for patch in self._patches:
            graph.learn_patch(patch)
        self._nodes = [] if course.blocker(square) else [node for node in graph.steps() if node]

    def area(self) -> BaseGeometry:
        """Where the centre can get to. It errs on the small side: `shortest_path` finds every point of it."""
        walls = rays.sides_of([free_ground(self._course, self._square, self._allowance_in)])
        sides = [(rays.sides_of([envelope(patch.area)]), patch.extra_cost) for patch in self._patches]
        rims = np.vstack([rays.NO_SIDES, *(each for each, _ in sides)])
        extras = np.repeat([extra for _, extra in sides], [len(each) for each, _ in sides])
        # Among slow ground the outline between two rays may bulge past the true one.
        budget_in = self._allowance_in - (4 * rays.FINE_IN if self._patches else 0.0)
        fans = [
            _fan(node, span, budget_in - node.cost_in, walls, rims, extras)
            for node in self._nodes
            if node.cost_in < budget_in - rays.FINE_IN and (span := node.span())
        ]
        return inflated(shapely.union_all(fans), -_CLEARANCE_IN).simplify(_CLEARANCE_IN / 10)

    def bends(self, rims: bool) -> list[Bend]:
        """Cheapest first; those on the rim of slow ground only if `rims`."""
        return [
            Bend(tuple(each.at for each in node.trail()[1:]), node.at, span, self._allowance_in - node.cost_in)
            for node in self._nodes
            if (rims or not node.rim) and (span := node.span())
        ]

    def way_to(self, point: Point) -> tuple[float, tuple[Point, ...]] | None:
        """The cost and the waypoints of a way within the allowance. For many points this beats `shortest_path`."""
        best_in, best = self._allowance_in + TOLERANCE_IN, None
        bounds = sorted((node.cost_in + math.dist(node.at, point), n) for n, node in enumerate(self._nodes))
        if not bounds or bounds[0][0] > best_in or self._course.blocker(self._square.moved(point)):
            return None
        for least_in, number in bounds:
            if least_in >= best_in:
                break
            node = self._nodes[number]
            cost_in = node.cost_in + self._course.scenery.cost_in(node.at, point)
            if cost_in < best_in and not self._course.sweep(self._square.moved(node.at), point):
                best_in, best = cost_in, node
        return (best_in, (*(node.at for node in best.trail()[1:]), point)) if best else None


def free_ground(course: Course, square: Square, radius_in: float) -> BaseGeometry:
    """The centres at which the square fits; true out to `radius_in` from where it stands."""
    # A hair smaller, so that a centre in contact is inside the shape and an exact gap stays open.
    slim = square._replace(counter_in=square.counter_in - 2 * TOLERANCE_IN)
    near = course.obstacles(square.at, square.at, radius_in + square.radius_in)
    return free_centres(grown_areas([each for _, each in near], slim), slim, course.scenery.size)


def _fan(node: Node, span: rays.Span, left_in: float, walls: Floats, rims: Floats, extras: Floats) -> BaseGeometry:
    """The ground that one more straight leg reaches."""
    check_cancelled()
    walls = rays.exits(rays.seen_from(node.at, walls), left_in)
    if not rims.size:
        return rays.open_fan(node.at, span, left_in, walls)
    rims = rays.seen_from(node.at, rims)
    near_rims = rays.exits(np.vstack([rims, rims[:, [2, 3, 0, 1]]]), left_in)
    if not near_rims.size and not node.rim:
        return rays.open_fan(node.at, span, float(_paid_lengths(np.array(span), rims, extras, left_in).min()), walls)

    def lengths(angles: Floats) -> Floats:
        return np.minimum(rays.clear_lengths(angles, walls, left_in), _paid_lengths(angles, rims, extras, left_in))

    return rays.fan(node.at, span, np.vstack([walls, near_rims]), lengths)


def _paid_lengths(angles: Floats, rims: Floats, extras: Floats, allowance_in: float) -> Floats:
    """How far the allowance goes along each ray. `extras` has the extra cost of the ground within each rim."""
    distances, ways = rays.crossings(angles[:, None], rims)
    # Only a ray's few real crossings matter. One place more is kept for a 0, the start.
    kept = np.argsort(distances, axis=1)[:, -int(np.count_nonzero(ways, axis=1).max()) - 1 :]
    distances, ways = np.take_along_axis(distances, kept, 1), np.take_along_axis(ways * extras, kept, 1)
    # The slow length out to any distance is what lies before each way out, less what lies before each way in.
    costs = distances + (ways[:, None, :] * np.minimum(distances[:, :, None], distances[:, None, :])).sum(axis=2)
    paid = costs <= allowance_in
    reached, spent = np.where(paid, distances, 0).max(axis=1), np.where(paid, costs, 0).max(axis=1)
    lengths: Floats = reached + (allowance_in - spent) / np.maximum(1 + np.where(paid, 0, ways).sum(axis=1), 1)
    return lengths
