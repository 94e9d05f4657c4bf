"""Reads a table of a user's file into a pydantic model, with a plain message for each problem."""

import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Annotated, Literal, NamedTuple, TypeVar, get_args, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, GetPydanticSchema, ValidationError
from pydantic_core import ErrorDetails, core_schema

from game.files import limits
from game.files.problems import BadFile, Problem
from game.files.spelling import Names, listed, quoted
from game.files.text import did_you_mean, plain

M = TypeVar("M", bound=BaseModel)


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Complaint(NamedTuple):
    key: str
    """Empty where the cause concerns the whole table."""
    cause: str


def _numeric(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"It must be a number, not {shown(value)}.")
    return plain(value) if isinstance(value, str) else value


def _pair(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError(f"It must be two numbers, as in [36, 24], not {shown(value)}.")
    return value


def between(least: float, most: float) -> object:
    """The annotation for a number's range."""
    return Field(ge=least, le=most)


NUMERIC = BeforeValidator(_numeric)
PAIR = BeforeValidator(_pair)
NESTED = GetPydanticSchema(lambda table, _: core_schema.no_info_plain_validator_function(table.model_validate))
"""For a table within a table. Its schema is then built once, and only for a file that has such a table."""

Whole = Annotated[int, between(-limits.NUMBER, limits.NUMBER), NUMERIC]
Count = Annotated[int, between(0, limits.NUMBER), NUMERIC]
Number = Annotated[float, between(-limits.NUMBER, limits.NUMBER), NUMERIC]
Inches = Annotated[float, between(-10 * limits.TABLE_IN, 10 * limits.TABLE_IN), NUMERIC]
Position = Annotated[tuple[Inches, Inches], PAIR]
Text = Annotated[str, Field(max_length=limits.TEXT_LENGTH)]
Name = Annotated[Text, AfterValidator(lambda name: unicodedata.normalize("NFC", name).strip())]


def read_table(
    model: type[M], raw: object, stand_ins: Mapping[str, object] | None = None
) -> tuple[M | None, list[Complaint]]:
    """The model for `raw`, whose keys and choices may be spelt loosely, with every complaint about it.

    A bad key is left out, or replaced from `stand_ins`, so that the meaning of the rest can still be checked.
    The model is None if that is not enough.
    """
    if not isinstance(raw, dict):
        return None, [Complaint("", f"It must be a table of keys and values, not {shown(raw)}.")]
    values, complaints = _with_exact_keys(model, raw)
    try:
        return model.model_validate(values), complaints
    except ValidationError as error:
        found = [_complaint(model, detail) for detail in error.errors()[: limits.PROBLEMS]]
    complaints += dict.fromkeys(found)
    bad = {complaint.key for complaint in found}
    rest = {name: value for name, value in values.items() if name not in bad}
    rest |= {name: value for name, value in (stand_ins or {}).items() if name in bad}
    try:
        return model.model_validate(rest), complaints
    except ValidationError:
        return None, complaints


def validated(model: type[M], raw: object) -> M:
    """The model for `raw`, whose tables may be nested. Raises BadFile with each problem placed at its key."""
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        details = error.errors()[: limits.PROBLEMS]
        raise BadFile(*(Problem(_place(each), explained(each)) for each in details)) from error


def _place(detail: ErrorDetails) -> str:
    return ".".join(f"item {part + 1}" if isinstance(part, int) else part for part in detail["loc"] if part != "[key]")


def _with_exact_keys(model: type[BaseModel], raw: Mapping[str, object]) -> tuple[dict[str, object], list[Complaint]]:
    keys, choices = _keys_and_choices(model)
    values: dict[str, object] = {}
    complaints = []
    for typed, value in islice(raw.items(), limits.PROBLEMS):
        name = keys.find(typed)
        if name is None:
            complaints.append(Complaint(quoted(typed)[1:-1], keys.complaint(typed, "key")))
        elif name in values:
            complaints.append(Complaint(name, f"It is given twice, the second time as {quoted(typed)}."))
        else:
            values[name] = choices[name].find(value) or value if isinstance(value, str) else value
    return values, complaints


@cache
def _keys_and_choices(model: type[BaseModel]) -> tuple[Names, dict[str, Names]]:
    """A model's keys, and the choices for each."""
    choices = {field.alias or name: Names(_choices(field.annotation)) for name, field in model.model_fields.items()}
    return Names(choices), choices


def _choices(annotation: object) -> Iterator[str]:
    for part in get_args(annotation):
        yield from [part] if get_origin(annotation) is Literal and isinstance(part, str) else _choices(part)


def _complaint(model: type[BaseModel], detail: ErrorDetails) -> Complaint:
    name, *within = detail["loc"] or ("",)
    cause = explained(detail)
    choices = _keys_and_choices(model)[1].get(str(name))
    if (
        detail["type"] == "literal_error"
        and choices
        and choices.names
        and not any(isinstance(part, str) for part in within)
    ):
        guess = did_you_mean(detail["input"], choices.names) if isinstance(detail["input"], str) else ""
        cause = f"It must be {listed(choices.names)}, not {shown(detail['input'])}.{guess}"
    if inner_keys := [part for part in within if isinstance(part, str) and part.isidentifier()]:
        cause = f"{inner_keys[-1]}: {cause}"
    if within and isinstance(within[0], int):
        cause = f"Item {within[0] + 1}: {cause}"
    return Complaint(str(name), cause)


_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "an ordinary number",
    "string": "text in quotes",
    "bool": "true or false",
    "tuple": "a list in square brackets",
    "list": "a list in square brackets",
    "dict": "a table of keys and values",
    "model": "a table of keys and values",
    "dataclass": "a table of keys and values",
}
_CAUSES = {
    "missing": "It is missing.",
    "missing_argument": "It is missing.",
    "extra_forbidden": "There is no such key.",
    "unexpected_keyword_argument": "There is no such key.",
    "value_error": "{error}",
    "literal_error": "It must be {expected}, not {found}.",
    "greater_than": "It must be more than {gt:,.10g}, not {found}.",
    "greater_than_equal": "It must be at least {ge:,.10g}, not {found}.",
    "less_than": "It must be under the limit of {lt:,.10g}, not {found}.",
    "less_than_equal": "It is {found}, over the limit of {le:,.10g}.",
    "too_short": "It needs at least {min_length:,} items.",
    "too_long": "It has more items than the limit of {max_length:,}.",
    "string_too_short": "It must not be empty.",
    "string_too_long": "It is longer than the limit of {max_length:,} characters.",
}


def explained(detail: ErrorDetails) -> str:
    """One of pydantic's errors as a plain sentence."""
    found = shown(detail["input"])
    if template := _CAUSES.get(detail["type"]):
        return template.format(found=found, **detail.get("ctx", {}))
    wanted = _WANTED.get(detail["type"].partition("_")[0])
    return f"It must be {wanted}, not {found}." if wanted else f"It cannot be {found}."


def shown(value: object) -> str:
    """A value from a user's file, worded for a message."""
    match value:
        case bool():
            return str(value).lower()
        case str():
            return quoted(value)
        case int() if abs(value) > 10**18:
            return "a huge number"
        case list() | tuple():
            return f"a list of {len(value)}"
        case dict():
            return "a table"
        case None:
            return "null"
    return str(value)


def _path(text: str) -> str:
    if not text.strip() or "\0" in text:
        raise ValueError(f"{quoted(text)} is not the name of a file.")
    return text


FilePath = Annotated[str, Field(max_length=limits.PATH_LENGTH), AfterValidator(_path)]
