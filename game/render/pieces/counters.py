"""The picture of one piece: its base, its emblem or miniatures, and its badges."""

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
from game.render.pieces.appearance import FALLEN, Appearance
from game.render.pieces.emblems import condition_mark, disc, emblem, emblem_color, round_portrait
from game.render.pieces.miniatures import figure
from game.render.pieces.ranks import formation, standing
from game.render.theme import THEME, Color, SideStyle, mix

LARGEST_SPRITE_PX = 420
"""A wider counter is drawn by `close_up`, as its sprite would be huge."""
OVERHANG_PX = 80
"""How far a name or a glow may reach beyond a counter's corners."""
MINIATURES_PX = 112
"""A counter at least this wide shows miniatures, with a small emblem beside them."""

_SPRITES = SurfaceCache(megabytes=24)
_CLOSE_UPS = SurfaceCache(megabytes=20)
_CUT_PX = 192
_SMALL_PX = 34
_SMALLEST_HERO_PX, _LEGIBLE_HERO_PX = 13, 22
_SHARPEST_EMBLEM_PX = 640

Mark = tuple[Surface, Point]


class CounterLayer(NamedTuple):
    """A drawing in its place on a counter, in sides of the counter from its centre."""

    drawing: Drawing
    at: Point
    size: float
    facing: float
    miniature: bool = False


def drawn_px(look: Appearance, side_px: float) -> float:
    """How wide a counter is drawn. A distant character is enlarged, so that its emblem can be read."""
    if look.kind != "character":
        return side_px
    return max(side_px, min(2.2 * side_px, _LEGIBLE_HERO_PX * look.ui_scale), _SMALLEST_HERO_PX * look.ui_scale)


def layers(look: Appearance, detail_px: float) -> Iterator[CounterLayer]:
    """The counter from the bottom up, but for its emblem, with as much detail as `detail_px` can show."""
    small, near = detail_px < _SMALL_PX, _has_miniatures(look, detail_px)
    if look.kind == "unit":
        yield CounterLayer(bases.unit_base(look.style, small, near), (0, 0), 1, look.facing)
        if look.strength and detail_px >= _SMALL_PX / 2:
            yield CounterLayer(bases.strength_bar(look.strength, small), (0, 0), 1, look.facing)
        if near:
            yield from _ranks(look)
        return
    style = look.style
    if look.state == "unconscious":
        style = SideStyle(mix(style.color, THEME.faint, 0.7), style.pattern)
    yield CounterLayer(bases.single_base(style, look.hero, small, near), (0, 0), 1, look.facing)
    if look.kind == "figure" and not small:
        yield CounterLayer(bases.front_mark(), (0, 0), 1, look.facing)
    if near:
        drawing = figure(look.troop, style.livery, look.hero)
        size = min(0.62, 0.52 / drawing.radius)
        yield CounterLayer(drawing, _turned((0, 0.05), look.facing), size, look.facing, miniature=True)


def paint_counter(surface: Surface, look: Appearance, centre: Point, side_px: float, detail_px: float) -> None:
    """The counter without its shadow and badges, as it looks at `detail_px`. Edges are smooth only at that size."""
    for layer in layers(look, detail_px):
        at = (centre[0] + layer.at[0] * side_px, centre[1] + layer.at[1] * side_px)
        reach_px = layer.drawing.radius * layer.size * side_px
        if not surface.get_clip().inflate(2 * reach_px, 2 * reach_px).collidepoint(at):
            continue
        if layer.miniature and reach_px < LARGEST_SPRITE_PX / 2:
            stamp = layer.drawing.stamp(round(layer.size * side_px), round(layer.facing / 3) * 3, shadow=0.1)
            place = stamp.get_rect(center=(round(at[0]), round(at[1])))
            surface.blit(stamp, place, special_flags=pygame.BLEND_PREMULTIPLIED)
        else:
            layer.drawing.paint(surface, at, layer.size * side_px, layer.facing, smooth=side_px == detail_px)


