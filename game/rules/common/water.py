"""Whether a piece is in the water."""

from game.board.board import Board
from game.board.objectives import is_inside
from game.board.piece import Piece


def is_in_water(board: Board, piece: Piece) -> bool:
    """By its centre. On a bridge it is not."""
    drawn = (each for each in board.field.terrain if each.kind in ("water", "bridge"))
    return {each.kind for each in drawn if is_inside(piece.at, each.outline)} == {"water"}
