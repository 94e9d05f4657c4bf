"""Who is engaged with whom."""

from game.board.board import Board
from game.board.piece import Piece
from game.geometry.shapes import within
from game.rules.action_scene.figures.stats import ENGAGED_IN
from game.rules.common.sight import wall_between


def at_arms_length(board: Board, one: Piece, other: Piece) -> bool:
    return within(one.square, other.square, ENGAGED_IN) and not wall_between(board, one, other)


def foes_of(board: Board, piece: Piece) -> list[Piece]:
    """The enemies in the fight that `piece` is engaged with, by name."""
    near = (other for other in board.near(piece, ENGAGED_IN) if other.fighting and board.are_enemies(piece, other))
    return sorted((other for other in near if at_arms_length(board, piece, other)), key=lambda other: other.name)
