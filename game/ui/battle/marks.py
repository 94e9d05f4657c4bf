"""Previews drawn on the table."""

import math
from collections.abc import Iterable

from shapely.geometry.base import BaseGeometry

from game.board.board import Board
from game.board.piece import Piece
from game.control.moves import MovePreview
from game.engine.orders import Move
from game.engine.ruleset import Ruleset
from game.geometry.outlines import points_of, polygons
from game.geometry.shapes import Point, Pose, Square, heading
from game.render.overlay import Overlay
from game.render.theme import THEME, Color
from game.ui.battle.battle_context import BattleContext

GHOST = 0.7
# More marks than this tell a player nothing, and cost a large battle its frame rate.
_MOST_MARKS = 120


class Arcs:
    """The outlines of what a piece can strike hand to hand, worked out once and carried along with its ghost."""

    def __init__(self, rules: Ruleset, board: Board, piece: Piece) -> None:
        zones = rules.zones(board, piece.moved_to(Pose(0.0, 0.0, 0.0)))
        self._rings = [
            (zone.kind, points_of(part.exterior.simplify(piece.counter_in / 80)))
            for zone in zones
            for part in polygons(zone.shape)
            if zone.kind not in ("range", "rear")
        ]

    def draw(self, pen: Overlay, pose: Pose) -> None:
        sine, minus_cosine = heading(pose.facing)
        for kind, ring in self._rings:
            points = [(pose.x - x * minus_cosine - y * sine, pose.y + x * sine - y * minus_cosine) for x, y in ring]
            pen.line(points, getattr(THEME, kind), 1)


def draw_move(context: BattleContext, pen: Overlay, board: Board, move: MovePreview, ghost: bool = True) -> None:
    """The path with its waypoints, where it ends, what stops it and who may strike on the way."""
    plan = move.plan
    piece = board.pieces[move.order.piece]
    color = THEME.danger if plan.refusal else THEME.paper if plan.mode == "walk" else THEME.info
    points = [pose.at for pose in plan.path]
    small = piece.counter_in * pen.camera.scale < 40 * pen.ui_scale
    pen.arrow(points, color, 3 if ghost and not small else 2, dashed=not ghost)
    if ghost:
        context.painter.piece(pen.surface, pen.camera, board.field, piece.moved_to(move.end), GHOST)
    pen.line(
        piece.square.placed(move.end).corners, color, 2 if ghost and not small else 1, dashed=not ghost, closed=True
    )
    for point in points[1:-1]:
        pen.dot(point, color)
    if plan.stopped_by in board.pieces:
        pen.highlight(board.pieces[plan.stopped_by or ""].square, THEME.warning, 2)
    for provocation in plan.provocations:
        striker = board.pieces[provocation.by]
        pen.highlight(striker.square, THEME.danger, 2)
        pen.arrow([striker.at, provocation.pose.at], THEME.danger, 1 if small else 2, dashed=True)
        pen.dot(provocation.pose.at, THEME.danger, 4 if small else 7)
        pen.dot(provocation.pose.at, THEME.paper, 1 if small else 2)


def draw_plot(pen: Overlay, piece: Piece, move: Move) -> None:
    """A move that has been ordered but waits to be made, as in a tie."""
    points = [piece.at, *((x, y) for x, y, *_ in move.path)]
    pen.arrow(points, THEME.info, 2, dashed=True)
    pen.line(piece.square.moved(points[-1]).corners, THEME.info, 1, dashed=True, closed=True)


def mark_pieces(pen: Overlay, pieces: Iterable[Piece], color: Color, width_px: int = 2, dashed: bool = False) -> None:
    """Frames those that are in sight, up to a limit; so give the most important first."""
    left, top, right, bottom = pen.camera.visible
    marked = 0
    for piece in pieces:
        x, y, _ = piece.pose
        margin_in = piece.counter_in
        if left - margin_in < x < right + margin_in and top - margin_in < y < bottom + margin_in:
            pen.highlight(piece.square, color, width_px, dashed)
            if (marked := marked + 1) == _MOST_MARKS:
                return


def square_round(shape: BaseGeometry) -> Square:
    left, top, right, bottom = shape.bounds
    return Square((left + right) / 2, (top + bottom) / 2, 0, max(right - left, bottom - top))


def nearest_first(pieces: Iterable[Piece], to: Point) -> list[Piece]:
    return sorted(pieces, key=lambda piece: math.dist(piece.at, to))
