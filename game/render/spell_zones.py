"""The zones of spells and oil: a tint, a pattern that tells them apart, and a name with the time that is left."""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.board.board import Board
from game.board.effects import Look
from game.board.zones import SpellZone
from game.geometry.outlines import points_of
from game.geometry.shapes import Point, Square, heading
from game.render.drawing.art import oval, star, taper, thick_line
from game.render.drawing.noise import scatter
from game.render.overlay import Overlay
from game.render.theme import THEME, Color

_LABEL_PX = 12
_LONGEST_LABEL_PX = 150
# A zone that is narrower than this on the screen has no room for its name.
_LABELLED_PX = 20


class _Layer(NamedTuple):
    color: Color
    alpha: int
    motif: Callable[[], BaseGeometry]
    """One unit across, around (0, 0)."""
    turns: bool = True


class _Style(NamedTuple):
    tint: Color
    alpha: int
    edge: Color
    layers: tuple[_Layer, ...] = ()


def _puff() -> BaseGeometry:
    return oval(0, 0, 0.5, 0.36) | oval(0.3, -0.2, 0.3) | oval(-0.28, -0.16, 0.26)


def _tendril(width: float) -> BaseGeometry:
    return taper(*((0.12 * math.sin(step * 0.5), 0.45 - step * 0.06, width * (1 - step / 17)) for step in range(16)))


def _flame(size: float) -> BaseGeometry:
    foot = 0.34 - 0.3 * size
    return taper((0, foot, 0.3 * size), (0.08 * size, foot - 0.4 * size, 0.13 * size), (-0.04, foot - 0.8 * size, 0.01))


def _flake() -> BaseGeometry:
    arm = thick_line(0.07, (0, -0.3), (0, 0.3))
    return shapely.union_all([affinity.rotate(arm, angle) for angle in (0, 60, 120)])


def _leafy() -> BaseGeometry:
    return _tendril(0.035) | oval(0.22, 0.27, 0.11, 0.05) | oval(-0.2, -0.1, 0.11, 0.05) | oval(-0.07, 0.1, 0.09, 0.045)


_STYLES: dict[Look, _Style] = {
    "magic": _Style((150, 110, 230), 80, (200, 170, 255), (_Layer((235, 220, 255), 200, lambda: star(4, 0.3, 0.08)),)),
    "web": _Style((225, 225, 215), 70, (245, 245, 238)),
    "vines": _Style((24, 84, 30), 130, (150, 225, 100), (_Layer((140, 215, 90), 225, _leafy),)),
    "spikes": _Style((92, 62, 34), 110, (225, 190, 130), (_Layer((235, 215, 170), 230, lambda: star(3, 0.34, 0.07)),)),
    "tentacles": _Style((96, 60, 128), 150, (190, 140, 235), (_Layer((20, 10, 28), 235, lambda: _tendril(0.11)),)),
    "slick": _Style(
        (40, 32, 20), 175, (215, 185, 95), (_Layer((200, 175, 110), 130, lambda: oval(0, 0, 0.3, 0.08), False),)
    ),
    "ice": _Style((170, 205, 235), 140, (215, 238, 255), (_Layer((250, 253, 255), 220, _flake),)),
    "fog": _Style((205, 212, 220), 165, (235, 240, 245), (_Layer((250, 252, 255), 130, _puff, False),)),
    "poison": _Style((150, 165, 50), 160, (215, 230, 100), (_Layer((215, 225, 110), 140, _puff, False),)),
    "darkness": _Style((12, 10, 26), 175, (150, 140, 205)),
    "fire": _Style(
        (200, 50, 16),
        170,
        (255, 170, 60),
        (
            _Layer((255, 135, 25), 240, lambda: _flame(1.15), False),
            _Layer((255, 230, 110), 245, lambda: _flame(0.6), False),
        ),
    ),
}


def draw_zones(pen: Overlay, board: Board) -> None:
    """Under the counters."""
    for zone in board.zones:
        style = _STYLES[zone.effect.look]
        pen.fill(zone.polygon, style.tint, style.alpha)
        for shape, color, alpha in _pattern(zone.outline, zone.effect.look):
            pen.fill(shape, color, alpha)


