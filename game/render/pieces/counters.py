"""The picture of one piece: base, miniatures, badges and name."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from game.geometry.shapes import Point, Square, heading
from game.render.drawing.art import Drawing, oval
from game.render.drawing.cache import SurfaceCache
from game.render.pieces import bases
from game.render.pieces.appearance import Appearance, formation, standing
from game.render.pieces.miniatures import fallen, figure
from game.render.pieces.names import name_plate
from game.render.theme import THEME, Color, SideStyle, mix

LARGEST_SPRITE_PX = 420
"""A wider counter is drawn by `close_up`, as its sprite would be huge."""
OVERHANG_PX = 80
"""How far a name or a glow may reach beyond a counter's corners."""

_SPRITES = SurfaceCache(megabytes=24)
_CLOSE_UPS = SurfaceCache(megabytes=20)
_CUT_PX = 192
_BARE_BELOW_PX = 30
_SMALLEST_HERO_PX = 13

Mark = tuple[Surface, Point]


class CounterLayer(NamedTuple):
    """A drawing in its place on a counter, in sides of the counter from its centre."""

    drawing: Drawing
    at: Point
    size: float
    facing: float
    miniature: bool = False


def layers(look: Appearance, side_px: float) -> Iterator[CounterLayer]:
    """The counter from the bottom up, with as much detail as `side_px` can show."""
    bare = side_px < _BARE_BELOW_PX * {"unit": 1, "character": 1, "figure": 0.7}[look.kind]
    livery = look.style.livery
    if look.kind == "unit":
        yield CounterLayer(bases.unit_base(look.style, bare), (0, 0), 1, look.facing)
        if side_px >= _BARE_BELOW_PX / 2:
            yield CounterLayer(bases.strength_bar(look.strength), (0, 0), 1, look.facing)
        if not bare:
            yield from _ranks(look, side_px)
    elif look.state == "unconscious":
        faded = SideStyle(mix(look.style.color, THEME.faint, 0.55), look.style.pattern)
        yield CounterLayer(bases.single_base(faded, False, False), (0, 0), 1, look.facing)
        yield CounterLayer(fallen(look.troop, livery), (0, 0), 0.56, look.facing - 62, miniature=True)
    else:
        yield CounterLayer(bases.single_base(look.style, look.hero, bare), (0, 0), 1, look.facing)
        if not bare:
            drawing = figure(look.troop, livery, look.hero)
            at = _turned((0, 0.07), look.facing)
            yield CounterLayer(drawing, at, min(0.66, 0.56 / drawing.radius), look.facing, miniature=True)


def sprite(look: Appearance, side_px: float) -> Surface:
    """The piece in the middle of a clear surface. It is shared, so never draw on it."""
    key = (look, side_px)
    return _SPRITES.get(key) or _SPRITES.keep(key, _sprite(look, side_px))


