"""The tool that draws new terrain."""

from game.board.terrain import TerrainKind
from game.files.scenarios import TerrainEntry
from game.geometry.outlines import Outline
from game.ui.editor.editor_context import EditorContext
from game.ui.editor.tool import Tool
from game.ui.table.sketch import Shape, Sketch, with_bridges


class TerrainTool(Sketch, Tool):
    def __init__(self, editor: EditorContext, kind: TerrainKind, shape: Shape) -> None:
        super().__init__(editor, editor.doc.rules, kind, shape, lambda: editor.doc.scenario.terrain, self._add)
        self._editor = editor

    def _add(self, made: list[Outline]) -> None:
        doc = self._editor.doc
        old = doc.scenario.terrain
        new = [TerrainEntry(kind=kind, outline=outline) for kind, outline in with_bridges(old, self.kind, made)]
        doc.change(terrain=(*old, *new))
        self._editor.select(terrain=len(old) + len(made) - 1)
        if len(new) > len(made):
            self._editor.app.toast("A bridge carries the road over the water. Delete it for none.")
