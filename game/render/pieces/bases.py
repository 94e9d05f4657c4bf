"""What the miniatures stand on: each side's pattern, a unit's tray, a hero's medallion, and badges.

Everything is one unit square, facing up.
"""

from functools import cache, lru_cache

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.render.drawing.art import Drawing, Part, outlined, oval, polygon_of, rounded_box, star, thick_line
from game.render.theme import BLACK, THEME, WHITE, Color, SideStyle, lightness, mix

BAR = (-0.4, 0.372, 0.4, 0.432)
"""Left, top, right and bottom of a unit's strength bar."""

_CONDITION: Color = (168, 120, 240)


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
def unit_base(style: SideStyle, small: bool) -> Drawing:
    """A small counter has no room for ranks, so it is all pattern and arrow."""
    parts = [(THEME.ink, rounded_box(-0.5, -0.5, 0.5, 0.5, 0.03))]
    if small:
        arrow = polygon_of((0, -0.36), (0.36, -0.02), (0.36, 0.16), (0, -0.12), (-0.36, 0.16), (-0.36, -0.02))
        front = [(THEME.paper, rounded_box(-0.45, -0.46, 0.45, -0.36)), (THEME.paper, arrow)]
        return Drawing([*parts, *_patterned(style, rounded_box(-0.45, -0.45, 0.45, 0.45), 5), *outlined(front, 0.035)])
    tray = polygon_of((0, -0.33), (0.375, -0.25), (0.375, 0.345), (-0.375, 0.345), (-0.375, -0.25))
    point = polygon_of((0, -0.425), (0.25, -0.315), (0.25, -0.25), (0, -0.335), (-0.25, -0.25), (-0.25, -0.315))
    parts += _patterned(style, rounded_box(-0.478, -0.478, 0.478, 0.478, 0.015), 10)
    parts += outlined([(_tray(style), tray)], 0.008, mix(style.color, BLACK, 0.62))
    parts += outlined([(THEME.paper, rounded_box(-0.478, -0.48, 0.478, -0.42)), (THEME.paper, point)], 0.012)
    return Drawing([*parts, (THEME.ink, rounded_box(*BAR).buffer(0.016, quad_segs=2))])


@lru_cache(maxsize=256)
def strength_bar(strength: float) -> Drawing:
    """Filled from the left, and notched at a quarter and a half."""
    left, top, right, bottom = BAR
    notches = (left + (right - left) * share for share in (0.25, 0.5))
    return Drawing(
        [
            (THEME.hover, rounded_box(*BAR)),
            (THEME.strength(strength), rounded_box(left, top, left + (right - left) * max(strength, 0.02), bottom)),
            *((THEME.ink, rounded_box(x - 0.006, top, x + 0.006, bottom)) for x in notches),
        ]
    )


@lru_cache(maxsize=64)
def single_base(style: SideStyle, hero: bool, small: bool) -> Drawing:
    """For one creature. A hero's is rimmed with gold, and bears a star where a figure would be too small."""
    parts = [(THEME.ink, rounded_box(-0.5, -0.5, 0.5, 0.5, 0.14))]
    if hero:
        parts.append((THEME.accent, rounded_box(-0.47, -0.47, 0.47, 0.47, 0.12)))
    half = 0.415 if hero else 0.465
    parts += _patterned(style, rounded_box(-half, -half, half, half, half - 0.345), 4 if small else 7)
    if not small:
        return Drawing([*parts, *outlined([(_tray(style), oval(0, 0, half - 0.02))], 0.012)])
    return Drawing(
        [*parts, *outlined([(THEME.paper, star(5, 0.33, 0.15, (0, 0.02)) if hero else oval(0, 0, 0.17))], 0.035)]
    )


@cache
def badge(meaning: str) -> Drawing:
    """`shaken`, `broken` or `condition`: each has a shape of its own as well as a colour."""
    parts: list[Part]
    if meaning == "shaken":
        sign = polygon_of((0, -0.42), (0.44, 0.32), (-0.44, 0.32)).buffer(0.07, quad_segs=3)
        parts = [(THEME.warning, sign), (THEME.ink, thick_line(0.12, (0, -0.18), (0, 0.06)) | oval(0, 0.24, 0.07))]
    elif meaning == "broken":
        flag = polygon_of(
            (-0.16, -0.3), (0.04, -0.3), (0.1, -0.24), (0.3, -0.24), (0.3, 0.1), (0.06, 0.1), (0, 0.04), (-0.16, 0.04)
        )
        parts = [
            (mix(THEME.danger, (200, 0, 0), 0.5), oval(0, 0, 0.48)),
            (WHITE, flag | thick_line(0.08, (-0.19, -0.29), (-0.19, 0.32))),
        ]
    else:
        parts = [
            (_CONDITION, affinity.rotate(rounded_box(-0.37, -0.37, 0.37, 0.37, 0.1), 45)),
            (WHITE, star(4, 0.33, 0.11)),
        ]
    return Drawing([*outlined(parts[:1], 0.07), *parts[1:]])


def _tray(style: SideStyle) -> Color:
    """Dark, so that the miniatures stand out on it even when they are a few pixels wide."""
    return mix(style.color, THEME.ink, 0.42 + 0.1 * lightness(style.color))


def _patterned(style: SideStyle, shape: BaseGeometry, repeats: int) -> list[Part]:
    marks = shapely.intersection(shapely.get_parts(pattern(style.pattern, repeats)), shape)
    tone = mix(style.color, style.contrast, 0.3)
    return [(style.color, shape), *((tone, mark) for mark in marks)]
