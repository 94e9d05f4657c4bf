"""The log's lines as rows, with each routine, volley or repeated note folded into one row that opens."""

from collections.abc import Sequence
from typing import NamedTuple

from game.board.board import Board
from game.board.events import Attacked, HitPointsChanged, Noted
from game.control.battle_log import LogLine

_MOST_NAMED = 2
# These read as well after several names as after one.
_SHARED_VERBS = (" could not ", " declared: ", " stood fast", " plotted ", " had nobody ")


class LogRow(NamedTuple):
    line: LogLine
    """For a summary, the first line that it stands for."""
    start: int
    stop: int
    """The lines that are folded together with it, by their numbers."""
    last: LogLine
    summary: str = ""
    is_inner: bool = False
    """It is one of the lines under an open summary."""


class LogRows:
    """Kept up to date at a cost that does not grow with the battle."""

    def __init__(self) -> None:
        self.rows: list[LogRow] = []
        self.opened: frozenset[int] = frozenset()
        """The `start` of each summary that is open."""

    def toggle(self, start: int) -> None:
        self.opened ^= {start}
        while self.rows and self.rows[-1].start >= start:
            self.rows.pop()

    def update(self, board: Board, lines: Sequence[LogLine], count: int) -> None:
        """Makes the rows those of the first `count` lines."""
        rows = self.rows
        while rows and (rows[-1].stop > count or lines[rows[-1].stop - 1] is not rows[-1].last):
            rows.pop()
        if (rows[-1].stop if rows else 0) == count:
            return
        # New lines may belong to the last fold, and so may a damage roll that has waited for its result.
        start = rows[max(0, rows[-1].start and len(rows) - 2)].start if rows else 0
        while rows and rows[-1].start >= start:
            rows.pop()
        while start < count:
            stop = max(_end_of_attacks(board, lines, start, count), _end_of_repeats(board, lines, start, count))
            folded, last = lines[start:stop], lines[stop - 1]
            if summary := _summary(folded) or _summary_of_repeats(folded):
                rows.append(LogRow(folded[0], start, stop, last, summary))
            if not summary or start in self.opened:
                rows += [LogRow(line, start, stop, last, is_inner=bool(summary)) for line in folded]
            start = stop


def _end_of_attacks(board: Board, lines: Sequence[LogLine], start: int, count: int) -> int:
    """One past the attacks that begin at `start`, with their damage: one piece's, or one side's shots at one target.

    Anything else that comes of them, such as a death or a morale check, ends the fold, so that it stays in sight.
    """
    first = latest = lines[start].event
    if not isinstance(first, Attacked) or not isinstance(latest, Attacked):
        return start + 1
    for number in range(start + 1, count):
        event, following = lines[number].event, lines[min(number + 1, count - 1)].event
        if isinstance(event, Attacked) and event.target == first.target and _go_together(board, first, event):
            latest = event
        elif not _is_damage(event, latest) and not (
            isinstance(event, Noted) and event.piece == latest.piece and _is_damage(following, latest)
        ):
            return number
    return count


def _end_of_repeats(board: Board, lines: Sequence[LogLine], start: int, count: int) -> int:
    """One past the notes from `start` that say the same of one piece of a side after another."""

    def said(number: int) -> tuple[str, str] | None:
        name, words = _name_and_words(lines[number])
        return (board.pieces[name].side, words) if name in board.pieces else None

    if (first := said(start)) is None:
        return start + 1
    return next((number for number in range(start + 1, count) if said(number) != first), count)


def _name_and_words(line: LogLine) -> tuple[str, str]:
    """Both empty unless it is a note that several pieces could share."""
    event = line.event
    if isinstance(event, Noted) and event.piece and (words := event.text.removeprefix(event.piece)):
        return (event.piece, words) if words.startswith(_SHARED_VERBS) else ("", "")
    return "", ""


def _summary_of_repeats(lines: Sequence[LogLine]) -> str:
    name, words = _name_and_words(lines[0])
    others = len({_name_and_words(line)[0] for line in lines}) - 1
    return f"{name} and {others} others{words}" if name and others >= _MOST_NAMED else ""


def _go_together(board: Board, first: Attacked, other: Attacked) -> bool:
    sides = {piece.side if (piece := board.pieces.get(each.piece)) else each.piece for each in (first, other)}
    return first.kind == other.kind and (first.piece == other.piece or (first.kind == "ranged" and len(sides) == 1))


def _is_damage(event: object, attack: Attacked) -> bool:
    return isinstance(event, HitPointsChanged) and event.change < 0 and event.piece == attack.target and attack.hit


def _summary(lines: Sequence[LogLine]) -> str:
    """Empty for fewer than two attacks."""
    attacks = [line.event for line in lines if isinstance(line.event, Attacked)]
    if len(attacks) < 2:
        return ""
    names = list(dict.fromkeys(attack.piece for attack in attacks))
    who = " and ".join(names) if len(names) <= _MOST_NAMED else f"{names[0]} and {len(names) - 1} others"
    verb, hits = "shot at" if attacks[0].kind == "ranged" else "attacked", sum(attack.hit for attack in attacks)
    told = f"{who} {verb} {attacks[0].target}: {hits or 'none'} of {len(attacks)} hit"
    wounds = [line.event for line in lines if isinstance(line.event, HitPointsChanged)]
    if wounds:
        told += f", for {-sum(each.change for each in wounds)} ({max(0, wounds[-1].hp)} left)"
    return f"{told}."
