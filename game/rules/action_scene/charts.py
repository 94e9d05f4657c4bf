"""The tables in assets/charts, any of which a scenario may replace."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import KW_ONLY
from functools import cache, lru_cache
from itertools import pairwise
from typing import Annotated, Generic, Literal, Protocol, Self, TypeVar

from pydantic import (
    AfterValidator,
    ConfigDict,
    PlainValidator,
    StrictBool,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from game.board import bounds
from game.board.battlefield import Battlefield
from game.board.dice import Dice
from game.board.effects import Ability, Condition, ConditionEffect, Duration
from game.folders import ASSETS
from game.frozen import frozen


def _whole(least: int, most: int) -> PlainValidator:
    def read(typed: object) -> int:
        text = str(typed).strip().replace("−", "-").replace("–", "-").removesuffix(".0")
        if not (re.fullmatch(r"[+-]?[0-9]{1,4}", text) and least <= int(text) <= most):
            raise ValueError(f"It must be a whole number from {least} to {most}")
        return int(text)

    return PlainValidator(read)


def _words(longest: int) -> PlainValidator:
    def read(typed: object) -> str:
        text = " ".join(typed.split()) if isinstance(typed, str) else ""
        if not (0 < len(text) <= longest and text.isprintable()):
            raise ValueError(f"It must be words in quotes, of 1 to {longest} characters")
        return text

    return PlainValidator(read)


def _entries(least: int, most: int) -> AfterValidator:
    def check(entries: tuple[object, ...]) -> tuple[object, ...]:
        if not least <= len(entries) <= most:
            allowed = f"{least} to {most}" if most > least else least
            raise ValueError(f"It must have {allowed} entries, not {len(entries)}")
        return entries

    return AfterValidator(check)


_Modifier = Annotated[int, _whole(-100, 100)]
_Factor = Annotated[int, _whole(1, 100)]
_Face = Annotated[int, _whole(1, 100)]
_Name = Annotated[str, _words(60)]
_PLAIN_CAUSES = {
    "missing": "It is missing",
    "unexpected_keyword_argument": "There is no such key",
    "bool_type": "It must be true or false",
    "tuple_type": "It must be a list",
    "dataclass_type": "It must be a table of keys",
}


def _dice(typed: object) -> Dice:
    text = re.sub(r"\s", "", str(typed)).lower().translate(str.maketrans("−–", "--"))
    if text.isdecimal() and len(text) <= 3:
        return Dice(bonus=int(text))
    if not (parts := re.fullmatch(r"([1-9]\d?)?d([1-9]\d?|100)([+-]\d{1,3})?", text)):
        raise ValueError('Write dice like "2d6+1", with at most 99 dice of 100 sides')
    return Dice(int(parts[1] or 1), int(parts[2]), int(parts[3] or 0))


def _lasts(typed: object) -> object:
    word = " ".join(typed.casefold().replace("-", " ").split()) if isinstance(typed, str) else None
    if word in ("until healed", "for good"):
        return word
    if re.fullmatch("[0-9]{1,3}", word or str(typed)):
        return int(word or str(typed))
    raise ValueError('It must be a number of rounds from 0 to 999, "until healed" or "for good"')


class _Table:
    """The charts are dataclasses, since defining them as pydantic's models would slow the opening of every scene."""

    __slots__ = ()
    __pydantic_config__ = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _plain_keys(cls, typed: object) -> object:
        if not isinstance(typed, dict):
            return typed
        plain = {re.sub(r"[\s-]+", "_", key.strip().lower()): value for key, value in typed.items()}
        if len(plain) < len(typed):
            raise ValueError("A key is given twice")
        return plain


@frozen
class Penalty(_Table):
    name: _Name
    attack: _Modifier = 0
    damage: _Modifier = 0
    ac: _Modifier = 0
    speed_percent: Annotated[int, _whole(*bounds.SPEED_PERCENT)] = 100
    stops_action: StrictBool = False

    @property
    def condition(self) -> Condition:
        return Condition(self.name, self.attack, self.damage, self.ac, 0, self.speed_percent, self.stops_action)

    def lasting(self, duration: Duration) -> Ability:
        return Ability(self.name, (ConditionEffect(self.condition, duration),), trigger="hit")


@frozen
class Affliction(Penalty):
    lasts: Annotated[int | Literal["until healed", "for good"], PlainValidator(_lasts)] = 1
    """A number is the rounds after this one."""

    @property
    def ability(self) -> Ability:
        lasts = self.lasts
        return self.lasting(Duration("turn", Dice(bonus=lasts)) if isinstance(lasts, int) else Duration(lasts))


