"""A view's log lines and each piece's moves, updated at a cost that does not grow with the battle."""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from game.board.board import Board
from game.board.events import Event, HiddenSet, Moved, TurnBegan
from game.control.knowledge import GAME_MASTER, Knowledge, Seen
from game.engine.journal import Entry, applied
from game.engine.match import Match
from game.geometry.shapes import Point


class LogLine(NamedTuple):
    order: int
    """The number of its entry in the journal."""
    place: int
    """Its place among that entry's events."""
    event: Event


def piece_of(event: Event) -> str:
    """The name of the piece that an event tells of; empty if there is none."""
    return getattr(event, "piece", None) or ""


class BattleLog:
    def __init__(self, match: Match, known: Knowledge) -> None:
        self.lines: list[LogLine] = []
        self.turns: list[tuple[int, int]] = []
        """The order in which each turn began, with the turn's number."""
        self._match, self._known = match, known
        self._read: list[tuple[Entry, list[Seen]]] = []
        """Each entry so far, with the events of it that the side knows."""
        self._moves: defaultdict[str, list[tuple[int, Moved]]] = defaultdict(list)
        self.update()

    def update(self) -> None:
        """Drops what has been undone, and reads what is new."""
        match, read = self._match, self._read
        while read and (len(read) > match.orders or read[-1][0] is not match.entry(len(read) - 1)):
            for _, event in read.pop()[1]:
                if isinstance(event, Moved):
                    self._moves[event.piece].pop()
                elif isinstance(event, TurnBegan):
                    self.turns.pop()
        del self.lines[self.lines_before(len(read)) :]
        for number in range(len(read), match.orders):
            entry = match.entry(number)
            read.append((entry, list(self._known.seen(self._board_before(number), entry.events))))
            for place, event in read[-1][1]:
                if event.text:
                    self.lines.append(LogLine(number, place, event))
                if isinstance(event, Moved):
                    self._moves[event.piece].append((number, event))
                elif isinstance(event, TurnBegan):
                    self.turns.append((number, event.turn))
        self.lines += [LogLine(len(read), 0, mark) for _, mark in self._known.seen(match.board, match.taken_back)]

    def _board_before(self, order: int) -> Board:
        """The true one, which only a side's filter needs."""
        return self._match.start if self._known.side is GAME_MASTER else self._match.board_after(order)

    def lines_before(self, orders: int) -> int:
        """How many lines the first so many orders wrote."""
        return bisect_left(self.lines, orders, key=lambda line: line.order)

    def board_at(self, line: LogLine) -> Board:
        """The board that a line's ruling was made on; for a move, with the piece where it ended."""
        events = self._read[line.order][0].events if line.order < len(self._read) else ()
        upto = line.place + any(isinstance(event, Moved | HiddenSet) for event in events[line.place : line.place + 1])
        return self._known.board(applied(self._match.board_after(line.order), events[:upto]))

    def trail(self, piece: str, orders: int) -> list[Point]:
        """The piece's last move within the first so many orders, whole even if it was interrupted."""
        moves = self._moves.get(piece, [])
        end = bisect_left(moves, orders, key=lambda move: move[0])
        if not end:
            return []
        start = bisect_left(moves, moves[end - 1][0], key=lambda move: move[0])
        return [pose.at for _, move in moves[start:end] if not move.lifted for pose in move.path]
