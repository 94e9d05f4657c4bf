"""Each side's remaining pieces and hit points."""

from collections import Counter
from typing import NamedTuple

from game.board.board import Board
from game.board.piece import State

_AWAY: dict[State, str] = {"reserve": "in reserve", "escaped": "escaped"}


class SideStrength(NamedTuple):
    name: str
    pieces: int
    fighting: int
    share: float
    """Of its full hit points, what is still in the fight, in reserve or safely away."""
    team: str
    """Empty for a side that has no ally."""
    away: str = ""
    """Those in reserve and those that have escaped, in words."""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.team})" if self.team else self.name

    @property
    def in_words(self) -> str:
        return f"{self.fighting} of {self.pieces} still fighting, {self.away}{self.share:.0%} of full strength"


def side_strengths(board: Board) -> list[SideStrength]:
    """Allies come together, and then the sides that have none."""
    found, teams = [], [side.team for side in board.field.sides]
    for side in sorted(board.field.sides, key=lambda side: (teams.count(side.team) == 1, teams.index(side.team))):
        pieces = [piece for piece in board.pieces.values() if piece.side == side.name]
        left = [piece.hp for piece in pieces if piece.in_battle or piece.state == "escaped"]
        share = sum(left) / max(1, sum(piece.max_hp for piece in pieces))
        team = side.team if teams.count(side.team) > 1 else ""
        states = Counter(piece.state for piece in pieces)
        away = "".join(f"{states[state]} {words}, " for state, words in _AWAY.items() if states[state])
        found.append(SideStrength(side.name, len(pieces), board.pieces.fighting[side.name], share, team, away))
    return found
