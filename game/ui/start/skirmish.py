"""The dialog that makes a quick skirmish, and the one in which a player picks an army to the budget."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from game.engine.orders import Begin
from game.files.battles import new_battle
from game.files.creatures import short_name
from game.files.editor_autosave import Origin
from game.files.scenarios import Scenario, draft
from game.render.pieces.icons import creature_icon, side_swatch
from game.rules import DEFAULT, RULESETS
from game.skirmish.forces import MOST_PIECES, Army, ForceEntry, ThemedForce, cost, forces
from game.skirmish.generator import AIMS, SIZES, Recipe, settled, skirmish
from game.skirmish.ground import GROUNDS
from game.ui.app import App
from game.ui.kit import (
    Action,
    Canvas,
    Choice,
    Column,
    Dialog,
    Form,
    Scroll,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    draw_frame,
    styles,
)
from game.ui.kit.canvas import Host
from game.ui.option_fields import player_field
from game.ui.start.battlefield_list import ListedBattlefield

_SEEDS = 1_000_000
_ANY: dict[str | None, str] = {None: "Any"}


class SkirmishSetUp:
    def __init__(self, app: App) -> None:
        self._app = app
        self._recipe = Recipe(DEFAULT, random.randrange(_SEEDS))
        self._players = [
            player_field("player", f"{edge} is played by", who)
            for edge, who in (("South", "human"), ("North", "computer"))
        ]
        known = _ANY | {key: force.name for key, force in forces(DEFAULT).items()}
        self._form = Form(
            [
                (Choice("rules", "Game", DEFAULT.name, {name: rules.title for name, rules in RULESETS.items()}),),
                (Choice("points", "Size", self._recipe.points, SIZES),),
                (
                    Choice("ground", "Ground", None, _ANY | dict(GROUNDS)),
                    Choice("aim", "Aim", self._recipe.aim, _ANY | dict(AIMS)),
                ),
                (Choice("south", "Southern force", None, known), Choice("north", "Northern force", None, known)),
            ],
            self._change,
        )
        self._scroll = Scroll()
        self._make(self._recipe)

    def _make(self, recipe: Recipe) -> None:
        self._recipe, self._settled = recipe, settled(recipe)
        scenario = skirmish(self._settled)
        self._battlefield = ListedBattlefield(Origin(), scenario, draft(scenario))

    def _change(self, name: str, value: Any) -> None:
        """An army that a player has picked is kept for as long as it is still a legal one."""
        recipe = self._recipe
        if name in ("south", "north"):
            (south, north), (first, second) = recipe.forces, recipe.armies
            if name == "south":
                self._make(replace(recipe, forces=(value, north), armies=(None, second)))
            else:
                self._make(replace(recipe, forces=(south, value), armies=(first, None)))
        elif name == "rules":
            self._make(replace(recipe, rules=RULESETS[value], armies=(None, None)))
        elif name == "points":
            first, second = (army if army and cost(army) <= value else None for army in recipe.armies)
            self._make(replace(recipe, points=value, armies=(first, second)))
        else:
            self._make(replace(recipe, **{name: value}))

    def _draw_again(self) -> None:
        self._make(replace(self._recipe, seed=random.randrange(_SEEDS)))

    def _pick(self, number: int) -> None:
        key, army = self._settled.forces[number], self._settled.armies[number]
        assert key and army

        def take(picked: Army) -> None:
            keys, armies = list(self._recipe.forces), list(self._recipe.armies)
            keys[number], armies[number] = key, picked
            field = self._form.fields[("south", "north")[number]]
            assert isinstance(field, Choice)
            field.chosen = key
            self._make(replace(self._recipe, forces=(keys[0], keys[1]), armies=(armies[0], armies[1])))

        self._app.open(ArmyPicker(forces(self._recipe.rules)[key], army, self._recipe.points, take))

    def draw(self, ui: Canvas) -> None:
        actions = [
            Action("Back", partial(self._app.dismiss, self), key="escape"),
            Action("Draw again", self._draw_again, "d", "New ground and new armies, but for any that you have picked"),
            Action("Edit", self._edit, tip="Change this battlefield in the editor, or save it"),
            Action("Deploy first", partial(self._play, False), tip="Set up within the zones, and then begin"),
            Action("Play", partial(self._play, True), primary=True),
        ]
        rect = draw_frame(ui, self._battlefield.scenario.name, (ui.px(1100), ui.px(540)), actions)
        with self._scroll.column(ui, cut_right(rect, ui.px(400), ui.px(24))) as column:
            self._form.draw(column)
            for number in (0, 1):
                self._draw_army(column, number)
        made = self._settled
        facts = f"{GROUNDS[made.ground or '']} · {AIMS[made.aim or '']} · {self._battlefield.facts} · seed {made.seed}"
        ui.text(facts, cut_bottom(rect, ui.px(20), ui.px(6)), styles.MUTED, 13)
        self._battlefield.paint(rect.size)
        self._battlefield.draw(ui, rect)

    def _draw_army(self, column: Column, number: int) -> None:
        ui, field, army = column.ui, self._battlefield.draft.board.field, self._settled.armies[number] or ()
        column.space(10)
        row, side = column.take(22, 4), field.sides[number].name
        swatch = side_swatch(field, side, ui.px(18))
        ui.surface.blit(swatch, swatch.get_rect(center=cut_left(row, ui.px(18), ui.px(8)).center))
        own = "your pick, " if self._recipe.armies[number] else ""
        ui.text(f"{own}{cost(army)} of {self._recipe.points} points", row, styles.MUTED, 13, align="right")
        ui.text(side, row, size=15, bold=True)
        counts = Counter(short_name(troop.creature.name) for troop in army)
        column.paragraph(
            ", ".join(f"{count} × {name}" if count > 1 else name for name, count in counts.items()), size=13
        )
        player, pick = columns(column.take(), 2, ui.px(8))
        self._players[number].draw(ui, player)
        ui.button("Pick the army…", pick, partial(self._pick, number))

    def _scenario(self) -> Scenario:
        scenario = self._battlefield.scenario
        sides = zip(scenario.sides, self._players, strict=True)
        return scenario.model_copy(
            update={"sides": tuple(side.model_copy(update={"player": who.value}) for side, who in sides)}
        )

    def _edit(self) -> None:
        self._app.navigator.edit(self._scenario(), Origin())

    def _play(self, begin: bool) -> None:
        match = new_battle(self._scenario())
        if begin:
            match.give(Begin())
        self._app.leave(partial(self._app.navigator.play, match))


class ArmyPicker(Dialog):
    """A force's list, with a count for each entry. Nothing can be added past the budget."""

    def __init__(self, force: ThemedForce, army: Army, budget: int, take: Callable[[Army], object]) -> None:
        super().__init__(f"{force.name}: pick the army", self._draw_body, width=560)
        self._force, self._budget, self._take = force, budget, take
        self._counts = Counter(army)

    @property
    def _army(self) -> Army:
        return tuple(sorted(self._counts.elements(), key=lambda troop: -troop.cost))

    def buttons(self, host: Host) -> list[Action]:
        take = Action("Take this army", partial(self._take, self._army), primary=True, enabled=bool(self._army))
        self.actions = [Action("Cancel", None), take]
        return [Action("Clear", self._counts.clear), *super().buttons(host)]

    def _draw_body(self, column: Column) -> None:
        ui, spent = column.ui, cost(self._army)
        row = column.take(22, 2)
        ui.text(f"{self._budget - spent} left", row, styles.ACCENT, bold=True, align="right")
        ui.text(f"{spent} of {self._budget} points", row, bold=True)
        ui.meter(column.take(8, 10), spent / self._budget, styles.ACCENT)
        for troop in self._force.troops:
            room = troop.cost <= self._budget - spent and len(self._army) < MOST_PIECES
            self._draw_troop(ui, column.take(34, 4), troop, room)
        column.space(4)

    def _draw_troop(self, ui: Canvas, row: Rect, troop: ForceEntry, room: bool) -> None:
        count, creature = self._counts[troop], troop.creature
        more, less = (partial(self._counts.update, {troop: step}) for step in (1, -1))
        ui.action(Action("+", more, enabled=room), cut_right(row, row.h).inflate(0, -ui.px(4)))
        ui.text(
            str(count), cut_right(row, ui.px(36)), styles.TEXT if count else styles.FAINT, 15, bold=True, align="center"
        )
        ui.action(Action("−", less, enabled=count > 0), cut_right(row, row.h, ui.px(14)).inflate(0, -ui.px(4)))
        ui.text(f"{troop.cost} pts", cut_right(row, ui.px(64)), styles.MUTED, 13, align="right")
        ui.surface.blit(creature_icon(creature, row.h), cut_left(row, row.h, ui.px(10)))
        name = ui.text(short_name(creature.name), row, styles.TEXT if room or count else styles.MUTED)
        cut_left(row, name.w, ui.px(10))
        role = "hero, " if troop.kind == "character" else ""
        ui.text(f"{role}{creature.hp} hp, AC {creature.ac}", row, styles.MUTED, 12)
