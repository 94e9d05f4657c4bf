"""Menus, and a toolbar that overflows into one."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.ui.kit import styles
from game.ui.kit.canvas import SQUEEZE, Canvas, closing
from game.ui.kit.controls import Action, Pixel
from game.ui.kit.keys import key_label
from game.ui.kit.layout import Column, cut_bottom, cut_left, fitted_columns
from game.ui.kit.scroll import Scroll

_ROW = 28
_RULE = 9


class Menu:
    """Actions in a list, with None for a rule between them, at a point or dropping from a rectangle.

    Enter chooses the primary one, until the arrows mark another.
    """

    def __init__(self, actions: Sequence[Action | None], at: Pixel | Rect) -> None:
        self._actions = list(actions)
        self._at = at.copy() if isinstance(at, Rect) else Rect(at, (0, 0))
        self._scroll = Scroll()
        self._marked = next((action for action in actions if action and action.primary), None)
        self._follow_mark = False

    def draw(self, ui: Canvas) -> None:
        close = partial(ui.host.dismiss, self)
        ui.control("", ui.rect, close, context=close)
        ui.bind("escape", close)
        ui.bind("down", partial(self._step, 1))
        ui.bind("up", partial(self._step, -1))
        box = self._box(ui)
        ui.panel(box, styles.RAISED, 6, border=True)
        with self._scroll.column(ui, box.inflate(-2 * ui.px(4), -2 * ui.px(4))) as column:
            for action in self._actions:
                if action:
                    self._draw_row(column, action)
                else:
                    rule = column.take(_RULE, 0)
                    ui.box(Rect(rule.x, rule.centery, rule.w, 1), styles.LINE, 0)
            column.space(6)

    def _box(self, ui: Canvas) -> Rect:
        widths = (ui.width(row.label) + ui.width(key_label(row.key), 12) for row in self._actions if row)
        width = max(self._at.w, min(ui.px(900), max(widths, default=0) + ui.px(72)))
        height = sum(ui.px(_ROW if action else _RULE) for action in self._actions) + 2 * ui.px(4)
        room = ui.rect.inflate(-ui.px(8), -ui.px(8))
        box = Rect(self._at.left, self._at.bottom + 2, min(width, room.w), min(height, room.h))
        if box.bottom > room.bottom and self._at.top - box.h > room.top:
            box.bottom = self._at.top - 2
        return box.clamp(room)

    def _draw_row(self, column: Column, action: Action) -> None:
        ui, row = column.ui, column.take(_ROW, 0)
        area = ui.area(action.label, row)
        area.action = choose = closing(ui.host, self, action).run
        assert choose
        area.tip, area.enabled, area.on = action.tip, action.enabled, action.on
        gold = action.primary and action.enabled and action is self._marked
        if (ui.add(area) or action is self._marked) and action.enabled:
            ui.box(row, styles.ACCENT if gold else styles.HOVER, 4)
        if action.key and action.enabled and action.key not in ui.layer.keys:
            ui.bind(action.key, choose)
        if action is self._marked:
            ui.bind("enter", choose)
            if self._follow_mark and ui.reveal:
                self._follow_mark = False
                ui.reveal(row)
                ui.host.redraw()
        if action.on:
            ui.box(Rect(0, 0, ui.px(6), ui.px(6)).move_to(center=(row.x + ui.px(10), row.centery)), styles.ACCENT, 3)
        inner = Rect(row.x + ui.px(20), row.y, row.w - ui.px(30), row.h)
        key, ink = (
            ("enter", styles.ON_ACCENT) if gold else (action.key, styles.TEXT if action.enabled else styles.FAINT)
        )
        ui.text_at_right(key_label(key), inner, ink if gold else styles.MUTED)
        ui.text(action.label, inner, ink)

    def _step(self, step: int) -> None:
        if rows := [action for action in self._actions if action and action.enabled][::step]:
            here = next((number for number, row in enumerate(rows) if row is self._marked), -1)
            self._marked, self._follow_mark = rows[(here + 1) % len(rows)], True


def toolbar(ui: Canvas, rect: Rect, actions: Sequence[Action], quiet: bool = False, hint: bool = False) -> None:
    """Buttons from left to right. Those that do not fit go under "More", and keep their keys.

    With `hint` each shows its key. A crowded row closes up, and then drops keys from the right if that spares "More".
    """
    rest, gap = rect.copy(), ui.px(6)
    hinted = len(actions) if hint else 0
    widths = [ui.button_width(action.label, action.key if hint else "") for action in actions]
    if hint and (excess := sum(widths) + gap * (len(widths) - 1) - rest.w) > 0:
        squeeze = min(ui.px(SQUEEZE), -(-excess // len(actions)))
        widths = [width - squeeze for width in widths]
        bare = [ui.button_width(action.label) - squeeze for action in actions]
        room = rest.w - gap * (len(widths) - 1)
        hinted = next((n for n in range(hinted, -1, -1) if sum(widths[:n] + bare[n:]) <= room), hinted)
        widths[hinted:] = bare[hinted:]
    spare = 0 if sum(widths) + gap * (len(widths) - 1) <= rest.w else ui.button_width("More") + gap
    shown = 0
    while shown < len(actions) and widths[shown] + spare <= rest.w:
        ui.action(actions[shown], cut_left(rest, widths[shown], gap), quiet=quiet, hint=shown < hinted)
        shown += 1
    if hidden := actions[shown:]:
        more = cut_left(rest, ui.button_width("More"))
        ui.button("More", more, lambda: ui.host.open(Menu(hidden, more)), quiet=quiet)
        ui.bind_keys(hidden)


def tabs(ui: Canvas, rect: Rect, names: Sequence[str], shown: str, show: Callable[[str], object]) -> None:
    cells = fitted_columns(rect, [ui.width(name, bold=True) for name in names], ui.px(2))
    for name, cell in zip(names, cells, strict=True):
        on = name == shown
        hovered = ui.control(name, cell, partial(show, name), on=on)
        ui.text(name, cell, styles.ACCENT if on else styles.TEXT if hovered else styles.MUTED, bold=on, align="center")
        ui.box(cut_bottom(cell, ui.px(2)), styles.ACCENT if on else styles.LINE, 0)
