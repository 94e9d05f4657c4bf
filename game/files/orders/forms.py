"""The keys of each order in a file. They are the fields of its class, so a new order needs nothing here."""

import dataclasses
import re
from collections.abc import Callable, Iterator, Mapping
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
from game.files.problems import BadFile, Problem
from game.files.scenarios.document import PieceKeys
from game.files.spelling import Names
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

ORDER_CLASSES = {kind.do: kind for kind in ORDERS}


def read_keys(do: str, raw: Mapping[str, object]) -> dict[str, Any]:
    """The fields of the order `do`, by their names in its class. Raises BadFile."""
    return dict(_read_strictly(_model_for(do), raw))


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


def _whole(raw: object) -> int:
    return _read_strictly(_AmountForm, {"amount": raw}).amount


def _amount(raw: object) -> int | Dice:
    """A number, or dice to roll."""
    if isinstance(raw, str) and "d" in raw.casefold():
        return read_dice(raw)
    return _whole(raw)


def _two_or_three(value: object) -> object:
    if not isinstance(value, list) or len(value) not in (2, 3):
        raise ValueError(f"It must be [x, y] or [x, y, facing], not {shown(value)}.")
    return value


_SpellTable = Annotated[object, _nested(lambda raw: _read_strictly(SpellEntry, raw))]
_Waypoint = Annotated[tuple[Inches, ...], BeforeValidator(_two_or_three)]


class _AmountForm(Table):
    amount: Whole


class _DiceForm(Table):
    faces: tuple[Annotated[int, between(1, limits.DIE_SIDES), NUMERIC], ...]


class _AddForm(PieceKeys):
    kind: Kind | None = None
    spell: Annotated[tuple[_SpellTable, ...], Field(max_length=limits.SPELLS)] | None = None


def _name_or_number(raw: object) -> object:
    return raw if isinstance(raw, str) else _whole(raw)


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
