"""Turns frozen dataclasses into a save's plain data and back, going by their annotations.

A dataclass is a table of its fields. One that shares a union with others names itself with `tag: ClassVar[str]`, as
every event does, and an order with its `do`. A field that a save lacks takes its default.
"""

import dataclasses
from collections.abc import Callable, Mapping
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic_core import CoreSchema, SchemaValidator, ValidationError
from pydantic_core import core_schema as core

from game.board import chits
from game.board.bounds import ANY_NUMBER, Bounds
from game.board.creature import Creature
from game.board.dice import Dice
from game.board.events import EVENTS, Event
from game.board.piece import Piece
from game.board.pieces import Pieces
from game.board.zones import SpellZone
from game.engine.orders import ORDERS, Order
from game.files.problems import BadFile, bad_file
from game.files.spelling import quoted
from game.files.tables import explained, shown


def plain(value: Any) -> Any:
    """The next level of plain data for a value that JSON has no form for."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, frozenset):
        return sorted(value)
    kind: type = type(value)
    fields = {name: getattr(value, name) for name in stored_fields(kind)}
    if isinstance(value, Event):
        fields = {name: each for name, each in fields.items() if each or name not in stored_fields(Event)}
    return tag_of(kind) | fields


def typed(hint: Any, raw: object, place: str) -> Any:
    """`raw` as a value of exactly the type `hint`. Raises BadFile, placed at the first fault."""
    try:
        return _validator(hint).validate_python(raw)
    except ValidationError as error:
        # Of a union's members, the one that got farthest was the one meant.
        detail = max(error.errors()[:20], key=lambda each: len(each["loc"]))
        route = ".".join(str(step)[:40] for step in detail["loc"] if step != _UNLABELLED)
        if detail["type"] == "string_unicode":
            cause = "It holds broken text."
        elif detail["type"] == "union_tag_invalid":
            cause = f"This version knows no {shown(detail['ctx']['tag'])}."
        elif detail["type"] == "union_tag_not_found":
            cause = "It does not say what kind it is."
        else:
            cause = explained(detail)
        raise bad_file(cause, ", ".join(filter(None, (place, route)))) from error


@cache
def stored_fields(kind: Any) -> dict[str, dataclasses.Field[Any]]:
    return {field.name: field for field in dataclasses.fields(kind) if field.init}


@cache
def tag_of(kind: Any) -> dict[str, str]:
    """The key and word by which a dataclass names itself, or nothing."""
    if issubclass(kind, Order):
        return {"do": kind.do}
    return {"tag": kind.tag} if isinstance(getattr(kind, "tag", None), str) else {}


def members(hint: Any) -> tuple[Any, ...]:
    """The types that `hint` stands for: those of a union, every event, every order, or itself alone."""
    if get_origin(hint) in (Union, UnionType):
        return tuple(member for each in get_args(hint) for member in members(each))
    if hint is Event:
        return tuple(EVENTS.values())
    return ORDERS if hint is Order else (hint,)


_UNLABELLED = "|"


@cache
def _validator(hint: Any) -> SchemaValidator:
    builder = _SchemaBuilder()
    root = builder.schema(hint)
    return SchemaValidator(core.definitions_schema(root, list(builder.tables.values())))


class _SchemaBuilder:
    """Pydantic's own reading of dataclasses knows no tags, and takes a list for a tuple only when it is lax."""

    def __init__(self) -> None:
        self.tables: dict[type, CoreSchema] = {}

    def schema(self, hint: Any, bounds: Bounds | None = None) -> CoreSchema:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return self.schema(arguments[0], next((each for each in arguments if isinstance(each, Bounds)), bounds))
        if len(choices := members(hint)) > 1:
            return self._union(choices, bounds)
        if origin is Literal:
            return core.literal_schema(list(arguments))
        if origin is tuple and arguments[-1] is ...:
            return core.tuple_schema([self.schema(arguments[0])], variadic_item_index=0)
        if origin is tuple:
            return core.tuple_schema([self.schema(each) for each in arguments])
        if origin is frozenset:
            return core.frozenset_schema(self.schema(arguments[0]))
        if origin in (Mapping, dict) and Any in members(arguments[1]):
            check = partial(_chits, may_be_none=NoneType in members(arguments[1]))
            return _then(check, core.dict_schema(self.schema(str)))
        if origin in (Mapping, dict):
            return core.dict_schema(self.schema(arguments[0]), self.schema(arguments[1]))
        if hint is Pieces:
            return _then(_pieces, core.list_schema(self.schema(Piece)))
        if dataclasses.is_dataclass(hint):
            return self._table(hint)
        if isinstance(hint, type) and issubclass(hint, tuple):
            parts = [self.schema(each) for each in get_type_hints(hint, include_extras=True).values()]
            return _then(lambda values: hint(*values), core.tuple_schema(parts))
        return _scalar(hint, bounds)

    def _union(self, choices: tuple[Any, ...], bounds: Bounds | None) -> CoreSchema:
        tables: list[Any] = [each for each in choices if dataclasses.is_dataclass(each)]
        schemas = [self.schema(each, bounds) for each in choices if each is not NoneType and each not in tables]
        if len(tables) > 1:
            tagged = {word: self._table(each) for each in tables for word in tag_of(each).values()}
            if len(tagged) < len(tables):
                raise TypeError(f"Each of {tables} needs a tag of its own, since they share a union.")
            schemas.insert(0, core.tagged_union_schema(tagged, next(iter(tag_of(tables[0])))))
        elif tables:
            schemas.insert(0, self._table(tables[0]))
        either = core.union_schema([(each, _UNLABELLED) for each in schemas]) if len(schemas) > 1 else schemas[0]
        return core.nullable_schema(either) if NoneType in choices else either

    def _table(self, kind: Any) -> CoreSchema:
        reference = core.definition_reference_schema(f"{kind.__module__}.{kind.__name__}")
        if kind in self.tables:
            return reference
        self.tables[kind] = reference
        hints, tag = get_type_hints(kind, include_extras=True), tag_of(kind)
        fields = {key: core.typed_dict_field(core.literal_schema([word])) for key, word in tag.items()}
        for name, field in stored_fields(kind).items():
            required = field.default is field.default_factory is dataclasses.MISSING
            fields[name] = core.typed_dict_field(self.schema(hints[name]), required=required)

        def build(values: dict[str, Any]) -> object:
            for key in tag:
                del values[key]
            return _checked(kind(**values))

        table = _then(build, core.typed_dict_schema(fields, extra_behavior="forbid"))
        if kind is Creature:
            table = core.no_info_wrap_validator_function(_shared_creature, table)
        self.tables[kind] = {**table, "ref": reference["schema_ref"]}
        return reference


