"""A spell's table: `[[character.spell]]` in a scenario, or `[[creature.x.spell]]` for a hero."""

from typing import ClassVar, Self

from pydantic import model_validator

from game.board.effects import Ability, Trigger
from game.files.creatures.abilities import AbilityEntry


class SpellEntry(AbilityEntry):
    usual_trigger: ClassVar[Trigger] = "cast"

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.gives_effects:
            raise ValueError('A spell needs either dice = "5d6" for damage, healing = "2d8+3" or a condition.')
        return self

    def spell(self) -> Ability:
        return self.ability()
