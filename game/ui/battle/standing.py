"""How each side stands."""

from typing import NamedTuple

from game.board.board import Board


class Standing(NamedTuple):
    name: str
    pieces: int
    fighting: int
    share: float
    """Of its full hit points, what is still in the fight."""

    @property
    def in_words(self) -> str:
        return f"{self.fighting} of {self.pieces} still fighting, {self.share:.0%} of full strength"


def standings(board: Board) -> list[Standing]:
    found = []
    for side in board.field.sides:
        pieces = [piece for piece in board.pieces.values() if piece.side == side.name]
        left = [piece.hp for piece in pieces if piece.fighting]
        found.append(Standing(side.name, len(pieces), len(left), sum(left) / max(1, sum(p.max_hp for p in pieces))))
    return found
