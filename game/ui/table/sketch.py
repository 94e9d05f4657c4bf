"""Drawing terrain with the pointer, in the editor or with the game master's hand."""

import math
from collections.abc import Callable, Sequence
from typing import Literal, Protocol

import shapely

from game.board.terrain import OPENINGS, TerrainKind
from game.engine.ruleset import Ruleset
from game.geometry import crossings
from game.geometry.outlines import Outline, area_of, polygons
from game.geometry.shapes import Point, heading
from game.render.camera import Camera
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.ui.table.table_context import TableContext
from game.ui.table.view import CLICK_PX

Shape = Literal["free", "box", "oval", "line", "wall"]
"""`wall` is an opening that a click makes in a wall."""

_HINTS: dict[Shape, str] = {
    "free": "Drag round the edge, or click each corner and then the first again. Backspace takes one back.",
    "box": "Drag from one corner to the opposite one. Esc stops.",
    "oval": "Drag across the oval. Esc stops.",
    "line": "Drag along it, or click each bend and double-click the end. Backspace takes one back.",
    "wall": "Click a wall where it is to be. Esc stops.",
}
USUAL_SHAPES: dict[TerrainKind, tuple[Shape, float]] = {
    "woods": ("free", 3),
    "hill": ("oval", 3),
    "rough": ("free", 3),
    "water": ("free", 3),
    "road": ("line", 4.5),
    "bridge": ("line", 4.5),
    "wall": ("line", 0.75),
    "building": ("box", 3),
    # A gate admits a unit of Large creatures, such as cavalry or trolls.
    "door": ("wall", 6.5),
    "window": ("wall", 1.5),
    "rampart": ("line", 4.5),
}
"""Each kind with the shape that it is most often drawn in, and its width in inches on a large table."""
_CLOSE_UP_WIDTHS: dict[TerrainKind, float] = {"road": 1, "door": 0.75}
_THIN_IN = 0.75
_GRIP_PX = 9
_BRIDGE: TerrainKind = "bridge"


class Drawn(Protocol):
    """Terrain on a board, or in a scenario."""

    @property
    def kind(self) -> TerrainKind: ...

    @property
    def outline(self) -> Outline: ...


def shapes_for(kind: TerrainKind) -> dict[Shape, str]:
    """Each with its label."""
    if kind in OPENINGS:
        return {"wall": "In a wall", "line": "Line", "box": "Box"}
    return {"free": "Free", "box": "Box", "oval": "Oval", "line": "Line"}


def usual_width_in(kind: TerrainKind, shape: Shape, close_up: bool) -> float:
    """`close_up` is for a table on which a piece is one creature."""
    width_in = _THIN_IN if kind in OPENINGS and shape != "wall" else USUAL_SHAPES[kind][1]
    if close_up and shape == USUAL_SHAPES[kind][0] and kind in _CLOSE_UP_WIDTHS:
        return _CLOSE_UP_WIDTHS[kind]
    return width_in / 3 if close_up else width_in


def with_bridges(table: Sequence[Drawn], kind: TerrainKind, made: list[Outline]) -> list[tuple[TerrainKind, Outline]]:
    """New outlines of a kind, and the bridges that they call for by laying a road across water or the reverse."""
    old = {each: [it.outline for it in table if it.kind == each and it.outline] for each in ("road", "water", "bridge")}
    spans = []
    if kind in ("road", "water"):
        roads, waters = (made, old["water"]) if kind == "road" else (old["road"], made)
        spans = crossings.bridges(roads, waters, old["bridge"])
    return [*((kind, outline) for outline in made), *((_BRIDGE, outline) for outline in spans)]


def rounded(camera: Camera, point: Point) -> Point:
    """`point` rounded to the largest step of at most 6 pixels, so that a file has short numbers."""
    step_in = next((step for step in (1, 0.5, 0.25, 0.1, 0.05) if step * camera.scale <= 6), 0.01)
    x, y = (round(round(each / step_in) * step_in, 2) + 0.0 for each in point)
    return (x, y)


def outlines(shape: Shape, points: Sequence[Point], width_in: float) -> list[tuple[Point, ...]]:
    """The sound outlines that some clicked or dragged points make; none if they enclose no ground."""
    (x, y), (far_x, far_y) = points[0], points[-1]
    if shape == "box":
        points = [(x, y), (far_x, y), (far_x, far_y), (x, far_y)]
    elif shape == "oval":
        rim = (heading(angle) for angle in range(0, 360, 20))
        points = [((x + far_x + u * (far_x - x)) / 2, (y + far_y + v * (far_y - y)) / 2) for u, v in rim]
    areas = _bands(points, width_in) if shape == "line" else polygons(area_of(points))
    return [outline for area in areas for outline in crossings.tidied(area)]


