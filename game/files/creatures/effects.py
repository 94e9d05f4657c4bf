"""The keys that say what an ability or a spell does to a piece."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, StrictBool, field_serializer, model_validator

from game.board.conditions import STANDARD
from game.board.effects import ConditionEffect, DamageEffect, Duration, Effect, HealingEffect, SapEffect, SlayEffect
from game.files.creatures.conditions import ConditionEntry
from game.files.creatures.fields import CreatureTable, DamageKind, DiceText, as_text, choice, when_text
from game.files.creatures.notation import DICE, read_dice, read_score
from game.files.problems import bad_file
from game.files.spelling import Names, quoted
from game.files.tables import NESTED
from game.files.text import key

OnSave = Literal["half", "none", "all"]
When = Literal["failed", "passed", "always"]
Slaying = Literal["death", "petrification"]

_SAME_AS = {"paralysed": "felled", "paralyzed": "felled", "unconscious": "felled", "frightened": "afraid"}
_ASLEEP = {"name": "asleep", "base": "felled", "marks": ["felled", "wakes"]}
_NEEDS = {
    "energy": "dice",
    "on_save": "dice",
    "duration": "condition",
    "when": "condition",
    "repeats_save": "condition",
}


def read_duration(text: str) -> Duration:
    """Reads `1d4+1 rounds`, `1 minute`, `2 turns`, `until healed` or `for good`. A bare number is rounds."""
    typed = key(text)
    if typed in ("until healed", "for good", "permanent", "permanently"):
        return Duration("until healed" if typed == "until healed" else "for good")
    match = re.fullmatch(rf"({DICE}|an?|one) ?(?:(round|minute|turn)s?)?", typed)
    if not match:
        examples = '"1d4 rounds", "1 minute", "2 turns", "until healed" or "for good"'
        raise bad_file(f"Cannot read {quoted(text)} as a duration, such as {examples}.")
    unit: Any = match[2] or "round"
    return Duration(unit, read_dice("1" if match[1] in ("a", "an", "one") else match[1]))


def write_duration(lasts: Duration) -> str:
    if lasts.unit in ("until healed", "for good"):
        return lasts.unit
    return f"1 {lasts.unit}" if str(lasts.amount) == "1" else f"{lasts.amount} {lasts.unit}s"


def read_ability_damage(text: str) -> list[SapEffect]:
    """Reads `1d6 Con` or `1d4 Str and 1d4 Dexterity`."""
    found = [re.fullmatch(rf"({DICE}) ([a-z]+)", part) for part in re.split(r" and |, ?| plus ", key(text))]
    if not all(found) or len(found) > 6:
        raise bad_file(f'Cannot read {quoted(text)} as ability damage, such as "1d6 Con".')
    return [SapEffect(read_score(match[2]), read_dice(match[1])) for match in found if match]


def _write_ability_damage(effects: Iterable[SapEffect]) -> str:
    return " and ".join(f"{each.dice} {each.score.capitalize()}" for each in effects)


def _named_condition(text: str) -> object:
    """A bare name must be a standard one, since any other would do nothing."""
    if key(text) == "asleep":
        return _ASLEEP
    if (name := Names(STANDARD).find(_SAME_AS.get(key(text), text))) is None:
        advice = f"For one of your own, give a table: {{ name = {quoted(text)}, attack = -2 }}."
        raise ValueError(f"{Names(STANDARD).complaint(text, 'standard condition')} {advice}")
    return {"name": name}


class EffectEntry(CreatureTable):
    """At most one effect of each kind, which happen in the order of these keys."""

    dice: DiceText | None = None
    energy: DamageKind | None = None
    on_save: Annotated[OnSave, choice(OnSave, negates="none", full="all")] | None = None
    healing: DiceText | None = None
    ability_damage: Annotated[str, when_text(lambda text: _write_ability_damage(read_ability_damage(text)))] | None = (
        None
    )
    energy_drain: DiceText | None = None
    slays: Annotated[Slaying, choice(Slaying, stone="petrification")] | None = None
    condition: Annotated[ConditionEntry, NESTED, when_text(_named_condition)] | None = None
    duration: (
        Annotated[str, when_text(lambda text: write_duration(read_duration(text))), BeforeValidator(as_text)] | None
    ) = None
    when: Annotated[When, choice(When)] | None = None
    repeats_save: StrictBool | None = None

    @model_validator(mode="after")
    def _has_what_its_keys_need(self) -> "EffectEntry":
        for name, needed in _NEEDS.items() if self.stands_alone() else ():
            if getattr(self, name) is not None and getattr(self, needed) is None:
                raise ValueError(f"The key {name} means nothing without {needed}.")
        if self.dice is not None and self.healing is not None:
            raise ValueError('Give either dice = "5d6" for damage or healing = "2d8+3", and not both.')
        return self

    def stands_alone(self) -> bool:
        """False for a table that may be laid over another, which has what its keys need."""
        return True

    @field_serializer("condition")
    def _by_name_if_standard(self, condition: ConditionEntry | None) -> object:
        return condition and (condition.name if condition.is_standard else condition.table())

    def own_effects(self) -> Iterator[Effect]:
        if self.dice is not None:
            yield DamageEffect(read_dice(self.dice), self.energy or "", self.on_save or "half")
        if self.healing is not None:
            yield HealingEffect(read_dice(self.healing))
        if self.ability_damage:
            yield from read_ability_damage(self.ability_damage)
        if self.energy_drain is not None:
            yield SapEffect("levels", read_dice(self.energy_drain))
        if self.slays:
            yield SlayEffect(self.slays)
        if self.condition:
            lasts = read_duration(self.duration) if self.duration else None
            yield ConditionEffect(self.condition.condition(), lasts, self.when or "failed", bool(self.repeats_save))


def effect_tables(effects: Iterable[Effect]) -> list[dict[str, object]]:
    """The keys that give these effects in this order, in as few tables as can hold them."""
    order = [name for name in EffectEntry.model_fields if name != "dice"]
    tables: list[dict[str, object]] = []
    for effect in effects:
        keys = {name: value for name, value in _keys(effect).items() if value is not None}
        first, last = next(iter(keys)), tables[-1] if tables else {}
        if first == "ability_damage" and list(last)[-1:] == [first] and str(last[first]).count(" and ") < 5:
            last[first] = f"{last[first]} and {keys[first]}"
        elif last and first not in ("dice", "healing") and last.keys().isdisjoint(order[order.index(first) :]):
            last |= keys
        else:
            tables.append(keys)
    return tables


def _keys(effect: Effect) -> dict[str, object]:
    match effect:
        case DamageEffect(dice, kind, on_save):
            return {"dice": str(dice), "energy": kind or None, "on_save": None if on_save == "half" else on_save}
        case HealingEffect(dice):
            return {"healing": str(dice)}
        case SapEffect("levels", dice):
            return {"energy_drain": str(dice)}
        case SapEffect():
            return {"ability_damage": _write_ability_damage([effect])}
        case SlayEffect(how):
            return {"slays": how}
        case ConditionEffect(condition, lasts, when, repeats_save):
            return {
                "condition": ConditionEntry.of(condition),
                "duration": lasts and write_duration(lasts),
                "when": None if when == "failed" else when,
                "repeats_save": repeats_save or None,
            }
