"""The queue of animations for events that have already happened."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from game.board.board import Board
from game.board.events import (
    Attacked,
    ConditionGained,
    Event,
    HitPointsChanged,
    Moved,
    SpellCast,
    StateChanged,
    TerrainChanged,
)
from game.board.piece import Piece
from game.control import Change
from game.frozen import frozen
from game.geometry.shapes import Point, Pose, between
from game.rules.common import doors
from game.ui.settings import Settings
from game.ui.table.snapping import swing

LABEL_SECONDS = 1.1
_MOST_ANIMATIONS = 60
_REST_SECONDS = 0.35
# An enemy's orders are news, and are shown slowly. One's own standing orders are not.
_PACES = {"computer": 0.6, "standing order": 2.0}


@frozen
class Animation:
    """Events shown at one time, on the board as it was before them. Only a group's moves share one."""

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
            case TerrainChanged() as event if door := struck_door(event, self.board):
                return door.at
            case (
                Attacked(target=name)
                | HitPointsChanged(piece=name)
                | StateChanged(piece=name)
                | ConditionGained(piece=name)
            ):
                return self.board.pieces[name].at
        raise AssertionError("Only these events take time.")


@dataclass(slots=True)
class FloatingLabel:
    """A word or a number that floats away from a piece, while play goes on."""

    event: Attacked | HitPointsChanged | StateChanged | ConditionGained
    piece: Piece
    board: Board
    age: float = 0.0
    offset_px: Point | None = None
    """From the piece, once it has been given a free place."""


class Playback:
    def __init__(self) -> None:
        self.labels: list[FloatingLabel] = []
        self.rest_seconds = _REST_SECONDS
        """How long the computer is still to wait, once all is shown, before its next order."""
        self._animations: deque[Animation] = deque()
        self._elapsed = 0.0

    @property
    def animation(self) -> Animation | None:
        return self._animations[0] if self._animations else None

    @property
    def progress(self) -> float:
        """How far the present animation has got, from 0 to 1."""
        return self._elapsed / self._animations[0].seconds

    def add(self, board: Board, events: Iterable[Event], speed: float) -> None:
        """Queues the events that followed `board`. A speed of 0 shows nothing."""
        self.rest_seconds = _REST_SECONDS
        if not speed:
            return
        for event in events:
            if len(self._animations) >= _MOST_ANIMATIONS:
                return
            if seconds := _seconds(event, board) / speed:
                self._queue(Animation((event,), board, seconds))
            board = event.apply(board)

    def tick(self, seconds: float) -> bool:
        """Whether there was anything to show."""
        showing = bool(self._animations or self.labels)
        for label in self.labels:
            label.age += seconds
        self.labels = [label for label in self.labels if label.age < LABEL_SECONDS]
        self._elapsed += seconds
        while self._animations and self._elapsed >= self._animations[0].seconds:
            self._elapsed -= self._animations[0].seconds
            self._add_label(self._animations.popleft())
        if not self._animations:
            # What is left over must not count toward one that is added before the next tick.
            self._elapsed = 0.0
        return showing

    def skip(self) -> None:
        self._animations.clear()
        self.labels.clear()
        self._elapsed = 0.0

    def _queue(self, animation: Animation) -> None:
        last = self._animations[-1] if self._animations else None
        events = (*last.events, *animation.events) if last else ()
        if last and len({event.piece for event in events if isinstance(event, Moved)}) == len(events):
            self._animations[-1] = Animation(events, last.board, max(last.seconds, animation.seconds))
        else:
            self._animations.append(animation)

    def _add_label(self, animation: Animation) -> None:
        event = animation.events[0]
        if isinstance(event, HitPointsChanged | StateChanged | ConditionGained) or (
            isinstance(event, Attacked) and not event.hit
        ):
            piece = animation.board.pieces[event.target if isinstance(event, Attacked) else event.piece]
            self.labels.append(FloatingLabel(event, piece, animation.board))
        elif isinstance(event, TerrainChanged) and event.terrain and (door := struck_door(event, animation.board)):
            hp = event.terrain.hp or 0
            self.labels.append(FloatingLabel(HitPointsChanged(door.name, hp - door.hp, hp), door, animation.board))


def struck_door(event: TerrainChanged, board: Board) -> Piece | None:
    """What stands in for the door, if the event is a known piece's blow at one."""
    attacker = board.pieces.get(event.piece or "")
    if not (attacker and event.terrain) or event.terrain.hp == board.field.terrain[event.number].hp:
        return None
    return doors.stand_in(board, attacker, doors.door_named(board, event.terrain.name))


def speed_of(change: Change, settings: Settings) -> float:
    return settings.animation_speed * (settings.pace * _PACES[change.cause] if change.cause in _PACES else 1.0)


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
            widths = sum(math.dist(start.at, end.at) for start, end in pairwise(path)) / board.pieces[name].counter_in
            return min(0.1 + 0.08 * widths, 0.45)
        case Attacked(kind=kind):
            return 0.3 if kind == "ranged" else 0.22
        case SpellCast(outline=outline):
            return 0.8 if outline else 0.45
        case ConditionGained(text=text) if text:
            return 0.15
        case HitPointsChanged():
            return 0.15
        case TerrainChanged() if struck_door(event, board):
            return 0.25
        case StateChanged():
            return 0.35
    return 0.0
