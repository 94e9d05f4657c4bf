"""Building a legal move to a chosen place. The game's `plan_move` checks each."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from game.board.board import Board
from game.board.creature import Mode
from game.board.piece import Piece
from game.engine.orders import Move, Waypoint
from game.engine.plans import Mobility, MovePlan
from game.engine.ruleset import Ruleset
from game.geometry.convex import grown_corners, sides
from game.geometry.facings import least_turn
from game.geometry.paths import PointGoal, PointsGoal, shortest_path
from game.geometry.shapes import TOLERANCE_IN, Point, Pose, Square, bearing, between
from game.geometry.sweep import Course
from game.geometry.visibility_graph import VisibilityGraph
from game.players.hazards import fences
from game.players.long_routes import LongRoute, LongRoutes, length_in, long_routes_of
from game.rules.common import modes
from game.rules.common.moves import course

Path = tuple[Point, ...]

# A search through a crowd gives up after this much work, and settles for the nearest that it came.
_MOST_STEPS = 40
# A piece that is held up has nothing better to do, and a way round a pond has many corners.
_MOST_STEPS_ROUND = 400
_MOST_TARGETS = 3
_INSIDE_REACH_IN = 1e-4

_Way = tuple[Mobility, LongRoutes, tuple[LongRoute, Piece] | None]


class PlannedMove(NamedTuple):
    order: Move
    plan: MovePlan

    @property
    def end(self) -> Point:
        return self.plan.path[-1].at


class MoveBuilder:
    """Paths for one piece, in the `mode` that gets it soonest to `target`, the nearest of `enemies` by `route`."""

    def __init__(
        self, rules: Ruleset, board: Board, piece: Piece, enemies: Sequence[Piece], heeds_zones: bool = True
    ) -> None:
        self._rules, self._board, self.piece, self.square = rules, board, piece, piece.square
        ways = [self._way(mode, enemies) for mode in modes.useful_modes(board, piece)]
        mobility, routes, found = ways[0] if len(ways) == 1 else min(ways, key=self._goes_needed)
        self.allowance_in, self.attack_allowance_in = mobility.allowance_in, mobility.attack_allowance_in
        self.mode = mobility.mode if len(piece.creature.speeds_ft) > 1 else None
        """None for a piece that has only one."""
        passing = course(board, piece, mobility.passes, mobility.mode)
        self._scenery, self._terrain = passing.scenery, routes.course
        keeps_off = board.zones and heeds_zones and mobility.mode not in modes.OVER_OR_UNDER
        fenced = fences(board, piece) if keeps_off else ()
        self._passing = Course(routes.course.scenery, passing.index, passing.blocks, fenced)
        self.cut_off = found is None
        straight = LongRoute(math.dist(piece.at, enemies[0].at), (enemies[0].at,), self.square.facing)
        self.route, self.target = found or (straight, enemies[0])
        if self.route.facing != self.square.facing:
            turned = self.square._replace(facing=self.route.facing)
            self.square = self.square if self._passing.blocker(turned) else turned
        if fenced and (detour := shortest_path(replace(routes.course, fences=fenced), self.square, self.target.at)):
            self.route = LongRoute(length_in(piece.at, detour), detour, self.square.facing)

    def _way(self, mode: Mode, enemies: Sequence[Piece]) -> _Way:
        board, piece = self._board, self.piece
        routes = long_routes_of(board, modes.barred_kinds(board, piece.creature, mode))
        best: tuple[LongRoute, Piece] | None = None
        for enemy in enemies[:_MOST_TARGETS]:
            if best is None or math.dist(piece.at, enemy.at) < best[0].length_in:
                route = routes.between(self.square, enemy.square)
                if route and (best is None or route.length_in < best[0].length_in):
                    best = (route, enemy)
        return self._rules.mobility(board, piece, mode), routes, best

    def _goes_needed(self, way: _Way) -> tuple[bool, float, bool]:
        """Of equals, a mode that passes other pieces comes first."""
        mobility, routes, found = way
        if routes.course.blocker(self.square) or not mobility.allowance_in:
            return True, math.inf, True
        scenery = modes.ground(self._board, self.piece, mobility.mode).scenery
        legs = pairwise((self.piece.at, *found[0].waypoints)) if found else ()
        cost_in = sum(scenery.cost_in(*leg) for leg in legs) if found else 1.0
        return not found, round(cost_in / mobility.allowance_in, 3), mobility.mode not in modes.OVER_OR_UNDER

    def is_in_time(self, cost_in: float) -> bool:
        """Whether the piece may still attack after a move of that cost."""
        return cost_in <= self.attack_allowance_in + TOLERANCE_IN

    def has_room(self, at: Point) -> bool:
        return course(self._board, self.piece).blocker(self.square.moved(at)) is None

    def spots(self, target: Piece, gap_in: float, allowance_in: float) -> list[Point]:
        """Places just within `gap_in` of the target and within the allowance as the crow flies, nearest first."""
        square, (x, y, facing) = self.square, target.pose
        start = start_x, start_y = square.x - x, square.y - y
        if math.hypot(*start) > allowance_in + gap_in + square.radius_in + target.square.radius_in:
            return []
        gap_in = max(0.0, gap_in - _INSIDE_REACH_IN)
        fixed, faces = _ring(facing, target.counter_in, square.facing, square.counter_in, gap_in)
        found = list(fixed)
        for (corner_x, corner_y), run_x, run_y, face_in in faces:
            along_in = (start_x - corner_x) * run_x + (start_y - corner_y) * run_y
            if 0 < along_in < face_in:
                found.append(
                    (corner_x + run_x * along_in + run_y * gap_in, corner_y + run_y * along_in - run_x * gap_in)
                )
            elif along_in < 0 and (apart_in := math.dist((corner_x, corner_y), start)) > gap_in:
                found.append(between((corner_x, corner_y), start, gap_in / apart_in))
        costs = sorted([(math.dist(start, spot), spot) for spot in found])
        return [(x + spot[0], y + spot[1]) for cost_in, spot in costs if cost_in <= allowance_in]

    def is_open_to(self, goal: Point) -> bool:
        """Whether the terrain allows the straight way."""
        return self._terrain.sweep(self.square, goal) is None

    def clear_part(self, path: Path) -> Path:
        """The path up to its first obstacle."""
        square = self.square
        for leg, point in enumerate(path):
            if stop := self._passing.sweep(square, point):
                return (*path[:leg], stop.at)
            square = square.moved(point)
        return path

    def is_route_blocked(self) -> bool:
        """Whether a piece other than the target stands anywhere on the route."""
        legs = pairwise((self.square.at, *self.route.waypoints))
        stop = next(filter(None, (self._passing.sweep(self.square.moved(start), end) for start, end in legs)), None)
        return stop is not None and stop.by != self.target.name and stop.by in self._board.pieces

    def path_to(self, goal: Point, limit_in: float) -> Path | None:
        """A clear path to the goal, round other pieces if need be; None if a short search finds none."""
        if self._passing.sweep(self.square, goal) is None:
            return (goal,)
        path = self._search(goal, limit_in)
        return path if path and path[-1] == goal else None

    def path_round(self, goals: Sequence[Point], limit_in: float) -> Path | None:
        """A clear path to any of the goals, round even those that it may pass, so that it can stop anywhere on it."""
        solid = replace(self._passing, blocks=course(self._board, self.piece).blocks)
        steps = VisibilityGraph(solid, self.square, PointsGoal(tuple(goals)), limit_in).steps()
        end = next((node for node in islice(steps, _MOST_STEPS_ROUND) if node and not node.left_in), None)
        return tuple(node.at for node in end.trail()[1:]) if end else None

    def along(self, waypoints: Sequence[Point], allowance_in: float) -> Path:
        """The waypoints as far as the allowance pays for."""
        scenery, at = self._scenery, self.square.at
        path: list[Point] = []
        for point in waypoints:
            if (cost_in := scenery.cost_in(at, point)) > allowance_in:
                return (*path, between(at, point, scenery.affordable(at, point, allowance_in)))
            path.append(point)
            at, allowance_in = point, allowance_in - cost_in
        return tuple(path)

    def onward(self, allowance_in: float | None = None) -> Path:
        """Along the route and round any piece on it, as far as the allowance goes, by default all of it."""
        allowance_in = self.allowance_in if allowance_in is None else allowance_in
        return self.following(self.along(self.route.waypoints, allowance_in), allowance_in)

    def following(self, path: Path, allowance_in: float) -> Path:
        """The path, or where a piece is in the way, the way round it that ends nearest to the same place."""
        square = self.square
        for leg, point in enumerate(path):
            if stop := self._passing.sweep(square, point):
                if stop.by == self.target.name:
                    return (*path[:leg], stop.at)
                limit_in = 2 * allowance_in + 2 * square.counter_in
                ways = ((*path[:leg], stop.at), self._search(path[-1], limit_in))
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
        order = Move(
            way.piece, tuple(legs), least_turn(bearing(at, watching), facing), way.withdraw, way.mode or self.mode
        )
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


def marker(piece: Piece, at: Point) -> Piece:
    """A speck at a point, for a route to lead to. It is never quite where the piece is, as a route needs a length."""
    x, y = (at[0] + 1e-3, at[1]) if at == piece.at else at
    return replace(piece, name="", pose=Pose(x, y), counter_in=0)


@lru_cache(maxsize=256)
def _ring(
    its_facing: float, its_counter_in: float, facing: float, counter_in: float, gap_in: float
) -> tuple[list[Point], list[tuple[Point, float, float, float]]]:
    """Round a target at the origin: the ends and middles of each face at that gap, and the faces in contact."""
    spots, faces = [], []
    for one, other in sides(
        grown_corners(Square(0, 0, its_facing, its_counter_in).corners, Square(0, 0, facing, counter_in))
    ):
        face_in = math.dist(one, other)
        run_x, run_y = (other[0] - one[0]) / face_in, (other[1] - one[1]) / face_in
        faces.append((one, run_x, run_y, face_in))
        feet = (between(one, other, share) for share in (0.0, 0.5, 1.0))
        spots += [(x + run_y * gap_in, y - run_x * gap_in) for x, y in feet]
    return spots, faces
