"""Objectives and deployment zones, as marks on the table."""

import shapely

from game.board.battlefield import Side
from game.board.board import Board
from game.board.objectives import Objective, area_of
from game.board.progress import progress_of
from game.geometry.outlines import points_of, polygons
from game.geometry.shapes import Point, heading
from game.render.overlay import Overlay
from game.render.theme import THEME, Color, side_style

_LABEL_PX = 12


def objective_color(board: Board, objective: Objective) -> Color:
    """Its side's, or gold if it is anyone's."""
    return side_style(board.field, objective.side).light if objective.side else THEME.accent


def draw_areas(pen: Overlay, board: Board, labelled: bool) -> None:
    """The ground to hold or escape by, and before the battle begins, the deployment zones."""
    for side in () if board.begun else board.field.sides:
        if side.deploy:
            color = side_style(board.field, side.name).light
            shown = _on_table(board, side.deploy)
            pen.fill(shown, color, 26)
            pen.outline(shown, color, 1.5, dashed=True)
            if labelled:
                _zone_label(pen, shown, side, color)
    for number, objective in enumerate(board.field.objectives):
        if objective.outline:
            holder = progress_of(board, number).team if objective.kind == "hold" else None
            holders = [side.name for side in board.field.sides if side.team == holder]
            color, shown = objective_color(board, objective), _on_table(board, objective.outline)
            pen.fill(shown, side_style(board.field, holders[0]).light if holders else color, 84 if holders else 44)
            pen.outline(shown, THEME.ink, 4.5, dashed=objective.kind == "escape")
            pen.outline(shown, color, 2.5, dashed=objective.kind == "escape")
            if labelled:
                verb = objective.kind.capitalize()
                _label(pen, board, shown, f"{verb}: {objective.name}" if objective.name else verb, color)


def draw_targets(pen: Overlay, board: Board, without: frozenset[str]) -> None:
    """A ring of sights round each piece that is to be slain."""
    for objective in board.field.objectives:
        target = board.pieces.get(objective.target or "")
        if target and target.fighting and target.name not in without:
            color, (x, y) = objective_color(board, objective), target.at
            pixel_in = pen.ui_scale / pen.camera.scale
            radius_in = target.square.radius_in + 3 * pixel_in
            ring = shapely.Point(x, y).buffer(radius_in, quad_segs=12)
            for each, width_px in ((THEME.ink, 4), (color, 2)):
                pen.outline(ring, each, width_px)
                for east, south in map(heading, (0, 90, 180, 270)):
                    ends = (radius_in - 4 * pixel_in, radius_in + 7 * pixel_in)
                    pen.line([(x + east * far, y + south * far) for far in ends], each, width_px)


def _on_table(board: Board, outline: tuple[Point, ...]) -> shapely.MultiPolygon:
    return shapely.MultiPolygon(polygons(shapely.clip_by_rect(area_of(outline), 0, 0, *board.field.size)))


def _label(pen: Overlay, board: Board, area: shapely.MultiPolygon, text: str, color: Color) -> None:
    """Outside the area's upper edge, or else its lower one: the first that is on the table and under no counter."""
    if area.is_empty:
        return
    left, top, right, bottom = area.bounds
    pixel_in = pen.ui_scale / pen.camera.scale
    edges = [(top, -11)] if top >= 14 * pixel_in else []
    edges += [(bottom, 11)] if bottom < board.field.size[1] - 14 * pixel_in else []
    places = [
        (points_of(shapely.shortest_line(area, shapely.Point((left + right) / 2, y)))[0], lift_px)
        for y, lift_px in edges or [(top, 11)]
    ]

    def is_covered(place: tuple[Point, int]) -> bool:
        (x, y), lift_px = place
        half_in, y = 3.4 * len(text) * pixel_in, y + lift_px * pixel_in
        line = shapely.LineString([(x - half_in, y), (x + half_in, y)])
        near = board.pieces.index.near((x - half_in, y), (x + half_in, y), 8 * pixel_in)
        return any(line.dwithin(board.pieces[name].square.polygon, 8 * pixel_in) for name in near)

    # Half a label between counters reads worse than none, and the side panel names the area too.
    if free := next((place for place in places if not is_covered(place)), None):
        _write(pen, text, free[0], color, (0, free[1]))


def _zone_label(pen: Overlay, zone: shapely.MultiPolygon, side: Side, color: Color) -> None:
    """In the zone's left corner by the home edge, as troops are set up toward the middle and the front."""
    if not zone.is_empty:
        left, top, _, bottom = zone.bounds
        text, at_foot = f"{side.name} sets up here", side.home == "south"
        x, y = shapely.shortest_line(zone, shapely.Point(left, bottom if at_foot else top)).coords[0]
        _write(pen, text, (x, y), color, (12 + 3.4 * len(text), -30 if at_foot else 16))


def _write(pen: Overlay, text: str, at: Point, color: Color, offset_px: Point) -> None:
    """Not for a place that is out of sight, where the label would be pushed into the view."""
    west, north, east, south = pen.camera.visible
    if west <= at[0] <= east and north <= at[1] <= south:
        pen.label(text, at, color, size_px=_LABEL_PX, offset_px=offset_px)
