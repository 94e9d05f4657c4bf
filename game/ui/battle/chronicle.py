"""The log's lines and each piece's moves, kept up with a match at a cost that does not grow with the battle."""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from game.board.board import Board
from game.board.events import Event, Moved, PhaseBegan, TurnBegan
from game.engine.journal import Entry, applied
from game.engine.match import Match
from game.engine.orders import Move, Together
from game.geometry.shapes import Point


class Line(NamedTuple):
    order: int
    """The number of its entry in the journal."""
    place: int
    """Its place among that entry's events."""
    event: Event


def piece_of(event: Event) -> str:
    """The name of the piece that an event tells of; empty if there is none."""
    return getattr(event, "piece", None) or ""


class Chronicle:
    def __init__(self, match: Match) -> None:
        self.lines: list[Line] = []
        self.turns: list[tuple[int, int]] = []
        """The order in which each turn began, with the turn's number."""
        self._match = match
        self._entries: list[Entry] = []
        self._moves: defaultdict[str, list[tuple[int, Moved]]] = defaultdict(list)
        self.catch_up()

    def catch_up(self) -> None:
        match, entries = self._match, self._entries
        while entries and (len(entries) > match.orders or entries[-1] is not match.entry(len(entries) - 1)):
            for event in entries.pop().events:
                if isinstance(event, Moved):
                    self._moves[event.piece].pop()
                elif isinstance(event, TurnBegan):
                    self.turns.pop()
        del self.lines[self.lines_before(len(entries)) :]
        for number in range(len(entries), match.orders):
            entries.append(match.entry(number))
            for place, event in enumerate(entries[-1].events):
                if event.text:
                    self.lines.append(Line(number, place, event))
                if isinstance(event, Moved):
                    self._moves[event.piece].append((number, event))
                elif isinstance(event, TurnBegan):
                    self.turns.append((number, event.turn))
        self.lines += [Line(len(entries), 0, mark) for mark in match.taken_back]

    def lines_before(self, orders: int) -> int:
        """How many lines the first so many orders wrote."""
        return bisect_left(self.lines, orders, key=lambda line: line.order)

    def board_at(self, line: Line) -> Board:
        """The board that a line's ruling was made on; for a move, with the piece where it ended."""
        if line.order >= len(self._entries):
            return self._match.board
        events = self._entries[line.order].events[: line.place + isinstance(line.event, Moved)]
        return applied(self._match.board_after(line.order), events)

    def plotted(self) -> list[Move]:
        """The moves of this phase that have been ordered since anything last moved, and so are still to be made."""
        moves = []
        for entry in reversed(self._entries):
            if any(isinstance(event, Moved | PhaseBegan) for event in entry.events):
                break
            orders = entry.order.orders if isinstance(entry.order, Together) else (entry.order,)
            moves += [order for order in orders if isinstance(order, Move) and order.path]
        return moves

    def trail(self, piece: str, orders: int) -> list[Point]:
        """The piece's last move within the first so many orders, whole even if it was interrupted."""
        moves = self._moves.get(piece, [])
        end = bisect_left(moves, orders, key=lambda move: move[0])
        if not end:
            return []
        start = bisect_left(moves, moves[end - 1][0], key=lambda move: move[0])
        return [pose.at for _, move in moves[start:end] if not move.lifted for pose in move.path]
