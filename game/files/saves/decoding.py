"""From a save's plain data back to the engine's values, each of exactly the type that it should be."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from game.board.battlefield import Battlefield, Seat
from game.board.board import Board
from game.board.creature import Creature
from game.board.events import EVENTS
from game.board.piece import Chit, Piece
from game.board.pieces import Pieces
from game.engine.journal import Entry
from game.engine.orders import ORDERS, Order, Together
from game.engine.prompts import Answer
from game.files import limits
from game.files.saves.writing import Snapshot
from game.files.tables import explained, shown
from game.files.text import BadFile, Problem

T = TypeVar("T")

_EVENTS = {kind.__name__: kind for kind in EVENTS}
_ORDERS = {kind.do: kind for kind in ORDERS}
_NO_CREATURE = {"name": "", "size": "medium", "hp": 1, "ac": 0, "speed_ft": 0}


@dataclass(frozen=True)
class _Head:
    musterfield: str
    format: int
    seed: int
    seats: dict[str, Seat]
    queued: tuple[int, ...]
    picture: str | None


@dataclass(frozen=True)
class _Start:
    field: Battlefield
    creatures: list[Creature]
    turn: int
    phase: str
    active: str | None
    queue: tuple[str, ...]
    winner: str | None
    played_on: bool
    chits: dict[str, Chit]


@dataclass(frozen=True)
class _Tally:
    drawn: int
    rolled: bool


@dataclass(frozen=True)
class _Faces:
    faces: tuple[int, ...]


def decoded(raw: dict[str, object]) -> tuple[Snapshot, str | None]:
    """The battle, and its picture's path from the save's folder. Raises BadFile, and uses `raw` up."""
    start = _start(_table(raw.pop("start", None), "start"))
    entries, undone = (
        [_entry(entry, f"{word} {number}") for number, entry in enumerate(_list(raw.pop(name, None), name), 1)]
        for name, word in (("entries", "order"), ("undone", "undone order"))
    )
    head = _typed(_Head, raw, "")
    return Snapshot(start, head.seed, head.seats, head.queued, entries, undone), head.picture


def _start(raw: dict[str, object]) -> Board:
    stored = _list(raw.pop("pieces", None), "pieces")
    start = _typed(_Start, raw, "start")
    pieces = []
    for number, each in enumerate(stored, 1):
        place = f"piece {number}"
        table = _table(each, place)
        creature = table.get("creature")
        if type(creature) is not int or not 0 <= creature < len(start.creatures):
            raise BadFile(Problem(place, f"There is no creature number {shown(creature)}."))
        piece = _typed(Piece, table | {"creature": _NO_CREATURE}, place)
        pieces.append(replace(piece, creature=start.creatures[creature]))
    if len({piece.name for piece in pieces}) < len(pieces):
        raise BadFile(Problem("pieces", "Two have the same name."))
    return Board(pieces=Pieces(pieces), **{name: value for name, value in vars(start).items() if name != "creatures"})


def _entry(raw: object, place: str) -> Entry:
    table = _table(raw, place)
    order = _order(table.pop("order", None), place)
    events = []
    for each in _list(table.pop("events", None), f"{place}, events"):
        fields = _table(each, place)
        events.append(_typed(_named(_EVENTS, fields, "event", place), fields, place))
    stored = table.pop("answers", None)
    answers = None if stored is None else tuple(_answer(each, place) for each in _list(stored, f"{place}, answers"))
    tally = _typed(_Tally, table, place)
    return Entry(order, tuple(events), tally.drawn, tally.rolled, answers)


def _answer(raw: object, place: str) -> Answer:
    return _order(raw, place) if isinstance(raw, dict) else _typed(_Faces, {"faces": raw}, place).faces


def _order(raw: object, place: str, depth: int = 0) -> Order:
    fields = _table(raw, place)
    kind = _named(_ORDERS, fields, "do", place)
    if kind is not Together:
        return _typed(kind, fields, place)
    if depth > limits.NESTING:
        raise BadFile(Problem(place, f"It is nested deeper than the limit of {limits.NESTING}."))
    return Together(tuple(_order(part, place, depth + 1) for part in _list(fields.get("orders"), place)))


def _named(kinds: Mapping[str, T], fields: dict[str, object], label: str, place: str) -> T:
    name = fields.pop(label, None)
    if not isinstance(name, str) or name not in kinds:
        raise BadFile(Problem(f"{place}, {label}", f"This version knows no {shown(name)}."))
    return kinds[name]


def _table(raw: object, place: str) -> dict[str, object]:
    if not isinstance(raw, dict):
        raise BadFile(Problem(place, f"It must be a table of keys and values, not {shown(raw)}."))
    return raw


def _list(raw: object, place: str) -> list[object]:
    if not isinstance(raw, list):
        raise BadFile(Problem(place, f"It must be a list, not {shown(raw)}."))
    return raw


@cache
def _adapter(kind: Any) -> TypeAdapter[list[Any]]:
    # A plain dataclass takes its settings only from a type round it.
    return TypeAdapter(list[kind], config=ConfigDict(strict=True, extra="forbid", allow_inf_nan=False))


def _typed(kind: type[T], fields: dict[str, object], place: str) -> T:
    hashable: type = kind
    try:
        # Only for JSON text does strict checking take a list as a tuple and a table as a dataclass.
        value: T = _adapter(hashable).validate_json(to_json([fields]))[0]
    except ValidationError as error:
        detail = error.errors()[0]
        route = ".".join(str(step)[:40] for step in detail["loc"][1:] if "[" not in str(step))
        raise BadFile(Problem(", ".join(filter(None, (place, route))), explained(detail))) from error
    except (PydanticSerializationError, ValueError) as error:
        raise BadFile(Problem(place, "It holds broken text, or is nested too deeply.")) from error
    return value
