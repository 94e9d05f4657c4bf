"""Flanking: a friend that threatens the target from the opposite side."""

from game.board.board import Board
from game.board.piece import Piece
from game.engine.plans import Modifier
from game.geometry.arcs import arc, crosses_opposite_edges
from game.geometry.shapes import within
from game.rules.common.conditions import can_attack
from game.rules.common.sight import wall_between
from game.rules.mass_battle.scale import attacks_of, near_enough_to_reach, reach_in

FLANKING = Modifier("flanking", 2)


def flanks(board: Board, attacker: Piece, target: Piece) -> bool:
    return any(
        other.name != attacker.name
        and not board.are_enemies(attacker, other)
        and crosses_opposite_edges(target.square, attacker.at, other.at)
        and _threatens(board, other, target)
        for other in near_enough_to_reach(board, target)
    )


def _threatens(board: Board, piece: Piece, target: Piece) -> bool:
    reach = reach_in(piece.creature) if attacks_of(piece.creature, "melee") else 0
    return (
        piece.unbroken
        and can_attack(piece)
        and reach > 0
        and within(piece.square, target.square, reach)
        and (piece.kind != "unit" or arc(piece.square, target.at) != "rear")
        and not wall_between(board, piece, target)
    )
