"""The names of pieces, weapons and spells: looking them up, and beginning a sentence with one."""

from game.board.board import Board
from game.board.piece import Piece
from game.engine.refusal import Refusal


def named(board: Board, name: str) -> Piece:
    if name not in board.pieces:
        raise no_such_piece(name)
    return board.pieces[name]


def no_such_piece(name: str) -> Refusal:
    return Refusal(f'There is no piece called "{name}".')


def standing(board: Board, name: str) -> Piece:
    """The piece of that name. Raises `Refusal` unless it is on the table."""
    piece = named(board, name)
    if not piece.on_table:
        raise Refusal(f"{name} left the table ({piece.state}).")
    return piece


def same_name(one: str, other: str) -> bool:
    """For weapons and spells: `Short Bow` is `shortbow`, and `claws` is `claw`."""
    return _bare(one) == _bare(other)


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())).removesuffix("s")


def capitalised(text: str) -> str:
    """With a capital first, and the rest as it is."""
    return text[:1].upper() + text[1:]