def paint_emblem(surface: Surface, look: Appearance, centre: Point, side_px: float, detail_px: float) -> None:
    """The emblem or the piece's own picture, upright whichever way the counter faces."""
    if not look.emblem:
        return
    size, (x, y) = 0.72 if detail_px < _SMALL_PX and look.kind != "unit" else 0.66, (0.0, 0.0)
    near = _has_miniatures(look, detail_px)
    if near:
        size, (x, y) = 0.3, _turned((0, 0.21) if look.kind == "unit" else (-0.3, 0.3), look.facing)
    elif look.portrait:
        size = 0.76 if look.kind == "unit" else 0.82
    size_px = max(1, round(size * side_px))
    # An even margin keeps a small emblem in the very middle.
    size_px += (surface.width - size_px) % 2
    dots = min(size_px, _SHARPEST_EMBLEM_PX)
    made = round_portrait(look.portrait, dots) if look.portrait else None
    if made is None:
        made = emblem(look.emblem, round(dots * 0.7) if near else dots, emblem_color(look))
        made = disc(made, dots, bases.plate_color(look.style)) if near else made
    if look.state == "unconscious":
        made = pygame.transform.rotate(pygame.transform.grayscale(made), 90)
    place = Rect(0, 0, size_px, size_px).move_to(center=(centre[0] + x * side_px, centre[1] + y * side_px))
    if dots == size_px:
        surface.blit(made, place)
    elif seen := place.clip(surface.get_clip()):
        # Only the part in view is enlarged, since the whole may be many screens wide.
        growth = size_px / dots
        part = Rect([length / growth for length in seen.move(-place.x, -place.y)]).inflate(4, 4).clip(made.get_rect())
        large = pygame.transform.smoothscale_by(made.subsurface(part), growth)
        surface.blit(large, (place.x + part.x * growth, place.y + part.y * growth))


def sprite(look: Appearance, side_px: float) -> Surface:
    """The piece in the middle of a clear surface. It is shared, so never draw on it."""
    key = (look, side_px)
    return _SPRITES.get(key) or _SPRITES.keep(key, _sprite(look, side_px))


