"""Parses an orders file. A line's keys are the fields of its order's class, so a new order needs nothing here."""

import dataclasses
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Annotated, Any, get_type_hints

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, create_model

from game.board import bounds
from game.board.dice import Dice
from game.board.effects import Condition
from game.board.piece import Kind
from game.board.terrain import TerrainKind
from game.engine.orders import ORDERS
from game.files import limits
from game.files.creatures import ConditionEntry, SpellEntry, read_dice
from game.files.creatures.fields import DAMAGE_KINDS, OTHER_KIND_NAMES, EmblemName
from game.files.creatures.weapons import QUALITIES
from game.files.problems import BadFile, Problem, bad_file
from game.files.scenarios.document import PieceKeys
from game.files.spelling import Names, keyboard_syntax, squashed
from game.files.strict_json import read_json
from game.files.tables import (
    NUMERIC,
    FilePath,
    Inches,
    M,
    Name,
    Number,
    Position,
    Table,
    Text,
    Whole,
    between,
    read_table,
    shown,
)
from game.files.text import key
from game.frozen import frozen

ORDER_CLASSES = {kind.do: kind for kind in ORDERS}
_ORDER_NAMES = Names(("dice", *ORDER_CLASSES))


@frozen
class OrderLine:
    """A well-formed order, whose names have yet to be found on a board."""

    number: int
    do: str
    fields: dict[str, Any]


def read_orders(text: str) -> list[OrderLine]:
    """Raises BadFile with every malformed line."""
    lines: list[OrderLine] = []
    problems: list[Problem] = []
    for number, typed in enumerate(text.split("\n"), 1):
        typed = keyboard_syntax(typed).strip()
        if typed in ("[", "{"):
            cause = "Write each order whole on a line of its own, with no list round them and no commas between."
            raise BadFile(*problems, Problem(f"line {number}", cause))
        try:
            if typed and not typed.startswith(("#", "//")):
                lines.append(_line(read_json(typed), number))
        except BadFile as bad:
            problems += bad.within(f"line {number}").problems
        if len(problems) >= limits.PROBLEMS:
            break
    if problems:
        raise BadFile(*problems)
    return lines


def _line(raw: object, number: int, depth: int = 0) -> OrderLine:
    example = '{"piece": "Pikes", "do": "end"}'
    if not isinstance(raw, dict):
        raise bad_file(f"An order must be in braces, like {example}, not {shown(raw)}.")
    order_names = [value for name, value in raw.items() if squashed(name) == "do"]
    if len(order_names) != 1 or not isinstance(order_names[0], str):
        raise bad_file(f'An order needs one "do" with a word, as in {example}.')
    if (do := _ORDER_NAMES.find(order_names[0])) is None:
        raise bad_file(_ORDER_NAMES.complaint(order_names[0], "order"), "do")
    fields = dict(
        _read_strictly(_model_for(do), {name: value for name, value in raw.items() if squashed(name) != "do"})
    )
    if do == "terrain":
        given = set(map(squashed, raw))
        fields = {name: value for name, value in fields.items() if squashed(name) in given}
    if do == "together":
        if depth >= limits.NESTING:
            raise bad_file(f"It is nested deeper than the limit of {limits.NESTING}.")
        fields["orders"] = [_line(part, number, depth + 1) for part in fields["orders"]]
    if do == "dice" and depth:
        raise bad_file("Dice need a line of their own.", "orders")
    return OrderLine(number, do, fields)


def _read_strictly(model: type[M], raw: object) -> M:
    table, complaints = read_table(model, raw)
    if complaints or table is None:
        raise BadFile(*(Problem(*complaint) for complaint in complaints))
    return table


def _nested(read: Callable[[Any], object]) -> PlainValidator:
    """A validator for a table within an order. It joins the table's problems into one."""

    def validate(raw: object) -> object:
        try:
            return read(raw)
        except BadFile as bad:
            raise ValueError(" ".join(map(str, bad.problems))) from bad

    return PlainValidator(validate)


def _spell(raw: object) -> object:
    return raw if isinstance(raw, str) else _read_strictly(SpellEntry, raw).spell()


def _condition(raw: object) -> Condition:
    return _read_strictly(ConditionEntry, {"name": raw} if isinstance(raw, str) else raw).condition()


