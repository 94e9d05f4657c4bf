"""Whether a piece is in the water."""

import shapely

from game.board.board import Board
from game.board.piece import Piece


def is_in_water(board: Board, piece: Piece) -> bool:
    """By its centre. On a bridge it is not."""
    drawn = (each for each in board.field.terrain if each.kind in ("water", "bridge"))
    return {each.kind for each in drawn if shapely.contains_xy(shapely.Polygon(each.outline), *piece.at)} == {"water"}
