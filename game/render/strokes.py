"""Smooth lines and pills, in pixels."""

import itertools
import math
from collections.abc import Iterator, Sequence

import pygame
from pygame import FRect, Surface

from game.geometry.shapes import Point, between
from game.render.cache import SurfaceCache
from game.render.text import text
from game.render.theme import Color

_PILLS = SurfaceCache(megabytes=8)


def stroke(surface: Surface, color: Color, points: Sequence[Point], width_px: float, dash_px: float = 0) -> None:
    """An anti-aliased line through `points`, which may lie any distance off the surface."""
    thickness = max(1, round(width_px))
    window = FRect(surface.get_clip()).inflate(4 * thickness, 4 * thickness)
    gone_px = 0.0
    for start, end in itertools.pairwise(points):
        if seen := _within(window, start, end):
            parts = _dashes(*seen, gone_px + math.dist(start, seen[0]), dash_px) if dash_px else (seen,)
            for one, other in parts:
                pygame.draw.aaline(surface, color, one, other, thickness)
            if thickness > 2 and not dash_px:
                for joint in seen:
                    pygame.draw.aacircle(surface, color, joint, (thickness - 1) / 2)
        gone_px += math.dist(start, end)


def _within(window: FRect, start: Point, end: Point) -> tuple[Point, Point] | None:
    """The part of a segment inside `window` (Liang and Barsky). A rectangle's own clipping rounds."""
    if window.collidepoint(start) and window.collidepoint(end):
        return (start, end)
    first, last = 0.0, 1.0
    for axis, (low, high) in enumerate(((window.left, window.right), (window.top, window.bottom))):
        if run := end[axis] - start[axis]:
            enters, leaves = sorted(((low - start[axis]) / run, (high - start[axis]) / run))
            first, last = max(first, enters), min(last, leaves)
        elif not low <= start[axis] <= high:
            return None
    return (between(start, end, first), between(start, end, last)) if first < last else None


def _dashes(start: Point, end: Point, gone_px: float, dash_px: float) -> Iterator[tuple[Point, Point]]:
    length_px, period_px = math.dist(start, end), dash_px * 1.7
    along_px = -(gone_px % period_px)
    while length_px and along_px < length_px:
        if along_px + dash_px > 0:
            first, last = max(along_px, 0), min(along_px + dash_px, length_px)
            yield between(start, end, first / length_px), between(start, end, last / length_px)
        along_px += period_px


def plate(size_px: tuple[int, int], fill: Color, radius_px: float, alpha: int = 255) -> Surface:
    """A rectangle with smooth round corners. It is shared, so never draw on it."""
    key = (size_px, fill, radius_px, alpha)
    if found := _PILLS.get(key):
        return found
    large = Surface((size_px[0] * 2, size_px[1] * 2), pygame.SRCALPHA)
    large.fill((*fill, 0))
    pygame.draw.rect(large, (*fill, alpha), large.get_rect(), border_radius=round(radius_px * 2))
    return _PILLS.keep(key, pygame.transform.smoothscale(large, size_px))


def pill(string: str, size_px: int, color: Color, fill: Color, padding: float = 0.5) -> Surface:
    """Bold text on a plate, with `padding` ems at each end. It is shared, so never draw on it."""
    key = (string, size_px, color, fill, padding)
    if found := _PILLS.get(key):
        return found
    words = text(string, size_px, color, bold=True)
    size = (words.width + 2 * round(size_px * padding), words.height + 2 * round(size_px * max(0, padding - 0.38)))
    made = plate(size, fill, size_px * 0.36, alpha=232).copy()
    made.blit(words, words.get_rect(center=made.get_rect().center))
    return _PILLS.keep(key, made)
