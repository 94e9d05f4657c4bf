"""An order's events, spread over time so that the eye can follow them. The match is already past them."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from game.board.board import Board
from game.board.events import Attacked, Event, HitPointsChanged, Moved, SpellCast, StateChanged
from game.geometry.shapes import Point, Pose, between
from game.ui.table.snapping import swing

CRY_SECONDS = 1.1
_MOST_BEATS = 60
_REST_SECONDS = 0.35


@dataclass(frozen=True, slots=True)
class Beat:
    """Events shown at one time, on the board as it was before them. Only a group's moves share a beat."""

    events: tuple[Event, ...]
    board: Board
    seconds: float

    @property
    def focus(self) -> Point:
        match self.events[0]:
            case Moved(path=path):
                return path[-1].at
            case SpellCast(at=at):
                return at
            case Attacked(target=name) | HitPointsChanged(piece=name) | StateChanged(piece=name):
                return self.board.pieces[name].at
        raise AssertionError("Only these events take time.")


@dataclass(slots=True)
class Cry:
    """A word or a number that floats up from a piece, while play goes on."""

    event: Attacked | HitPointsChanged | StateChanged
    at: Point
    age: float = 0.0


class Playback:
    def __init__(self) -> None:
        self.cries: list[Cry] = []
        self.rest_seconds = _REST_SECONDS
        """How long the computer is still to wait, once all is shown, before its next order."""
        self._beats: deque[Beat] = deque()
        self._elapsed = 0.0

    @property
    def beat(self) -> Beat | None:
        return self._beats[0] if self._beats else None

    @property
    def progress(self) -> float:
        """How far the present beat has got, from 0 to 1."""
        return self._elapsed / self._beats[0].seconds

    def add(self, board: Board, events: Iterable[Event], speed: float) -> None:
        """Queues the events that followed `board`. A speed of 0 shows nothing."""
        self.rest_seconds = _REST_SECONDS
        if not speed:
            return
        for event in events:
            if len(self._beats) >= _MOST_BEATS:
                return
            if seconds := _seconds(event, board) / speed:
                self._queue(Beat((event,), board, seconds))
            board = event.apply(board)

    def tick(self, seconds: float) -> bool:
        """Whether there was anything to show."""
        showing = bool(self._beats or self.cries)
        for cry in self.cries:
            cry.age += seconds
        self.cries = [cry for cry in self.cries if cry.age < CRY_SECONDS]
        self._elapsed = self._elapsed + seconds if self._beats else 0.0
        while self._beats and self._elapsed >= self._beats[0].seconds:
            self._elapsed -= self._beats[0].seconds
            self._cry(self._beats.popleft())
        return showing

    def skip(self) -> None:
        self._beats.clear()
        self.cries.clear()
        self._elapsed = 0.0

    def _queue(self, beat: Beat) -> None:
        last = self._beats[-1] if self._beats else None
        events = (*last.events, *beat.events) if last else ()
        if last and len({event.piece for event in events if isinstance(event, Moved)}) == len(events):
            self._beats[-1] = Beat(events, last.board, max(last.seconds, beat.seconds))
        else:
            self._beats.append(beat)

    def _cry(self, beat: Beat) -> None:
        event = beat.events[0]
        if isinstance(event, HitPointsChanged | StateChanged) or (isinstance(event, Attacked) and not event.hit):
            self.cries.append(Cry(event, beat.focus))


def pose_along(path: tuple[Pose, ...], progress: float) -> Pose:
    """Where a marching piece is, turning onto each leg as it starts it."""
    legs = list(pairwise(path))
    # A turn on the spot has no length, and would otherwise take no time.
    lengths = [math.dist(start.at, end.at) + 0.2 for start, end in legs]
    left = progress * sum(lengths)
    for (start, end), length in zip(legs, lengths, strict=True):
        if left < length:
            turned = min(1.0, 4 * left / length)
            return Pose(
                *between(start.at, end.at, left / length), start.facing + swing(start.facing, end.facing) * turned
            )
        left -= length
    return path[-1]


def _seconds(event: Event, board: Board) -> float:
    match event:
        case Moved(lifted=False, path=path, piece=name):
            widths = sum(math.dist(start.at, end.at) for start, end in pairwise(path)) / board.pieces[name].side_in
            return min(0.1 + 0.08 * widths, 0.45)
        case Attacked(kind=kind):
            return 0.3 if kind == "ranged" else 0.22
        case SpellCast():
            return 0.45
        case HitPointsChanged():
            return 0.15
        case StateChanged():
            return 0.35
    return 0.0
