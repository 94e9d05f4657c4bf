"""Standing orders, drawn on the table beneath the pieces."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from game.board.board import Board
from game.board.piece import Piece
from game.geometry.shapes import Point, between, gap_line
from game.render.overlay import Overlay
from game.render.theme import THEME, Color, side_style
from game.rules.common.standing_orders import order_of


def draw_standing_orders(pen: Overlay, board: Board, side: str) -> None:
    """An arrow for each group that advances, with each one's goal; one to each target; a bar before one that holds."""
    light = side_style(board.field, side).light
    groups: defaultdict[object, list[tuple[Point, Point]]] = defaultdict(list)
    for piece in board.on_table():
        if piece.side != side or not (order := order_of(piece)):
            continue
        color = THEME.warning if order.waits_because else light
        if order.goal:
            pen.line(piece.square.moved(order.goal).corners, color, 2, closed=True)
            groups[order.march].append((piece.at, order.goal))
        elif (target := board.pieces.get(order.target or "")) and target.on_table:
            edge = gap_line(piece.square, target.square)[1]
            pen.arrow([piece.at, edge], THEME.danger if order.task == "attack" else THEME.good, 2, dashed=True)
        elif order.task == "hold":
            _draw_hold(pen, piece, color)
    for legs in groups.values():
        draw_advance(pen, legs, light)


def draw_advance(pen: Overlay, legs: Sequence[tuple[Point, Point]], color: Color) -> None:
    """One arrow for a whole group, as one each would hide the table."""
    start, end = ((fmean(x for x, _ in points), fmean(y for _, y in points)) for points in zip(*legs, strict=True))
    pen.arrow([start, end], color, 3 if len(legs) == 1 else 7)


def _draw_hold(pen: Overlay, piece: Piece, color: Color) -> None:
    clearance_in = 12 * pen.ui_scale / pen.camera.scale
    left, right, right_rear, left_rear = piece.square._replace(counter_in=piece.counter_in + clearance_in).corners
    bracket = [between(left, left_rear, 0.25), left, right, between(right, right_rear, 0.25)]
    pen.line(bracket, THEME.ink, 6)
    pen.line(bracket, color, 3)
