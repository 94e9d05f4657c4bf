"""Where a unit's miniatures stand on its counter."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.geometry.shapes import Point
from game.render.pieces.appearance import Appearance


class Formation(NamedTuple):
    """In sides of the counter, from its centre, as the counter faces up."""

    places: tuple[Point, ...]
    """The front rank first, from the middle. Losses are taken from the end."""
    figure_size: float


class _Layout(NamedTuple):
    ranks: tuple[int, ...]
    file_gap: float
    rank_gap: float
    figure_size: float


_FOOT = _Layout((5, 5), 0.144, 0.185, 0.136)
_LONG = _Layout((4, 3), 0.19, 0.15, 0.16)
_LAYOUTS = {
    "giant": _Layout((3, 4), 0.185, 0.18, 0.165),
    "rider": _LONG,
    "beast": _LONG,
    "serpent": _LONG,
    "spider": _Layout((4, 3), 0.185, 0.17, 0.15),
    "tree": _Layout((3, 4), 0.185, 0.18, 0.165),
    "blob": _Layout((4, 3), 0.185, 0.17, 0.16),
    "dragon": _Layout((3, 2), 0.25, 0.18, 0.18),
    "bird": _Layout((3, 2), 0.25, 0.18, 0.175),
}


@lru_cache(maxsize=32)
def formation(body: str) -> Formation:
    """The ranks stand toward the front, and leave room for the emblem behind them."""
    layout = _LAYOUTS.get(body, _FOOT)
    places = [
        (x, -0.22 + rank * layout.rank_gap)
        for rank, files in enumerate(layout.ranks)
        for x in sorted(((file - (files - 1) / 2) * layout.file_gap for file in range(files)), key=abs)
    ]
    return Formation(tuple(places), layout.figure_size)


def standing(look: Appearance, places: int) -> int:
    """How many of a unit's miniatures are left. The last stays for as long as the unit does."""
    return max(1, math.ceil(look.strength * places - 1e-9))
