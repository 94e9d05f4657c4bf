"""A list of spells or abilities, with buttons to add, change and remove them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.board.conditions import AFRAID, FELLED, HELD
from game.board.creature import Creature
from game.board.dice import ONE, Dice
from game.board.effects import Ability, ConditionEffect, DamageEffect, Duration, SapEffect, SaveKind, SlayEffect
from game.engine.ruleset import Ruleset
from game.files.creatures import AbilityEntry
from game.files.text import key
from game.frozen import frozen
from game.rules.common.effects.describing import describe_ability
from game.ui.abilities.ability_dialog import NEW_SPELL, AbilityDialog
from game.ui.abilities.spell_picker import SpellPicker
from game.ui.app import App
from game.ui.kit import Action, Column, Menu, pick_creature, styles

_D6 = Dice(1, 6)
_STARTING_POINTS = (
    Ability("Breath", (DamageEffect(Dice(6, 6), "fire"),), 0, "cone", 30, "ref", trigger="use", recharge=Dice(1, 4)),
    Ability("Poison", (SapEffect("con", _D6),), save="fort", trigger="hit", later=(SapEffect("con", _D6),)),
    Ability("Paralysis", (ConditionEffect(FELLED, Duration("round", Dice(1, 4, 1))),), save="fort", trigger="hit"),
    Ability("Energy drain", (SapEffect("levels", ONE),), trigger="hit"),
    Ability("Grab", (ConditionEffect(HELD, repeats_save=True),), save="grapple", dc=20, trigger="hit", size_step=-1),
    Ability("Constrict", (DamageEffect(_D6),), trigger="hold"),
    Ability("Rend", (DamageEffect(Dice(2, 6)),), trigger="rend"),
    Ability("Petrifying gaze", (SlayEffect("petrification"),), 30, save="fort", trigger="gaze"),
    Ability("Fear aura", (ConditionEffect(AFRAID, Duration("minute")),), 30, save="will", trigger="aura"),
    Ability("Trample", (DamageEffect(Dice(2, 8)),), save="ref", trigger="trample", size_step=-1),
)
_OLD_SAVES: dict[str, SaveKind] = {"Breath": "breath", "Paralysis": "paralysis", "Petrifying gaze": "paralysis"}


def _old_school(ability: Ability) -> Ability:
    if ability.name == "Poison":
        return Ability("Poison", (SlayEffect(),), save="death", trigger="hit")
    return replace(ability, save=_OLD_SAVES.get(ability.name, ability.save))


@frozen
class AbilityList:
    """`change` is given the whole new list. `owner` gives new spells their level and DC."""

    app: App
    rules: Ruleset
    owner: Creature
    abilities: tuple[Ability, ...]
    change: Callable[[tuple[Ability, ...]], object]
    spells: bool = False

    def draw(self, column: Column) -> None:
        column.heading("Spells" if self.spells else "Abilities")
        for number, ability in enumerate(self.abilities):
            self._draw_one(column, number, ability)
        row, offer = column.take(), self._offer_spells if self.spells else self._offer_abilities
        column.ui.button("Add a spell…" if self.spells else "Add an ability…", row, partial(offer, row))

    def _draw_one(self, column: Column, number: int, ability: Ability) -> None:
        ui, text = column.ui, describe_ability(ability, self.rules.distance)
        lines = len(ui.lines(text, column.rect.w - ui.px(16), 12))
        row = column.take(28 + lines * ui.line_height(12) / ui.scale, 4)
        hovered = ui.control(ability.name, row, partial(self._edit, number, ability), "Change or remove it")
        ui.box(row, styles.HOVER if hovered else styles.RAISED)
        head = Rect(row.x + ui.px(8), row.y + ui.px(3), row.w - ui.px(16), ui.px(20))
        if ability.uses is not None:
            ui.text_at_right(f"×{ability.uses}", head)
        ui.text(ability.name, head, size=13, bold=True)
        ui.paragraph(text, Rect(head.x, head.bottom, row.w - ui.px(16), 0), styles.MUTED, 12)

    def _offer_spells(self, _: Rect) -> None:
        last = len(self.abilities)
        other = Action("Make one up…", partial(self._edit, last, NEW_SPELL))
        SpellPicker(self.app, self.rules, self.owner, partial(self._put, last), "Add it", other).open()

    def _offer_abilities(self, under: Rect) -> None:
        last = len(self.abilities)
        starts = map(_old_school, _STARTING_POINTS) if self.owner.is_old_school else _STARTING_POINTS
        blank = Action("Something else…", partial(self._edit, last, replace(NEW_SPELL, name="", trigger="use")))
        copy = Action("All of another creature's…", partial(pick_creature, self.app, self._copy))
        usual = (Action(f"{each.name}…", partial(self._edit, last, each)) for each in starts)
        self.app.open(Menu([*usual, None, blank, copy], under))

    def _copy(self, other: Creature) -> None:
        """The other's attacks are not this creature's, so none is named."""
        taken = {key(each.name) for each in self.abilities}
        new = [replace(each, attacks=()) for each in other.abilities if key(each.name) not in taken]
        self.change((*self.abilities, *new))
        if not new:
            self.app.toast(f"{other.name} has no ability to add.")

    def _edit(self, number: int, ability: Ability) -> None:
        remove = [Action("Remove it", partial(self._put, number, None))] if number < len(self.abilities) else []
        title = f"{'A spell' if self.spells else 'An ability'} for {self.owner.name}"
        AbilityDialog(self.app, self.rules, title, ability, partial(self._put, number), extra=remove).open()

    def _put(self, number: int, ability: Ability | None) -> None:
        """Raises ValueError for an ability that a file cannot hold, or whose name is taken."""
        before, after = self.abilities[:number], self.abilities[number + 1 :]
        if ability and key(ability.name) in {key(other.name) for other in before + after}:
            raise ValueError(f"{self.owner.name} already has {ability.name}.")
        if ability:
            AbilityEntry.of(ability)
        self.change((*before, ability, *after) if ability else before + after)