def _bands(points: Sequence[Point], width_in: float) -> list[shapely.Polygon]:
    """An outline has no holes, so a line that closes on itself, as a wall round a yard, is made in parts."""
    if len(set(points)) < 2:
        return []
    band = shapely.LineString(points).buffer(width_in / 2, cap_style="square", join_style="mitre", mitre_limit=2)
    if len(points) > 2 and any(part.interiors for part in polygons(band)):
        middle = len(points) // 2
        return _bands(points[: middle + 1], width_in) + _bands(points[middle:], width_in)
    return polygons(band)


class Sketch:
    """A drag draws the whole shape. Clicks give its corners one at a time.

    `terrain` gives what is on the table already. `made` takes the finished outlines, of which there is at least one.
    """

    def __init__(
        self,
        table: TableContext,
        rules: Ruleset,
        kind: TerrainKind,
        shape: Shape,
        terrain: Callable[[], Sequence[Drawn]],
        made: Callable[[list[Outline]], object],
    ) -> None:
        self._table, self._app, self._camera, self._distance = table, table.app, table.camera, rules.distance
        self._terrain, self._made = terrain, made
        self.kind, self.shape = kind, shape
        self.width_in = usual_width_in(kind, shape, close_up="figure" in rules.states)
        self.hint = _HINTS[shape]
        self._points: list[Point] = []
        self._stroke: list[Point] | None = None

    def _clamped(self, point: Point) -> Point:
        """`point`, rounded and kept on the table."""
        (x, y), (width_in, height_in) = rounded(self._camera, point), self._camera.table
        return (min(max(x, 0), width_in), min(max(y, 0), height_in))

    def _opening(self, point: Point) -> Outline | None:
        walls = [each.outline for each in self._terrain() if each.kind == "wall" and each.outline]
        return crossings.opening(walls, point, self._table.inches(1.5 * _GRIP_PX), self.width_in)

    def press(self, point: Point) -> None:
        closes = len(self._points) > 2 and math.dist(self._points[0], point) <= self._table.inches(_GRIP_PX)
        if self.shape == "wall":
            self._add_opening(point)
        elif closes or (self._app.clicks == 2 and len(self._points) > 1):
            self._finish([*self._points, self._points[0]] if closes else self._points)
        elif self._app.clicks == 1:
            self._stroke = [self._clamped(point)]

    def move(self, point: Point) -> None:
        if self._stroke and math.dist(self._stroke[-1], self._clamped(point)) * self._camera.scale > CLICK_PX:
            self._stroke.append(self._clamped(point))

    def release(self, point: Point) -> None:
        stroke, self._stroke = self._stroke, None
        if not stroke:
            return
        dragged = max(math.dist(stroke[0], each) for each in stroke) * self._camera.scale > 3 * CLICK_PX
        by_corners = self.shape in ("box", "oval")
        if dragged:
            line = shapely.LineString([*stroke, self._clamped(point)]).simplify(CLICK_PX / self._camera.scale)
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

    def _add_opening(self, point: Point) -> None:
        spot = shapely.Point(point)
        if any(
            each.kind in OPENINGS and area_of(each.outline).dwithin(spot, self._table.inches(_GRIP_PX / 2))
            for each in self._terrain()
        ):
            self._app.toast("There is an opening there already.")
        elif outline := self._opening(point):
            self._made([outline])
        else:
            self._app.toast("Click on a wall.")

    def _finish(self, points: Sequence[Point]) -> None:
        self._points = []
        if made := outlines(self.shape, points, self.width_in):
            self._made(made)
        else:
            self._app.toast("That outline has no area.")

    def draw(self, pen: Overlay) -> None:
        pointer, on_table = self._table.point, self._table.pointing
        if self.shape == "wall":
            if on_table and (opening := self._opening(pointer)):
                pen.fill(shapely.Polygon(opening), THEME.accent, 120, outline_px=2)
            return
        points = [*self._points, *(self._stroke or ()), self._clamped(pointer)]
        for outline in outlines(self.shape, points, self.width_in):
            pen.fill(shapely.Polygon(outline), THEME.accent, 60, outline_px=1)
        if self.shape in ("free", "line") and points[1:]:
            pen.line(points, THEME.accent, 2)
        for point in [*self._points, points[-1]] if on_table else self._points:
            pen.dot(point, THEME.accent, 3.5)
        if points[1:]:
            pen.label(self._measure(points), points[-1], size_px=12, offset_px=(0, -22))

    def _measure(self, points: Sequence[Point]) -> str:
        distance = self._distance
        if self.shape in ("box", "oval"):
            return " × ".join(distance(abs(points[-1][axis] - points[0][axis])) for axis in (0, 1))
        return distance(shapely.LineString(points).length)
