"""The places in an objective's area that a piece may make for, and whether it can get to any."""

import math
from functools import lru_cache
from itertools import islice, product

import numpy as np
import shapely

from game.board.board import Board
from game.board.objectives import area_of, is_inside
from game.board.piece import Piece
from game.geometry.outlines import inflated
from game.geometry.shapes import Point
from game.players.long_routes import long_routes_of
from game.players.move_builder import marker
from game.rules.common import modes

_INSET_IN = 0.15
_GRID = 5
MOST_GOALS = 3


def places_in(outline: tuple[Point, ...], start: Point) -> list[Point]:
    """The nearest place that is well inside the area, and then a grid over it, nearest first."""
    inner, grid = _inner(outline)
    x, y = shapely.shortest_line(inner, shapely.Point(start)).coords[0]
    return [(x, y), *sorted(grid, key=lambda each: math.dist(each, start))]


def can_reach(board: Board, piece: Piece, outline: tuple[Point, ...]) -> bool:
    """Whether the terrain lets it into the area. Doors count as open, since it may open or break them."""
    if is_inside(piece.at, outline):
        return True
    for mode in modes.useful_modes(board, piece):
        routes = long_routes_of(board, modes.barred_kinds(board, piece.creature, mode) - {"door"})
        if routes.open:
            return True
        roomy = (at for at in places_in(outline, piece.at) if not routes.course.blocker(piece.square.moved(at)))
        if any(routes.between(piece.square, marker(piece, at).square) for at in islice(roomy, MOST_GOALS)):
            return True
    return False


@lru_cache(maxsize=256)
def _inner(outline: tuple[Point, ...]) -> tuple[shapely.Geometry, list[Point]]:
    area = area_of(outline)
    inner = inflated(area, -_INSET_IN)
    inner = area if inner.is_empty else inner
    left, top, right, bottom = inner.bounds
    grid = product(np.linspace(left, right, _GRID).tolist(), np.linspace(top, bottom, _GRID).tolist())
    return inner, [each for each in grid if is_inside(each, outline)]
