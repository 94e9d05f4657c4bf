"""The tool that measures."""

from game.geometry.shapes import Point
from game.render.overlay import Overlay
from game.ui.editor.editor_context import EditorContext
from game.ui.editor.tool import Tool
from game.ui.table.ruler import Ruler


class RulerTool(Tool):
    hint = "Drag to measure. From one piece to another gives the gap. Esc stops."

    def __init__(self, editor: EditorContext) -> None:
        self._editor, self._ruler, self._held = editor, Ruler(), False

    def press(self, point: Point) -> None:
        self._ruler.start(point)
        self._held = True

    def move(self, point: Point) -> None:
        if self._held:
            self._ruler.stretch(point)

    def release(self, point: Point) -> None:
        self._held = False

    def draw(self, pen: Overlay) -> None:
        self._ruler.draw(pen, self._editor.doc.board)
