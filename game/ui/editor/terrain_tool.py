"""The tool that draws new terrain."""

import math
from collections.abc import Sequence
from typing import Literal

import shapely

from game.board.terrain import TerrainKind
from game.files.scenarios import TerrainEntry
from game.geometry.outlines import area_of, polygons, ring_corners
from game.geometry.shapes import Point, heading
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.ui.editor.editor_context import EditorContext, Tool
from game.ui.editor.selecting import grip_at
from game.ui.table.view import CLICK_PX

Shape = Literal["free", "box", "oval", "line"]

_HINTS: dict[Shape, str] = {
    "free": "Drag round the edge, or click each corner and then the first again. Backspace takes one back.",
    "box": "Drag from one corner to the opposite one. Esc stops.",
    "oval": "Drag across the oval. Esc stops.",
    "line": "Drag along it, or click each bend and double-click the end. Backspace takes one back.",
}


def outlines(shape: Shape, points: Sequence[Point], width_in: float) -> list[tuple[Point, ...]]:
    """The sound outlines that some clicked or dragged points make; none if they enclose no ground."""
    (x, y), (far_x, far_y) = points[0], points[-1]
    if shape == "box":
        points = [(x, y), (far_x, y), (far_x, far_y), (x, far_y)]
    elif shape == "oval":
        rim = (heading(angle) for angle in range(0, 360, 20))
        points = [((x + far_x + u * (far_x - x)) / 2, (y + far_y + v * (far_y - y)) / 2) for u, v in rim]
    areas = _bands(points, width_in) if shape == "line" else polygons(area_of(points))
    exact = (part for area in areas for part in polygons(shapely.set_precision(area, 0.001)))
    return [
        tuple((round(x, 3), round(y, 3)) for x, y in ring_corners(part.exterior)) for part in exact if part.area > 1e-3
    ]


def _bands(points: Sequence[Point], width_in: float) -> list[shapely.Polygon]:
    """An outline has no holes, so a line that closes on itself, as a wall round a yard, is made in parts."""
    if len(set(points)) < 2:
        return []
    band = shapely.LineString(points).buffer(width_in / 2, cap_style="square", join_style="mitre", mitre_limit=2)
    if len(points) > 2 and any(part.interiors for part in polygons(band)):
        middle = len(points) // 2
        return _bands(points[: middle + 1], width_in) + _bands(points[middle:], width_in)
    return polygons(band)


class TerrainTool(Tool):
    """A drag draws the whole shape. Clicks give its corners one at a time."""

    def __init__(self, editor: EditorContext, kind: TerrainKind, shape: Shape, width_in: float) -> None:
        self._editor = editor
        self.kind, self.shape, self.width_in = kind, shape, width_in
        self.hint = _HINTS[shape]
        self._points: list[Point] = []
        self._stroke: list[Point] | None = None

    def _clamped(self, point: Point) -> Point:
        """`point`, rounded and kept on the table."""
        (x, y), (width_in, height_in) = self._editor.rounded(point), self._editor.doc.scenario.board
        return (min(max(x, 0), width_in), min(max(y, 0), height_in))

    def press(self, point: Point) -> None:
        closes = len(self._points) > 2 and grip_at(self._editor, self._points[:1], point) is not None
        if closes or (self._editor.app.clicks == 2 and len(self._points) > 1):
            self._finish([*self._points, self._points[0]] if closes else self._points)
        elif self._editor.app.clicks == 1:
            self._stroke = [self._clamped(point)]

    def move(self, point: Point) -> None:
        if self._stroke and math.dist(self._stroke[-1], self._clamped(point)) * self._editor.camera.scale > CLICK_PX:
            self._stroke.append(self._clamped(point))

    def release(self, point: Point) -> None:
        stroke, self._stroke = self._stroke, None
        if not stroke:
            return
        dragged = max(math.dist(stroke[0], each) for each in stroke) * self._editor.camera.scale > 3 * CLICK_PX
        by_corners = self.shape in ("box", "oval")
        if dragged:
            line = shapely.LineString([*stroke, self._clamped(point)]).simplify(CLICK_PX / self._editor.camera.scale)
            stroke = [(x, y) for x, y in line.coords]
        whole = (dragged and not self._points) or (by_corners and bool(self._points))
        self._points += stroke if dragged else stroke[:1]
        if whole and outlines(self.shape, self._points, self.width_in):
            self._finish(self._points)

    def key(self, name: str) -> bool:
        if not self._points and not self._stroke:
            return False
        if name == "enter" and self._points:
            self._finish(self._points)
        self._points, self._stroke = self._points[:-1] if name == "backspace" else [], None
        return True

    def _finish(self, points: Sequence[Point]) -> None:
        doc, self._points = self._editor.doc, []
        made = [TerrainEntry(kind=self.kind, outline=each) for each in outlines(self.shape, points, self.width_in)]
        if made:
            doc.change(terrain=(*doc.scenario.terrain, *made))
            self._editor.select(terrain=len(doc.scenario.terrain) - 1)
        else:
            self._editor.app.toast("That outline has no area.")

    def draw(self, pen: Overlay) -> None:
        editor = self._editor
        points = [*self._points, *(self._stroke or ()), self._clamped(editor.pointer)]
        for outline in outlines(self.shape, points, self.width_in):
            pen.fill(shapely.Polygon(outline), THEME.accent, 60, outline_px=1)
        if self.shape in ("free", "line") and points[1:]:
            pen.line(points, THEME.accent, 2)
        for point in [*self._points, points[-1]] if editor.pointer_on_table else self._points:
            pen.dot(point, THEME.accent, 3.5)
        if points[1:]:
            pen.label(self._measure(points), points[-1], size_px=12, offset_px=(0, -22))

    def _measure(self, points: Sequence[Point]) -> str:
        distance = self._editor.doc.rules.distance
        if self.shape in ("box", "oval"):
            return " × ".join(distance(abs(points[-1][axis] - points[0][axis])) for axis in (0, 1))
        return distance(shapely.LineString(points).length)
