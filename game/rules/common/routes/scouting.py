"""Trying out moves for one piece. Geometry proposes the paths, and the game's `plan_move` judges every one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import shapely

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import Move, Waypoint
from game.engine.plans import MovePlan
from game.engine.ruleset import Ruleset
from game.geometry.convex import contains, grown_corners, halo
from game.geometry.facings import first_room, rooms, useful_facings
from game.geometry.paths import shortest_path
from game.geometry.shapes import TOLERANCE_IN, Point, Pose, Square, between, heading
from game.geometry.sweep import Course
from game.rules.common.moves import course

# Reach includes its limit, so a path that means to stay out keeps this much farther off.
BERTH_IN = 0.001
# A game may let a move this short go unpunished where the same start of a longer one is not.
STEP_IN = 1.0


class Hazard(NamedTuple):
    """An enemy that may attack those who move in its reach, or halt them as they enter it."""

    enemy: Piece
    reach_in: float


class Stance(NamedTuple):
    """The piece ready to set out at one facing, perhaps after a step to where it has room."""

    course: Course
    square: Square
    lead: tuple[Waypoint, ...]
    left_in: float


class Scout:
    """Ways for `piece` to move in the manner of `way`. A wary way keeps out of the reach of those who would strike."""

    def __init__(self, rules: Ruleset, board: Board, piece: Piece, way: Move | None, attacking: bool = False) -> None:
        self.rules, self.piece = rules, piece
        self.board = board if board.pieces[piece.name] is piece else board.with_piece(piece)
        self._way = replace(way or Move(piece.name), piece=piece.name, path=(), facing=None)
        mobility = rules.mobility(self.board, piece)
        self.allowance_in = mobility.attack_allowance_in if attacking else mobility.allowance_in
        if way:
            self.allowance_in = min(self.allowance_in, self.plan(self._way).allowance_in)
        self.course = course(self.board, piece, mobility.passes)
        self._stances: dict[tuple[float, bool], Stance | None] = {}

    def plan(self, move: Move) -> MovePlan:
        return self.rules.plan_move(self.board, move)

    def move(self, stance: Stance | None, waypoints: Sequence[Point]) -> Move:
        """The order to follow the waypoints from the stance, or from where the piece stands."""
        path: list[Waypoint] = [*waypoints]
        if stance and stance.square.facing != self.piece.pose.facing:
            path = [(*point, stance.square.facing) for point in waypoints or [stance.square.at]]
        return replace(self._way, path=(*(stance.lead if stance else ()), *path))

    @cached_property
    def facings(self) -> list[float]:
        return useful_facings(self.course, self.piece.square, self.allowance_in)

    @cached_property
    def halters(self) -> list[Hazard]:
        """Those that stop the piece as it comes into their reach."""
        return [hazard for hazard in self._hazards if self._trial(hazard, back=False).stopped_by]

    @cached_property
    def strikers(self) -> list[Hazard]:
        """Those that attack the piece as it goes through their reach."""
        others = (hazard for hazard in self._hazards if hazard not in self.halters)
        return [hazard for hazard in others if self._trial(hazard, back=True).provocations]

    def stance(self, facing: float, wary: bool) -> Stance | None:
        if (facing, wary) not in self._stances:
            self._stances[facing, wary] = self._find_stance(facing, wary)
        return self._stances[facing, wary]

    def stances(self, wary: bool, more_facings: Sequence[float] = ()) -> Iterator[Stance]:
        facings = dict.fromkeys([*self.facings, *more_facings])
        return filter(None, (self.stance(facing, wary) for facing in facings))

    def moves_to(self, stance: Stance, goal: Point) -> Iterator[Move]:
        """The cheapest way from the stance. To a goal behind a fence: the ways that go in straight at its owner."""
        for entry in self._entries(stance, goal):
            left_in = stance.left_in - stance.course.scenery.cost_in(entry, goal)
            if (path := shortest_path(stance.course, stance.square, entry, left_in)) is not None:
                yield self.move(stance, path if entry == goal else (*path, goal))

    def _entries(self, stance: Stance, goal: Point) -> Iterator[Point]:
        there = stance.square.moved(goal)
        if not stance.course.blocker(there):
            yield goal
        elif not self.course.blocker(there):
            for name, fence in stance.course.fences:
                if contains(fence.grown(there), goal) and (entry := self.entry(stance, name, goal)):
                    yield entry

    def entry(self, stance: Stance, enemy: str, goal: Point) -> Point | None:
        """The point outside all fences from which a straight leg to the goal closes squarely on the enemy."""
        # A little inside contact, so that a goal in contact still has a direction.
        core = contact(
            self.board.pieces[enemy].square, stance.square._replace(side_in=stance.square.side_in - BERTH_IN)
        )
        nearest = shapely.shortest_line(core, shapely.Point(goal)).coords[0]
        foot = (nearest[0], nearest[1])
        if (apart_in := math.dist(foot, goal)) == 0:
            return None
        fenced = replace(stance.course, blocks=lambda name: False)
        return first_room(fenced, stance.square.moved(goal), between(foot, goal, 1 + self._depth_in / apart_in))

    @cached_property
    def _depth_in(self) -> float:
        """A step this long leaves the deepest reach, and room to turn besides."""
        return max((hazard.reach_in for hazard in self._hazards), default=0.0) * 1.5 + self.piece.side_in / 2

    def _find_stance(self, facing: float, wary: bool) -> Stance | None:
        square = self.piece.square
        hazards = self.halters + self.strikers if wary else self.halters
        fences = tuple((each.enemy.name, halo(each.enemy.square, each.reach_in + BERTH_IN)) for each in hazards)
        fenced = replace(self.course, fences=fences)
        for room in rooms(fenced, square, facing, self._depth_in):
            stance = Stance(fenced, Square(*room, facing, square.side_in), (), self.allowance_in)
            if room != square.at:
                if not arrives(plan := self.plan(self.move(None, (room,))), room):
                    continue
                stance = stance._replace(lead=(room,), left_in=self.allowance_in - plan.used_in)
            if not (wary and self._sets_out_under_attack(stance)):
                return stance
        return None

    def _sets_out_under_attack(self, stance: Stance) -> bool:
        """Whether taking the stance draws an attack, once the move has gone on far enough to be no mere step."""
        if not stance.lead and not stance.course.blocker(self.piece.square):
            return False
        at = stance.square.at
        ends = [(at[0] + x * STEP_IN, at[1] + y * STEP_IN) for x, y in map(heading, range(0, 360, 45))]
        ends = [stop.at if (stop := stance.course.sweep(stance.square, end)) else end for end in ends]
        farthest = max(ends, key=lambda end: math.dist(at, end))
        return bool(self.plan(self.move(stance, (farthest, at, farthest))).provocations)

    @cached_property
    def _hazards(self) -> list[Hazard]:
        """The enemies whose reach comes within the allowance."""
        board, piece, range_in = self.board, self.piece, self.allowance_in + self.piece.square.radius_in
        reaches = ((enemy, self.rules.reach_in(board, enemy)) for enemy in board.enemies_of(piece))
        return [
            Hazard(enemy, reach_in)
            for enemy, reach_in in reaches
            if reach_in and math.dist(enemy.at, piece.at) <= range_in + reach_in + enemy.square.radius_in
        ]

    def _trial(self, hazard: Hazard, back: bool) -> MovePlan:
        """What the enemy does as the piece walks into its reach on open ground, and perhaps back out."""
        x, y = self._proving_ground.field.size[0] / 2, self._proving_ground.field.size[1] / 2
        edge = y - (hazard.enemy.side_in + self.piece.side_in) / 2 - hazard.reach_in
        board = self._proving_ground.with_piece(hazard.enemy.moved_to(Pose(x, y)))
        board = board.with_piece(self.piece.moved_to(Pose(x, edge - 2 * BERTH_IN)))
        path = ((x, edge + hazard.reach_in / 2), (x, edge - 2 * hazard.reach_in))
        return self.rules.plan_move(board, Move(self.piece.name, path if back else path[:1]))

    @cached_property
    def _proving_ground(self) -> Board:
        """The board on a bare table so large that nobody is near its middle."""
        side_in = 4 * (max(self.board.field.size) + self.allowance_in + self.piece.side_in)
        return replace(self.board, field=replace(self.board.field, size=(side_in, side_in), terrain=()))


def arrives(plan: MovePlan, goal: Point) -> bool:
    return plan.refusal is None and math.dist(plan.path[-1].at, goal) <= TOLERANCE_IN


def contact(standing: Square, mover: Square) -> shapely.Polygon:
    """The centres at which the mover would touch or overlap the standing square."""
    return shapely.Polygon(grown_corners(standing.corners, mover))
