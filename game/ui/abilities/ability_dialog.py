"""The one dialog in which any spell or ability is made or changed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from game.board import bounds
from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect, Effect
from game.engine.ruleset import Ruleset
from game.rules.common.effects.describing import describe_ability
from game.rules.common.effects.saving import SAVE_NAMES
from game.ui.abilities.effect_form import NEW_EFFECTS, EffectForm, ZoneForm
from game.ui.app import App
from game.ui.kit import (
    Action,
    Canvas,
    Choice,
    Column,
    Form,
    Menu,
    Number,
    Row,
    Scroll,
    Switch,
    Text,
    Values,
    cancel_action,
    closing,
    columns,
    cut_bottom,
    cut_right,
    draw_frame,
    styles,
    submit_or_reopen,
)
from game.ui.option_fields import is_old_school, list_field, read_name, read_optional_dice

NEW_SPELL = Ability("Spell", (DamageEffect(Dice(3, 6)),), 100, "circle", 20)

_TRIGGERS = {
    "use": "In place of its attacks",
    "hit": "On a hit",
    "gaze": "A gaze, every go",
    "aura": "An aura, once a battle",
    "hold": "On a piece that it holds",
    "swallow": "On a swallowed piece",
    "rend": "When two attacks hit",
    "sneak": "As a sneak attack",
    "charge": "In a charge",
    "trample": "By trampling",
    "hurt": "On itself, once hurt",
    "struck": "On whoever hits it",
    "death": "When it falls",
}
_AREAS = {
    (None, False): "One target",
    ("circle", False): "A circle",
    ("cone", False): "A cone",
    ("line", False): "A line",
    ("wall", False): "A wall",
    ("circle", True): "All round itself",
    (None, True): "Itself",
}
_ATTACK_ROLLS = {None: "No", "touch": "By a touch", "ray": "With a ray"}
_AFFECTS = {"all": "Everyone", "enemies": "Enemies", "friends": "Friends"}
_SIZE_STEPS = {None: "Any size", 1: "Up to one size larger", 0: "Up to its own size", -1: "Smaller"} | {
    -2: "Two sizes smaller",
    -3: "Three sizes smaller",
}
_WITH_DC = ("fort", "ref", "will", "grapple")
_OLD_SAVES = ("death", "wands", "paralysis", "breath", "spells")


class AbilityDialog:
    """`then` is given the ability, and may refuse it with a ValueError. What the form does not show of `start` is kept.

    A spell stays a spell. Any other ability can change its trigger.
    """

    def __init__(
        self,
        app: App,
        rules: Ruleset,
        title: str,
        start: Ability,
        then: Callable[[Ability], object],
        verb: str = "OK",
        extra: Sequence[Action] = (),
    ) -> None:
        self._app, self._rules, self._title, self._start = app, rules, title, start
        self._then, self._verb, self._extra = then, verb, extra
        self._form = Form(self._rows())
        self._effects = [self._effect_form(each, later=False) for each in start.effects]
        self._effects += [self._effect_form(each, later=True) for each in start.later]
        self._zone = ZoneForm(start.zone)
        self._left, self._right = Scroll(), Scroll()
        self._error = ""

    def open(self) -> None:
        self._app.open(self)
        self._app.focus_on(self._form.fields["name"].control)

    # The ability's own fields

    def _is(self, *triggers: str) -> Callable[[], bool]:
        return lambda: self._value("trigger") in triggers

    def _value(self, name: str) -> Any:
        return self._form.fields[name].value

    def _has_area(self) -> bool:
        return self._is("cast", "use")() and self._value("area")[0] is not None

    def _has_one_target(self) -> bool:
        return self._is("cast", "use")() and self._value("area") == (None, False)

    def _rows(self) -> list[Row]:
        start, aimed = self._start, self._is("cast", "use")
        triggers = {"cast": "As a spell"} if start.trigger == "cast" else _TRIGGERS

        has_area = self._has_area

        def has_range() -> bool:
            ranged = self._value("area") in ((None, False), ("circle", False), ("wall", False))
            return ranged if aimed() else self._is("gaze", "aura", "death")()

        size_tip = "A circle's radius, or the length of a cone, a line or a wall"
        size = Number("size_ft", "Size, ft", start.size_ft or 20, 1, bounds.FEET.most, whole=False, tip=size_tip)
        recharge = Text("recharge", "Recharge, goes", str(start.recharge or ""), read=read_optional_dice)
        recharge.entry.placeholder = "none, or 1d4"
        return [
            (
                Text("name", "Name", start.name, required=True, read=read_name),
                Choice("trigger", "Works", start.trigger, triggers).when(lambda: start.trigger != "cast"),
            ),
            (
                Choice("area", "Area", (start.template, start.centred), _AREAS).when(aimed),
                Number("range_ft", "Range, ft", start.range_ft, *bounds.FEET, whole=False, tip="0 is a touch").when(
                    has_range
                ),
                size.when(has_area),
                Choice("attack_roll", "Must hit", start.attack_roll, _ATTACK_ROLLS).when(self._has_one_target),
            ),
            (
                Choice("save", "Save", start.save, self._saves()),
                Number("dc", "DC", start.dc, *bounds.DC).when(lambda: self._value("save") in _WITH_DC),
                Choice("affects", "Affects", start.affects, _AFFECTS).when(has_area),
            ),
            (
                Number("uses", "Uses", start.uses, *bounds.USES, optional=True, placeholder="no limit").when(aimed),
                recharge.when(self._is("use")),
            ),
            *self._rare_rows(),
        ]

    def _saves(self) -> dict[str | None, str]:
        old = _OLD_SAVES if is_old_school(self._rules) else ()
        kinds = [
            *old,
            "fort",
            "ref",
            "will",
            *(() if self._start.trigger == "cast" else ("grapple",)),
            self._start.save,
        ]
        return {None: "None"} | {kind: name.capitalize() for kind, name in SAVE_NAMES.items() if kind in kinds}

    def _rare_rows(self) -> list[Row]:
        start, spell, inside = self._start, self._is("cast"), self._is("swallow")
        cut_damage, cut_ac = start.way_out or (None, None)
        steps = _SIZE_STEPS | ({} if start.size_step in _SIZE_STEPS else {start.size_step: f"{start.size_step:+d}"})
        tags_tip = "What a creature may be immune to: poison, sleep, paralysis, fear, mind-affecting, grab, trip"
        attacks = list_field("attacks", "With the attacks", start.attacks, "every melee attack")
        return [
            attacks.when(self._is("hit", "rend", "charge")),
            (
                Number("cut_damage", "Damage to cut a way out", cut_damage, *bounds.DEFENCE, optional=True).when(
                    inside
                ),
                Number("cut_ac", "Against AC", cut_ac, *bounds.MODIFIER, optional=True).when(inside),
            ),
            "Limits",
            (
                list_field("tags", "Counts as", start.tags, "such as poison", tags_tip),
                list_field("types", "Only on the types", start.types, "any", "Such as humanoid, undead or living"),
            ),
            (
                Number(
                    "most_hit_dice",
                    "Most Hit Dice",
                    start.most_hit_dice,
                    *bounds.LEVEL,
                    optional=True,
                    placeholder="any",
                ),
                Choice("size_step", "Size of target", start.size_step, steps),
            ),
            (
                Number(
                    "creatures", "Creatures in all", start.creatures, *bounds.LEVEL, optional=True, placeholder="all"
                ).when(self._has_area),
                Text(
                    "hit_dice", "Hit Dice in all", str(start.hit_dice or ""), read=read_optional_dice, placeholder="all"
                ).when(self._has_area),
                list_field("doubled_for", "Double damage to", start.doubled_for, "such as undead").when(spell),
            ),
            Switch("resistible", "Spell resistance can stop it", start.resistible).when(spell),
        ]

    def _effect_form(self, effect: Effect, later: bool) -> EffectForm:
        def has_save() -> bool:
            return self._value("save") is not None

        return EffectForm(
            effect, later, self._rules.turn_word, has_save, lambda: later or (has_save() and self._is("hit")())
        )

    def _ability(self, values: Values, effect_values: Sequence[Values]) -> Ability:
        """Once the trigger or the area has changed, a hidden field gives its usual value, as it no longer counts."""
        template, centred = values.pop("area", (None, False))
        way_out = (values.pop("cut_damage", None), values.pop("cut_ac", None))
        effects = [
            (form.effect(each), each.get("later")) for form, each in zip(self._effects, effect_values, strict=True)
        ]
        usual: Values = {"range_ft": 0, "size_ft": 0, "affects": "all", "uses": None, "recharge": None}
        usual |= dict.fromkeys(("attack_roll", "creatures", "hit_dice"))
        start = self._start
        if not self._is("cast", "use")() and self._value("trigger") == start.trigger:
            template, centred = start.template, start.centred
        if (self._value("trigger"), template, centred) == (start.trigger, start.template, start.centred):
            usual = {}
        return replace(
            self._start,
            **(usual | values),
            template=template,
            centred=centred,
            zone=self._zone.zone() if self._has_area() else None,
            way_out=None if way_out[0] is None else (way_out[0], way_out[1] or 10),
            effects=tuple(effect for effect, later in effects if not later),
            later=tuple(effect for effect, later in effects if later),
        )

    def _peek(self) -> Ability:
        return self._ability(self._form.peek(), [each.form.peek() for each in self._effects])

    @property
    def has_input(self) -> bool:
        try:
            return self._peek() != self._start
        except ValueError:
            return True

    def _accept(self) -> None:
        values, *effects = (form.values() for form in (self._form, *(each.form for each in self._effects)))
        if values is None or None in effects or (self._has_area() and self._zone.form.values() is None):
            return
        ability = self._ability(values, [each or {} for each in effects])
        if not (ability.effects or ability.zone) and ability.trigger in ("cast", "use"):
            self._error = "Add an effect."
        else:
            self._error = submit_or_reopen(self._app, self, partial(self._then, ability))

    # Drawing

    def draw(self, ui: Canvas) -> None:
        extra = (closing(ui.host, self, each) for each in self._extra)
        actions = [*extra, cancel_action(ui.host, self), Action(self._verb, self._accept, primary=True)]
        rect = draw_frame(ui, self._title, (ui.px(920), ui.px(510)), actions)
        self._draw_summary(ui, cut_bottom(rect, ui.px(48), ui.px(8)))
        left, right = columns(rect, 2, ui.px(20))
        with self._left.column(ui, left) as column:
            self._form.draw(column)
        with self._right.column(ui, right) as column:
            for effect in list(self._effects):
                self._draw_effect(column, effect)
            row = column.take()
            offers = [Action(label, partial(self._add, each)) for label, each in NEW_EFFECTS.items()]
            ui.button("Add an effect…", row, partial(self._app.open, Menu(offers, row)))
            if self._has_area():
                self._zone.form.draw(column)

    def _draw_effect(self, column: Column, effect: EffectForm) -> None:
        ui, row = column.ui, column.take(24, 2)
        ui.button("Remove", cut_right(row, ui.px(72)), partial(self._effects.remove, effect), quiet=True)
        ui.text(effect.title, row, styles.ACCENT, bold=True)
        effect.form.draw(column)
        column.space(2)
        ui.box(column.take(1, 8), styles.LINE, 0)

    def _draw_summary(self, ui: Canvas, rect: Rect) -> None:
        try:
            ability = self._peek()
            text, color = f"{ability.name}: {describe_ability(ability, self._rules.distance)}", styles.TEXT
        except ValueError as error:
            text, color = str(error), styles.MUTED
        ui.box(rect, styles.FIELD)
        with ui.clipped(rect):
            inner = rect.inflate(-ui.px(20), -ui.px(10))
            ui.paragraph(self._error or text, inner, styles.BAD if self._error else color, 13)

    def _add(self, effect: Effect) -> None:
        self._effects.append(self._effect_form(effect, later=False))
        self._error = ""
