"""The panel for terrain and maps."""

from functools import partial
from typing import Any

from pygame import Rect

from game.board.battlefield import FEET_PER_INCH
from game.board.terrain import TerrainKind
from game.render.pieces.icons import terrain_icon
from game.ui.editor import maps
from game.ui.editor.editor_context import EditorContext
from game.ui.editor.terrain_tool import TerrainTool
from game.ui.kit import Action, Canvas, Choice, Column, Form, Number, Row, Scroll, cut_left, styles
from game.ui.table.sketch import USUAL_SHAPES, Shape, shapes_for
from game.ui.terrain_fields import EFFECTS, KIND_LABELS


class TerrainPanel:
    def __init__(self, editor: EditorContext) -> None:
        self._editor = editor
        self._scroll = Scroll()
        self._drawing: tuple[TerrainTool, Form] | None = None

    def draw(self, ui: Canvas, rect: Rect) -> None:
        with self._scroll.column(ui, rect) as column:
            column.heading("Draw terrain")
            for kind, cell in column.grid(list(USUAL_SHAPES), 2, 36, 4):
                self._draw_kind(ui, kind, cell)
            column.space(4)
            if self._drawing and self._drawing[0] is self._editor.tool:
                self._drawing[1].draw(column)
                column.paragraph(EFFECTS[self._drawing[0].kind], styles.MUTED, 12)
            else:
                column.paragraph(
                    "Pick a kind and draw it. To reshape terrain, click it on the table.", styles.MUTED, 12
                )
            self._draw_maps(column)

    def _draw_kind(self, ui: Canvas, kind: TerrainKind, rect: Rect) -> None:
        tool = self._editor.tool
        on = isinstance(tool, TerrainTool) and tool.kind == kind
        pick = (
            partial(setattr, self._editor, "tool", None)
            if on
            else partial(self._start_tool, kind, USUAL_SHAPES[kind][0])
        )
        hovered = ui.control(KIND_LABELS[kind], rect, pick, EFFECTS[kind], on=on)
        ui.box(rect, styles.HOVER if hovered or on else styles.RAISED, 6, styles.ACCENT if on else None)
        icon = terrain_icon(kind, ui.px(26))
        ui.surface.blit(icon, icon.get_rect(center=cut_left(rect, ui.px(38), ui.px(2)).center))
        ui.text(KIND_LABELS[kind], rect, styles.ACCENT if on else styles.TEXT)

    def _start_tool(self, kind: TerrainKind, shape: Shape) -> None:
        def change(name: str, value: Any) -> None:
            if name == "shape":
                self._start_tool(kind, value)
            else:
                tool.width_in = value / FEET_PER_INCH

        self._editor.tool = tool = TerrainTool(self._editor, kind, shape)
        self._editor.select()
        width = Number("width", "Width, ft", tool.width_in * FEET_PER_INCH, 0.5, 1000, whole=False)
        rows: list[Row] = [
            (Choice("shape", "Shape", shape, shapes_for(kind)),),
            width.when(lambda: shape in ("line", "wall")),
        ]
        self._drawing = (tool, Form(rows, change))

    def _draw_maps(self, column: Column) -> None:
        editor = self._editor
        column.heading("Map")
        column.buttons(
            Action("Background picture…", partial(maps.ask_for_picture, editor), tip="PNG, JPEG, WebP or GIF")
        )
        if editor.doc.scenario.background:
            scaling, tip = isinstance(editor.tool, maps.Scaling), "Click two places on it, and give the distance"
            column.buttons(
                Action("Set its scale", partial(maps.start_scaling, editor), tip=tip, on=scaling),
                Action("Remove it", partial(editor.doc.change, background=None)),
            )
        tip = "A .dd2vtt, .uvtt or .df2vtt file: its picture, with walls, doors and windows as terrain"
        column.buttons(Action("Import a VTT map…", partial(maps.ask_for_map, editor), tip=tip))
