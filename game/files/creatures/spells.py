"""A spell's table: `[[character.spell]]` in a scenario, or `[[creature.x.spell]]` for a hero."""

from typing import Annotated, Self

from pydantic import model_validator

from game.board import bounds
from game.board.effects import Ability, SaveKind, Template, damage_or_healing
from game.files.creatures.fields import CreatureTable, DiceText, Feet, Name, Whole, when_text
from game.files.creatures.notation import read_dice
from game.files.tables import between
from game.files.text import key

_SAVES = {"fortitude": "fort", "reflex": "ref", "none": None}


class SpellEntry(CreatureTable):
    name: Name
    range: Annotated[Feet, when_text(lambda text: 0 if key(text) == "touch" else text)] | None = None
    template: Annotated[Template, when_text(key)] | None = None
    size: Feet | None = None
    dice: DiceText | None = None
    healing: DiceText | None = None
    save: Annotated[SaveKind | None, when_text(lambda text: _SAVES.get(key(text), key(text)))] = None
    dc: Annotated[Whole, between(*bounds.DC)] | None = None
    uses: Annotated[Whole, between(*bounds.USES)] | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.dice is None) == (self.healing is None):
            raise ValueError('A spell needs either dice = "5d6" for damage or healing = "2d8+3", and not both.')
        if bool(self.template) != bool(self.size):
            raise ValueError("A template (circle, cone or line) and its size in feet go together.")
        return self

    @classmethod
    def of(cls, spell: Ability) -> Self:
        return cls(
            name=spell.name,
            range=spell.range_ft or None,
            template=spell.template,
            size=spell.size_ft if spell.template else None,
            dice=None if spell.heals else str(spell.dice),
            healing=str(spell.dice) if spell.heals else None,
            save=spell.save,
            dc=spell.dc if spell.save or spell.dc != Ability(spell.name, ()).dc else None,
            uses=spell.uses,
        )

    def spell(self) -> Ability:
        usual = Ability(
            self.name, damage_or_healing(read_dice(self.dice or self.healing or ""), self.healing is not None)
        )
        return Ability(
            usual.name,
            usual.effects,
            range_ft=self.range or 0,
            template=self.template,
            size_ft=self.size or 0,
            save=self.save,
            dc=usual.dc if self.dc is None else self.dc,
            uses=self.uses,
        )