class Row(Protocol):
    @property
    def up_to(self) -> int: ...


@frozen
class Mishap(_Table):
    """A row of the critical chart, which befalls the target, or of the fumble chart, which befalls the attacker."""

    up_to: _Face
    text: Annotated[str, _words(200)]
    damage: Annotated[Dice, PlainValidator(_dice)] = Dice()
    drops: StrictBool = False
    slays: StrictBool = False
    condition: Affliction | None = None


@frozen
class Critical(Mishap):
    times: _Factor = 1


@frozen
class Wound(Penalty):
    _: KW_ONLY
    up_to: _Face


R = TypeVar("R", bound=Row)


@frozen
class Rolled(_Table, Generic[R]):
    """Rolled on a die with as many sides as the last row's `up_to`."""

    row: tuple[R, ...]

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if any(one.up_to >= other.up_to for one, other in pairwise(self.row)):
            raise ValueError("Each row's up_to must be above that of the row before")
        return self

    @property
    def die(self) -> Dice:
        return Dice(1, self.row[-1].up_to)

    @property
    def chances(self) -> list[tuple[R, float]]:
        limits = pairwise([0, *(row.up_to for row in self.row)])
        return [(row, (high - low) / self.die.sides) for row, (low, high) in zip(self.row, limits, strict=True)]

    def at(self, face: int) -> R:
        return next(row for row in self.row if face <= row.up_to)


@frozen
class Criticals(Rolled[Critical]):
    row: Annotated[tuple[Critical, ...], _entries(1, 100)]


@frozen
class Fumbles(Rolled[Mishap]):
    row: Annotated[tuple[Mishap, ...], _entries(1, 100)]


@frozen
class Wounds(Rolled[Wound]):
    row: Annotated[tuple[Wound, ...], _entries(1, 100)]


@frozen
class Rank(_Table):
    name: _Name
    attack: _Modifier = 0
    damage: _Modifier = 0
    deflects: StrictBool = False


@frozen
class Ranks(_Table):
    rank: Annotated[tuple[Rank, ...], _entries(5, 5)]


@frozen
class ManeuverFigures(_Table):
    charge_feet: Annotated[int, _whole(1, 1000)]
    charge_attack: _Modifier
    charge_ac: _Modifier
    set_spear_times: _Factor
    spears: tuple[_Name, ...]
    parry_attack: _Modifier
    smash_attack: _Modifier
    smash_times: _Factor
    disarm_attack: _Modifier


@frozen
class UnarmedFigures(_Table):
    strike_damage: _Modifier
    stun: Affliction
    hold: Annotated[tuple[Penalty, ...], _entries(1, 10)]


CHARTS: Mapping[str, type[_Table]] = {
    "critical": Criticals,
    "fumble": Fumbles,
    "wounds": Wounds,
    "mastery": Ranks,
    "maneuvers": ManeuverFigures,
    "unarmed": UnarmedFigures,
}
_NAMES = {form: name for name, form in CHARTS.items()}

T = TypeVar("T", bound=_Table)


def chart(field: Battlefield, form: type[T]) -> T:
    """The battlefield's own chart of this form, or else the built-in one."""
    name = _NAMES[form]
    table = _read(name, field.charts.get(name) or _built_in(name))
    assert isinstance(table, form)
    return table


def chart_problems(name: str, text: str) -> tuple[str, ...]:
    if name not in CHARTS:
        return (f'There is no chart "{name}".',)
    try:
        _read(name, text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        return (f"It is not TOML: {error}.",)
    except ValidationError as error:
        return tuple(
            _problem(each["loc"], _PLAIN_CAUSES.get(each["type"], each["msg"])) for each in error.errors()[:20]
        )
    return ()


def _problem(place: tuple[int | str, ...], message: str) -> str:
    where = " ".join(str(part + 1) if isinstance(part, int) else part for part in place)
    cause = message.removeprefix("Value error, ")
    return f"{where}: {cause}." if where else f"{cause}."


@cache
def _built_in(name: str) -> str:
    return (ASSETS / "charts" / f"{name}.toml").read_text(encoding="utf-8")


@lru_cache(maxsize=64)
def _read(name: str, text: str) -> _Table:
    return TypeAdapter(CHARTS[name]).validate_python(tomllib.loads(text))
