"""What is true of every action scene between two orders, so that a damaged save can be told from a sound one."""

from game.board.board import Board
from game.board.piece import Piece
from game.rules.action_scene.chits import PHASES
from game.rules.action_scene.combat.attacks import own_routines
from game.rules.action_scene.figures import morale
from game.rules.action_scene.rounds import decisions, goes
from game.rules.common.routines import MADE, ROUTINE


def board_problem(board: Board) -> str | None:
    if board.begun and board.phase not in PHASES:
        return f'A round has no step "{board.phase}".'
    if not board.begun or board.winner:
        return None
    if board.active is None:
        return None if decisions.decision(board) else "The fight goes on, yet nobody is asked."
    if not goes.is_due(board.pieces[board.active], board.phase) and not morale.breaking(board):
        return f"{board.active} is asked, yet has nothing to do in the {board.phase} step."
    return None


def chit_problem(piece: Piece) -> str | None:
    """A routine's chits are picked up with its last attack. One that a figure only borrows is not judged."""
    if piece.has(MADE) != piece.has(ROUTINE):
        return f"{piece.name} has made attacks of no routine."
    begun = own_routines(piece)[piece.count(ROUTINE) :] if piece.has(ROUTINE) else ()
    if begun and piece.count(MADE) >= 2 ** len(begun[0]) - 1:
        return f"{piece.name} is in the middle of a routine that it has finished."
    return None
