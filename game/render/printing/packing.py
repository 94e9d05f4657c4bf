"""Cutting counters into parts that fit a page, and fitting the parts onto few pages."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.board.piece import Piece

CAPTION_IN = 0.25
"""The room under a part of a tiled counter, for saying which part it is."""

_SLACK_IN = 1e-6


class Cutout(NamedTuple):
    """A whole counter, or one of `columns` by `rows` equal parts of it."""

    piece: Piece
    column: int = 0
    row: int = 0
    columns: int = 1
    rows: int = 1

    @property
    def tiled(self) -> bool:
        return self.columns * self.rows > 1

    @property
    def size_in(self) -> tuple[float, float]:
        return (self.piece.counter_in / self.columns, self.piece.counter_in / self.rows)


class Placed(NamedTuple):
    cutout: Cutout
    x: float
    y: float


class _Space(NamedTuple):
    page: int
    y: float
    x: float
    width: float
    height: float


def pack(pieces: Iterable[Piece], width_in: float, height_in: float) -> list[list[Placed]]:
    """Pages of cutouts, largest first, each in the first space that holds it. Neighbours share a cut."""
    cutouts = [cutout for piece in pieces for cutout in _cut(piece, width_in, height_in)]
    cutouts.sort(key=lambda cutout: -cutout.piece.counter_in)
    pages: list[list[Placed]] = []
    spaces: list[_Space] = []
    for cutout in cutouts:
        width, height = cutout.size_in[0], cutout.size_in[1] + (CAPTION_IN if cutout.tiled else 0)
        fitting = (space for space in spaces if space.width + _SLACK_IN >= width and space.height + _SLACK_IN >= height)
        if space := min(fitting, default=None):
            spaces.remove(space)
        else:
            space = _Space(len(pages), 0, 0, width_in, height_in)
            pages.append([])
        pages[space.page].append(Placed(cutout, space.x, space.y))
        beside = space._replace(x=space.x + width, width=space.width - width, height=height)
        below = space._replace(y=space.y + height, height=space.height - height)
        spaces += [rest for rest in (beside, below) if min(rest.width, rest.height) > _SLACK_IN]
    return pages


def _cut(piece: Piece, width_in: float, height_in: float) -> Iterator[Cutout]:
    if piece.counter_in <= min(width_in, height_in) + _SLACK_IN:
        yield Cutout(piece)
        return
    columns, rows = math.ceil(piece.counter_in / width_in), math.ceil(piece.counter_in / (height_in - CAPTION_IN))
    yield from (Cutout(piece, column, row, columns, rows) for row in range(rows) for column in range(columns))