def draw_zone_edges(pen: Overlay, board: Board, turn_word: str, labelled: bool) -> None:
    """Over the counters, since one can hide a whole zone. Where one does lie on it, the pattern shows faintly too."""
    for zone in board.zones:
        centre = points_of(zone.polygon.centroid)[0]
        covering = board.pieces.index.near(centre, centre, zone.polygon.length / 4)
        if any(zone.holds(board.pieces[name].at) for name in covering):
            for shape, color, alpha in _pattern(zone.outline, zone.effect.look):
                pen.fill(shape, color, alpha // 3)
        pen.line(zone.outline, THEME.ink, 3.5, closed=True)
        pen.line(zone.outline, _STYLES[zone.effect.look].edge, 1.5, closed=True)
    west, north, east, south = pen.camera.visible
    for zone in board.zones if labelled else ():
        left, top, right, bottom = zone.polygon.bounds
        x, y = points_of(zone.polygon.point_on_surface())[0]
        is_wide = max(right - left, bottom - top) * pen.camera.scale >= _LABELLED_PX * pen.ui_scale
        if is_wide and west <= x <= east and north <= y <= south:
            # It is as wide as a circle, and twice as wide as a wall.
            middle = Square(x, y, 0, 4 * zone.polygon.area / zone.polygon.length)
            reach_in = middle.counter_in + _LONGEST_LABEL_PX * pen.ui_scale / pen.camera.scale
            near = [board.pieces[name].square for name in board.pieces.index.near((x, y), (x, y), reach_in)]
            under = (
                each
                for each in near
                if each.counter_in > middle.counter_in and each.polygon.contains(zone.polygon.centroid)
            )
            middle = next(under, middle)
            caption = _caption(zone, board.turn, turn_word)
            pen.label_beside(caption, middle, near, _STYLES[zone.effect.look].edge, size_px=_LABEL_PX)


def _caption(zone: SpellZone, turn: int, turn_word: str) -> str:
    """The end is named only when it is near enough to plan for."""
    if zone.goes is not None:
        return f"{zone.ability.name}, {zone.goes} {'go' if zone.goes == 1 else 'goes'}"
    is_near = zone.until_turn is not None and zone.until_turn - turn < 10
    return f"{zone.ability.name}, to {turn_word} {zone.until_turn}" if is_near else zone.ability.name


@lru_cache(maxsize=64)
def _pattern(outline: tuple[Point, ...], look: Look) -> list[tuple[BaseGeometry, Color, int]]:
    area = shapely.Polygon(outline)
    if look == "web":
        return [(_strands(area), _STYLES[look].edge, 230)]
    # A long wall has as many marks as fit its width, and a broad zone a few dozen.
    spacing_in = max(min(math.sqrt(area.area) / 4.5, 1.5 * area.area / area.length), area.length / 400)
    marks = np.column_stack(scatter(area.bounds, spacing_in, 0.5, 5))
    inside = shapely.contains_xy(area, *marks.T[:2])
    found = []
    for layer in _STYLES[look].layers:
        motif, placed = layer.motif(), []
        for x, y, variety in marks[inside]:
            size_in = spacing_in * (0.8 + 0.4 * variety)
            turned = affinity.rotate(motif, 3600 * variety, (0, 0)) if layer.turns else motif
            placed.append(affinity.affine_transform(turned, (size_in, 0, 0, size_in, x, y)))
        found.append((shapely.union_all(placed) & area.buffer(spacing_in / 3), layer.color, layer.alpha))
    return found


def _strands(area: shapely.Polygon) -> BaseGeometry:
    """Spokes, and threads that sag between them."""
    centre = np.array(area.centroid.coords[0])
    radius_in = float(shapely.hausdorff_distance(area.centroid, area.exterior))
    spokes = [np.array(heading(angle)) * radius_in for angle in range(10, 371, 30)]
    lines = [shapely.LineString([centre, centre + spoke]) for spoke in spokes]
    for share in (0.2, 0.4, 0.6, 0.8):
        for one, other in pairwise(spokes):
            lines.append(shapely.LineString(centre + share * np.array([one, (one + other) * 0.46, other])))
    return shapely.union_all(shapely.buffer(lines, radius_in / 110, quad_segs=1)) & area