def _damage_kind(text: str) -> str:
    """Kinds of damage and what bypasses damage reduction, as in `silver slashing`. A typo would meet no defence."""
    known = Names((*DAMAGE_KINDS, *QUALITIES))
    words = re.findall(r"cold iron|(?:negative|positive) energy|[^ ,]+", key(text))
    words = [OTHER_KIND_NAMES.get(word, word) for word in words if word != "and"]
    if unknown := next((word for word in words if word not in known.names), None):
        raise ValueError(known.complaint(unknown, "kind of damage"))
    return " ".join(words)


def _amount(raw: object) -> int | Dice:
    """A number, or dice to roll."""
    if isinstance(raw, str) and "d" in raw.casefold():
        return read_dice(raw)
    return _read_strictly(_AmountForm, {"amount": raw}).amount


def _two_or_three(value: object) -> object:
    if not isinstance(value, list) or len(value) not in (2, 3):
        raise ValueError(f"It must be [x, y] or [x, y, facing], not {shown(value)}.")
    return value


_Waypoint = Annotated[tuple[Inches, ...], BeforeValidator(_two_or_three)]


class _AmountForm(Table):
    amount: Whole


class _DiceForm(Table):
    faces: tuple[Annotated[int, between(1, limits.DIE_SIDES), NUMERIC], ...]


class _AddForm(PieceKeys):
    kind: Kind | None = None
    spell: Annotated[
        tuple[Annotated[object, _nested(lambda raw: _read_strictly(SpellEntry, raw))], ...],
        Field(max_length=limits.SPELLS),
    ] = ()


def _name_or_number(raw: object) -> object:
    return raw if isinstance(raw, str) else _read_strictly(_AmountForm, {"amount": raw}).amount


class _DoorForm(Table):
    door: Text
    piece: Text | None = None


class _TerrainForm(Table):
    """A key that is left out stays as it is. `held_by` and `hp` are cleared by null."""

    which: Annotated[object, _nested(_name_or_number)] = None
    remove: bool = False
    kind: TerrainKind | None = None
    name: Name | None = None
    outline: Annotated[tuple[Position, ...], Field(max_length=limits.OUTLINE_POINTS)] | None = None
    open: bool | None = None
    locked: bool | None = None
    held_by: Name | None = None
    hp: Annotated[int, between(*bounds.DOOR_HP), NUMERIC] | None = None


# How a field is typed in a file, by its order and name or else by its type.
_FIELD_TYPES: dict[object, object] = {
    ("move", "path"): Annotated[tuple[_Waypoint, ...], Field(max_length=limits.WAYPOINTS)],
    ("place", "poses"): Annotated[dict[Text, _Waypoint], Field(max_length=limits.PIECES)],
    ("together", "orders"): Annotated[list[object], Field(max_length=limits.PIECES)],
    ("standing-order", "pieces"): Annotated[tuple[Text, ...], Field(max_length=limits.PIECES)],
    ("depict", "emblem"): EmblemName,
    ("depict", "picture"): FilePath,
    ("damage", "kind"): Annotated[Text, AfterValidator(_damage_kind)],
    ("cast", "spell"): Annotated[object, _nested(_spell)],
    Condition: Annotated[object, _nested(_condition)],
    int | Dice: Annotated[object, _nested(_amount)],
    str: Text,
    str | None: Text | None,
    int: Whole,
    int | None: Whole | None,
    float | None: Number | None,
    tuple[float, float] | None: Position | None,
}


@cache
def _model_for(do: str) -> type[Table]:
    special: dict[str, type[Table]] = {
        "dice": _DiceForm,
        "add": _AddForm,
        "open": _DoorForm,
        "close": _DoorForm,
        "terrain": _TerrainForm,
    }
    return special.get(do) or create_model(do, __base__=Table, **dict(_keys(do)))


def _keys(do: str) -> Iterator[tuple[str, Any]]:
    types = get_type_hints(ORDER_CLASSES[do])
    for field in dataclasses.fields(ORDER_CLASSES[do]):
        form = _FIELD_TYPES.get((do, field.name)) or _FIELD_TYPES.get(types[field.name], types[field.name])
        default = ... if field.default is dataclasses.MISSING else field.default
        yield field.name, (form, Field(default, alias="with" if field.name == "weapon" else None))
