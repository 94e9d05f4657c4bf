"""The dialog that makes a quick skirmish."""

import random
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

from game.files.creatures import short_name
from game.files.editor_autosave import Origin
from game.files.scenarios import Scenario, draft
from game.render.pieces.icons import side_swatch
from game.rules import DEFAULT, RULESETS
from game.skirmish.forces import Army, cost, forces
from game.skirmish.generator import AIMS, SIZES, Recipe, settled, skirmish
from game.skirmish.ground import GROUNDS
from game.ui.app import App
from game.ui.kit import (
    Action,
    Canvas,
    Choice,
    Column,
    Form,
    Scroll,
    cancel_action,
    columns,
    cut_bottom,
    cut_right,
    draw_frame,
    styles,
)
from game.ui.option_fields import player_field
from game.ui.start.army_picker import ArmyPicker
from game.ui.start.battlefield_list import ListedBattlefield
from game.ui.start.setup import starting_actions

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
            cancel_action(ui.host, self, "Back"),
            Action("Draw again", self._draw_again, "d", "New ground and new armies, but for any that you have picked"),
            *starting_actions(self._app, self._scenario, Origin()),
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
        ui.icon(side_swatch(field, side, ui.px(18)), row)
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
