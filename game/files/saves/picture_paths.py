"""Finds the pictures that a save refers to, wherever it and they have been moved."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PureWindowsPath

from game.board.board import Board
from game.board.events import Depicted, PieceAdded
from game.engine.journal import Entry
from game.files.paths import absolute, is_file


def portrait_paths(start: Board, entries: Iterable[Entry]) -> list[str]:
    """The picture of every piece and creature at any moment of a battle, once each."""
    return [path for path in dict.fromkeys(_portrait_paths(start, entries)) if path]


def _portrait_paths(start: Board, entries: Iterable[Entry]) -> Iterator[str]:
    pieces = list(start.pieces.values())
    for entry in entries:
        for event in entry.events:
            if isinstance(event, PieceAdded):
                pieces.append(event.newcomer)
            elif isinstance(event, Depicted):
                yield event.picture
    yield from (path for piece in pieces for path in (piece.picture, piece.creature.picture))


def located(stored: str, from_save: str | None, folder: Path) -> str:
    """A picture is sought where it lay from the save, then where it lay on the disk, then beside the save."""
    places = [absolute(typed, folder) for typed in (from_save or stored, stored, PureWindowsPath(stored).name)]
    return next((place for place in places if is_file(Path(place))), places[1])


def move_portraits(raw: object, moved: Mapping[str, str]) -> None:
    """Changes the paths of pictures throughout a save's plain data."""
    if isinstance(raw, dict) and isinstance(path := raw.get("picture"), str):
        raw["picture"] = moved.get(path, path)
    for part in raw.values() if isinstance(raw, dict) else raw if isinstance(raw, list) else ():
        move_portraits(part, moved)
