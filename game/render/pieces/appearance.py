"""All that decides how a piece is drawn, and where its miniatures stand."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.board.battlefield import Battlefield
from game.board.piece import Kind, Piece, State
from game.geometry.shapes import Point, heading
from game.render.pieces.troops import Troop, troop_of
from game.render.theme import SideStyle, side_style

# Strength goes in steps, so that a scratch does not need a new picture. Rounding up keeps the marks exact.
_STRENGTH_STEPS = 60


class Appearance(NamedTuple):
    """Two pieces with equal appearances share a picture."""

    kind: Kind
    style: SideStyle
    troop: Troop = Troop()
    facing: float = 0
    strength: float = 1
    state: State = "steady"
    afflicted: bool = False
    hero: bool = False
    name: str = ""
    glows: bool = False


def appearance_of(field: Battlefield, piece: Piece) -> Appearance:
    steps = -(-piece.hp * _STRENGTH_STEPS // max(1, piece.max_hp))
    return Appearance(
        piece.kind,
        side_style(field, piece.side),
        troop_of(piece.creature),
        round(piece.pose.facing * 4) / 4 % 360,
        min(max(steps / _STRENGTH_STEPS, 0), 1),
        piece.state,
        bool(piece.conditions),
        piece.kind == "character" or piece.player_character,
        piece.name,
        piece.kind == "character",
    )


class Formation(NamedTuple):
    """In sides of the counter, from its centre, as the counter faces up."""

    places: tuple[Point, ...]
    """The front rank first, from the middle. Losses are taken from the end."""
    figure_size: float
    name_top: float
    """How far down the screen from the centre the name must start, to be clear of the ranks."""


class _Layout(NamedTuple):
    ranks: tuple[int, ...]
    file_gap: float
    rank_gap: float
    figure_size: float


_FOOT = _Layout((5, 5), 0.144, 0.205, 0.142)
_OPEN = _Layout((4, 4), 0.18, 0.215, 0.172)
_LONG = _Layout((4, 3), 0.19, 0.17, 0.17)
_LAYOUTS = {
    "giant": _Layout((3, 4), 0.185, 0.2, 0.175),
    "rider": _LONG,
    "beast": _LONG,
    "serpent": _LONG,
    "spider": _Layout((4, 3), 0.185, 0.2, 0.16),
    "tree": _Layout((3, 4), 0.185, 0.2, 0.175),
    "blob": _Layout((4, 3), 0.185, 0.19, 0.17),
    "dragon": _Layout((2, 3), 0.25, 0.2, 0.19),
    "bird": _Layout((2, 3), 0.25, 0.2, 0.185),
}
_SPARSE = _Layout((3,), 0.245, 0, 0.235)


@lru_cache(maxsize=4096)
def formation(body: str, facing: float, side_px: float, named: bool) -> Formation:
    """Over a name, the ranks stand toward the top of the screen, whichever way they face."""
    # A counter that is seen small shows fewer and larger miniatures.
    layout = _SPARSE if side_px < 54 else _LAYOUTS.get(body, _OPEN if side_px < 84 else _FOOT)
    ahead_x, ahead_y = heading(facing)
    first = 0.075 + 0.105 * ahead_y * named - layout.rank_gap * (len(layout.ranks) - 1) / 2
    places = [
        (x, first + rank * layout.rank_gap)
        for rank, files in enumerate(layout.ranks)
        for x in sorted(((file - (files - 1) / 2) * layout.file_gap for file in range(files)), key=abs)
    ]
    lowest = max(x * ahead_x - y * ahead_y for x, y in places)
    # Weapons reach out in front, which is down the screen for a unit that faces south.
    return Formation(tuple(places), layout.figure_size, lowest + layout.figure_size * (0.55 + 0.5 * max(0, ahead_y)))


def standing(look: Appearance, places: int) -> int:
    """How many of a unit's miniatures are left. The last stays for as long as the unit does."""
    return max(1, math.ceil(look.strength * places - 1e-9))
