"""Single actions: a creature, such as a zombie, that moves or attacks in one go, and does both only in a charge."""

from game.board.piece import Piece
from game.engine.refusal import Refusal

RULE = "single actions"


def applies(piece: Piece) -> bool:
    return RULE in piece.creature.traits


def refusal(piece: Piece) -> Refusal:
    """For a piece that has moved."""
    return Refusal(f"{piece.name} takes single actions: after a move it can attack only by charging.", RULE)
