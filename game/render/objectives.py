"""Objectives and deployment zones, as marks on the table."""

from collections.abc import Iterable, Iterator
from itertools import product

import shapely
from pygame import Rect

from game.board.battlefield import Side
from game.board.board import Board
from game.board.objectives import Objective, area_of
from game.board.progress import progress_of
from game.geometry.outlines import points_of, polygons
from game.geometry.shapes import Point, heading
from game.render.drawing.strokes import pill
from game.render.overlay import Overlay
from game.render.theme import THEME, Color, side_style

_LABEL_PX = 12

_Place = tuple[Point, Point]
"""A point of the table, and how many pixels from it a label's centre lies."""


def objective_color(board: Board, objective: Objective) -> Color:
    """Its side's, or gold if it is anyone's."""
    return side_style(board.field, objective.side).light if objective.side else THEME.accent


def draw_areas(pen: Overlay, board: Board) -> None:
    """The ground to hold or escape by, and before the battle begins, the deployment zones."""
    for side in () if board.begun else board.field.sides:
        if side.deploy:
            color = side_style(board.field, side.name).light
            shown = _on_table(board, side.deploy)
            pen.fill(shown, color, 26)
            pen.outline(shown, color, 1.5, dashed=True)
    for number, objective in enumerate(board.field.objectives):
        if objective.outline:
            holder = progress_of(board, number).team if objective.kind == "hold" else None
            holders = [side.name for side in board.field.sides if side.team == holder]
            color, shown = objective_color(board, objective), _on_table(board, objective.outline)
            pen.fill(shown, side_style(board.field, holders[0]).light if holders else color, 84 if holders else 44)
            pen.outline(shown, THEME.ink, 4.5, dashed=objective.kind == "escape")
            pen.outline(shown, color, 2.5, dashed=objective.kind == "escape")


def label_areas(pen: Overlay, board: Board) -> None:
    """Each in the first of its places that is in sight, and clear of the counters and of what `pen` has written."""
    for side in () if board.begun else board.field.sides:
        if side.deploy:
            text, color = f"{side.name} sets up here", side_style(board.field, side.name).light
            _label(pen, board, text, color, _corners(pen, _on_table(board, side.deploy), side, text))
    for objective in board.field.objectives:
        if objective.outline:
            text = ": ".join(filter(None, (objective.kind.capitalize(), objective.name)))
            _label(pen, board, text, objective_color(board, objective), _edges(pen, board, objective.outline))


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


def _edges(pen: Overlay, board: Board, outline: tuple[Point, ...]) -> Iterator[_Place]:
    """Outside the area's upper and lower edges if those are on the table, then inside them, and then at its corners."""
    if (area := _on_table(board, outline)).is_empty:
        return
    left, top, right, bottom = area.bounds
    margin_in = 14 * pen.ui_scale / pen.camera.scale
    edges = [(top, -11)] if top >= margin_in else []
    edges += [(bottom, 11)] if bottom < board.field.size[1] - margin_in else []
    middle = (left + right) / 2
    for x, (y, lift_px) in product((middle, left, right), (*edges, (top, 14), (bottom, -14))):
        yield points_of(shapely.shortest_line(area, shapely.Point(x, y)))[0], (0, lift_px)


def _corners(pen: Overlay, zone: shapely.MultiPolygon, side: Side, text: str) -> Iterator[_Place]:
    """By the home edge, as troops are set up toward the middle and the front."""
    if zone.is_empty:
        return
    (left, top, right, bottom), at_foot = zone.bounds, side.home == "south"
    inset_px = 8 + _size_px(pen, text)[0] / pen.ui_scale / 2
    for x, shift_px in ((left, inset_px), (right, -inset_px)):
        corner = points_of(shapely.shortest_line(zone, shapely.Point(x, bottom if at_foot else top)))[0]
        yield corner, (shift_px, -30 if at_foot else 16)


def _size_px(pen: Overlay, text: str) -> tuple[int, int]:
    return pill((text,), round(_LABEL_PX * pen.ui_scale), THEME.text, THEME.ink).get_size()


def _label(pen: Overlay, board: Board, text: str, color: Color, places: Iterable[_Place]) -> None:
    """With no free place there is no label: half of one reads worse, and the side panel names the area too."""
    camera = pen.camera
    for at, offset_px in places:
        box = Rect((0, 0), _size_px(pen, text)).move_to(center=camera.to_screen(at))
        box.move_ip(offset_px[0] * pen.ui_scale, offset_px[1] * pen.ui_scale)
        corners = camera.to_table(box.topleft), camera.to_table(box.bottomright)
        ground = shapely.box(*corners[0], *corners[1])
        counters = (
            board.pieces[name].square.polygon for name in board.pieces.index.near(*corners, box.h / camera.scale)
        )
        is_free = box.collidelist(pen.taken) < 0 and not any(map(ground.intersects, counters))
        if is_free and camera.viewport.collidepoint(box.center):
            pen.taken.append(pen.label(text, at, color, size_px=_LABEL_PX, offset_px=offset_px))
            return
