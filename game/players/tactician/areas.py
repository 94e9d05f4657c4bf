"""The places in an objective's area that a piece may make for."""

import math
from functools import lru_cache
from itertools import product

import numpy as np
import shapely

from game.board.objectives import area_of, is_inside
from game.geometry.outlines import inflated
from game.geometry.shapes import Point

_INSET_IN = 0.15
_GRID = 5


def places_in(outline: tuple[Point, ...], start: Point) -> list[Point]:
    """The nearest place that is well inside the area, and then a grid over it, nearest first."""
    inner, grid = _inner(outline)
    x, y = shapely.shortest_line(inner, shapely.Point(start)).coords[0]
    return [(x, y), *sorted(grid, key=lambda each: math.dist(each, start))]


@lru_cache(maxsize=256)
def _inner(outline: tuple[Point, ...]) -> tuple[shapely.Geometry, list[Point]]:
    area = area_of(outline)
    inner = inflated(area, -_INSET_IN)
    inner = area if inner.is_empty else inner
    left, top, right, bottom = inner.bounds
    grid = product(np.linspace(left, right, _GRID).tolist(), np.linspace(top, bottom, _GRID).tolist())
    return inner, [each for each in grid if is_inside(each, outline)]
