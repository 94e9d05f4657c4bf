"""Writes a save."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from game.board.battlefield import Seat
from game.board.board import Board
from game.board.creature import Creature
from game.engine.journal import Entry
from game.engine.match import Match
from game.files.paths import relative
from game.files.problems import bad_file
from game.files.replacing import FileVersion, Written, replace_file
from game.files.saves.codec import plain
from game.files.saves.picture_paths import portrait_paths
from game.folders import home
from game.frozen import frozen

FORMAT = 2
SUFFIX = ".json"


def saves_folder() -> Path:
    """Where the window offers to save. It may not exist yet."""
    return home() / "saves"


def save_battle(match: Match, path: str | Path) -> Path | None:
    """Returns where a copy of the file that it replaced is kept, if it replaced one. Raises BadFile."""
    return write_save(Snapshot.of(match), Path(path)).copy


@frozen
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


def write_save(snapshot: Snapshot, path: Path, expected: FileVersion | None = None) -> Written:
    """Writes it through `replace_file`, from any thread. Raises BadFile."""
    try:
        data = _encoded(snapshot, path.parent)
    except ValueError as error:
        raise bad_file("The battle holds an endless number, which no save can.", path) from error
    return replace_file(path, data, "save", expected)


@frozen
class _EncodedParts:
    """The JSON of a battle's start and of each entry."""

    board: Board | None
    start: bytes
    entries: Mapping[Entry, bytes]


# The last battle written, so that saving it again encodes only what is new. Threads swap it whole.
_last = _EncodedParts(None, b"", {})


def _encoded(snapshot: Snapshot, folder: Path) -> bytes:
    global _last
    old = _last
    parts = _last = _EncodedParts(
        snapshot.start,
        old.start if old.board is snapshot.start else _json(_start(snapshot.start)),
        {entry: old.entries.get(entry) or _json(entry) for entry in (*snapshot.entries, *snapshot.undone)},
    )
    background = snapshot.start.field.background
    head = {
        "musterfield": "save",
        "format": FORMAT,
        "seed": snapshot.seed % 2**64,
        "seats": snapshot.seats,
        "queued": snapshot.queued,
        "picture": relative(background.path, folder) if background else None,
        "portraits": {path: relative(path, folder) for path in portrait_paths(snapshot.start, parts.entries)},
    }
    done, undone = (b",\n".join(map(parts.entries.__getitem__, each)) for each in (snapshot.entries, snapshot.undone))
    return b'%b,\n"start":%b,\n"entries":[\n%b\n],\n"undone":[\n%b\n]}\n' % (
        _json(head)[:-1],
        parts.start,
        done,
        undone,
    )


def _start(board: Board) -> dict[str, object]:
    """Each creature is stored once, and its pieces give its number."""
    numbers: dict[Creature, int] = {}
    pieces = [
        plain(piece) | {"creature": numbers.setdefault(piece.creature, len(numbers))} for piece in board.pieces.values()
    ]
    return {**plain(board), "pieces": pieces, "creatures": list(numbers)}


_ENCODER = json.JSONEncoder(default=plain, allow_nan=False, ensure_ascii=False, separators=(",", ":"))


def _json(value: object) -> bytes:
    return _ENCODER.encode(value).encode(errors="replace")
