"""What is true of every mass battle between two orders, so that a damaged save can be told from a sound one."""

from game.board.board import Board
from game.board.piece import Piece
from game.rules.common.routines import MADE, ROUTINE
from game.rules.mass_battle import activation


def board_problem(board: Board) -> str | None:
    if board.active is None:
        stuck = board.begun and not board.winner and activation.decision(board) is None
        return "The battle goes on, yet nobody is asked." if stuck else None
    piece = board.pieces[board.active]
    if not board.winner and not piece.on_table:
        return f"{piece.name} is asked, yet is {piece.state}."
    return None


def chit_problem(piece: Piece) -> str | None:
    if not piece.has(ROUTINE):
        return f"{piece.name} has made attacks of no routine." if piece.has(MADE) else None
    begun = piece.creature.routines[piece.count(ROUTINE) :]
    # Haste adds an attack, and may have ended since.
    if not begun or piece.count(MADE) >= 2 ** (len(begun[0]) + 1):
        return f"{piece.name} has made attacks that it does not have."
    return None
