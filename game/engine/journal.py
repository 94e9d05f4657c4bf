"""The orders of a battle with their events, and the board after any of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

from game.board.board import Board
from game.board.events import Event
from game.engine.orders import Order
from game.engine.prompts import Answer

# A board for every order would fill the memory in a long, large battle. One in so many is kept, so going
# back replays a few orders' events at most, however long the battle has been.
_CHECKPOINT_EVERY = 16

BoardCheck = Callable[[Board, Sequence[Event], int], None]


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """One order and what came of it."""

    order: Order
    events: tuple[Event, ...]
    drawn: int
    """How many seeded dice the battle has drawn by its end."""
    rolled: bool = False
    answers: tuple[Answer, ...] | None = None
    """While the order is unfinished, the answers to its prompts so far; None once it is finished."""


class Journal:
    """Finished orders only. For each of `entries`, `check` is shown the board after it, its events and its number."""

    def __init__(self, start: Board, entries: Iterable[Entry] = (), check: BoardCheck | None = None) -> None:
        self.entries: list[Entry] = []
        self.board = start
        self._checkpoints = [start]
        for entry in entries:
            self.append(entry, applied(self.board, entry.events))
            if check:
                check(self.board, entry.events, len(self.entries))

    @property
    def start(self) -> Board:
        return self._checkpoints[0]

    @property
    def drawn(self) -> int:
        return self.entries[-1].drawn if self.entries else 0

    def append(self, entry: Entry, after: Board) -> None:
        self.entries.append(entry)
        self.board = after
        if len(self.entries) % _CHECKPOINT_EVERY == 0:
            self._checkpoints.append(after)

    def pop(self) -> Entry:
        entry = self.entries.pop()
        del self._checkpoints[len(self.entries) // _CHECKPOINT_EVERY + 1 :]
        self.board = self.board_after(len(self.entries))
        return entry

    def board_after(self, orders: int) -> Board:
        checkpoint = orders // _CHECKPOINT_EVERY
        since = self.entries[checkpoint * _CHECKPOINT_EVERY : orders]
        return applied(self._checkpoints[checkpoint], (event for entry in since for event in entry.events))


def applied(board: Board, events: Iterable[Event]) -> Board:
    return reduce(lambda before, event: event.apply(before), events, board)
