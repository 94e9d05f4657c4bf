"""Fields for a condition: a standard one, or one that the user makes up."""

from collections.abc import Callable
from dataclasses import replace

from game.board import bounds
from game.board.conditions import STANDARD
from game.board.effects import Condition
from game.files.text import key
from game.rules.common.condition_words import describe_condition
from game.rules.common.names import capitalised
from game.ui.kit import Choice, Column, Number, Row, Switch, Text, Values, styles
from game.ui.option_fields import read_name, read_optional_dice

_MODIFIERS = {"attack": "Attack", "damage": "Damage", "ac": "AC", "saves": "Saves"}


class ConditionFields:
    """What the fields do not show of `start` is kept. `shown` hides them all, where they are part of a larger form."""

    def __init__(self, start: Condition, turn_word: str, shown: Callable[[], bool] = lambda: True) -> None:
        self._start, self._turn_word, self._shown = start, turn_word, shown
        is_standard = STANDARD.get(start.name) == start
        names = {"": "Make one up"} | {name: name.capitalize() for name in sorted(STANDARD)}
        self.choice = Choice("standard", "Condition", start.name if is_standard else "", names).when(shown)
        if is_standard:
            self._start = Condition("")

    def rows(self) -> list[Row]:
        """The rows that go under `choice`."""
        start, tip = self._start, "A plus is good for the piece"

        def made_up() -> bool:
            return self._shown() and not self.choice.value

        name = Text("name", "Name", start.name, required=True, read=read_name, placeholder="Cursed, entangled…")
        ongoing = Text("ongoing", f"Damage each {self._turn_word}", str(start.ongoing or ""), read=read_optional_dice)
        ongoing.entry.placeholder = "none, or 1d6"
        return [
            self._describe,
            name.when(made_up),
            tuple(
                Number(each, label, getattr(start, each), *bounds.MODIFIER, tip=tip).when(made_up)
                for each, label in _MODIFIERS.items()
            ),
            (
                Number("speed_percent", "Speed, percent", start.speed_percent, *bounds.SPEED_PERCENT).when(made_up),
                Number("miss_chance", "Miss chance, percent", start.miss_chance, *bounds.PERCENT).when(made_up),
                ongoing.when(made_up),
            ),
            Switch("stops_action", "It cannot act", start.stops_action).when(made_up),
        ]

    def _describe(self, column: Column) -> None:
        if self._shown() and self.choice.value:
            text = describe_condition(STANDARD[self.choice.value], self._turn_word)
            column.paragraph(capitalised(text), styles.MUTED, 12)

    def condition(self, values: Values) -> Condition:
        """A standard condition's name with no figures gives that condition."""
        if self.choice.value:
            return STANDARD[self.choice.value]
        names = ("name", *_MODIFIERS, "speed_percent", "miss_chance", "ongoing", "stops_action")
        made = replace(self._start, **{name: values[name] for name in names})
        return STANDARD.get(key(made.name), made) if made == Condition(made.name) else made
