"""A part of the window that is painted again only when what it shows has changed."""

from collections.abc import Callable

from pygame import Rect, Surface

from game.ui.kit import Canvas
from game.ui.kit.controls import ControlLayer

# What scrolls learns its height by being drawn, so the first drawings of a new content may still change.
_DRAWINGS_TO_SETTLE = 3


class CachedPanel:
    """Keeps a picture with the controls that were drawn on it."""

    def __init__(self) -> None:
        self._content: object = None
        self._drawings = 0
        self._kept: tuple[Surface, ControlLayer] | None = None

    def draw(self, ui: Canvas, rect: Rect, content: object, paint: Callable[[], object]) -> None:
        """`content` is equal from one frame to the next only if `paint` would do the same. None is never kept."""
        content = content and (content, tuple(rect), ui.scale)
        if content is None or content != self._content:
            self._content, self._drawings, self._kept = content, 0, None
        if self._kept:
            picture, layer = self._kept
            ui.surface.blit(picture, rect)
        else:
            whole, ui.layer = ui.layer, ControlLayer()
            paint()
            layer, ui.layer = ui.layer, whole
            self._drawings += 1
            if self._drawings == _DRAWINGS_TO_SETTLE:
                self._kept = (ui.surface.subsurface(rect).copy(), layer)
        ui.layer.areas += layer.areas
        ui.layer.keys |= layer.keys
        ui.layer.texts += layer.texts

    def draw_panel(self, ui: Canvas, rect: Rect, content: object, paint: Callable[[], object]) -> None:
        """As `draw`, for controls that light up under the pointer or take the keyboard."""
        in_use = rect.collidepoint(ui.pointer) or ui.host.focus
        self.draw(ui, rect, None if in_use else content, paint)
