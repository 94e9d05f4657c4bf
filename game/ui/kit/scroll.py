"""A view on something taller than its room, with a bar to drag."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from pygame import Rect

from game.ui.kit import styles
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pixel
from game.ui.kit.layout import Column

_BAR = 12
_WHEEL_STEP = 60


class Scroll:
    """Keep one for each view, as it remembers the place. With `stick_to_end` it follows new rows, as a log does."""

    def __init__(self, stick_to_end: bool = False) -> None:
        self.offset = 0
        self.content_px = 0
        self._stick_to_end = stick_to_end
        self._view = Rect()
        self._grip: int | None = None

    @property
    def most(self) -> int:
        return max(0, self.content_px - self._view.h)

    def reveal(self, top: int, bottom: int) -> None:
        """Brings into view a stretch that is measured from the top of the content."""
        self.offset = max(0, min(top, max(self.offset, bottom - self._view.h)))

    def move_by(self, px: float) -> None:
        self.offset = min(self.most, max(0, self.offset + round(px)))

    def bind_keys(self, ui: Canvas, step: float = 40) -> None:
        """Has the arrows, Page Up and Page Down scroll it."""
        step_px, page_px = ui.px(step), self._view.h
        for key, px in (("down", step_px), ("up", -step_px), ("pagedown", page_px), ("pageup", -page_px)):
            ui.bind(key, partial(self.move_by, px))

    @contextmanager
    def column(self, ui: Canvas, rect: Rect) -> Iterator[Column]:
        """A column to fill. Its height is known only afterwards, so a change in it has the frame drawn again."""
        self._fit(rect, self.content_px)
        with self._viewing(ui, rect) as inner:
            column = Column(ui, inner.move(0, -self.offset))
            yield column
        before = (self.offset, self.most > 0)
        self._fit(rect, max(0, column.y - column.rect.y - ui.px(6)))
        if before != (self.offset, self.most > 0):
            ui.host.redraw()

    def rows(self, ui: Canvas, rect: Rect, count: int, row_px: int) -> Iterator[tuple[int, Rect]]:
        """The number and place of each row in view, however many there are in all."""
        self._fit(rect, count * row_px)
        with self._viewing(ui, rect) as inner:
            for number in range(self.offset // row_px, min(count, (self.offset + rect.h) // row_px + 1)):
                yield number, Rect(inner.x, rect.y + number * row_px - self.offset, inner.w, row_px)

    def _fit(self, rect: Rect, content_px: int) -> None:
        follow = self._stick_to_end and self.offset >= self.most
        self._view, self.content_px = rect.copy(), content_px
        self.offset = self.most if follow else min(self.offset, self.most)

    @contextmanager
    def _viewing(self, ui: Canvas, rect: Rect) -> Iterator[Rect]:
        inner = rect.copy()
        if self.most:
            inner.w -= ui.px(_BAR)
            area = ui.area("", rect)
            area.wheel = lambda clicks: self.move_by(-clicks * ui.px(_WHEEL_STEP))
            ui.add(area)
            self._draw_bar(ui, Rect(inner.right, rect.y, ui.px(_BAR), rect.h))
        outer, ui.reveal = ui.reveal, self._reveal_rect if self.most else ui.reveal
        try:
            with ui.clipped(inner):
                yield inner
        finally:
            ui.reveal = outer

    def _reveal_rect(self, rect: Rect) -> None:
        top = rect.top - self._view.top + self.offset
        self.reveal(top, top + rect.h)

    def _draw_bar(self, ui: Canvas, track: Rect) -> None:
        length = min(track.h, max(ui.px(24), track.h * track.h // self.content_px))
        travel = max(1, track.h - length)
        thumb = Rect(track.right - ui.px(6), track.y + travel * self.offset // self.most, ui.px(6), length)

        def drag(pixel: Pixel) -> None:
            if self._grip is None:
                self._grip = pixel[1] - thumb.y if thumb.top <= pixel[1] < thumb.bottom else length // 2
            self.move_by((pixel[1] - self._grip - track.y) * self.most / travel - self.offset)

        def drop(_: Pixel) -> None:
            self._grip = None

        hovered = ui.control("", track, drag=drag, drop=drop)
        ui.box(thumb, styles.MUTED if hovered or self._grip is not None else styles.FAINT, 3)
