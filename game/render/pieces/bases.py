"""What an emblem or the miniatures stand on: each side's pattern, the bases, and the badges of states.

Everything is one unit square, facing up.
"""

from functools import cache, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.render.drawing.art import Drawing, Part, mirrored, outlined, oval, polygon_of, rounded_box, star, thick_line
from game.render.theme import THEME, WHITE, Color, SideStyle, lightness, mix


@cache
def pattern(name: str, repeats: int) -> BaseGeometry:
    """The marks of a side's pattern over the unit square, `repeats` to an edge."""
    step = 1 / repeats
    places = [step * (index + 0.5) - 0.5 for index in range(repeats)]
    slants = [step * index * 1.5 for index in range(-repeats, repeats + 1)]
    match name:
        case "stripes":
            marks = [thick_line(step * 0.46, (x - 1, 1), (x + 1, -1)) for x in slants]
        case "checks":
            cells = [(x, y) for i, x in enumerate(places) for j, y in enumerate(places) if (i + j) % 2]
            marks = [oval(x, y, step * 0.495).envelope for x, y in cells]
        case "dots":
            marks = [oval(x, y, step * 0.27).simplify(step / 60) for x in places for y in places]
        case "waves":
            xs = np.linspace(-0.5, 0.5, 2 * repeats + 1).tolist()
            marks = [
                thick_line(step * 0.24, *((x, y + step * 0.2 * (-1) ** i) for i, x in enumerate(xs))) for y in places
            ]
        case "lattice":
            marks = [star(2, step * 0.46, step * 0.46, (x, y)) for x in places for y in places]
        case _:
            marks = [rounded_box(-0.5, y - step / 4, 0.5, y + step / 4) for y in places]
    return shapely.clip_by_rect(shapely.GeometryCollection(marks), -0.5, -0.5, 0.5, 0.5)


@lru_cache(maxsize=64)
def swatch(style: SideStyle) -> Drawing:
    return Drawing(_patterned(style, rounded_box(-0.5, -0.5, 0.5, 0.5), 4))


@lru_cache(maxsize=64)
def unit_base(style: SideStyle, small: bool, near: bool) -> Drawing:
    """The side's pattern round a plain plate, and a white front. A `near` one has a dark tray for its ranks."""
    edge, plate, depth = (0.455, 0.385, 0.115) if small else (0.474, 0.365, 0.085)
    parts = [(THEME.ink, rounded_box(-0.5, -0.5, 0.5, 0.5, 0.03))]
    parts += _patterned(style, rounded_box(-edge, -edge, edge, edge), 6 if small else 10)
    parts.append((_tray(style) if near else plate_color(style), rounded_box(-plate, -0.42, plate, 0.42, 0.03)))
    # The front turns its corners, so that it is not taken for the strength bar at the rear.
    front = polygon_of((0, -edge), (edge, -edge), (edge, -0.2), (plate, depth - edge), (0, depth - edge))
    return Drawing([*parts, *outlined([(THEME.paper, mirrored(front))], 0.014)])


@lru_cache(maxsize=256)
def strength_bar(strength: float, small: bool) -> Drawing:
    """Along the rear, filled from the left, and notched at a quarter and a half."""
    left, top, right, bottom = (-0.42, 0.375, 0.42, 0.47) if small else (-0.38, 0.392, 0.38, 0.456)
    notches = () if small else (left + (right - left) * share for share in (0.25, 0.5))
    return Drawing(
        [
            *outlined([(THEME.hover, rounded_box(left, top, right, bottom))], 0.018),
            (THEME.strength(strength), rounded_box(left, top, left + (right - left) * max(strength, 0.02), bottom)),
            *((THEME.ink, rounded_box(x - 0.006, top, x + 0.006, bottom)) for x in notches),
        ]
    )


@lru_cache(maxsize=64)
def single_base(style: SideStyle, hero: bool, small: bool, near: bool) -> Drawing:
    """For one creature. A hero's is rimmed with gold."""
    parts = [(THEME.ink, rounded_box(-0.5, -0.5, 0.5, 0.5, 0.16))]
    if hero:
        parts.append((THEME.accent, rounded_box(-0.47, -0.47, 0.47, 0.47, 0.14)))
    half = (0.39 if small else 0.42) if hero else 0.462
    face = rounded_box(-half, -half, half, half, half - 0.33)
    if small and hero:
        return Drawing([*parts, (plate_color(style), face)])
    parts += _patterned(style, face, 5 if small else 8)
    return Drawing([*parts, (_tray(style) if near else plate_color(style), oval(0, 0, half - 0.01))])


@cache
def front_mark() -> Drawing:
    return Drawing(outlined([(THEME.paper, polygon_of((0, -0.49), (0.09, -0.4), (-0.09, -0.4)))], 0.014))


@cache
def outline(is_unit: bool) -> Drawing:
    return Drawing([(mix(THEME.paper, THEME.muted, 0.4), rounded_box(-0.5, -0.5, 0.5, 0.5, 0.04 if is_unit else 0.18))])


def plate_color(style: SideStyle) -> Color:
    """What an emblem lies on."""
    return style.color if style.contrast == THEME.ink else mix(style.color, THEME.ink, 0.16)


@cache
def badge(meaning: str) -> Drawing:
    """`shaken` or `broken`: each has a shape of its own as well as a colour."""
    parts: list[Part]
    if meaning == "shaken":
        sign = polygon_of((0, -0.42), (0.44, 0.32), (-0.44, 0.32)).buffer(0.07, quad_segs=3)
        parts = [(THEME.warning, sign), (THEME.ink, thick_line(0.12, (0, -0.18), (0, 0.06)) | oval(0, 0.24, 0.07))]
    else:
        flag = polygon_of(
            (-0.16, -0.3), (0.04, -0.3), (0.1, -0.24), (0.3, -0.24), (0.3, 0.1), (0.06, 0.1), (0, 0.04), (-0.16, 0.04)
        )
        parts = [
            (mix(THEME.danger, (200, 0, 0), 0.5), oval(0, 0, 0.48)),
            (WHITE, flag | thick_line(0.08, (-0.19, -0.29), (-0.19, 0.32))),
        ]
    return Drawing([*outlined(parts[:1], 0.07), *parts[1:]])


def _tray(style: SideStyle) -> Color:
    """Dark, so that the miniatures stand out on it even when they are a few pixels wide."""
    return mix(style.color, THEME.ink, 0.42 + 0.1 * lightness(style.color))


def _patterned(style: SideStyle, shape: BaseGeometry, repeats: int) -> list[Part]:
    marks = shapely.intersection(shapely.get_parts(pattern(style.pattern, repeats)), shape)
    tone = mix(style.color, style.contrast, 0.3)
    return [(style.color, shape), *((tone, mark) for mark in marks)]
