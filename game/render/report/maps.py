"""A map of each turn: where everyone ended, how they came there, and who fell."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely
from pygame import Surface
from shapely.ops import substring

from game.board.piece import Piece
from game.engine.ruleset import Ruleset
from game.geometry.cancellation import check_cancelled
from game.geometry.shapes import Point, Square
from game.render.camera import Camera
from game.render.overlay import Overlay
from game.render.report.turn_summaries import TurnSummary
from game.render.snapshot import framing
from game.render.table import TablePainter
from game.render.theme import THEME, side_style

_WIDTH_PX, _TALLEST_PX = 1440, 1200


def turn_maps(rules: Ruleset, turns: list[TurnSummary]) -> Iterator[Surface]:
    """A map of each turn, all from one viewpoint so that they can be compared."""
    field = turns[0].after.field
    ground = Surface(framing(field.size, _WIDTH_PX, _TALLEST_PX), 0, 32)
    camera, painter = Camera(ground.get_rect(), field.size), TablePainter(rules, always_sharp=True)
    camera.fit_squares([piece.square for summary in turns for piece in (*summary.after.on_table(), *summary.changed)])
    painted = None
    for summary in turns:
        check_cancelled()
        if summary.after.field.terrain != painted:
            painter.ground(ground, camera, summary.after.field)
            painted = summary.after.field.terrain
        surface = ground.copy()
        _draw_turn(Overlay(surface, camera), painter, summary)
        painter.scale_bar(surface, camera)
        yield surface


def _draw_turn(pen: Overlay, painter: TablePainter, summary: TurnSummary) -> None:
    board = summary.after
    # In a side's view, a piece may have gone out of sight since it moved.
    routes = {name: route for name, route in _routes(summary).items() if name in board.pieces}
    colors = {side.name: side_style(board.field, side.name).light for side in board.field.sides}
    for spell in summary.spells:
        if len(spell.outline) > 2:
            pen.fill(shapely.make_valid(shapely.Polygon(spell.outline)), THEME.rear, outline_px=2)
    for piece in (summary.before.pieces[name] for name in routes if name in summary.before.pieces):
        pen.fill(piece.square.polygon, colors[piece.side], 56, outline_px=1)
    for shot in summary.shots:
        pen.line(shot, THEME.paper, 1, dashed=True)
    for piece in summary.changed:
        if not piece.on_table:
            painter.piece(pen.surface, pen.camera, board.field, replace(piece, conditions=(), state="steady"), 0.45)
            if piece.state not in ("escaped", "reserve"):
                _cross_out(pen, piece.square)
    arrows = [(_up_to_edge(route, board.pieces[name]), board.pieces[name]) for name, route in routes.items()]
    # Arrows pass under the counters, which keeps names readable, but one that its own counter would hide lies on top.
    for covered in (False, True):
        if covered:
            painter.pieces(pen.surface, pen.camera, board)
        for arrow, piece in arrows:
            if piece.square.polygon.intersects(shapely.Point(arrow[-1])) == covered:
                pen.arrow(arrow, colors[piece.side], 4)


def _routes(summary: TurnSummary) -> dict[str, list[Point]]:
    """Each piece's moves of the turn as one line. Turning on the spot makes none."""
    routes: dict[str, list[Point]] = {}
    for move in summary.moves:
        routes.setdefault(move.piece, []).extend(pose.at for pose in move.path)
    return {name: route for name, route in routes.items() if len(set(route)) > 1}


def _up_to_edge(route: list[Point], piece: Piece) -> list[Point]:
    """An arrow stops where it meets its counter. One that hardly leaves the counter stops short of the middle."""
    line, outline = shapely.LineString(route), piece.square.polygon.buffer(piece.counter_in / 50).exterior
    meetings = shapely.points(shapely.get_coordinates(line & outline))
    outside_in = float(np.max(shapely.line_locate_point(line, meetings), initial=0))
    shorter = substring(line, 0, outside_in if outside_in > piece.counter_in / 4 else line.length * 0.7)
    return [(x, y) for x, y in shapely.get_coordinates(shorter).tolist()]


def _cross_out(pen: Overlay, square: Square) -> None:
    corners = Square(square.x, square.y, 0, square.counter_in * 0.4).corners
    for color, width_px in ((THEME.ink, 8), (THEME.paper, 4)):
        pen.line(corners[::2], color, width_px)
        pen.line(corners[1::2], color, width_px)
