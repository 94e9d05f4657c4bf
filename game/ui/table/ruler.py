"""The free ruler."""

import math

import shapely

from game.board.battlefield import FEET_PER_INCH
from game.board.board import Board
from game.geometry.shapes import Point, between
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.ui.table.picking import piece_at


class Ruler:
    def __init__(self) -> None:
        self.ends: tuple[Point, Point] | None = None

    def start(self, point: Point) -> None:
        self.ends = (point, point)

    def stretch(self, point: Point) -> None:
        if self.ends:
            self.ends = (self.ends[0], point)

    def clear(self) -> None:
        self.ends = None

    def reading(self, board: Board) -> tuple[Point, Point, str] | None:
        """The line measured and its length. From one piece to another it is the gap, as the rules measure."""
        if not self.ends:
            return None
        start, end = self.ends
        one, other = piece_at(board, start), piece_at(board, end)
        gap = ""
        if one and other and one is not other:
            (start_x, start_y), (end_x, end_y) = shapely.shortest_line(one.square.polygon, other.square.polygon).coords
            start, end, gap = (start_x, start_y), (end_x, end_y), " edge to edge"
        length_in = math.dist(start, end)
        return start, end, f'{length_in:.1f}" ({length_in * FEET_PER_INCH:.0f} ft){gap}'

    def draw(self, pen: Overlay, board: Board) -> None:
        if reading := self.reading(board):
            start, end, text = reading
            pen.line([start, end], THEME.measure)
            pen.dot(start, THEME.measure)
            pen.dot(end, THEME.measure)
            pen.label(text, between(start, end, 0.5), offset_px=(0, -18))
