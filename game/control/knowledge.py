"""The one place that decides what a side may see. All that a `SideView` gives out passes through here."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from game.board.board import Board
from game.board.events import Event
from game.engine.match import Match
from game.engine.orders import Move
from game.engine.prompts import Decision, Prompt

GAME_MASTER = None
"""In place of a side's name: the seat that sees everything and may give any order."""


@dataclass(frozen=True)
class Knowledge:
    """Pieces and events are open to all. A side's choices, and its moves that are yet to be made, are its own."""

    match: Match
    side: str | None

    def board(self, board: Board) -> Board:
        return board

    def events(self, events: Iterable[Event]) -> tuple[Event, ...]:
        return tuple(events)

    def prompt(self) -> Prompt | None:
        prompt = self.match.prompt
        if isinstance(prompt, Decision) and not self._speaks_for(prompt.side):
            return replace(prompt, text="", offers=(), movers=(), attackers=(), stretches=())
        return prompt

    def moves(self, moves: Iterable[Move]) -> list[Move]:
        return [move for move in moves if self._speaks_for(self.match.board.pieces[move.piece].side)]

    def _speaks_for(self, side: str) -> bool:
        return self.side in (GAME_MASTER, side)
