"""Who is engaged with whom."""

from collections.abc import Callable

from game.board.board import Board
from game.board.piece import Piece
from game.geometry.arcs import crosses_opposite_edges
from game.geometry.shapes import within
from game.rules.action_scene.figures.stats import ENGAGED_IN
from game.rules.common.conditions import can_attack, is_felled, swallower
from game.rules.common.sight import wall_between


def at_arms_length(board: Board, one: Piece, other: Piece) -> bool:
    return within(one.square, other.square, ENGAGED_IN) and not wall_between(board, one, other)


def engages(piece: Piece) -> bool:
    """The felled and the swallowed engage nobody, and block nobody's way."""
    return piece.fighting and not (piece.conditions and (is_felled(piece) or swallower(piece)))


def passes(board: Board, piece: Piece) -> Callable[[Piece], bool]:
    """Whether the piece may go through another."""
    return lambda other: not (engages(other) and board.are_enemies(piece, other))


def flanks(board: Board, attacker: Piece, target: Piece) -> bool:
    """Whether a friend is engaged with the target from the opposite side."""
    friends = (each for each in foes_of(board, target) if each.name != attacker.name and can_attack(each))
    return any(
        not board.are_enemies(attacker, each) and crosses_opposite_edges(target.square, attacker.at, each.at)
        for each in friends
    )


def foes_of(board: Board, piece: Piece) -> list[Piece]:
    """The enemies in the fight that `piece` is engaged with, by name."""
    near = (other for other in board.near(piece, ENGAGED_IN) if engages(other) and board.are_enemies(piece, other))
    return sorted((other for other in near if at_arms_length(board, piece, other)), key=lambda other: other.name)
