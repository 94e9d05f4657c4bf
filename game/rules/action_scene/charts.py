"""The tables in assets/charts, any of which a scenario may replace."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import pairwise
from typing import Annotated, Generic, Literal, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    StrictBool,
    StrictInt,
    ValidationError,
    model_validator,
)

from game.board.battlefield import Battlefield
from game.board.dice import Dice
from game.board.piece import Condition
from game.folders import ASSETS

_Modifier = Annotated[StrictInt, Field(ge=-100, le=100)]
_Factor = Annotated[StrictInt, Field(ge=1, le=100)]
_Name = Annotated[str, Field(min_length=1, max_length=60, pattern=r"^[^\x00-\x1f]*$")]


def _dice(typed: object) -> Dice:
    text = re.sub(r"\s", "", str(typed)).lower().translate(str.maketrans("−–", "--"))
    if text.isdecimal() and len(text) <= 3:
        return Dice(bonus=int(text))
    if not (parts := re.fullmatch(r"([1-9]\d?)?d([1-9]\d?|100)([+-]\d{1,3})?", text)):
        raise ValueError('Write dice like "2d6+1", with at most 99 dice of 100 sides')
    return Dice(int(parts[1] or 1), int(parts[2]), int(parts[3] or 0))


def _lasts(typed: object) -> object:
    word = " ".join(typed.casefold().replace("-", " ").split()) if isinstance(typed, str) else None
    if word in ("until healed", "for good") or (type(typed) is int and 0 <= typed <= 1000):
        return word or typed
    raise ValueError('It must be a number of rounds from 0 to 1000, "until healed" or "for good"')


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, defer_build=True)


class Penalty(_Table):
    name: _Name
    attack: _Modifier = 0
    damage: _Modifier = 0
    ac: _Modifier = 0
    speed_percent: Annotated[StrictInt, Field(ge=0, le=1000)] = 100
    stops_action: StrictBool = False

    def condition(self, until_turn: int | None = None) -> Condition:
        return Condition(
            self.name, self.attack, self.damage, self.ac, 0, self.speed_percent, self.stops_action, None, until_turn
        )


class Affliction(Penalty):
    lasts: Annotated[int | Literal["until healed", "for good"], PlainValidator(_lasts)] = 1
    """A number is the rounds after this one."""


class Row(_Table):
    up_to: Annotated[StrictInt, Field(ge=1, le=100)]


class Mishap(Row):
    """A row of the critical chart, which befalls the target, or of the fumble chart, which befalls the attacker."""

    text: Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*$")]
    damage: Annotated[Dice, PlainValidator(_dice)] = Dice()
    drops: StrictBool = False
    slays: StrictBool = False
    condition: Affliction | None = None


class Critical(Mishap):
    times: _Factor = 1


class Wound(Row, Penalty):
    pass


R = TypeVar("R", bound=Row)


class Rolled(_Table, Generic[R]):
    """Rolled on a die with as many sides as the last row's `up_to`."""

    row: Annotated[tuple[R, ...], Field(min_length=1)]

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


class Criticals(Rolled[Critical]):
    pass


class Fumbles(Rolled[Mishap]):
    pass


class Wounds(Rolled[Wound]):
    pass


class Rank(_Table):
    name: _Name
    attack: _Modifier = 0
    damage: _Modifier = 0
    deflects: StrictBool = False


class Ranks(_Table):
    rank: Annotated[tuple[Rank, ...], Field(min_length=5, max_length=5)]


class ManeuverFigures(_Table):
    charge_feet: Annotated[StrictInt, Field(ge=1, le=1000)]
    charge_attack: _Modifier
    charge_ac: _Modifier
    set_spear_times: _Factor
    spears: tuple[_Name, ...]
    parry_attack: _Modifier
    smash_attack: _Modifier
    smash_times: _Factor
    disarm_attack: _Modifier


class UnarmedFigures(_Table):
    strike_damage: _Modifier
    stun: Affliction
    hold: Annotated[tuple[Penalty, ...], Field(min_length=1, max_length=10)]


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
        return tuple(_problem(each["loc"], each["msg"]) for each in error.errors()[:20])
    return ()


def _problem(place: tuple[int | str, ...], message: str) -> str:
    where = " ".join(str(part + 1) if isinstance(part, int) else part for part in place)
    plain = {"Field required": "It is missing", "Extra inputs are not permitted": "There is no such key"}
    cause = plain.get(message, message.removeprefix("Value error, ").replace("Input should", "It must"))
    return f"{where}: {cause}." if where else f"{cause}."


@cache
def _built_in(name: str) -> str:
    return (ASSETS / "charts" / f"{name}.toml").read_text(encoding="utf-8")


@lru_cache(maxsize=64)
def _read(name: str, text: str) -> _Table:
    return CHARTS[name].model_validate(tomllib.loads(text))
