"""The tool that draws new terrain."""

from collections.abc import Sequence

from game.board.terrain import TerrainKind
from game.files.scenarios import TerrainEntry
from game.geometry.outlines import Outline
from game.ui.editor.editor_context import EditorContext
from game.ui.editor.tool import Tool
from game.ui.table.sketch import Drawn, Shape, Sketch, with_bridges


class TerrainTool(Sketch, Tool):
    def __init__(self, editor: EditorContext, kind: TerrainKind, shape: Shape, width_in: float) -> None:
        super().__init__(editor.app, editor.camera, shape, width_in)
        self._editor, self.kind = editor, kind

    @property
    def _terrain(self) -> Sequence[Drawn]:
        return self._editor.doc.scenario.terrain

    def _distance(self, inches: float) -> str:
        return self._editor.doc.rules.distance(inches)

    def _made(self, made: list[Outline]) -> None:
        doc = self._editor.doc
        old = doc.scenario.terrain
        new = [TerrainEntry(kind=kind, outline=outline) for kind, outline in with_bridges(old, self.kind, made)]
        doc.change(terrain=(*old, *new))
        self._editor.select(terrain=len(old) + len(made) - 1)
        if len(new) > len(made):
            self._editor.app.toast("A bridge carries the road over the water. Delete it for none.")
