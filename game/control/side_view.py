"""A battle as one side, or the game master, sees it."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from game.board.battlefield import Seat
from game.board.board import Board
from game.board.events import Event, Moved, PhaseBegan
from game.control.battle_log import BattleLog
from game.control.knowledge import GAME_MASTER, Knowledge
from game.control.moves import last_move
from game.engine.match import Match
from game.engine.orders import Move, Together
from game.engine.prompts import Prompt
from game.engine.refusal import Refusal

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

    def __init__(self, match: Match, side: str | None, vague: bool = False) -> None:
        self.side = side
        self.rules = match.rules
        self.listeners: list[Callable[[Change], object]] = []
        self._match = match
        self._known = Knowledge(match, side, vague)

    @property
    def board(self) -> Board:
        return self._known.present_board()

    @property
    def start(self) -> Board:
        return self._known.board(self._match.start)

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
        events = self._match.entry(order).events
        return events if self.side is GAME_MASTER else self._known.events(self._match.board_after(order), events)

    def events(self) -> Iterator[Event]:
        """The whole battle's, which lead from `start` to `board`."""
        for order in range(self.orders):
            yield from self.events_of(order)
        yield from self._known.events(self._match.board, self._match.taken_back)

    def words(self, text: str) -> str:
        """The text with no piece named in it that the side does not know of."""
        return self._known.words(text)

    def refusal(self, refusal: Refusal) -> Refusal:
        return self._known.refusal(refusal)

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
        if not self.listeners:
            return
        seen = Change(change.cause, self._known.board(change.before), self._known.events(change.before, change.events))
        for listener in list(self.listeners):
            listener(seen)