def close_up(look: Appearance, side_px: float, seen: Rect) -> tuple[Surface, Rect]:
    """A piece that is too large for a sprite: at least the part `seen`, and where that lies.

    Both rectangles are in pixels from its centre. The surface is shared, so never draw on it.
    """
    if look.state in FALLEN:
        made = sprite(look, LARGEST_SPRITE_PX)
        return made, made.get_rect(center=(0, 0))
    reach_px = math.ceil(Square(0, 0, look.facing, side_px).extent_in) + OVERHANG_PX
    # Cut along a coarse grid, so that one picture serves for many frames of a pan.
    left, top = (edge // _CUT_PX * _CUT_PX for edge in seen.topleft)
    right, bottom = (-(-edge // _CUT_PX) * _CUT_PX for edge in seen.bottomright)
    area = Rect(left, top, right - left, bottom - top).clip(-reach_px, -reach_px, 2 * reach_px, 2 * reach_px)
    key = (look, side_px, tuple(area))
    if (kept := _CLOSE_UPS.get(key)) is not None:
        return kept, area
    made, centre = _CLOSE_UPS.keep(key, Surface(area.size, pygame.SRCALPHA)), (-area.left, -area.top)
    paint_counter(made, look, centre, side_px, side_px)
    paint_emblem(made, look, centre, side_px, side_px)
    for mark, (x, y) in _marks(look, side_px):
        made.blit(mark, mark.get_rect(center=(centre[0] + x, centre[1] + y)))
    return made, area


def _has_miniatures(look: Appearance, detail_px: float) -> bool:
    return detail_px >= MINIATURES_PX * look.ui_scale and not look.portrait and look.state != "unconscious"


def _ranks(look: Appearance) -> Iterator[CounterLayer]:
    places, size = formation(look.troop.body)
    left = standing(look, len(places)) if look.strength else len(places)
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
    side_px = drawn_px(look, side_px)
    if look.state in FALLEN:
        return _fallen(look, side_px)
    body = _body(look._replace(conditions=(), bow=""), side_px)
    marks = [(body, (0.0, 0.0)), *_marks(look, side_px)]
    if look.kind == "character" and side_px <= _LEGIBLE_HERO_PX * look.ui_scale:
        marks.insert(0, (_glow(round(side_px)), (0, 0)))
    if len(marks) == 1:
        return body
    half_x = math.ceil(max(abs(x) + mark.width / 2 for mark, (x, _) in marks))
    half_y = math.ceil(max(abs(y) + mark.height / 2 for mark, (_, y) in marks))
    whole = Surface((2 * half_x, 2 * half_y), pygame.SRCALPHA)
    whole.fblits([(mark, mark.get_rect(center=(half_x + round(x), half_y + round(y)))) for mark, (x, y) in marks])
    return whole


def _body(look: Appearance, side_px: float) -> Surface:
    """The counter with its shadow and emblem. Its base is drawn large and scaled down."""
    key = (look, side_px, "body")
    if found := _SPRITES.get(key):
        return found
    over = 3 if side_px < _SMALL_PX else 2
    shadow_px = min(2 + side_px * 0.09, 16) if look.flies else min(1 + side_px * 0.025, 6)
    size_px = 2 * math.ceil(Square(0, 0, look.facing, side_px).extent_in + shadow_px + 0.5 + look.outlined)
    large = Surface((size_px * over, size_px * over), pygame.SRCALPHA)
    # A filled polygon takes in its edge pixels, so it is asked for one pixel short.
    middle, unit_px = size_px * over / 2, max(side_px * over - 1, 1)
    for share, alpha in ((1, 44), (0.55, 96)):
        off = shadow_px * over * share
        outline = Square(middle + off * 0.7, middle + off, look.facing, unit_px * (1 if look.kind == "unit" else 0.92))
        pygame.draw.polygon(large, (0, 0, 0, alpha), outline.corners)
    if look.outlined:
        bases.outline(look.kind == "unit").paint(large, (middle, middle), unit_px + 3 * over, look.facing)
    paint_counter(large, look, (middle, middle), unit_px, side_px)
    made = pygame.transform.smoothscale(large, (size_px, size_px))
    paint_emblem(made, look, (size_px / 2, size_px / 2), side_px, side_px)
    return _SPRITES.keep(key, made)


def _fallen(look: Appearance, side_px: float) -> Surface:
    """Its emblem, faint and askew, in its side's colour."""
    size_px = max(4, round(side_px * 0.6))
    made = Surface((2 * size_px, 2 * size_px), pygame.SRCALPHA)
    for color, off_px in ((THEME.ink, max(1, size_px // 20)), (look.style.light, 0)) if look.emblem else ():
        askew = pygame.transform.rotozoom(emblem(look.emblem, size_px, color), 24, 1)
        made.blit(askew, askew.get_rect(center=(size_px + off_px, size_px + off_px)))
    made.fill((255, 255, 255, 120), special_flags=pygame.BLEND_RGBA_MULT)
    return made.subsurface(made.get_rect().inflate(-2 * (size_px // 4), -2 * (size_px // 4))).copy()


def _marks(look: Appearance, side_px: float) -> Iterator[Mark]:
    """The badges and the health bar, which stay upright, each with its centre in pixels from the counter's."""
    extent_px = Square(0, 0, look.facing, side_px).extent_in
    badge_px = round(min(max(side_px * 0.22, min(16 * look.ui_scale, side_px * 0.52), 5), 40 * look.ui_scale))
    # Badges lie over the rim, clear of the emblem.
    out_px = side_px / 2 - badge_px * (0.1 if side_px < 2 * _SMALL_PX else 0.3)
    if look.kind != "unit" and 0 < look.strength < 1 and look.state != "unconscious":
        yield _health_bar(look.strength, round(side_px * 0.86)), (0, extent_px - side_px * 0.04)
    if look.bow and _SMALL_PX <= side_px / look.ui_scale < MINIATURES_PX:
        bow = emblem(look.bow, badge_px - 2 * round(badge_px * 0.16), THEME.ink)
        yield disc(bow, badge_px, THEME.paper), (out_px, out_px - badge_px * 0.55)
    if look.state in ("shaken", "broken"):
        yield bases.badge(look.state).stamp(badge_px), (out_px, -out_px)
    if look.flies and side_px >= _LEGIBLE_HERO_PX:
        yield condition_mark("flying", badge_px), (-out_px, out_px)
    room = max(2, round(side_px / badge_px) - look.flies)
    shown = look.conditions if len(look.conditions) <= room else (*look.conditions[: room - 1], "+")
    for number, name in enumerate(shown):
        yield condition_mark(name, badge_px), (-out_px, number * badge_px * 0.94 - out_px)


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
    radius_px = round(side_px * 0.62) + 9
    steps = np.arange(-radius_px, radius_px) + 0.5
    inward = np.clip((radius_px - np.hypot(steps[:, None], steps)) / (radius_px - side_px * 0.45), 0, 1)
    glow = Surface((2 * radius_px, 2 * radius_px), pygame.SRCALPHA)
    glow.fill((255, 226, 140))
    pygame.surfarray.pixels_alpha(glow)[:] = 230 * inward**2
    return glow
