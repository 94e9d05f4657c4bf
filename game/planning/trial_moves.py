"""Trying out moves for one piece. Geometry proposes the paths, and the game's `plan_move` judges every one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.board import Board
from game.board.creature import Mode
from game.board.piece import Piece
from game.engine.orders import Move, Waypoint
from game.engine.plans import MovePlan
from game.engine.ruleset import Ruleset
from game.geometry.convex import Convex, contains, grown_corners
from game.geometry.facings import first_room, rooms, useful_facings
from game.geometry.paths import shortest_path
from game.geometry.reachable import Reach, free_ground
from game.geometry.shapes import TOLERANCE_IN, Point, Square, between, heading
from game.geometry.sweep import Course
from game.planning.dangers import CLEARANCE_IN, Dangers, Hazard
from game.rules.common.modes import useful_modes
from game.rules.common.moves import course

Avoidance = Literal["sure halts", "halts", "attacks", "closing"]
"""What a path keeps off: enemies that are sure to halt the piece; all that may halt it; those and all that would
attack it; or the sure ones and any ground that is closer to the nearest enemy."""

_Fences = tuple[tuple[str, Convex], ...]

# A game may let a move this short go unpunished where the same start of a longer one is not.
STEP_IN = 1.0


class MoveStart(NamedTuple):
    """The piece ready to set out at one facing, perhaps after a step to where it has room."""

    course: Course
    square: Square
    lead: tuple[Waypoint, ...]
    left_in: float


class TrialMoves:
    """Finds and plans moves for `piece` in one mode and the manner of `way`, and caches what it learns."""

    def __init__(
        self, rules: Ruleset, board: Board, piece: Piece, way: Move | None, mode: Mode, attacking: bool
    ) -> None:
        self.rules, self.piece = rules, piece
        self.board = board if board.pieces[piece.name] is piece else board.with_piece(piece)
        named = mode if len(piece.creature.speeds_ft) > 1 else None
        self._way = replace(way or Move(piece.name), piece=piece.name, path=(), facing=None, mode=named)
        mobility = rules.mobility(self.board, piece, mode)
        self.allowance_in = mobility.attack_allowance_in if attacking else mobility.allowance_in
        if way:
            self.allowance_in = min(self.allowance_in, self.plan(self._way).allowance_in)
        self.course = course(self.board, piece, mobility.passes, mode)
        self.dangers = Dangers(rules, self.board, piece, self.allowance_in, mode)
        self._starts: dict[tuple[float, _Fences], MoveStart | None] = {}
        self._reaches: dict[MoveStart, Reach] = {}
        self._rooms: dict[Square, BaseGeometry] = {}

    def plan(self, move: Move) -> MovePlan:
        return self.rules.plan_move(self.board, move)

    def move(self, start: MoveStart | None, waypoints: Sequence[Point]) -> Move:
        """The order to follow the waypoints from the start, or from where the piece stands."""
        path: list[Waypoint] = [*waypoints]
        if start and start.square.facing != self.piece.pose.facing:
            path = [(*point, start.square.facing) for point in waypoints or [start.square.at]]
        return replace(self._way, path=(*(start.lead if start else ()), *path))

    @cached_property
    def facings(self) -> list[float]:
        return useful_facings(self.course, self.piece.square, self.allowance_in)

    @cached_property
    def restricted(self) -> bool:
        """Whether the game forbids some directions, as it may to a piece that dare not advance."""
        (x, y), length_in = self.piece.at, self.allowance_in
        ends = ((x + run_x * length_in, y + run_y * length_in) for run_x, run_y in map(heading, range(0, 360, 30)))
        paid = (between((x, y), end, self.course.scenery.affordable((x, y), end, length_in)) for end in ends)
        return any(self.plan(self.move(None, (end,))).refusal for end in paid)

    def start(self, facing: float, avoid: Avoidance) -> MoveStart | None:
        fences = tuple(hazard.fence for hazard in self._hazards(avoid))
        if (facing, fences) not in self._starts:
            safe = avoid == "attacks" and bool(self.dangers.strikers)
            self._starts[facing, fences] = self._find_start(facing, fences, safe)
        return self._starts[facing, fences]

    def starts(self, *avoidances: Avoidance, more_facings: Sequence[float] = ()) -> list[MoveStart]:
        """The distinct starts for each avoidance and useful facing, the piece's own facing first."""
        found = (self.start(facing, avoid) for facing in (*self.facings, *more_facings) for avoid in avoidances)
        return list(dict.fromkeys(filter(None, found)))

    def reach(self, start: MoveStart) -> Reach:
        if start not in self._reaches:
            self._reaches[start] = Reach(start.course, start.square, start.left_in)
        return self._reaches[start]

    def standing_room(self, start: MoveStart) -> BaseGeometry:
        """The centres at which the piece may stop, at the start's facing. It may pass over more than that."""
        square = self.piece.square._replace(facing=start.square.facing)
        if square not in self._rooms:
            self._rooms[square] = free_ground(course(self.board, self.piece), square, self.allowance_in)
        return self._rooms[square]

    def moves_to(self, start: MoveStart, goal: Point) -> Iterator[Move]:
        """The cheapest move from the start. For a goal behind a fence, the moves that go in straight at its owner."""
        for entry in self._entries(start, goal):
            left_in = start.left_in - start.course.scenery.cost_in(entry, goal)
            if (path := shortest_path(start.course, start.square, entry, left_in)) is not None:
                yield self.move(start, path if entry == goal else (*path, goal))

    def entry(self, start: MoveStart, enemy: str, goal: Point) -> Point | None:
        """The point outside all fences from which a straight leg to the goal closes squarely on the enemy."""
        # A little inside contact, so that a goal in contact still has a direction.
        core = contact(
            self.board.pieces[enemy].square, start.square._replace(counter_in=start.square.counter_in - CLEARANCE_IN)
        )
        nearest = shapely.shortest_line(core, shapely.points(goal)).coords[0]
        foot = (nearest[0], nearest[1])
        if (apart_in := math.dist(foot, goal)) == 0:
            return None
        fenced = replace(start.course, blocks=lambda name: False)
        return first_room(fenced, start.square.moved(goal), between(foot, goal, 1 + self._depth_in / apart_in))

    def _entries(self, start: MoveStart, goal: Point) -> Iterator[Point]:
        there = start.square.moved(goal)
        if not start.course.blocker(there):
            yield goal
        elif not self.course.blocker(there):
            for name, fence in start.course.fences:
                if contains(fence.grown(there), goal) and (entry := self.entry(start, name, goal)):
                    yield entry

    def _hazards(self, avoid: Avoidance) -> list[Hazard]:
        dangers = self.dangers
        match avoid:
            case "sure halts":
                return dangers.sure_halters
            case "halts":
                return dangers.halters
            case "attacks":
                return dangers.halters + dangers.strikers
            case "closing":
                return dangers.sure_halters + (dangers.nearest if self.restricted else [])

    @cached_property
    def _depth_in(self) -> float:
        """A step this long leaves the deepest reach, and room to turn besides."""
        return self.dangers.longest_reach_in * 1.5 + self.piece.counter_in / 2

    def _find_start(self, facing: float, fences: _Fences, safe: bool) -> MoveStart | None:
        square, fenced = self.piece.square, replace(self.course, fences=fences)
        for room in rooms(fenced, square, facing, self._depth_in):
            start = MoveStart(fenced, Square(*room, facing, square.counter_in), (), self.allowance_in)
            if room != square.at:
                if not arrives(plan := self.plan(self.move(None, (room,))), room):
                    continue
                start = start._replace(lead=(room,), left_in=self.allowance_in - plan.used_in)
            if not (safe and self._sets_out_under_attack(start)):
                return start
        return None

    def _sets_out_under_attack(self, start: MoveStart) -> bool:
        """Whether getting to the start draws an attack, once the move has gone on for more than a step."""
        if not start.lead and not start.course.blocker(self.piece.square):
            return False
        at = start.square.at
        ends = [(at[0] + x * STEP_IN, at[1] + y * STEP_IN) for x, y in map(heading, range(0, 360, 45))]
        ends = [stop.at if (stop := start.course.sweep(start.square, end)) else end for end in ends]
        farthest = max(ends, key=lambda end: math.dist(at, end))
        return bool(self.plan(self.move(start, (farthest, at, farthest))).provocations)


def trials_by_mode(
    rules: Ruleset, board: Board, piece: Piece, way: Move | None, attacking: bool = False
) -> Iterator[TrialMoves]:
    """For the mode of `way`, or else for each of the piece's."""
    for mode in useful_modes(board, piece) if not (way and way.mode) else [way.mode]:
        if mode in piece.creature.speeds_ft:
            yield TrialMoves(rules, board, piece, way, mode, attacking)


def arrives(plan: MovePlan, goal: Point) -> bool:
    return plan.refusal is None and math.dist(plan.path[-1].at, goal) <= TOLERANCE_IN


@lru_cache(maxsize=64)
def contact(standing: Square, mover: Square) -> shapely.Polygon:
    """The centres at which the mover would touch or overlap the standing square."""
    return shapely.Polygon(grown_corners(standing.corners, mover))
