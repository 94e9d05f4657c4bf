"""A condition's table, as the `impose` order and an ability give it."""

import dataclasses
from typing import Annotated, Any, Self

from game.board import bounds
from game.board.conditions import STANDARD
from game.board.effects import Condition, Mark, Save
from game.files.creatures.fields import (
    CreatureTable,
    DiceText,
    Modifier,
    Name,
    SaveName,
    Whole,
    choice,
    one_of,
    several,
)
from game.files.creatures.notation import read_dice
from game.files.tables import NESTED, between
from game.files.text import key

_DICE_KEYS = ("ongoing", "burn")


class EscapeEntry(CreatureTable):
    save: SaveName
    dc: Annotated[Whole, between(*bounds.DC)] = 15
    fear: bool | None = None


class ConditionEntry(CreatureTable):
    """With only a name, it is the standard condition of that name if there is one. Otherwise it has just its keys."""

    name: Name
    base: Annotated[str, one_of(STANDARD, "standard condition")] | None = None
    attack: Modifier | None = None
    damage: Modifier | None = None
    ac: Modifier | None = None
    saves: Modifier | None = None
    melee_attack: Modifier | None = None
    melee_damage: Modifier | None = None
    melee_ac: Modifier | None = None
    fort: Modifier | None = None
    ref: Modifier | None = None
    will: Modifier | None = None
    morale: Modifier | None = None
    speed_percent: Annotated[Whole, between(*bounds.SPEED_PERCENT)] | None = None
    speed_ft: Modifier | None = None
    miss_chance: Annotated[Whole, between(*bounds.PERCENT)] | None = None
    stops_action: bool | None = None
    marks: Annotated[list[Annotated[Mark, choice(Mark)]], several()] | None = None
    ongoing: DiceText | None = None
    burn: DiceText | None = None
    until_turn: Annotated[Whole, between(*bounds.TURN)] | None = None
    goes: Annotated[Whole, between(*bounds.TURN)] | None = None
    escape: Annotated[EscapeEntry, NESTED] | None = None
    points: Modifier | None = None
    by: Name | None = None
    cause: Name | None = None

    @classmethod
    def of(cls, condition: Condition) -> Self:
        standard = STANDARD.get(key(condition.name))
        if condition == standard:
            return cls(name=condition.name)
        usual = Condition(condition.name)
        given: dict[str, Any] = {
            name: value
            for name in (field.name for field in dataclasses.fields(Condition))
            if (value := getattr(condition, name)) != getattr(usual, name)
        }
        given |= {name: str(given[name]) for name in _DICE_KEYS if name in given}
        if escape := condition.escape:
            given["escape"] = {"save": escape.kind, "dc": escape.dc, "fear": escape.fear or None}
        # Any key at all tells it from the standard condition of its name.
        return cls.model_validate({"name": condition.name} | (given or ({"attack": 0} if standard else {})))

    @property
    def is_standard(self) -> bool:
        return self.table().keys() == {"name"} and key(self.name) in STANDARD

    def condition(self) -> Condition:
        if self.is_standard:
            return STANDARD[key(self.name)]
        given: dict[str, Any] = {name: tuple(it) if isinstance(it, list) else it for name, it in self.table().items()}
        given.pop("base", None)
        given |= {name: read_dice(str(given[name])) for name in _DICE_KEYS if name in given}
        if escape := self.escape:
            given["escape"] = Save(escape.save, escape.dc, bool(escape.fear))
        return dataclasses.replace(STANDARD[self.base] if self.base else Condition(""), **given)