def _then(function: Callable[[Any], object], schema: CoreSchema) -> CoreSchema:
    return core.no_info_after_validator_function(function, schema)


def _scalar(hint: object, bounds: Bounds | None) -> CoreSchema:
    if hint is int:
        least, most = bounds or (None, None)
        return core.int_schema(strict=True, ge=least, le=most)
    if hint is float:
        least, most = bounds or ANY_NUMBER
        return core.float_schema(strict=True, ge=least, le=most)
    if hint is str:
        # Only a check of length makes pydantic look at the text, and so refuse half of a surrogate pair.
        return core.str_schema(strict=True, min_length=0)
    if hint is bool:
        return core.bool_schema(strict=True)
    raise TypeError(f"A save cannot hold a {hint}.")


def _checked(value: object) -> object:
    """Refuses a table whose fields are each in range but do not go together."""
    if isinstance(value, Dice) and value.count and not value.sides:
        raise ValueError(f"The dice {value} have no sides.")
    if isinstance(value, SpellZone) and not (len(value.outline) > 2 and value.polygon.is_valid):
        raise ValueError(f"The outline of {value.name} is no polygon.")
    if isinstance(value, Creature) and not all(value.routines):
        raise ValueError(f"A routine of {quoted(value.name)} has no attack.")
    return value


def _shared_creature(raw: object, read: Callable[[object], object]) -> object:
    """The pieces of the start are handed creatures that have been read already."""
    return raw if isinstance(raw, Creature) else read(raw)


def _pieces(pieces: list[Piece]) -> Pieces:
    if len({piece.name for piece in pieces}) < len(pieces):
        raise ValueError("Two have the same name.")
    return Pieces(pieces)


def _chits(raw: dict[str, object], may_be_none: bool) -> dict[str, object]:
    values: dict[str, object] = {}
    for name, value in raw.items():
        if (key := chits.declaration(name)) is None:
            raise ValueError(f"This version knows no chit {quoted(name)}.")
        try:
            values[name] = None if value is None and may_be_none else typed(chits.DECLARED[key], value, quoted(name))
        except BadFile as bad:
            raise ValueError(str(bad)) from bad
    return values
