"""The table in the editor: drawing it, and giving the pointer to the tool in use."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.geometry.shapes import Point
from game.render.overlay import Overlay
from game.render.table import TablePainter
from game.ui.editor.editor_context import EditorContext
from game.ui.editor.forces import force_actions, paste
from game.ui.editor.inspector import Inspector, duplicate_and_delete, formation_actions, stacking_actions
from game.ui.editor.problems import mark_problems
from game.ui.editor.selecting import Selecting, aim_at, grip_at, name_at, remove_corner, terrain_at
from game.ui.editor.tool import Tool
from game.ui.kit import Action, Canvas, Menu, cut_right, shortcut, styles
from game.ui.table.handle import turn_actions
from game.ui.table.snapping import STEP_DEG
from game.ui.table.view import wheel_turn

_HINTS = {
    "nothing": "Click a piece or terrain to select it, or drag a box. Right-drag pans and the wheel zooms.",
    "pieces": "Drag to move; Alt turns off snapping. Q and E turn. Shift+click adds a piece. Right-click for more.",
    "terrain": "Drag it, or a corner. Drag the middle of an edge for a new corner; double-click a corner to remove it.",
}


class EditorTable:
    def __init__(self, editor: EditorContext, inspector: Inspector) -> None:
        self._editor, self._inspector = editor, inspector
        self._selecting = Selecting(editor)
        self._rules = editor.doc.rules
        self._seen = False

    @property
    def _tool(self) -> Tool:
        return self._editor.tool or self._selecting

    def step(self, through_history: Callable[[], None]) -> None:
        """Undoes or redoes. A drag that is under way belongs to the old state, and is dropped."""
        self._selecting.gesture = None
        through_history()

    # Input

    def handle(self, event: pygame.Event) -> None:
        editor = self._editor
        if editor.view.handle(event, editor.app.pointer, editor.app.mods):
            if editor.view.clicked:
                self._right_click(editor.point)
        elif event.type == pygame.MOUSEMOTION:
            self._tool.move(editor.point)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._tool.press(editor.point)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._tool.release(editor.point)
        elif degrees := wheel_turn(event, editor.app.mods):
            self._turn(degrees)
        elif event.type == pygame.KEYDOWN:
            self._key(shortcut(event))

    def _key(self, name: str) -> None:
        if name in ("enter", "backspace", "escape") and self._tool.key(name):
            return
        if name == "escape":
            self._editor.tool = None
        elif name == "ctrl+a":
            self._editor.select_all()
        elif name == "backspace" and self._editor.tool is None:
            self._editor.delete()
        elif name in ("q", "e"):
            self._turn(STEP_DEG if name == "e" else -STEP_DEG)
        elif run := next((action.run for action in self._actions() if action and name and action.key == name), None):
            run()

    def _turn(self, degrees: float) -> None:
        if not self._tool.turn(degrees):
            self._editor.turn(degrees)

    def _right_click(self, point: Point) -> None:
        editor = self._editor
        if editor.tool or self._selecting.gesture:
            if not self._tool.key("enter"):
                self._key("escape")
            return
        corner = grip_at(editor, editor.outline, point)
        selected = editor.names
        on_aim = editor.aim and editor.aim == aim_at(editor, point)
        if corner is None and not on_aim and (name := name_at(editor, point)) not in editor.names:
            editor.select([name] if name else [], None if name else terrain_at(editor, point))
        removal = [] if corner is None else [Action("Remove this corner", partial(remove_corner, editor, corner))]
        here = Action("Gather the selected pieces here", partial(editor.gather, selected, point))
        gathering = [here, None] if selected and not editor.names else []
        editor.app.open(Menu([*gathering, *removal, *self._actions()], editor.app.pointer))

    def _actions(self) -> list[Action | None]:
        """What can be done with the selection."""
        editor = self._editor
        if editor.aim:
            return [Action("Delete", editor.delete, "delete"), *turn_actions(editor.turn)]
        if not editor.names and not editor.terrain:
            pieces = Action("Paste pieces", partial(paste, editor, partial(editor.app.toast, "No pieces are copied.")))
            return [Action("Select every piece", editor.select_all, "ctrl+a"), pieces, *editor.view.actions()]
        rename = Action("Rename", self._inspector.rename, "f2", enabled=len(editor.names) < 2)
        duplicate, delete = duplicate_and_delete(editor)
        if not editor.names:
            return [rename, None, *turn_actions(editor.turn), *stacking_actions(editor), None, duplicate, delete]
        arranging = [*turn_actions(editor.turn), *(formation_actions(editor) if len(editor.pieces) > 1 else ())]
        changing = [*self._inspector.creature_actions(), rename]
        return [*changing, None, *arranging, None, duplicate, *force_actions(editor), delete]

    # Drawing

    def draw(self, ui: Canvas, rect: Rect) -> None:
        self._follow_changes(rect)
        editor, tool = self._editor, self._tool
        board, camera, painter = editor.doc.board, editor.camera, editor.painter
        pen = Overlay(ui.surface, camera, ui.scale)
        painter.ui_scale = ui.scale
        painter.ground(ui.surface, camera, board.field)
        tool.draw_beneath(pen)
        painter.pieces(ui.surface, camera, board, without=tool.lifted)
        tool.draw(pen)
        mark_problems(pen, editor.doc, tool.lifted)
        painter.scale_bar(ui.surface, camera, ui.scale)

    def _follow_changes(self, rect: Rect) -> None:
        """Adapts the camera and the painter to the window's size, the table's size and the game."""
        editor = self._editor
        if editor.camera.viewport != rect:
            editor.camera.resize(rect)
        if editor.camera.table != editor.doc.board.field.size or not self._seen:
            editor.refit()
            self._seen = True
        if self._rules is not editor.doc.rules:
            self._rules, editor.painter = editor.doc.rules, TablePainter(editor.doc.rules)
        if editor.tool:
            self._selecting.gesture = None

    def draw_status(self, ui: Canvas, rect: Rect) -> None:
        editor = self._editor
        ui.panel(rect, styles.FIELD)
        rect.inflate_ip(-ui.px(24), 0)
        place = cut_right(rect, ui.px(110))
        if editor.pointing:
            ui.text('{:.1f}", {:.1f}"'.format(*editor.point), place, styles.MUTED, 12, align="right")
        usual = _HINTS["pieces" if editor.names else "terrain" if editor.outline else "nothing"]
        ui.text(editor.tool.hint if editor.tool else usual, rect, styles.ACCENT if editor.tool else styles.MUTED, 13)
