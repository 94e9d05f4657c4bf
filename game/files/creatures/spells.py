"""A spell's table: `[[character.spell]]` in a scenario, or `[[creature.x.spell]]` for a creature."""

from dataclasses import replace
from functools import lru_cache
from typing import ClassVar, Self

from pydantic import model_validator

from game.board import bounds
from game.board.creature import Creature
from game.board.effects import Ability, Trigger
from game.files.creatures.abilities import AbilityEntry
from game.files.creatures.spell_list import ListedSpell, find_spell, listed_spells, spell_names
from game.files.tables import validated

_FORMAT_1_KEYS = {"name", "range", "template", "size", "dice", "healing", "save", "dc", "uses"}


class SpellEntry(AbilityEntry):
    """One that gives no effects is the built-in spell of its name, with any keys that it does give."""

    usual_trigger: ClassVar[Trigger] = "cast"

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.trigger not in (None, "cast", "use"):
            raise ValueError(f'A spell is cast. For the trigger "{self.trigger}", make it an ability of the creature.')
        if not self.gives_effects and not find_spell(self.name):
            advice = 'For one of your own, give either dice = "5d6" for damage, healing = "2d8+3" or a condition.'
            raise ValueError(f"{spell_names().complaint(self.name, 'built-in spell')} {advice}")
        if self.recharge is not None:
            raise ValueError("The key recharge means nothing in a spell. Make it an ability of the creature.")
        if not self._is_of_format_1 and (cause := self.idle_key(self.spell())):
            raise ValueError(cause)
        return self

    @property
    def _is_of_format_1(self) -> bool:
        """Such a table may have a key that does nothing, which the scenario is only warned of."""
        return self.gives_effects and self.table().keys() <= _FORMAT_1_KEYS

    def needs_whole_template(self) -> bool:
        listed = find_spell(self.name)
        return self.gives_effects or not (listed and "template" in listed.keys)

    @classmethod
    def of(cls, ability: Ability, caster: Creature | None = None) -> Self:
        """A built-in spell is written by its name, level, DC and uses."""
        if ability.level and find_spell(ability.name):
            dc = ability.dc if ability.save else None
            short = cls(name=ability.name, level=ability.level, dc=dc, uses=ability.uses)
            if short.spell(caster) == ability:
                return short
        return super().of(ability)

    def spell(self, caster: Creature | None = None) -> Ability:
        """The caster decides the edition, and the level and DC that the table leaves out."""
        listed = find_spell(self.name, bool(caster and caster.is_old_school))
        if listed is None:
            return self.ability()
        level = self.level or max(listed.least_caster_level, caster.casts_at if caster else 1)
        base = _entry(listed.name, min(level, bounds.LEVEL.most))
        if self.gives_effects:
            takes_energy = self.dice is not None and self.energy is None
            return self.model_copy(update={"energy": base.energy} if takes_energy else {}).ability()
        if base.save and base.dc is None:
            base = base.model_copy(update={"dc": _usual_dc(listed, caster)})
        return AbilityEntry.over(self, base).ability()


def built_in_spell(
    name: str, level: int | None = None, *, dc: int | None = None, uses: int | None = None, old_school: bool = False
) -> Ability | None:
    """None for a name that is not on the list."""
    if (listed := find_spell(name, old_school)) is None:
        return None
    entry = SpellEntry(name=listed.name, level=level, dc=dc if "save" in listed.keys else None, uses=uses)
    spell = entry.spell()
    shown = listed.name.removeprefix("Old-school ").capitalize() if old_school else listed.name
    return replace(spell, name=shown)


@lru_cache(maxsize=1024)
def _entry(name: str, level: int) -> AbilityEntry:
    return validated(
        AbilityEntry, {"trigger": "cast"} | listed_spells()[name].table(level) | {"name": name, "level": level}
    )


def _usual_dc(listed: ListedSpell, caster: Creature | None) -> int:
    """10, the spell's level, and the caster's best mental modifier or the least with which it could be cast."""
    scores = (caster.score(each) for each in ("int", "wis", "cha")) if caster else ()
    return 10 + listed.spell_level + (max([10 + listed.spell_level, *scores]) - 10) // 2
