"""The top bar: the menus, undo, the turn strip and the tools."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from game.ui.battle.battle_context import BattleContext
from game.ui.battle.cached_panel import CachedPanel
from game.ui.battle.modes.mode import Mode
from game.ui.battle.panels import commands
from game.ui.battle.panels.strip import Strip
from game.ui.kit import ROW, Canvas, Menu, cut_left, cut_right

HEIGHT = 50


class TopBar:
    def __init__(self, context: BattleContext) -> None:
        self.strip = Strip(context)
        self._context = context
        self._cache = CachedPanel()

    def draw(self, ui: Canvas, rect: Rect, mode: Mode) -> None:
        context = self._context
        content = (mode, mode.orders, mode.piece, replace(context.switches), context.app.settings)
        self._cache.draw_panel(ui, rect, content, partial(self._paint, ui, rect, mode))

    def _paint(self, ui: Canvas, rect: Rect, mode: Mode) -> None:
        context = self._context
        ui.panel(rect)
        inner = rect.inflate(-ui.px(16), -ui.px(8))

        def room_for(label: str, from_left: bool) -> Rect:
            box = (cut_left if from_left else cut_right)(inner, ui.button_width(label) - ui.px(8), ui.px(2))
            return box.inflate(0, ui.px(ROW) - box.h)

        for label, rows in (("Menu", commands.menu(context, mode)), ("View", commands.view_menu(context, mode))):
            box = room_for(label, True)
            ui.button(label, box, partial(context.app.open, Menu(rows, box)), quiet=True)
            ui.bind_keys(rows)
        for action in commands.history(context):
            ui.action(action, room_for(action.label, True), quiet=True)
        if context.control.can_redo:
            ui.bind("ctrl+shift+z", context.control.redo)
        for action in reversed(commands.tools(context, mode)):
            ui.action(action, room_for(action.label, False), quiet=True)
        self.strip.draw(ui, inner, mode.board, mode.acting)
