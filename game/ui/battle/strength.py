"""Each side's remaining pieces and hit points."""

from typing import NamedTuple

from game.board.board import Board


class SideStrength(NamedTuple):
    name: str
    pieces: int
    fighting: int
    share: float
    """Of its full hit points, what is still in the fight."""
    team: str
    """Empty for a side that has no ally."""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.team})" if self.team else self.name

    @property
    def in_words(self) -> str:
        return f"{self.fighting} of {self.pieces} still fighting, {self.share:.0%} of full strength"


def side_strengths(board: Board) -> list[SideStrength]:
    """Allies come together, and then the sides that have none."""
    found, teams = [], [side.team for side in board.field.sides]
    for side in sorted(board.field.sides, key=lambda side: (teams.count(side.team) == 1, teams.index(side.team))):
        pieces = [piece for piece in board.pieces.values() if piece.side == side.name]
        left = [piece.hp for piece in pieces if piece.fighting]
        share = sum(left) / max(1, sum(piece.max_hp for piece in pieces))
        team = side.team if teams.count(side.team) > 1 else ""
        found.append(SideStrength(side.name, len(pieces), len(left), share, team))
    return found
