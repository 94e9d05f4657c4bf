"""The kinds of field that a form is made of."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Self

from pygame import Rect

from game.files.text import plain
from game.ui.kit import styles
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Focusable, Run
from game.ui.kit.layout import columns, cut_right
from game.ui.kit.menu import Menu
from game.ui.kit.text_box import TextBox

_UNIT = re.compile(r"""(["'%°]|ft\.?|feet|in\.?|inch(es)?)$""", re.IGNORECASE)


class Field(Focusable):
    """A labelled value. Reading `value` raises ValueError, with a sentence to show, if what is typed is invalid."""

    height: float = styles.ROW

    def __init__(self, name: str, label: str, tip: str) -> None:
        self.name, self.label, self.tip = name, label, tip
        self.error = ""
        self.edited: Run = lambda: None
        """Called when the user has finished a change."""
        self.shown: Callable[[], bool] = lambda: True

    def when(self, shown: Callable[[], bool]) -> Self:
        """This field, which a form now draws and reads only while `shown` says so."""
        self.shown = shown
        return self

    @property
    def value(self) -> Any:
        raise NotImplementedError

    @property
    def control(self) -> Focusable:
        return self

    def draw(self, ui: Canvas, rect: Rect) -> None:
        raise NotImplementedError


class Text(Field):
    """`read` turns the text into the value, and may refuse it with a ValueError."""

    def __init__(
        self,
        name: str,
        label: str,
        value: str = "",
        *,
        lines: int = 1,
        required: bool = False,
        read: Callable[[str], Any] | None = None,
        placeholder: str = "",
        tip: str = "",
    ) -> None:
        super().__init__(name, label, tip)
        self.entry = TextBox(value, placeholder, lines=lines, changed=self._changed, finished=self.finish)
        self.first_text = value
        self.height = styles.ROW if lines == 1 else 12 + 18 * lines
        self._required, self._read, self._touched = required, read, False

    @property
    def value(self) -> Any:
        text = self.entry.text.strip()
        if self._required and not text:
            raise ValueError("This cannot be left empty.")
        return self._read(text) if self._read else text

    @property
    def control(self) -> Focusable:
        return self.entry

    def finish(self) -> None:
        if self._touched:
            self._touched = False
            self.edited()

    def _changed(self, _: str) -> None:
        self.error, self._touched = "", True

    def draw(self, ui: Canvas, rect: Rect) -> None:
        self.entry.draw(ui, rect, self.label, bool(self.error), self.tip)


class Number(Text):
    """An int if `whole` and otherwise a float; None where it is `optional` and left empty."""

    def __init__(
        self,
        name: str,
        label: str,
        value: float | None = None,
        least: float = -1_000_000,
        most: float = 1_000_000,
        *,
        whole: bool = True,
        optional: bool = False,
        placeholder: str = "",
        tip: str = "",
    ) -> None:
        shown = "" if value is None else f"{round(value, 4):.12g}"
        super().__init__(name, label, shown, read=self._number, placeholder=placeholder, tip=tip)
        self.entry.retyped = True
        self._least, self._most, self._whole, self._optional = least, most, whole, optional

    def _number(self, text: str) -> float | None:
        if self._optional and not text:
            return None
        try:
            number = float(_UNIT.sub("", plain(text).replace(" ", "")))
        except ValueError:
            number = math.nan
        if not self._least <= number <= self._most or (self._whole and not number.is_integer()):
            kind = "whole number" if self._whole else "number"
            raise ValueError(f"Give a {kind} from {self._least:.12g} to {self._most:.12g}.")
        return int(number) if self._whole else number


class Choice(Field):
    """One of `choices`, which may map values to their labels. A few short ones lie side by side; others drop down."""

    def __init__(
        self, name: str, label: str, value: Any, choices: Mapping[Any, str] | Sequence[Any], *, tip: str = ""
    ) -> None:
        super().__init__(name, label, tip)
        self.choices = dict(choices) if isinstance(choices, Mapping) else {choice: str(choice) for choice in choices}
        self.chosen = value if value in self.choices else next(iter(self.choices), None)

    @property
    def value(self) -> Any:
        return self.chosen

    def choose(self, value: Any) -> None:
        if value != self.chosen:
            self.chosen, self.error = value, ""
            self.edited()

    def key(self, name: str) -> bool:
        step = {"left": -1, "up": -1, "right": 1, "down": 1, "space": 1}.get(name)
        if step and (values := list(self.choices)):
            self.choose(values[(values.index(self.chosen) + step) % len(values)])
        return bool(step)

    def draw(self, ui: Canvas, rect: Rect) -> None:
        area = ui.area(self.label, rect)
        area.tip, area.focus = self.tip, self
        border = styles.ACCENT if ui.host.focus is self else styles.LINE
        widest = max((ui.width(label) for label in self.choices.values()), default=0) + ui.px(16)
        if 1 < len(self.choices) <= 4 and widest * len(self.choices) <= rect.w:
            ui.add(area)
            ui.box(rect, styles.FIELD, 5, border)
            self._draw_side_by_side(ui, rect.inflate(-2 * ui.px(2), -2 * ui.px(2)))
            return
        area.action = partial(self._drop_down, ui, rect.copy())
        ui.box(rect, styles.HOVER if ui.add(area) else styles.RAISED, 5, border)
        inner = rect.inflate(-ui.px(16), 0)
        ui.chevron(cut_right(inner, ui.px(12)).center)
        ui.text(self.choices.get(self.chosen, ""), inner)

    def _draw_side_by_side(self, ui: Canvas, rect: Rect) -> None:
        for (value, label), cell in zip(self.choices.items(), columns(rect, len(self.choices)), strict=True):
            on = value == self.chosen
            ui.button(label, cell, partial(self.choose, value), tip=self.tip, on=on, quiet=True)

    def _drop_down(self, ui: Canvas, rect: Rect) -> None:
        rows = [Action(label, partial(self.choose, v), on=v == self.chosen) for v, label in self.choices.items()]
        ui.host.open(Menu(rows, rect))


class Switch(Field):
    height = 26

    def __init__(self, name: str, label: str, value: bool = False, *, tip: str = "") -> None:
        super().__init__(name, label, tip)
        self.on = value

    @property
    def value(self) -> bool:
        return self.on

    def flip(self) -> None:
        self.on = not self.on
        self.edited()

    def key(self, name: str) -> bool:
        if name == "space":
            self.flip()
        return name == "space"

    def height_in(self, ui: Canvas, width_px: int) -> float:
        """In units, with its label wrapped to fit."""
        return self.height + (len(ui.lines(self.label, width_px - ui.px(44))) - 1) * ui.line_height() / ui.scale

    def draw(self, ui: Canvas, rect: Rect) -> None:
        """A switch draws its own label, so that the whole row can be clicked."""
        area, rest = ui.area(self.label, rect), rect.copy()
        area.action, area.tip, area.on, area.focus = self.flip, self.tip, self.on, self
        lit = ui.add(area) or ui.host.focus is self
        track = Rect(0, 0, ui.px(36), ui.px(20)).move_to(center=cut_right(rest, ui.px(36), ui.px(8)).center)
        ui.box(track, styles.ACCENT if self.on else styles.FIELD, 10, styles.MUTED if lit else styles.LINE)
        knob = Rect(track.right - track.h if self.on else track.x, track.y, track.h, track.h)
        ui.box(knob.inflate(-2 * ui.px(3), -2 * ui.px(3)), styles.ON_ACCENT if self.on else styles.MUTED, 7)
        lines = len(ui.lines(self.label, rest.w))
        if 1 < lines <= rest.h / ui.line_height():
            ui.paragraph(self.label, rest.move(0, (rest.h - lines * ui.line_height()) // 2))
        else:
            ui.text(self.label, rest)
