"""The table in the editor: drawing it, and giving the pointer to the tool in use."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.geometry.shapes import Point
from game.render.overlay import Overlay
from game.render.table import TablePainter
from game.ui.editor.editor_context import EditorContext, Tool
from game.ui.editor.inspector import Inspector, formation_actions, stacking_actions, turning_actions
from game.ui.editor.problems import mark_problems
from game.ui.editor.selecting import Selecting, grip_at, name_at, remove_corner, terrain_at
from game.ui.kit import Action, Canvas, Menu, cut_right, shortcut, styles
from game.ui.table.snapping import STEP_DEG
from game.ui.table.view import wheel_turn

_HINTS = {
    "nothing": "Click a piece or terrain to select it, or drag a box. Right-drag pans and the wheel zooms.",
    "pieces": "Drag to move; Alt turns off snapping. Q and E turn. Shift+click adds a piece. Right-click for more.",
    "terrain": "Drag it, or a corner. Drag the middle of an edge for a new corner; double-click a corner to remove it.",
}


class EditorTable:
    def __init__(self, bench: EditorContext, inspector: Inspector) -> None:
        self._bench, self._inspector = bench, inspector
        self._selecting = Selecting(bench)
        self._rules = bench.doc.rules
        self._seen = False

    @property
    def _tool(self) -> Tool:
        return self._bench.tool or self._selecting

    def step(self, through_history: Callable[[], None]) -> None:
        """Undoes or redoes. A drag that is under way belongs to the old state, and is dropped."""
        self._selecting.gesture = None
        through_history()

    # Input

    def handle(self, event: pygame.Event) -> None:
        bench = self._bench
        if bench.view.handle(event, bench.app.pointer, bench.app.mods):
            if bench.view.clicked:
                self._right_click(bench.pointer)
        elif event.type == pygame.MOUSEMOTION:
            self._tool.move(bench.pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._tool.press(bench.pointer)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._tool.release(bench.pointer)
        elif degrees := wheel_turn(event, bench.app.mods):
            self._turn(degrees)
        elif event.type == pygame.KEYDOWN:
            self._key(shortcut(event))

    def _key(self, name: str) -> None:
        if name in ("enter", "backspace", "escape") and self._tool.key(name):
            return
        if name == "escape":
            self._bench.tool = None
        elif name == "ctrl+a":
            self._bench.select_all()
        elif name == "backspace" and self._bench.tool is None:
            self._bench.delete()
        elif name in ("q", "e"):
            self._turn(STEP_DEG if name == "e" else -STEP_DEG)
        elif run := next((action.run for action in self._actions() if action and name and action.key == name), None):
            run()

    def _turn(self, degrees: float) -> None:
        if not self._tool.turn(degrees):
            self._bench.turn(degrees)

    def _right_click(self, point: Point) -> None:
        bench = self._bench
        if bench.tool or self._selecting.gesture:
            if not self._tool.key("enter"):
                self._key("escape")
            return
        corner = grip_at(bench, bench.terrain.outline, point) if bench.terrain else None
        if corner is None and (name := name_at(bench, point)) not in bench.names:
            bench.select([name] if name else [], None if name else terrain_at(bench, point))
        removal = [] if corner is None else [Action("Remove this corner", partial(remove_corner, bench, corner))]
        bench.app.open(Menu([*removal, *self._actions()], bench.app.pointer))

    def _actions(self) -> list[Action | None]:
        """What can be done with the selection."""
        bench = self._bench
        if not bench.names and not bench.terrain:
            return [Action("Select every piece", bench.select_all, "ctrl+a"), *bench.view.actions()]
        particular: list[Action | None] = list(stacking_actions(bench))
        if bench.names:
            particular = [
                *(formation_actions(bench) if len(bench.pieces) > 1 else ()),
                None,
                *self._inspector.creature_actions(),
            ]
        return [
            Action("Rename", self._inspector.rename, "f2", enabled=len(bench.names) < 2),
            Action("Duplicate", bench.duplicate, "ctrl+d"),
            Action("Delete", bench.delete, "delete"),
            None,
            *turning_actions(bench),
            *particular,
        ]

    # Drawing

    def draw(self, ui: Canvas, rect: Rect) -> None:
        self._keep_up(rect)
        bench, tool = self._bench, self._tool
        board, camera, painter = bench.doc.board, bench.camera, bench.painter
        pen = Overlay(ui.surface, camera, ui.scale)
        painter.ground(ui.surface, camera, board.field)
        tool.draw_beneath(pen)
        painter.pieces(ui.surface, camera, board, without=tool.lifted)
        tool.draw(pen)
        mark_problems(pen, bench.doc, tool.lifted)
        painter.scale_bar(ui.surface, camera, ui.scale)

    def _keep_up(self, rect: Rect) -> None:
        """With the window's size, the table's, and the game."""
        bench = self._bench
        if bench.camera.viewport != rect:
            bench.camera.resize(rect)
        if bench.camera.table != bench.doc.board.field.size or not self._seen:
            bench.refit()
            self._seen = True
        if self._rules is not bench.doc.rules:
            self._rules, bench.painter = bench.doc.rules, TablePainter(bench.doc.rules)
        if bench.tool:
            self._selecting.gesture = None

    def draw_status(self, ui: Canvas, rect: Rect) -> None:
        bench = self._bench
        ui.panel(rect, styles.FIELD)
        rect.inflate_ip(-ui.px(24), 0)
        place = cut_right(rect, ui.px(110))
        if bench.pointer_on_table:
            ui.text('{:.1f}", {:.1f}"'.format(*bench.pointer), place, styles.MUTED, 12, align="right")
        usual = _HINTS["pieces" if bench.names else "terrain" if bench.terrain else "nothing"]
        ui.text(bench.tool.hint if bench.tool else usual, rect, styles.ACCENT if bench.tool else styles.MUTED, 13)
