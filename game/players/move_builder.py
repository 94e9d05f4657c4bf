"""Building a legal move to a chosen place. The game's `plan_move` checks each."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import Move, Waypoint
from game.engine.plans import MovePlan
from game.engine.ruleset import Ruleset
from game.geometry.convex import grown_corners, sides
from game.geometry.facings import least_turn
from game.geometry.paths import PointGoal
from game.geometry.shapes import TOLERANCE_IN, Point, bearing, between
from game.geometry.sweep import Course
from game.geometry.visibility_graph import VisibilityGraph
from game.players.long_routes import LongRoute, length_in, long_routes_of
from game.rules.common.moves import course

Path = tuple[Point, ...]

# A search through a crowd gives up after this much work, and settles for the nearest that it came.
_MOST_STEPS = 40
_MOST_TARGETS = 3
_INSIDE_REACH_IN = 1e-4


class PlannedMove(NamedTuple):
    order: Move
    plan: MovePlan

    @property
    def end(self) -> Point:
        return self.plan.path[-1].at


class MoveBuilder:
    """Paths for one piece. `target` is the nearest of `enemies` that it can get to, and `route` leads there."""

    def __init__(self, rules: Ruleset, board: Board, piece: Piece, enemies: Sequence[Piece]) -> None:
        self._rules, self._board, self.piece = rules, board, piece
        mobility = rules.mobility(board, piece)
        self.allowance_in, self.attack_allowance_in = mobility.allowance_in, mobility.attack_allowance_in
        routes = long_routes_of(board)
        self._passing = replace(course(board, piece, mobility.passes), scenery=routes.course.scenery)
        self._standing: Course = replace(course(board, piece), scenery=routes.course.scenery)
        self.square = piece.square
        best: tuple[LongRoute, Piece] | None = None
        for enemy in enemies[:_MOST_TARGETS]:
            if best is None or math.dist(piece.at, enemy.at) < best[0].length_in:
                route = routes.between(self.square, enemy.square)
                if route and (best is None or route.length_in < best[0].length_in):
                    best = (route, enemy)
        straight = LongRoute(math.dist(piece.at, enemies[0].at), (enemies[0].at,), self.square.facing)
        self.route, self.target = best or (straight, enemies[0])
        self.cut_off = best is None
        if self.route.facing != self.square.facing:
            turned = self.square._replace(facing=self.route.facing)
            self.square = self.square if self._passing.blocker(turned) else turned

    def has_room(self, at: Point) -> bool:
        return self._standing.blocker(self.square.moved(at)) is None

    def spots(self, target: Piece, gap_in: float, allowance_in: float) -> list[Point]:
        """Places just within `gap_in` of the target and within the allowance as the crow flies, nearest first."""
        start = self.square.at
        if math.dist(start, target.at) > allowance_in + gap_in + self.square.radius_in + target.square.radius_in:
            return []
        gap_in = max(0.0, gap_in - _INSIDE_REACH_IN)
        found = []
        for one, other in sides(grown_corners(target.square.corners, self.square)):
            counter_in = math.dist(one, other)
            x, y = (other[0] - one[0]) / counter_in, (other[1] - one[1]) / counter_in
            nearest = ((start[0] - one[0]) * x + (start[1] - one[1]) * y) / counter_in
            for share in {min(max(nearest, 0.0), 1.0), 0.0, 0.5, 1.0}:
                foot = between(one, other, share)
                found.append((foot[0] + y * gap_in, foot[1] - x * gap_in))
            if nearest < 0 and (apart_in := math.dist(one, start)) > gap_in:
                found.append(between(one, start, gap_in / apart_in))
        costs = sorted((math.dist(start, spot), spot) for spot in found)
        return [spot for cost_in, spot in costs if cost_in <= allowance_in]

    def straight_to(self, goal: Point) -> Path:
        """The straight path toward the goal, up to the first obstacle."""
        stop = self._passing.sweep(self.square, goal)
        return (stop.at if stop else goal,)

    def path_to(self, goal: Point, limit_in: float) -> Path | None:
        """A clear path to the goal, round other pieces if need be; None if a short search finds none."""
        if self._passing.sweep(self.square, goal) is None:
            return (goal,)
        path = self._search(goal, limit_in)
        return path if path and path[-1] == goal else None

    def along(self, waypoints: Sequence[Point], allowance_in: float) -> Path:
        """The waypoints as far as the allowance pays for."""
        scenery, at = self._board.geometry.scenery, self.square.at
        path: list[Point] = []
        for point in waypoints:
            if (cost_in := scenery.cost_in(at, point)) > allowance_in:
                return (*path, between(at, point, scenery.affordable(at, point, allowance_in)))
            path.append(point)
            at, allowance_in = point, allowance_in - cost_in
        return tuple(path)

    def following(self, path: Path, allowance_in: float) -> Path:
        """The path, or where a piece is in the way, the way round it that ends nearest to the same place."""
        square = self.square
        for leg, point in enumerate(path):
            if stop := self._passing.sweep(square, point):
                if stop.by == self.target.name:
                    return (*path[:leg], stop.at)
                ways = ((*path[:leg], stop.at), self._search(path[-1], 2 * allowance_in + 2 * square.counter_in))
                nearest = min(filter(None, ways), key=lambda way: math.dist(way[-1], path[-1]))
                return self.along(nearest, allowance_in)
            square = square.moved(point)
        return path

    def move(self, path: Path, watching: Point, way: Move) -> PlannedMove | None:
        """The move along the path in the manner of `way`, ending with the front toward a point; None if refused."""
        facing = self.square.facing
        path = path if length_in(self.square.at, path) > TOLERANCE_IN else ()
        legs: list[Waypoint] = []
        at = self.square.at
        for point in path:
            # A right angle always fits, so the front leads without changing the ground that is swept.
            facing = least_turn(bearing(at, point), facing)
            legs.append((*point, facing))
            at = point
        order = replace(way, path=tuple(legs), facing=least_turn(bearing(at, watching), facing))
        plan = self._rules.plan_move(self._board, order)
        if plan.too_far:
            order = replace(order, path=tuple((pose.x, pose.y, pose.facing) for pose in plan.path[1:]))
            plan = self._rules.plan_move(self._board, order)
        return None if plan.refusal else PlannedMove(order, plan)

    def _search(self, goal: Point, limit_in: float) -> Path:
        steps = islice(VisibilityGraph(self._passing, self.square, PointGoal(goal), limit_in).steps(), _MOST_STEPS)
        best = None
        for node in filter(None, steps):
            if best is None or node.left_in < best.left_in:
                best = node
            if node.at == goal:
                break
        path = tuple(node.at for node in best.trail()[1:]) if best else ()
        if path and path[-1] != goal:
            stop = self._passing.sweep(self.square.moved(path[-1]), goal)
            return (*path, stop.at if stop else goal) if not stop or stop.fraction > 0 else path
        return path
