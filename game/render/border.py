"""What surrounds the table: its wooden rim with each side's home edge."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.board.battlefield import Battlefield, Edge
from game.render.drawing.strokes import around, clipped, fill_rect
from game.render.drawing.text import shorten, text
from game.render.pieces.bases import swatch
from game.render.theme import BLACK, THEME, Color, SideStyle, mix, side_style

_WOOD: Color = (84, 60, 42)
_EDGES: tuple[Edge, ...] = ("north", "south", "east", "west")


def draw_border(surface: Surface, table: Rect, field: Battlefield, rim_px: int) -> None:
    """Covers all of the surface's clip that the table does not."""
    outer = table.inflate(2 * rim_px, 2 * rim_px)
    _fill_round(surface, THEME.backdrop, outer, surface.get_clip())
    _fill_round(surface, _WOOD, table, outer)
    _fill_round(surface, mix(_WOOD, THEME.paper, 0.2), outer.inflate(-2, -2), outer)
    for edge in _EDGES:
        sides = [side for side in field.sides if side.home == edge]
        for place, side in enumerate(sides):
            strip = _strip(table, edge, rim_px - 2, place / len(sides), (place + 1) / len(sides))
            _mark_home(surface, strip, edge, side.name, side_style(field, side.name))
    _fill_round(surface, mix(_WOOD, BLACK, 0.7), table, table.inflate(2, 2))


def _fill_round(surface: Surface, color: Color, inner: Rect, outer: Rect) -> None:
    for part in around(inner, outer):
        fill_rect(surface, color, part)


def _strip(table: Rect, edge: Edge, depth_px: int, start: float, end: float) -> Rect:
    if edge in ("north", "south"):
        top = table.top - depth_px if edge == "north" else table.bottom
        return Rect(table.left + table.width * start, top, table.width * (end - start), depth_px)
    left = table.left - depth_px if edge == "west" else table.right
    return Rect(left, table.top + table.height * start, depth_px, table.height * (end - start))


def _mark_home(surface: Surface, strip: Rect, edge: Edge, name: str, style: SideStyle) -> None:
    """The side's colour and pattern, with its name in the middle of what can be seen."""
    if not (seen := strip.clip(surface.get_clip())):
        return
    upright = edge in ("east", "west")
    depth_px, length_px = strip.size if upright else strip.size[::-1]
    ribbon = _ribbon(style, depth_px, upright)
    with clipped(surface, seen):
        if upright:
            tops = range(seen.top - (seen.top - strip.top) % ribbon.height, seen.bottom, ribbon.height)
            surface.fblits([(ribbon, (strip.left, top)) for top in tops])
        else:
            lefts = range(seen.left - (seen.left - strip.left) % ribbon.width, seen.right, ribbon.width)
            surface.fblits([(ribbon, (left, strip.top)) for left in lefts])
        if depth_px >= 12:
            tag = _tag(shorten(name, depth_px * 0.7, min(length_px // 2, 400), bold=True), style, depth_px, edge)
            centre = (strip.centerx, seen.centery) if upright else (seen.centerx, strip.centery)
            surface.blit(tag, tag.get_rect(center=centre))


@lru_cache(maxsize=32)
def _ribbon(style: SideStyle, depth_px: int, upright: bool) -> Surface:
    # The pattern has four marks to a square, and the slanting one repeats after three.
    cell_px = max(2, depth_px // 2)
    square = Surface((cell_px * 16, cell_px * 16), 0, 32)
    swatch(style).paint(square, square.get_rect().center, square.width)
    square = pygame.transform.smoothscale(square, (cell_px * 4, cell_px * 4))
    period_px = cell_px * (3 if style.pattern == "stripes" else 4)
    ribbon = Surface((depth_px, period_px * 8) if upright else (period_px * 8, depth_px), 0, 32)
    ribbon.fblits([(square, (0, n * period_px) if upright else (n * period_px, 0)) for n in range(8)])
    ribbon.fill((205, 205, 205), special_flags=pygame.BLEND_RGB_MULT)
    return ribbon


@lru_cache(maxsize=32)
def _tag(name: str, style: SideStyle, depth_px: int, edge: Edge) -> Surface:
    words = text(name, depth_px * 0.7, style.light, bold=True)
    tag = Surface((words.width + 2 * depth_px, depth_px), 0, 32)
    tag.fill(THEME.ink)
    tag.blit(words, words.get_rect(center=tag.get_rect().center))
    return pygame.transform.rotate(tag, {"west": 90, "east": -90}.get(edge, 0))
