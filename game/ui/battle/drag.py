"""A move being dragged: it turns the pointer's position into an order, and previews that order."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.board.board import Board
from game.board.creature import Mode
from game.board.piece import Piece
from game.control.moves import MovePreview, preview_move, waypoints
from game.engine.orders import Move
from game.engine.refusal import Refusal
from game.engine.ruleset import Ruleset
from game.geometry.shapes import TOLERANCE_IN, Point, Pose, bearing, gap, within
from game.rules.common.moves import course
from game.ui.table.snapping import (
    drawn_within,
    neighbour_angles,
    on_ray,
    snapped_facing,
    snapped_place,
    squared,
    stepped_facing,
)


class Drag:
    """`way` is the offered order to complete. With `earlier`, the drag goes on from where that move ended,
    and `board` is the board before it.
    """

    def __init__(self, rules: Ruleset, board: Board, way: Move, grabbed: Point, earlier: Move | None = None) -> None:
        self.piece = board.pieces[way.piece]
        self.board = board
        self.extends = earlier is not None
        self._rules = rules
        self._way = replace(way, path=(), facing=None)
        self._course = course(board, self.piece)
        self._fixed = [rules.plan_move(board, earlier).path if earlier else (self.piece.pose,)]
        self._turned = earlier.facing if earlier else None
        self._goal = self._start.at
        self._offset = (self._goal[0] - grabbed[0], self._goal[1] - grabbed[1])
        self._pull_in = 0.0
        self._reach_in = rules.reach_in(board, self.piece)
        self.no_room: Refusal | None = None
        """Why the player's own turn is left out, where it does not fit."""
        self.preview = self._first = self._best()

    @property
    def changed(self) -> bool:
        """Whether a drop would do anything."""
        return self.preview.plan.path != self._first.plan.path and (self.extends or not self.preview.idle)

    @property
    def goal(self) -> Point:
        """Where the pointer would have the centre."""
        return self._goal

    @property
    def in_reach(self) -> list[Piece]:
        """The enemies that the piece could strike hand to hand, standing where it would be dropped."""
        moved = self.piece.moved_to(self.preview.end)
        return [
            enemy
            for enemy in self._enemies_within(moved, self._reach_in or 0.0)
            if any(not (plan.ranged or plan.refusal) for plan in self._rules.plan_attacks(self.board, moved, enemy))
        ]

    def move(self, pointer: Point, pull_in: float = 0.0) -> None:
        self._goal = (pointer[0] + self._offset[0], pointer[1] + self._offset[1])
        self._pull_in = pull_in
        self.preview = self._best()

    def turn(self, degrees: float) -> None:
        facing = self.preview.end.facing if self._turned is None else self._turned
        self._turned = stepped_facing(facing, degrees, self._angles(self.preview.end.at))
        self.preview = self._best()

    def face(self, pointer: Point, snap: bool = True) -> None:
        toward = bearing(self._goal, pointer)
        self._turned = snapped_facing(toward, self._angles(self._goal)) if snap else toward
        self.preview = self._best()

    def set_mode(self, mode: Mode | None) -> None:
        self._way = replace(self._way, mode=mode)
        self.preview = self._best()

    def add_waypoint(self) -> None:
        if not self.preview.plan.refusal and self.preview.end.at != self._start.at:
            self._fixed.append(self.preview.plan.path)
            self.preview = self._best()

    def remove_waypoint(self) -> None:
        if len(self._fixed) > 1:
            self._fixed.pop()
        elif len(self._fixed[0]) > 1:
            self._fixed[0] = self._fixed[0][:-1]
        self.preview = self._best()

    def with_group(self, names: Sequence[str]) -> list[MovePreview]:
        """The same legs for each of a group, in the order in which they must go: the foremost first."""
        (x, y), board = self.piece.at, self.board
        legs = [(at[0] - x, at[1] - y) for at in (*(pose.at for pose in self._fixed[-1][1:]), self._goal)]
        east, south = legs[-1]
        moves = []
        for piece in sorted((board.pieces[name] for name in names), key=lambda p: -p.at[0] * east - p.at[1] * south):
            path = tuple((piece.at[0] + leg[0], piece.at[1] + leg[1]) for leg in legs)
            move = preview_move(self._rules, board, replace(self._way, piece=piece.name, path=path))
            moves.append(move)
            if not move.plan.refusal:
                board = board.with_piece(piece.moved_to(move.end))
        return moves

    @property
    def _start(self) -> Pose:
        return self._fixed[-1][-1]

    def _angles(self, at: Point) -> list[float]:
        return neighbour_angles(self._course, self.piece.square.moved(at))

    def _best(self) -> MovePreview:
        self.no_room = None
        return self._along_path() if self._turned is None else self._as_turned(self._turned)

    def _along_path(self) -> MovePreview:
        start = self._start
        # A short leg's direction is mostly mouse jitter.
        if math.dist(start.at, self._goal) <= max(self.piece.counter_in / 2, 3 * self._pull_in):
            return self._leg(start.facing)
        toward = bearing(start.at, self._goal)
        facing = snapped_facing(toward, [start.facing, *self._angles(self._goal)]) if self._pull_in else toward
        along = self._leg(facing)
        if not along.plan.refusal and not along.plan.stopped_by:
            return along
        unturned = self._leg(squared(toward, start.facing))
        return self._squared_up(unturned if self._does_better(unturned, along) else along)

    def _as_turned(self, facing: float) -> MovePreview:
        turned_first = self._leg(facing, facing)
        if not turned_first.plan.refusal and not turned_first.plan.stopped_by:
            return turned_first
        turned_last = self._leg(self._start.facing, facing)
        best = turned_last if self._does_better(turned_last, turned_first) else turned_first
        if not best.plan.refusal:
            return best
        unturned = self._leg(self._start.facing)
        self.no_room = None if unturned.plan.refusal else best.plan.refusal
        return unturned

    def _does_better(self, one: MovePreview, other: MovePreview) -> bool:
        if one.plan.refusal or other.plan.refusal:
            return not one.plan.refusal
        gain_in = math.dist(other.end.at, self._goal) - math.dist(one.end.at, self._goal)
        alike = one.plan.stopped_by == other.plan.stopped_by
        return gain_in > (self.piece.counter_in / 2 if alike else TOLERANCE_IN)

    def _squared_up(self, move: MovePreview) -> MovePreview:
        """A move that ends against a piece ends flush with it where it can, and with its front to an enemy."""
        other = self.board.pieces.get(move.plan.stopped_by or "")
        if other is None or not self._pull_in:
            return move
        flush = self._leg(squared(move.end.facing, other.pose.facing))
        if flush.plan.refusal or flush.plan.stopped_by != other.name:
            return move
        if self.board.are_enemies(self.piece, other):
            return self._leg(squared(bearing(flush.end.at, other.at), flush.end.facing))
        return flush

    def _leg(self, facing: float, final: float | None = None) -> MovePreview:
        path = waypoints(self._fixed[-1][1:])
        if math.dist(self._start.at, self._goal) > TOLERANCE_IN:
            path += ((*self._snapped(facing), facing),)
        return preview_move(self._rules, self.board, replace(self._way, path=path, facing=final))

    def _snapped(self, facing: float) -> Point:
        if not self._pull_in:
            return self._goal
        x, y = on_ray(self._start.at, self._goal, self._start.facing, self._pull_in) or self._goal
        x, y = snapped_place(self._course, self.piece.square.placed(Pose(x, y, facing)), self._pull_in)
        moved, reach_in = self.piece.moved_to(Pose(x, y, facing)), self._reach_in or 0.0
        # Just out of reach looks the same as just within it, which is what the player meant.
        near = self._enemies_within(moved, reach_in + self._pull_in)
        if nearest := min((enemy.square for enemy in near), key=partial(gap, moved.square), default=None):
            return drawn_within(moved.square, nearest, reach_in)
        return (x, y)

    def _enemies_within(self, moved: Piece, gap_in: float) -> list[Piece]:
        near = (other for other in self.board.near(moved, gap_in) if self.board.are_enemies(moved, other))
        return [enemy for enemy in near if enemy.fighting and within(moved.square, enemy.square, gap_in)]
