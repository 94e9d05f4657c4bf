"""A map of each turn: where everyone ended, how they came there, and who fell."""

from collections.abc import Iterator
from dataclasses import replace

import shapely
from pygame import Surface
from shapely.ops import substring

from game.board.piece import Piece
from game.engine.ruleset import Ruleset
from game.geometry.shapes import Point, Square
from game.render.camera import Camera
from game.render.overlay import Overlay
from game.render.report.story import Chapter
from game.render.snapshot import framing
from game.render.table import TablePainter
from game.render.theme import THEME, side_style

_WIDTH_PX, _TALLEST_PX = 1440, 1200


def turn_maps(rules: Ruleset, chapters: list[Chapter]) -> Iterator[Surface]:
    """All from one viewpoint, so that they can be compared."""
    field = chapters[0].after.field
    ground = Surface(framing(field.size, _WIDTH_PX, _TALLEST_PX), 0, 32)
    camera, painter = Camera(ground.get_rect(), field.size), TablePainter(rules, patient=True)
    camera.fit_squares([piece.square for chapter in chapters for piece in chapter.after.on_table()])
    painter.ground(ground, camera, field)
    for chapter in chapters:
        surface = ground.copy()
        pen = Overlay(surface, camera)
        fallen = [piece for piece in chapter.changed if not piece.on_table]
        for spell in chapter.spells:
            if len(spell.outline) > 2:
                pen.fill(shapely.make_valid(shapely.Polygon(spell.outline)), THEME.rear, outline_px=2)
        for name in _routes(chapter).keys() & chapter.before.pieces.keys():
            piece = chapter.before.pieces[name]
            pen.fill(piece.square.polygon, side_style(field, piece.side).light, 56, outline_px=1)
        for piece in fallen:
            painter.piece(surface, camera, field, replace(piece, conditions=()), opacity=0.45)
            _cross_out(pen, piece.square)
        painter.pieces(surface, camera, chapter.after)
        for name, route in _routes(chapter).items():
            piece = chapter.after.pieces[name]
            pen.arrow(_up_to_edge(route, piece), side_style(field, piece.side).light, 4)
        painter.scale_bar(surface, camera)
        yield surface


def _routes(chapter: Chapter) -> dict[str, list[Point]]:
    """Each piece's moves of the turn as one line. Turning on the spot makes none."""
    routes: dict[str, list[Point]] = {}
    for march in chapter.marches:
        routes.setdefault(march.piece, []).extend(pose.at for pose in march.path)
    return {name: route for name, route in routes.items() if len(set(route)) > 1}


def _up_to_edge(route: list[Point], piece: Piece) -> list[Point]:
    """An arrow stops short of the counter's middle, so as not to hide it."""
    line = shapely.LineString(route)
    shorter = substring(line, 0, max(line.length - piece.side_in * 0.45, line.length * 0.5))
    return [(x, y) for x, y in shapely.get_coordinates(shorter).tolist()]


def _cross_out(pen: Overlay, square: Square) -> None:
    corners = Square(square.x, square.y, 0, square.side_in * 0.4).corners
    for color, width_px in ((THEME.ink, 8), (THEME.paper, 4)):
        pen.line(corners[::2], color, width_px)
        pen.line(corners[1::2], color, width_px)