def close_up(look: Appearance, side_px: float, seen: Rect) -> tuple[Surface, Rect]:
    """A piece that is too large for a sprite: at least the part `seen`, and where that lies.

    Both rectangles are in pixels from its centre. The surface is shared, so never draw on it.
    """
    reach_px = math.ceil(Square(0, 0, look.facing, side_px).extent_in) + OVERHANG_PX
    # Cut along a coarse grid, so that one picture serves for many frames of a pan.
    left, top = (edge // _CUT_PX * _CUT_PX for edge in seen.topleft)
    right, bottom = (-(-edge // _CUT_PX) * _CUT_PX for edge in seen.bottomright)
    area = Rect(left, top, right - left, bottom - top).clip(-reach_px, -reach_px, 2 * reach_px, 2 * reach_px)
    key = (look, side_px, tuple(area))
    if (made := _CLOSE_UPS.get(key)) is None:
        made = _CLOSE_UPS.keep(key, Surface(area.size, pygame.SRCALPHA))
        _paint(made, look, (-area.left, -area.top), side_px)
    return made, area


def name_on_sprite(look: Appearance, side_px: float) -> tuple[Surface, Rect] | None:
    """The name that is drawn on the piece's sprite, and where, in pixels from its centre."""
    if side_px > LARGEST_SPRITE_PX or not (caption := _captions(look, side_px)[1]):
        return None
    name, (x, y) = caption
    return name, name.get_rect(center=(round(x), round(y)))


def _paint(surface: Surface, look: Appearance, centre: Point, side_px: float) -> None:
    for layer in layers(look, side_px):
        at = (centre[0] + layer.at[0] * side_px, centre[1] + layer.at[1] * side_px)
        reach_px = layer.drawing.radius * layer.size * side_px
        if not surface.get_clip().inflate(2 * reach_px, 2 * reach_px).collidepoint(at):
            continue
        if layer.miniature and reach_px < LARGEST_SPRITE_PX / 2:
            _blit_stamp(surface, _miniature(layer, side_px), at)
        else:
            layer.drawing.paint(surface, at, layer.size * side_px, layer.facing, smooth=True)
    for mark, (x, y) in _marks(look, side_px):
        surface.blit(mark, mark.get_rect(center=(centre[0] + x, centre[1] + y)))


def _ranks(look: Appearance, side_px: float) -> Iterator[CounterLayer]:
    places, size, _ = formation(look.troop.body, look.facing, side_px, bool(look.name))
    left = standing(look, len(places))
    for place in places[left:]:
        yield CounterLayer(_gap(mix(look.style.color, THEME.ink, 0.88)), _turned(place, look.facing), size, 0)
    drawing = figure(look.troop, look.style.livery)
    for place in places[:left]:
        yield CounterLayer(drawing, _turned(place, look.facing), size, look.facing, miniature=True)


@lru_cache(maxsize=32)
def _gap(color: Color) -> Drawing:
    return Drawing([(color, oval(0, 0, 0.17))])


def _turned(place: Point, facing: float) -> Point:
    ahead_x, ahead_y = heading(facing)
    return (-place[0] * ahead_y - place[1] * ahead_x, place[0] * ahead_x - place[1] * ahead_y)


def _sprite(look: Appearance, side_px: float) -> Surface:
    if look.kind == "character":
        side_px = max(side_px, _SMALLEST_HERO_PX)
    body = _body(look._replace(name=look.name and "?", afflicted=False, glows=False), side_px)
    marks = [(body, (0.0, 0.0)), *_marks(look, side_px)]
    if look.glows:
        marks.insert(0, (_glow(round(side_px)), (0, 0)))
    if len(marks) == 1:
        return body
    half_x = math.ceil(max(abs(x) + mark.width / 2 for mark, (x, _) in marks))
    half_y = math.ceil(max(abs(y) + mark.height / 2 for mark, (_, y) in marks))
    whole = Surface((2 * half_x, 2 * half_y), pygame.SRCALPHA)
    whole.fblits([(mark, mark.get_rect(center=(half_x + round(x), half_y + round(y)))) for mark, (x, y) in marks])
    return whole


def _body(look: Appearance, side_px: float) -> Surface:
    """The counter with its shadow, drawn large and scaled down. Units that differ only in name share it."""
    key = (look, side_px, "body")
    if found := _SPRITES.get(key):
        return found
    over = 3 if side_px < _BARE_BELOW_PX else 2
    shadow_px = min(1 + side_px * 0.025, 6)
    size_px = 2 * math.ceil(Square(0, 0, look.facing, side_px).extent_in + shadow_px + 0.5)
    large = Surface((size_px * over, size_px * over), pygame.SRCALPHA)
    # A filled polygon takes in its edge pixels, so it is asked for one pixel short.
    middle, unit_px = size_px * over / 2, max(side_px * over - 1, 1)
    for share, alpha in ((1, 44), (0.55, 96)):
        off = shadow_px * over * share
        outline = Square(middle + off * 0.7, middle + off, look.facing, unit_px * (1 if look.kind == "unit" else 0.92))
        pygame.draw.polygon(large, (0, 0, 0, alpha), outline.corners)
    for layer in layers(look, side_px):
        at = (middle + layer.at[0] * unit_px, middle + layer.at[1] * unit_px)
        if layer.miniature:
            _blit_stamp(large, _miniature(layer, unit_px), at)
        else:
            layer.drawing.paint(large, at, layer.size * unit_px, layer.facing)
    return _SPRITES.keep(key, pygame.transform.smoothscale(large, (size_px, size_px)))


def _miniature(layer: CounterLayer, side_px: float) -> Surface:
    return layer.drawing.stamp(round(layer.size * side_px), round(layer.facing / 3) * 3, shadow=0.1)


def _blit_stamp(surface: Surface, stamp: Surface, centre: Point) -> None:
    place = stamp.get_rect(center=(round(centre[0]), round(centre[1])))
    surface.blit(stamp, place, special_flags=pygame.BLEND_PREMULTIPLIED)


def _marks(look: Appearance, side_px: float) -> Iterator[Mark]:
    """The badges, health bar and name, which stay upright, each with its centre in pixels from the counter's."""
    square = Square(0, 0, look.facing, side_px)
    badge_px = round(min(max(side_px * 0.21, min(16, side_px * 0.5), 5), 56))
    inward = 1 - 0.62 * badge_px / max(side_px, 1) if look.kind == "unit" else 0.86
    top_left, top_right = sorted(sorted(square.corners, key=lambda corner: corner[1] + corner[0] / 100)[:2])
    if look.state in ("shaken", "broken"):
        yield bases.badge(look.state).stamp(badge_px), (top_right[0] * inward, top_right[1] * inward)
    if look.afflicted:
        yield bases.badge("condition").stamp(badge_px), (top_left[0] * inward, top_left[1] * inward)
    yield from filter(None, _captions(look, side_px))


def _captions(look: Appearance, side_px: float) -> tuple[Mark | None, Mark | None]:
    """A lone creature's health bar, and the name."""
    health = None
    if look.kind == "unit":
        top_px = formation(look.troop.body, look.facing, side_px, True).name_top * side_px
    else:
        top_px = Square(0, 0, look.facing, side_px).extent_in - side_px * 0.06
        if look.strength < 1 and look.state != "unconscious":
            bar = _health_bar(look.strength, round(side_px * 0.86))
            health = (bar, (0, top_px))
            top_px += bar.height / 2
    name = name_plate(look, side_px)
    return health, (name, (0, top_px + name.height / 2)) if name else None


def _health_bar(strength: float, width_px: int) -> Surface:
    bar = Surface((max(width_px, 8), max(5, width_px // 9)), pygame.SRCALPHA)
    bar.fill(THEME.ink)
    track = bar.get_rect().inflate(-2, -2)
    bar.fill(THEME.hover, track)
    bar.fill(THEME.strength(strength), track.move_to(width=max(1, round(track.width * strength))))
    return bar


@lru_cache(maxsize=8)
def _glow(side_px: int) -> Surface:
    """A golden halo, which makes a one-inch hero easy to find on a six-foot table."""
    radius_px = round(side_px * 0.62) + 16
    steps = np.arange(-radius_px, radius_px) + 0.5
    inward = np.clip((radius_px - np.hypot(steps[:, None], steps)) / (radius_px - side_px * 0.45), 0, 1)
    glow = Surface((2 * radius_px, 2 * radius_px), pygame.SRCALPHA)
    glow.fill((255, 226, 140))
    pygame.surfarray.pixels_alpha(glow)[:] = 230 * inward**2
    return glow
