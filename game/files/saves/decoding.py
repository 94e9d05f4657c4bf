"""Reads the plain data of a save, in today's format, into the engine's values."""

from collections.abc import Mapping
from dataclasses import field

from game.board.battlefield import Seat
from game.board.board import Board
from game.board.creature import Creature
from game.engine.journal import Entry
from game.files.problems import bad_file
from game.files.saves.codec import typed
from game.files.saves.writing import Snapshot
from game.files.tables import shown
from game.frozen import frozen
from game.rules import RULESETS


@frozen
class Head:
    """The plain keys at the top of a save."""

    musterfield: str
    format: int
    seed: int
    seats: Mapping[str, Seat]
    queued: tuple[int, ...]
    picture: str | None
    """The background's path from the save's folder."""
    portraits: Mapping[str, str] = field(default_factory=dict)
    """The same for each piece's picture, by its stored path."""


def decoded(raw: dict[str, object]) -> tuple[Snapshot, Head]:
    """The battle, and the keys at the top of its file. Raises BadFile, and uses `raw` up."""
    start = _start(raw.pop("start", None))
    entries, undone = (
        [typed(Entry, entry, f"{word} {number}") for number, entry in enumerate(_list(raw.pop(name, None), name), 1)]
        for name, word in (("entries", "order"), ("undone", "undone order"))
    )
    head: Head = typed(Head, raw, "")
    return Snapshot(start, head.seed, head.seats, head.queued, entries, undone), head


def _start(raw: object) -> Board:
    if isinstance(raw, dict):
        if isinstance(battlefield := raw.get("field"), dict):
            # A game declares its chits as it is imported.
            RULESETS.get(str(battlefield.get("rules")))
        creatures = typed(tuple[Creature, ...], raw.pop("creatures", None), "creatures")
        for number, piece in enumerate(_list(raw.get("pieces"), "pieces"), 1):
            place = piece.get("creature") if isinstance(piece, dict) else None
            if not isinstance(piece, dict) or type(place) is not int or not 0 <= place < len(creatures):
                raise bad_file(f"There is no creature number {shown(place)}.", f"piece {number}")
            piece["creature"] = creatures[place]
    board: Board = typed(Board, raw, "start")
    return board


def _list(raw: object, place: str) -> list[object]:
    if not isinstance(raw, list):
        raise bad_file(f"It must be a list, not {shown(raw)}.", place)
    return raw
