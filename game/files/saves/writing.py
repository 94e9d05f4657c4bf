"""Writes a save. Events go by class name and orders by `do`, each with all its fields."""

import dataclasses
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from game.board.battlefield import Seat
from game.board.board import Board
from game.board.creature import Creature
from game.board.events import Event
from game.engine.journal import Entry
from game.engine.match import Match
from game.engine.orders import Order
from game.files.paths import relative
from game.files.text import BadFile, Problem, write_whole
from game.folders import home

FORMAT = 1
SUFFIX = ".json"


def saves_folder() -> Path:
    """Where the window offers to save. It may not exist yet."""
    return home() / "saves"


def save_battle(match: Match, path: str | Path) -> None:
    """Raises BadFile if the file cannot be written, and then leaves an old one whole."""
    Encoder().write(Snapshot.of(match), Path(path))


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All that a save holds, as it stood at one moment. Play cannot change it, so another thread may read it."""

    start: Board
    seed: int
    seats: Mapping[str, Seat]
    queued: tuple[int, ...]
    entries: Sequence[Entry]
    undone: Sequence[Entry]

    @classmethod
    def of(cls, match: Match) -> "Snapshot":
        return cls(match.start, match.seed, dict(match.seats), match.queued, match.entries, list(match.undone))


class Encoder:
    """Remembers the JSON of what it has written, so that the next save of a battle encodes only what is new."""

    def __init__(self) -> None:
        self._start: tuple[Board, bytes] | None = None
        self._entries: dict[Entry, bytes] = {}

    def write(self, snapshot: Snapshot, path: Path) -> None:
        try:
            data = self._encoded(snapshot, path.parent)
        except ValueError as error:
            raise BadFile(Problem(str(path), "The battle holds an endless number, which no save can.")) from error
        write_whole(path, data)

    def _encoded(self, snapshot: Snapshot, folder: Path) -> bytes:
        if self._start is None or self._start[0] is not snapshot.start:
            self._start = (snapshot.start, _json(_start(snapshot.start)))
        known = self._entries
        known = self._entries = {e: known.get(e) or _json(e) for e in (*snapshot.entries, *snapshot.undone)}
        background = snapshot.start.field.background
        head = {
            "musterfield": "save",
            "format": FORMAT,
            "seed": snapshot.seed % 2**64,
            "seats": snapshot.seats,
            "queued": snapshot.queued,
            "picture": relative(background.path, folder) if background else None,
        }
        entries, undone = (b",\n".join(map(known.__getitem__, each)) for each in (snapshot.entries, snapshot.undone))
        parts = (_json(head)[:-1], self._start[1], entries, undone)
        return b'%b,\n"start":%b,\n"entries":[\n%b\n],\n"undone":[\n%b\n]}\n' % parts


def _start(board: Board) -> dict[str, object]:
    """Each creature is stored once, and its pieces give its number."""
    numbers: dict[Creature, int] = {}
    pieces = [
        _fields(piece) | {"creature": numbers.setdefault(piece.creature, len(numbers))}
        for piece in board.pieces.values()
    ]
    return _fields(board) | {"pieces": pieces, "creatures": list(numbers)}


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(kind))


def _fields(value: object) -> dict[str, object]:
    kind: type = type(value)
    return {name: getattr(value, name) for name in _field_names(kind)}


def _plain(value: object) -> object:
    if isinstance(value, Event):
        return {"event": type(value).__name__} | _fields(value)
    if isinstance(value, Order):
        return {"do": value.do} | _fields(value)
    return dict(value) if isinstance(value, Mapping) else _fields(value)


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False, ensure_ascii=False, separators=(",", ":"))


def _json(value: object) -> bytes:
    return _ENCODER.encode(value).encode(errors="replace")
