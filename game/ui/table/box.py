"""The box that is dragged round counters to select them."""

from game.board.board import Board
from game.geometry.shapes import Point
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.ui.table.picking import pieces_in


class Box:
    def __init__(self, corner: Point) -> None:
        self._corner = self._opposite = corner

    def stretch(self, point: Point) -> None:
        self._opposite = point

    def pieces(self, board: Board, with_reserves: bool = False) -> list[str]:
        return pieces_in(board, self._corner, self._opposite, with_reserves)

    def draw(self, pen: Overlay) -> None:
        (x, y), (far_x, far_y) = self._corner, self._opposite
        pen.line([(x, y), (far_x, y), (far_x, far_y), (x, far_y)], THEME.text, 1, dashed=True, closed=True)
