"""Lifting counters and putting them down anywhere, as on the free table or under the game master's hand."""

import math
from collections.abc import Sequence

from game.board.battlefield import Edge
from game.board.board import Board
from game.board.piece import Piece
from game.geometry.shapes import Point, Pose, bearing, heading
from game.geometry.sweep import Course
from game.rules.common.modes import standing_room
from game.ui.table.snapping import neighbour_angles, snapped_facing, snapped_place, stepped_facing

FACING_FROM: dict[Edge, float] = {"south": 0, "west": 90, "north": 180, "east": 270}
"""The way that a new piece faces, by its home edge."""


class Carry:
    """Pieces held by the pointer at `grabbed`. They keep their formation, and the first of them snaps."""

    def __init__(self, board: Board, pieces: Sequence[Piece], grabbed: Point) -> None:
        self.pieces = tuple(pieces)
        names = {piece.name for piece in pieces}
        self._courses = {
            piece.name: Course(
                standing_room(board, piece.creature),
                board.pieces.index,
                lambda name: name not in names and board.pieces[name].is_solid,
            )
            for piece in pieces
        }
        self._course = self._courses[pieces[0].name]
        self._grabbed = grabbed
        self._pivot = (
            sum(each.at[0] for each in pieces) / len(pieces),
            sum(each.at[1] for each in pieces) / len(pieces),
        )
        self._shift: Point = (0.0, 0.0)
        self._facing = pieces[0].pose.facing

    def move(self, pointer: Point, pull_in: float = 0.0) -> None:
        self._shift = (pointer[0] - self._grabbed[0], pointer[1] - self._grabbed[1])
        if pull_in:
            lead = self.pieces[0]
            square = lead.square.placed(self._pose(lead))
            x, y = snapped_place(self._course, square, pull_in)
            self._shift = (self._shift[0] + x - square.x, self._shift[1] + y - square.y)

    def turn(self, degrees: float) -> None:
        """Turns the whole formation about its middle."""
        self._facing = stepped_facing(self._facing, degrees, self._angles())

    def turn_by(self, degrees: float) -> None:
        """By just so much, with no snapping."""
        self._facing = (self._facing + degrees) % 360

    def face(self, pointer: Point, snap: bool = True) -> None:
        toward = bearing((self._pivot[0] + self._shift[0], self._pivot[1] + self._shift[1]), pointer)
        self._facing = snapped_facing(toward, self._angles()) if snap else toward

    @property
    def poses(self) -> dict[str, Pose]:
        return {piece.name: self._pose(piece) for piece in self.pieces}

    @property
    def moved(self) -> bool:
        return self._shift != (0.0, 0.0) or self._facing != self.pieces[0].pose.facing

    @property
    def distance_in(self) -> float:
        return math.hypot(*self._shift)

    @property
    def blocked(self) -> dict[str, str]:
        """Each piece that does not fit where it is held, with what is in its way."""
        squares = ((piece.name, piece.square.placed(self._pose(piece))) for piece in self.pieces)
        found = ((name, self._courses[name].blocker(square)) for name, square in squares)
        return {name: blocker for name, blocker in found if blocker}

    def _angles(self) -> list[float]:
        lead = self.pieces[0]
        return neighbour_angles(self._course, lead.square.placed(self._pose(lead)))

    def _pose(self, piece: Piece) -> Pose:
        first = self.pieces[0].pose.facing
        x, y, facing = piece.pose
        if self._facing != first:
            sine, minus_cosine = heading(self._facing - first)
            east, south = x - self._pivot[0], y - self._pivot[1]
            x = self._pivot[0] - east * minus_cosine - south * sine
            y = self._pivot[1] + east * sine - south * minus_cosine
            facing = (self._facing + (facing - first)) % 360
        return Pose(x + self._shift[0], y + self._shift[1], facing)
