"""An ability's table, `[[creature.x.ability]]`. A spell's has the same keys."""

import dataclasses
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, StrictBool, model_validator

from game.board import bounds
from game.board.effects import Ability, Template, Trigger
from game.files.creatures.effects import EffectEntry, effect_tables
from game.files.creatures.fields import (
    TYPES,
    CreatureTable,
    DiceText,
    Feet,
    Level,
    Modifier,
    Name,
    SaveName,
    Tags,
    Whole,
    choice,
    one_of,
    several,
    when_text,
)
from game.files.creatures.idle_keys import MORE_THAN_DICE, idle_keys
from game.files.creatures.notation import read_dice, singular
from game.files.creatures.zones import ZoneEntry
from game.files.tables import NESTED, between, validated
from game.files.text import key

Affects = Literal["all", "friends", "enemies"]
AttackRoll = Literal["touch", "ray"]

MOST_EFFECTS = 20

_SIZE_STEPS = {"smaller": -1, "same": 0, "larger": 1}
# The keys whose values pass to Ability as they are, with the field that each fills.
_PLAIN_KEYS = {"range": "range_ft", "size": "size_ft"} | {
    name: name
    for name in (
        *("trigger", "template", "save", "dc", "uses", "centred", "affects", "level", "tags", "resistible", "types"),
        *("most_hit_dice", "size_step", "attacks", "creatures", "attack_roll", "doubled_for"),
    )
}
_DEFAULTS = {field.name: field.default for field in dataclasses.fields(Ability)}
EFFECT_KEYS = frozenset({*EffectEntry.model_fields, "also"})


def _effect_list(value: object) -> object:
    """One table needs no list round it, and bare text is ability damage."""
    return [{"ability_damage": value}] if isinstance(value, str) else [value] if isinstance(value, dict) else value


MoreEffects = Annotated[
    list[Annotated[EffectEntry, NESTED]], Field(max_length=MOST_EFFECTS), BeforeValidator(_effect_list)
]


class WayOutEntry(CreatureTable):
    damage: Annotated[Whole, between(*bounds.CREATURE_HP)]
    ac: Modifier


class _Heading(CreatureTable):
    """A base of its own, so that these keys are written first."""

    name: Name
    trigger: Annotated[Trigger, choice(Trigger, breath="use", action="use")] | None = None
    range: Annotated[Feet, when_text(lambda text: 0 if key(text) == "touch" else text)] | None = None
    template: Annotated[Template, choice(Template)] | None = None
    size: Feet | None = None


class AbilityEntry(EffectEntry, _Heading):
    usual_trigger: ClassVar[Trigger] = "use"

    also: MoreEffects | None = None
    later: MoreEffects | None = None
    save: Annotated[SaveName | None, when_text(lambda text: None if key(text) == "none" else text)] = None
    dc: Annotated[Whole, between(*bounds.DC)] | None = None
    uses: Annotated[Whole, between(*bounds.USES)] | None = None
    recharge: Annotated[DiceText, when_text(lambda text: key(text).removesuffix("s").removesuffix(" round"))] | None = (
        None
    )
    level: Level | None = None
    centred: StrictBool | None = None
    affects: Annotated[Affects, choice(Affects, allies="friends")] | None = None
    tags: Tags | None = None
    resistible: StrictBool | None = None
    types: Annotated[list[Annotated[str, one_of((*TYPES, "living"), "type")]], several()] | None = None
    most_hit_dice: Annotated[Whole, between(0, bounds.LEVEL.most)] | None = None
    size_step: Annotated[Whole, between(-8, 8), when_text(lambda text: _SIZE_STEPS.get(key(text), text))] | None = None
    attacks: Annotated[list[Annotated[Name, when_text(key)]], several()] | None = None
    way_out: Annotated[WayOutEntry, NESTED] | None = None
    creatures: Level | None = None
    hit_dice: DiceText | None = None
    attack_roll: Annotated[AttackRoll, choice(AttackRoll)] | None = None
    doubled_for: Annotated[list[Annotated[str, one_of(TYPES, "type")]], several()] | None = None
    zone: Annotated[ZoneEntry, NESTED] | None = None

    @model_validator(mode="after")
    def _has_a_whole_template(self) -> Self:
        if self.zone and not self.template:
            raise ValueError("A zone needs a template and its size in feet.")
        if self.needs_whole_template() and bool(self.template) != bool(self.size):
            raise ValueError("A template (circle, cone, line or wall) and its size in feet go together.")
        return self

    def stands_alone(self) -> bool:
        return self.gives_effects

    def idle_key(self, ability: Ability) -> str | None:
        """Why one of this table's keys does nothing in `ability`, which is what the table comes to."""
        idle = idle_keys(ability)
        name = next((name for name, value in self if value is not None and name in idle), None)
        return name and f"The key {name} means nothing {idle[name]}."

    def needs_whole_template(self) -> bool:
        """False for a table that is to be laid over another."""
        return True

    @classmethod
    def of(cls, ability: Ability) -> Self:
        """The table that gives back `ability`. Raises BadFile for a figure past its limit."""
        usual = _DEFAULTS | {"trigger": "cast" if cls.usual_trigger == "cast" else None}
        given = {name: it for name, field in _PLAIN_KEYS.items() if (it := getattr(ability, field)) != usual[field]}
        if ability.save:
            given["dc"] = ability.dc
        if not ability.template:
            given.pop("size", None)
        first, *more = effect_tables(ability.effects) or [{"also": []}]
        written = {
            "name": ability.name,
            "also": more,
            "later": effect_tables(ability.later),
            "recharge": ability.recharge and str(ability.recharge),
            "hit_dice": ability.hit_dice and str(ability.hit_dice),
            "zone": ability.zone and ZoneEntry.of(ability.zone),
            "way_out": ability.way_out and {"damage": ability.way_out[0], "ac": ability.way_out[1]},
        }
        keys = given | first | {name: value for name, value in written.items() if value}
        # An effect that cannot work stays, so that the table is refused and nothing is lost unseen.
        idle = idle_keys(ability).keys() - set(MORE_THAN_DICE)
        return validated(cls, {name: value for name, value in keys.items() if name not in idle})

    @property
    def gives_effects(self) -> bool:
        """Whether it says what it does, even if that is nothing, as `also = []` says."""
        return self.also is not None or self.zone is not None or any(True for _ in self.own_effects())

    def ability(self, usual_trigger: Trigger | None = None) -> Ability:
        given: dict[str, Any] = {"trigger": usual_trigger or self.usual_trigger}
        for name, field in _PLAIN_KEYS.items():
            if (value := getattr(self, name)) is not None:
                given[field] = tuple(value) if isinstance(value, list) else value
        return Ability(
            self.name,
            tuple(effect for table in (self, *(self.also or ())) for effect in table.own_effects()),
            later=tuple(effect for table in self.later or () for effect in table.own_effects()),
            recharge=read_dice(self.recharge) if self.recharge else None,
            way_out=(self.way_out.damage, self.way_out.ac) if self.way_out else None,
            hit_dice=read_dice(self.hit_dice) if self.hit_dice else None,
            zone=self.zone.zone() if self.zone else None,
            **given,
        )

    def over(self, base: Self) -> Self:
        """`base` with the keys that this table gives. New effects replace all of the old ones."""
        cleared = dict.fromkeys(EFFECT_KEYS) if self.gives_effects else {}
        return base.model_copy(update=cleared | {name: value for name, value in self if value is not None})

    def unknown_attacks(self, names: set[str]) -> list[str]:
        """Those of its `attacks` that are in none of `names`."""
        return [each for each in self.attacks or () if not any(singular(each) in name for name in names)]
