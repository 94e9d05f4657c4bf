"""A list that scrolls, with one row chosen by a click or the arrows."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar

from pygame import Rect

from game.ui.kit import styles
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import HitArea
from game.ui.kit.scroll import Scroll

T = TypeVar("T")


class ListBox(Generic[T]):
    def __init__(self, items: Sequence[T], chosen: T | None = None) -> None:
        self.items, self.chosen = items, chosen
        self._scroll, self._row_px = Scroll(), 1

    def bind_arrows(self, ui: Canvas) -> None:
        ui.bind("down", partial(self.step, 1))
        ui.bind("up", partial(self.step, -1))

    def rows(
        self, ui: Canvas, rect: Rect, height: float, label: Callable[[T], str]
    ) -> Iterator[tuple[T, Rect, HitArea]]:
        """Each item in view, with the room for its words and its control, to which the caller may add actions."""
        ui.box(rect, styles.FIELD)
        self._row_px = ui.px(height)
        for number, row in self._scroll.rows(ui, rect.inflate(-ui.px(8), -ui.px(8)), len(self.items), self._row_px):
            item = self.items[number]
            area = ui.area(label(item), row)
            area.action, area.on = partial(setattr, self, "chosen", item), item is self.chosen
            if ui.add(area) or area.on:
                ui.box(row, styles.HOVER if area.on else styles.RAISED, 4)
            yield item, row.inflate(-ui.px(14), 0), area

    def step(self, step: int) -> T | None:
        """Chooses the next item or the one before, and returns it."""
        if self.items:
            here = next((number for number, item in enumerate(self.items) if item is self.chosen), -1)
            number = min(len(self.items) - 1, max(0, here + step))
            self.chosen = self.items[number]
            self._scroll.reveal(number * self._row_px, (number + 1) * self._row_px)
        return self.chosen
