"""The statistics of many battles on one field."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from game.board.board import DRAW, Board
from game.frozen import frozen

_Z_95 = 1.959964


class PieceOutcome(NamedTuple):
    """How one piece came out of one battle."""

    survived: bool
    dealt: int
    taken: int


class BattleOutcome(NamedTuple):
    """The result of one battle."""

    winner: str
    turns: int
    activations: int
    pieces: Mapping[str, PieceOutcome]
    began: float
    ended: float
    """By the clock that all processes share."""


class TeamRecord(NamedTuple):
    """`low` and `high` bound the 95% Wilson interval of the `share` of all battles that it wins."""

    name: str
    wins: int
    share: float
    low: float
    high: float


class PieceRecord(NamedTuple):
    """The share of battles at whose end it is still in the fight, and the hit points dealt and taken in a battle."""

    name: str
    side: str
    survival: float
    dealt: float
    taken: float


@frozen
class Balance:
    battles: int
    """Those that were played, which is fewer than were asked for if it was cancelled."""
    teams: tuple[TeamRecord, ...]
    """A side with no allies is a team of its own name."""
    draws: int
    lengths: Mapping[int, int]
    """How many battles ended in each turn."""
    pieces: tuple[PieceRecord, ...]
    activations: int
    seconds: float
    """From the start of the first battle to the end of the last."""

    @property
    def mean_turns(self) -> float:
        return sum(turns * battles for turns, battles in self.lengths.items()) / max(1, self.battles)


@dataclass
class Tally:
    """Running totals. They are whole numbers, so the order in which battles come in changes nothing."""

    start: Board
    winners: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    activations: int = 0
    began: float = math.inf
    ended: float = -math.inf
    survived: Counter[str] = field(default_factory=Counter)
    dealt: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)

    def add(self, outcome: BattleOutcome) -> None:
        self.winners[outcome.winner] += 1
        self.lengths[outcome.turns] += 1
        self.activations += outcome.activations
        self.began, self.ended = min(self.began, outcome.began), max(self.ended, outcome.ended)
        for name, result in outcome.pieces.items():
            self.survived[name] += result.survived
            self.dealt[name] += result.dealt
            self.taken[name] += result.taken

    def balance(self) -> Balance:
        battles = self.winners.total()
        each = max(1, battles)
        teams = tuple(
            TeamRecord(team, self.winners[team], self.winners[team] / each, *wilson(self.winners[team], battles))
            for team in dict.fromkeys(self.start.field.teams.values())
        )
        pieces = tuple(
            PieceRecord(name, piece.side, self.survived[name] / each, self.dealt[name] / each, self.taken[name] / each)
            for name, piece in self.start.pieces.items()
        )
        lengths, seconds = dict(sorted(self.lengths.items())), max(0.0, self.ended - self.began)
        return Balance(battles, teams, self.winners[DRAW], lengths, pieces, self.activations, seconds)


def wilson(wins: int, battles: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the normal one, it does not shrink to nothing after a clean sweep."""
    if not battles:
        return 0.0, 1.0
    middle = wins + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(wins * (battles - wins) / battles + _Z_95**2 / 4)
    whole = battles + _Z_95**2
    return max(0.0, (middle - spread) / whole), min(1.0, (middle + spread) / whole)
