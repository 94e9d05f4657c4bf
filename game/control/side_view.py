"""A battle as one side, or the game master, sees it."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from game.board.battlefield import Seat
from game.board.board import Board
from game.board.events import Event, Moved, PhaseBegan
from game.control.battle_log import BattleLog
from game.control.knowledge import Knowledge
from game.control.moves import last_move
from game.engine.match import Match
from game.engine.orders import Move, Together
from game.engine.prompts import Prompt

Cause = Literal["person", "follow-up", "spent go", "computer", "standing order", "history"]

_WORTH_MOVING_IN = 0.05


class Change(NamedTuple):
    """Events that have just happened, with the board before them. Undo and redo, the `history`, carry no events."""

    cause: Cause
    before: Board
    events: tuple[Event, ...]


class SideView:
    """Reads the match through the side's `Knowledge`, and never changes it.

    Previews are functions of `rules` and a board, so those made from this view's boards show no more than it does.
    """

    def __init__(self, match: Match, side: str | None) -> None:
        self.rules = match.rules
        self.listeners: list[Callable[[Change], object]] = []
        self._match = match
        self._known = Knowledge(match, side)

    @property
    def board(self) -> Board:
        return self._known.board(self._match.board)

    @property
    def prompt(self) -> Prompt | None:
        return self._known.prompt()

    @property
    def seats(self) -> Mapping[str, Seat]:
        return self._match.seats

    @property
    def orders(self) -> int:
        """How many orders have been given."""
        return self._match.orders

    @cached_property
    def log(self) -> BattleLog:
        return BattleLog(self._match, self._known)

    def board_after(self, orders: int) -> Board:
        return self._known.board(self._match.board_after(orders))

    def events_of(self, order: int) -> tuple[Event, ...]:
        """The events of the order with this number, from 0."""
        return self._known.events(self._match.entry(order).events)

    def open_move(self, piece: str) -> Move | None:
        """The move that a person has just made with `piece`, while it may still be changed."""
        move = last_move(self._match, piece)
        return move if move and self._known.moves([move]) else None

    def can_go_farther(self, piece: str) -> bool:
        """Whether the piece's open move has left enough of its allowance to be worth using."""
        if not (move := self.open_move(piece)):
            return False
        plan = self.rules.plan_move(self.board_after(self.orders - 1), move)
        return plan.allowance_in - plan.used_in > _WORTH_MOVING_IN

    def plotted_moves(self) -> list[Move]:
        """The moves of this phase that have been ordered since anything last moved, and so are still to be made."""
        moves = []
        for entry in map(self._match.entry, reversed(range(self.orders))):
            if any(isinstance(event, Moved | PhaseBegan) for event in entry.events):
                break
            orders = entry.order.orders if isinstance(entry.order, Together) else (entry.order,)
            moves += [order for order in orders if isinstance(order, Move) and order.path]
        return self._known.moves(moves)

    def announce(self, change: Change) -> None:
        """Brings the log up to date, and passes what the side may see of a change to the listeners."""
        if "log" in vars(self):
            self.log.update()
        seen = Change(change.cause, self._known.board(change.before), self._known.events(change.events))
        for listener in self.listeners:
            listener(seen)
