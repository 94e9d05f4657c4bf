"""Whose view a board is."""

from game.board.board import Board
from game.board.chits import chit

VIEWER = chit("viewer", str)
"""On a board from which one team's unknowns have been taken out: that team. The true board never has it."""


def viewer_of(board: Board) -> str | None:
    return board.chits.get(VIEWER)
