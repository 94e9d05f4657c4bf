"""Dividing rectangles, and stacking things down a column."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from pygame import Rect

from game.render.theme import Color
from game.ui.kit import styles
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action

T = TypeVar("T")


def cut_top(rect: Rect, px: int, gap: int = 0) -> Rect:
    """Takes a slice off `rect`, which shrinks by the slice and the gap."""
    piece = Rect(rect.x, rect.y, rect.w, px)
    rect.update(rect.x, rect.y + px + gap, rect.w, max(0, rect.h - px - gap))
    return piece


def cut_bottom(rect: Rect, px: int, gap: int = 0) -> Rect:
    piece = Rect(rect.x, rect.bottom - px, rect.w, px)
    rect.h = max(0, rect.h - px - gap)
    return piece


def cut_left(rect: Rect, px: int, gap: int = 0) -> Rect:
    piece = Rect(rect.x, rect.y, px, rect.h)
    rect.update(rect.x + px + gap, rect.y, max(0, rect.w - px - gap), rect.h)
    return piece


def cut_right(rect: Rect, px: int, gap: int = 0) -> Rect:
    piece = Rect(rect.right - px, rect.y, px, rect.h)
    rect.w = max(0, rect.w - px - gap)
    return piece


def columns(rect: Rect, count: int, gap: int = 0) -> list[Rect]:
    edges = [rect.x + (rect.w + gap) * number // max(1, count) for number in range(count + 1)]
    return [Rect(edges[number], rect.y, edges[number + 1] - edges[number] - gap, rect.h) for number in range(count)]


def fitted_columns(rect: Rect, widths: list[int], gap: int = 0) -> list[Rect]:
    """Columns in proportion to `widths` if room is short; otherwise each also has an even share of the rest."""
    rest, room = rect.copy(), rect.w - gap * (len(widths) - 1)
    spare = (room - sum(widths)) // len(widths)
    return [cut_left(rest, width + spare if spare >= 0 else room * width // sum(widths), gap) for width in widths]


class Column:
    """Lays out rows from the top of `rect` down. Heights are in units."""

    def __init__(self, ui: Canvas, rect: Rect) -> None:
        self.ui = ui
        self.rect = rect.copy()
        self.y = rect.y

    def take(self, height: float = styles.ROW, gap: float = 6) -> Rect:
        row = Rect(self.rect.x, self.y, self.rect.w, self.ui.px(height))
        self.y = row.bottom + self.ui.px(gap)
        return row

    def grid(
        self, items: Sequence[T], across: int, height: float = styles.ROW, gap: float = 6
    ) -> Iterator[tuple[T, Rect]]:
        """Each item with its cell, in rows of `across`."""
        for first in range(0, len(items), across):
            yield from zip(
                items[first : first + across], columns(self.take(height, gap), across, self.ui.px(gap)), strict=False
            )

    def space(self, height: float) -> None:
        self.y += self.ui.px(height)

    def heading(self, text: str) -> None:
        if self.y > self.rect.y:
            self.space(6)
        self.ui.text(text.upper(), self.take(18, 4), styles.MUTED, 11, bold=True)

    def paragraph(self, text: str, color: Color = styles.TEXT, size: float = 14, bold: bool = False) -> Rect:
        row = Rect(self.rect.x, self.y, self.rect.w, 0)
        row.h = self.ui.paragraph(text, row, color, size, bold)
        self.y = row.bottom + self.ui.px(6)
        return row

    def buttons(self, *actions: Action) -> None:
        """A row of buttons: of equal width, unless a label would then be cut short."""
        ui, row, gap = self.ui, self.take(), self.ui.px(6)
        widths = [ui.width(action.label, bold=action.primary) for action in actions]
        cells = columns(row, len(actions), gap)
        if max(widths, default=0) + ui.px(8) > row.w // max(1, len(actions)) - gap:
            cells = fitted_columns(row, widths, gap)
        for action, cell in zip(actions, cells, strict=True):
            ui.action(action, cell)
