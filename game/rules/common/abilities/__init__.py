"""Special abilities, a file to a mechanism. Both games know them only as hooks."""

from typing import Any

from game.board.board import Board
from game.board.piece import Piece
from game.rules.common.hooks import RuleHooks

_MECHANISMS: tuple[RuleHooks[Any], ...] = ()


def hooks_for(*pieces: Piece) -> tuple[RuleHooks[Any], ...]:
    """Plain troops have none, and so pay nothing."""
    for piece in pieces:
        creature = piece.creature
        if piece.conditions or creature.has_abilities or creature.subtypes or creature.miss_chance:
            return _MECHANISMS
    return ()


def hooks_on(board: Board) -> tuple[RuleHooks[Any], ...]:
    return _MECHANISMS if board.pieces.with_abilities or board.pieces.with_conditions else ()
