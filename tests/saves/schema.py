"""Describes all that a save can hold, a line for each field, choice and chit.

`python -m tests.saves.schema` writes the snapshot of today's format again. A line that is only added needs no more.
One that goes or changes needs an upgrade for the saves that hold it, in `game/files/saves/`.
"""

import dataclasses
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from game.board import chits
from game.board.board import Board
from game.board.events import Event
from game.board.piece import Piece
from game.board.pieces import Pieces
from game.engine.journal import Entry
from game.engine.orders import Order
from game.files.saves.codec import members, stored_fields, tag_of
from game.files.saves.decoding import Head
from game.files.saves.writing import FORMAT
from game.rules import RULESETS

SNAPSHOT = Path(__file__).parent / f"schema-{FORMAT}.txt"

# A game declares its chits as it is imported.
list(RULESETS.values())


def schema():
    lines, tables = set(), [Head, Board, Entry]

    def choices(hint):
        if hint in (Event, Order):
            tables.extend(kind for kind in members(hint) if kind not in tables)
            return [hint.__name__]
        if get_origin(hint) is Literal:
            return [repr(each) for each in get_args(hint)]
        if len(members(hint)) > 1:
            return [choice for each in get_args(hint) for choice in choices(each)]
        return [described(hint)]

    def described(hint):
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return f"{either(arguments[0])} from {arguments[1].least} to {arguments[1].most}"
        if origin:
            return f"{origin.__name__}[{', '.join(map(either, arguments))}]"
        if hint is Pieces:
            return described(tuple[Piece, ...])
        if dataclasses.is_dataclass(hint):
            tables.extend({hint} - {*tables})
            return _name(hint)
        if isinstance(hint, type) and issubclass(hint, tuple):
            return f"({', '.join(f'{name}: {either(each)}' for name, each in _hints(hint).items())})"
        return {...: "...", NoneType: "None", Any: "chit"}.get(hint) or hint.__name__

    def either(hint):
        return " | ".join(choices(hint))

    def add(place, hint, default=""):
        """Each of many choices has a line, so that two people can add one each."""
        many = len(choices(hint)) > 2
        lines.update([f"{place}{default}", *(f"{place}: {each}" for each in choices(hint))] if many else ())
        lines.update(() if many else [f"{place}: {either(hint)}{default}"])

    for name, holds in chits.DECLARED.items():
        add(f"chit {name}", holds)
    for kind in tables:
        lines.add(_name(kind))
        for name, field in stored_fields(kind).items():
            if not (issubclass(kind, Event) and kind is not Event and name in stored_fields(Event)):
                add(f"{_name(kind)}.{name}", _hints(kind)[name], _default(field))
        if issubclass(kind, Event) and Event not in tables:
            tables.append(Event)
    return sorted(lines)


def _hints(kind):
    return get_type_hints(kind, include_extras=True)


def _name(kind):
    """A tagged class goes by its tag, so that renaming it changes nothing."""
    family = "event" if issubclass(kind, Event) else "order" if issubclass(kind, Order) else "tag"
    return next((f"{family} {word}" for word in tag_of(kind).values()), kind.__name__)


def _default(field):
    default = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
    if default is dataclasses.MISSING:
        return ""
    return f" = {type(default).__name__}(...)" if dataclasses.is_dataclass(default) else f" = {default!r}"


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(schema()) + "\n", "utf-8", newline="\n")
