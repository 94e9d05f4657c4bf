"""Which pieces the pointer is on."""

import math
from collections.abc import Sequence
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.board import Board
from game.board.piece import Piece
from game.geometry.arcs import offsets
from game.geometry.outlines import Outline, area_of
from game.geometry.shapes import Point


def piece_at(board: Board, point: Point, slack_in: float = 0.0) -> Piece | None:
    """The piece under `point`, or else the nearest within `slack_in`, so that a speck of a counter can be picked."""
    pieces = (board.pieces[name] for name in board.pieces.index.near(point, point, slack_in))
    nearest = min(pieces, key=lambda piece: _outside_in(piece, point), default=None)
    return nearest if nearest and _outside_in(nearest, point) <= slack_in else None


def pieces_in(board: Board, corner: Point, opposite: Point, with_reserves: bool = False) -> list[str]:
    """The names of those whose centres are in the box."""
    (west, east), (north, south) = sorted((corner[0], opposite[0])), sorted((corner[1], opposite[1]))
    pieces = (each for each in board.pieces.values() if each.on_table or (with_reserves and each.state == "reserve"))
    return [piece.name for piece in pieces if west <= piece.at[0] <= east and north <= piece.at[1] <= south]


def _outside_in(piece: Piece, point: Point) -> float:
    ahead, right = (max(abs(offset) - piece.counter_in / 2, 0.0) for offset in offsets(piece.square, point))
    return math.hypot(ahead, right)


def terrain_at(outlines: Sequence[Outline], point: Point, slack_in: float) -> int | None:
    """The position of the smallest outline at `point`, since a larger one can be picked somewhere else."""
    spot = shapely.Point(point)
    near = [(area.area, number) for number, area in _areas(tuple(outlines)) if area.dwithin(spot, slack_in)]
    return min(near)[1] if near else None


@lru_cache(maxsize=1)
def _areas(outlines: tuple[Outline, ...]) -> list[tuple[int, BaseGeometry]]:
    return [(number, area_of(outline)) for number, outline in enumerate(outlines) if outline]
