"""The forms for one effect of an ability, and for its zone."""

from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from game.board import bounds
from game.board.conditions import STANDARD
from game.board.dice import ONE, Dice
from game.board.effects import (
    ConditionEffect,
    DamageEffect,
    Duration,
    Effect,
    HealingEffect,
    Look,
    SapEffect,
    SlayEffect,
    ZoneEffect,
)
from game.files.creatures import read_dice
from game.rules.common.effects.describing import describe_effect
from game.rules.common.effects.sapping import SCORE_NAMES
from game.rules.common.names import capitalised
from game.ui.abilities.condition_form import ConditionFields
from game.ui.kit import Choice, Form, Number, Row, Switch, Text, Values
from game.ui.option_fields import damage_kind_field

NEW_EFFECTS: dict[str, Effect] = {
    "Damage": DamageEffect(Dice(3, 6)),
    "Healing": HealingEffect(Dice(1, 8)),
    "A condition": ConditionEffect(STANDARD["stunned"], Duration()),
    "Ability damage or drain": SapEffect("str", Dice(1, 4)),
    "Death or stone": SlayEffect(),
}

_ON_SAVE = {"half": "Half", "none": "None", "all": "All"}
_WHEN = {"failed": "A failed save", "passed": "A passed save", "always": "Either result"}
_LASTS = {
    None: "Until lifted",
    "round": "Rounds",
    "minute": "Minutes",
    "turn": "Turns",
    "until healed": "Until healed",
    "for good": "For good",
}
_TIMED = ("round", "minute", "turn")
_SCORES = {name: capitalised(words) for name, words in SCORE_NAMES.items()}


class EffectForm:
    """`later` marks the effect of a second save. `has_save` and `may_wait` tell what the ability's own fields say."""

    def __init__(
        self, effect: Effect, later: bool, turn_word: str, has_save: Callable[[], bool], may_wait: Callable[[], bool]
    ) -> None:
        self._effect, self._has_save = effect, has_save
        self._condition = ConditionFields(effect.condition, turn_word) if isinstance(effect, ConditionEffect) else None
        self.title = next((name for name, each in NEW_EFFECTS.items() if type(each) is type(effect)), "Effect")
        self.later = Switch("later", "A minute later, after a second save", later).when(may_wait)
        self.form = Form([*self._rows(), self.later])

    def _rows(self) -> list[Row]:
        effect, has_save = self._effect, self._has_save
        match effect:
            case DamageEffect():
                on_save = Choice("on_save", "On a passed save", effect.on_save, _ON_SAVE).when(has_save)
                return [(_dice(effect.dice), damage_kind_field(effect.kind), on_save)]
            case HealingEffect():
                return [(_dice(effect.dice),)]
            case SapEffect():
                return [(_dice(effect.dice), Choice("score", "Of", effect.score, _SCORES))]
            case SlayEffect():
                return [(Choice("how", "Result", effect.how, {"death": "Death", "petrification": "Turned to stone"}),)]
            case ConditionEffect(lasts=lasts) if self._condition:
                unit = Choice("unit", "Lasts", lasts and lasts.unit, _LASTS)
                amount = Text("amount", "How many", str(lasts.amount if lasts else 1), required=True, read=read_dice)
                return [
                    (self._condition.choice, unit, amount.when(lambda: unit.value in _TIMED)),
                    *self._condition.rows(),
                    Choice("when", "Follows", effect.when, _WHEN).when(has_save),
                    Switch("repeats_save", "A new save each go ends it", effect.repeats_save).when(has_save),
                ]
        return [lambda column: column.paragraph(describe_effect(effect))]

    def effect(self, values: Values) -> Effect:
        values = {name: value for name, value in values.items() if name != "later"}
        if not (self._condition and isinstance(self._effect, ConditionEffect)):
            return replace(self._effect, **values)
        timing = {"unit": values["unit"], "amount": values.get("amount", ONE)}
        return replace(
            self._effect,
            condition=self._condition.condition(values),
            lasts=replace(self._effect.lasts or Duration(), **timing) if values["unit"] else None,
            when=values.get("when", "failed"),
            repeats_save=values.get("repeats_save", False),
        )


class ZoneForm:
    """The fields for an area that stays on the table."""

    def __init__(self, zone: ZoneEffect | None) -> None:
        stays = Switch("stays", "Its area stays on the table", zone is not None)
        zone = zone or ZoneEffect(lasts=Duration("minute"))
        units = {None: "The whole battle"} | {unit: _LASTS[unit] for unit in _TIMED}
        unit = Choice("unit", "Stays for", zone.lasts and zone.lasts.unit, units)
        amount = Text("amount", "How many", str(zone.lasts.amount if zone.lasts else 1), required=True, read=read_dice)
        self.form = Form(
            [
                stays,
                (
                    Choice("look", "Looks like", zone.look, {each: each.capitalize() for each in get_args(Look)}),
                    unit,
                    amount,
                ),
                (
                    Number("cost", "Cost to cross, ×", zone.cost, *bounds.ZONE_COST),
                    Number(
                        "sight_ft",
                        "Sight through, ft",
                        zone.sight_ft,
                        *bounds.FEET,
                        whole=False,
                        optional=True,
                        placeholder="clear",
                    ),
                    Number("miss_chance", "Miss chance, %", zone.miss_chance, *bounds.PERCENT),
                ),
                Switch("when_cast", "It catches those in it as it appears", zone.when_cast),
                Switch("each_go", "It catches them again each go", zone.each_go),
            ]
        )
        for field in list(self.form.fields.values())[1:]:
            field.when(lambda: stays.on)
        amount.when(lambda: stays.on and unit.value is not None)

    def zone(self) -> ZoneEffect | None:
        """Raises ValueError for an invalid field."""
        values = self.form.peek()
        if not values.pop("stays"):
            return None
        unit, amount = values.pop("unit"), values.pop("amount", ONE)
        return ZoneEffect(lasts=Duration(unit, amount) if unit else None, **values)


def _dice(dice: Dice) -> Text:
    return Text("dice", "Dice", str(dice), required=True, read=read_dice)
