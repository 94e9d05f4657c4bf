"""Smooth lines, pills and clips, in pixels."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
import shapely
from pygame import FRect, Rect, Surface

from game.geometry.shapes import Point
from game.render.drawing.cache import SurfaceCache
from game.render.drawing.noise import Floats
from game.render.drawing.text import text
from game.render.theme import Color

_PILLS = SurfaceCache(megabytes=8)


@contextmanager
def clipped(surface: Surface, area: Rect) -> Iterator[None]:
    """Keeps drawing inside `area`, as well as inside any clip that is already set."""
    before = surface.get_clip()
    surface.set_clip(before.clip(area))
    try:
        yield
    finally:
        surface.set_clip(before)


def fill_rect(surface: Surface, color: Color, area: Rect) -> None:
    """As `Surface.fill`, which bypasses the processor's cache and so is several times slower than these blits."""
    area, solid = area.clip(surface.get_clip()), _solid(color)
    for top in range(area.top, area.bottom, solid.height):
        for left in range(area.left, area.right, solid.width):
            surface.blit(solid, (left, top), (0, 0, area.right - left, area.bottom - top))


@lru_cache(maxsize=32)
def _solid(color: Color) -> Surface:
    solid = Surface((512, 32), 0, 32)
    solid.fill(color)
    return solid


def around(inner: Rect, outer: Rect) -> list[Rect]:
    """What `inner` leaves of `outer`, as up to four rectangles."""
    if not (inner := inner.clip(outer)):
        return [outer] if outer else []
    above = Rect(outer.left, outer.top, outer.width, inner.top - outer.top)
    below = Rect(outer.left, inner.bottom, outer.width, outer.bottom - inner.bottom)
    left = Rect(outer.left, inner.top, inner.left - outer.left, inner.height)
    right = Rect(inner.right, inner.top, outer.right - inner.right, inner.height)
    return [part for part in (above, below, left, right) if part]


def stroke(surface: Surface, color: Color, points: Sequence[Point], width_px: float, dash_px: float = 0) -> None:
    """An anti-aliased line through `points`, which may lie any distance off the surface."""
    thickness = max(1, round(width_px))
    window = FRect(surface.get_clip()).inflate(4 * thickness, 4 * thickness)
    if len(points) < 2:
        return
    xs, ys = zip(*points, strict=True)
    is_inside = window.collidepoint(min(xs), min(ys)) and window.collidepoint(max(xs), max(ys))
    for part in [points] if is_inside else _cut(points, window):
        if thickness == 1 and not dash_px:
            pygame.draw.aalines(surface, color, False, part)
            continue
        for start, end in _dashes(np.array(part, float), dash_px).tolist() if dash_px else pairwise(part):
            pygame.draw.aaline(surface, color, start, end, thickness)
        for joint in part if thickness > 2 and not dash_px else ():
            pygame.draw.aacircle(surface, color, joint, (thickness - 1) / 2)


def _cut(path: Sequence[Point], window: FRect) -> list[Sequence[Point]]:
    """The stretches of a path that lie inside `window`."""
    seen = shapely.clip_by_rect(shapely.LineString(path), *window.topleft, *window.bottomright)
    return [shapely.get_coordinates(part).tolist() for part in shapely.get_parts(seen)]


def _dashes(path: Floats, dash_px: float) -> Floats:
    """Pairs of ends. A dash that turns a corner is two."""
    period_px = dash_px * 1.7
    corners = np.concatenate(([0], np.cumsum(np.hypot(*np.diff(path, axis=0).T))))
    starts = np.arange(0, corners[-1], period_px)
    cuts = np.array(sorted({*corners, *starts, *np.minimum(starts + dash_px, corners[-1])}))
    ends = np.column_stack([np.interp(cuts, corners, axis) for axis in path.T])
    is_drawn = (cuts[:-1] + cuts[1:]) / 2 % period_px < dash_px
    return np.stack((ends[:-1][is_drawn], ends[1:][is_drawn]), axis=1)


def plate(size_px: tuple[int, int], fill: Color, radius_px: float, alpha: int = 255) -> Surface:
    """A rounded rectangle. It is shared, so never draw on it."""
    key = (size_px, fill, radius_px, alpha)
    if found := _PILLS.get(key):
        return found
    large = Surface((size_px[0] * 2, size_px[1] * 2), pygame.SRCALPHA)
    large.fill((*fill, 0))
    pygame.draw.rect(large, (*fill, alpha), large.get_rect(), border_radius=round(radius_px * 2))
    return _PILLS.keep(key, pygame.transform.smoothscale(large, size_px))


def pill(lines: tuple[str, ...], size_px: int, color: Color, fill: Color, padding: float = 0.5) -> Surface:
    """Lines of bold text on a plate, with `padding` ems at each end. It is shared, so never draw on it."""
    key = (lines, size_px, color, fill, padding)
    if found := _PILLS.get(key):
        return found
    rows, step_px = [text(line, size_px, color, bold=True) for line in lines], round(size_px * 1.12)
    top_px = round(size_px * max(0, padding - 0.38))
    width_px = max(row.width for row in rows) + 2 * round(size_px * padding)
    height_px = rows[0].height + step_px * (len(rows) - 1) + 2 * top_px
    made = plate((width_px, height_px), fill, size_px * 0.36, alpha=232).copy()
    for number, row in enumerate(rows):
        made.blit(row, row.get_rect(midtop=(width_px // 2, top_px + step_px * number)))
    return _PILLS.keep(key, made)
