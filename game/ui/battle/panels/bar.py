"""The bottom bar: whose go it is, what they can do, and the buttons to do it with."""

from functools import partial

from pygame import Rect

from game.render.pieces.icons import side_swatch
from game.render.theme import side_style
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.cached_panel import CachedPanel
from game.ui.battle.modes.mode import Mode
from game.ui.kit import ROW, Canvas, cut_bottom, cut_left, styles

HEIGHT = 80


class BottomBar:
    def __init__(self, context: BattleContext) -> None:
        self._context = context
        self._cache = CachedPanel()

    def draw(self, ui: Canvas, rect: Rect, mode: Mode) -> None:
        buttons = [(action.label, action.key, action.enabled, action.on, action.primary) for action in mode.actions()]
        content = (mode, mode.status(), buttons, tuple(self._context.selection))
        self._cache.draw_panel(ui, rect, content, partial(_paint, ui, rect, mode))


def _paint(ui: Canvas, rect: Rect, mode: Mode) -> None:
    status, field = mode.status(), mode.board.field
    ui.panel(rect)
    color = side_style(field, status.side).color if status.side else styles.ACCENT
    ui.box(Rect(rect.x, rect.y, rect.w, ui.px(3)), color, 0)
    inner = Rect(rect.x + ui.px(12), rect.y + ui.px(5), rect.w - ui.px(24), rect.h - ui.px(13))
    controls = cut_bottom(inner, ui.px(ROW), ui.px(2))
    if status.side:
        ui.icon(side_swatch(field, status.side, ui.px(20)), inner)
        side = ui.text(status.side, inner.move_to(w=inner.w // 6), side_style(field, status.side).light, 16, bold=True)
        cut_left(inner, side.w + ui.px(10))
    cut_left(inner, ui.text(status.headline, inner.move_to(w=inner.w // 2), size=16, bold=True).w + ui.px(8))
    mode.draw_gauge(ui, inner)
    _draw_status_text(ui, inner, status.text.removeprefix(f"{status.headline} "))
    mode.draw_controls(ui, controls)


def _draw_status_text(ui: Canvas, rect: Rect, text: str) -> None:
    """On one line or, smaller, on two; whatever is cut off is in the tooltip."""
    if ui.width(text) <= rect.w:
        ui.text(text, rect)
        return
    lines = ui.lines(text, rect.w, 12)
    if len(lines) > 2:
        ui.control("", rect, tip=text)
    ui.layer.texts.append(text)
    rows = [lines[0], " ".join(lines[1:])] if lines[1:] else lines
    for number, line in enumerate(rows):
        ui.text(line, Rect(rect.x, rect.y + rect.h * number // len(rows), rect.w, rect.h // len(rows)), size=12)
