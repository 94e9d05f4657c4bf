"""Flat coloured polygons that can be drawn at any size and angle, on the screen or on paper."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pygame
import shapely
from pygame import Surface
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.geometry.outlines import polygons
from game.geometry.shapes import Point, heading
from game.render.drawing.cache import SurfaceCache
from game.render.drawing.noise import Floats
from game.render.theme import THEME, Color

Part = tuple[Color, BaseGeometry]

_STAMPS = SurfaceCache(megabytes=16)
_CIRCLE = np.array([heading(angle) for angle in range(0, 360, 12)])


class Drawing:
    """Parts from the bottom up, around (0, 0), facing up. Holes are not kept: lay another part on top."""

    def __init__(self, parts: Iterable[Part]) -> None:
        rings = [
            (color, shapely.get_coordinates(polygon.exterior)[:-1])
            for color, shape in parts
            for polygon in ([shape] if isinstance(shape, shapely.Polygon) and shape else polygons(shape))
        ]
        ends = np.cumsum([len(ring) for _, ring in rings]).tolist()
        self._slices = [(color, slice(end - len(ring), end)) for (color, ring), end in zip(rings, ends, strict=True)]
        self._points = np.concatenate([ring for _, ring in rings])
        self.radius = float(np.hypot(*self._points.T).max())

    def placed(self, centre: Point, unit: float, facing: float = 0) -> Iterator[tuple[Color, list[Point]]]:
        """Each polygon, with one unit of the drawing `unit` long."""
        ahead_x, ahead_y = heading(facing)
        turn = np.array([(-ahead_y, ahead_x), (-ahead_x, -ahead_y)]) * unit
        points = (self._points @ turn + centre).tolist()
        return ((color, points[part]) for color, part in self._slices)

    def paint(self, surface: Surface, centre: Point, unit_px: float, facing: float = 0, smooth: bool = False) -> None:
        """`smooth` softens the edges, for a picture that will not be scaled down afterwards."""
        for color, points in self.placed(centre, unit_px, facing):
            pygame.draw.polygon(surface, color, points)
            if smooth:
                for start, end in zip(points, points[1:] + points[:1], strict=True):
                    pygame.draw.aaline(surface, color, start, end, 2)

    def stamp(self, unit_px: float, facing: float = 0, shadow: float = 0) -> Surface:
        """The drawing in the middle of a clear square, with a shadow `shadow` units off.

        Its alpha is premultiplied. It is shared, so never draw on it.
        """
        key = (self, unit_px, facing, shadow)
        return _STAMPS.get(key) or _STAMPS.keep(key, self._stamp(unit_px, facing, shadow))

    def _stamp(self, unit_px: float, facing: float, shadow: float) -> Surface:
        size_px = 2 * math.ceil((self.radius + shadow) * unit_px + 1)
        over = 4 if size_px < 40 else 2 if size_px < 440 else 1
        large = Surface((size_px * over, size_px * over), pygame.SRCALPHA)
        middle, off = size_px * over / 2, shadow * unit_px * over
        if shadow:
            for _, points in self.placed((middle + off * 0.8, middle + off), unit_px * over, facing):
                pygame.draw.polygon(large, (2, 4, 2, 84), points)
        self.paint(large, (middle, middle), unit_px * over, facing)
        return pygame.transform.smoothscale(large, (size_px, size_px)) if over > 1 else large


def rings_of(shape: BaseGeometry) -> list[tuple[bool, Floats]]:
    """Each ring's points, with whether it is a hole, in the order in which to fill them."""
    parts = [shape] if isinstance(shape, shapely.Polygon) and shape else polygons(shape)
    if len(parts) > 1:
        # An island in another part's hole has the smaller box, and so is drawn after that hole is cleared.
        parts.sort(key=lambda part: -part.envelope.area)
    return [
        (number > 0, shapely.get_coordinates(ring))
        for part in parts
        for number, ring in enumerate(shapely.get_rings(part))
    ]


def oval(x: float, y: float, radius: float, radius_y: float | None = None) -> BaseGeometry:
    return shapely.Polygon(_CIRCLE * (radius, radius_y or radius) + (x, y))


def thick_line(width: float, *points: Point) -> BaseGeometry:
    """A line with round ends."""
    return shapely.LineString(points).buffer(width / 2, quad_segs=3)


def taper(*joints: tuple[float, float, float]) -> BaseGeometry:
    """The hulls of each circle and the next, where a circle is x, y and radius."""
    discs = [oval(*joint) for joint in joints]
    return shapely.union_all([shapely.convex_hull(a | b) for a, b in itertools.pairwise(discs)])


def polygon_of(*points: Point) -> BaseGeometry:
    return shapely.Polygon(points)


def rounded_box(left: float, top: float, right: float, bottom: float, radius: float = 0) -> BaseGeometry:
    box = shapely.box(left + radius, top + radius, right - radius, bottom - radius)
    return box.buffer(radius, quad_segs=5) if radius else box


def star(tips: int, outer: float, inner: float, at: Point = (0, 0)) -> BaseGeometry:
    radii = np.array([outer, inner] * tips)[:, None]
    return shapely.Polygon(np.array([heading(180 * step / tips) for step in range(2 * tips)]) * radii + at)


def mirrored(shape: BaseGeometry) -> BaseGeometry:
    """A shape with its mirror image across the middle."""
    return shape | affinity.scale(shape, -1, 1, origin=(0, 0))


def outlined(parts: Sequence[Part], width: float = 0.04, ink: Color = THEME.ink) -> list[Part]:
    """Each part on a dark outline of its own."""
    return [layer for color, shape in parts for layer in ((ink, shape.buffer(width, quad_segs=2)), (color, shape))]
