"""Doors and windows, as layers. Each is drawn along the length of its outline, however thin that is."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.geometry.outlines import points_of
from game.render.terrain.features import Feature
from game.render.terrain.layers import Edging, PaintLayer, Patch
from game.render.terrain.structures import SHADE
from game.render.theme import BLACK, WHITE, Color, mix

_OAK: Color = (158, 104, 52)
_IRON: Color = (52, 52, 58)
_SILL: Color = (150, 144, 130)
_BRASS: Color = (244, 200, 72)
_GLASS: Color = (140, 204, 236)
_TWO_LEAVES_FROM_IN = 0.9
_LONGEST_SWUNG_IN = 2.2


class _Frame(NamedTuple):
    """An opening's own axes: x runs along it from its middle, and y across it."""

    matrix: tuple[float, ...]
    length_in: float
    depth_in: float

    @classmethod
    def of(cls, shape: shapely.Polygon) -> "_Frame":
        corners = points_of(shape.minimum_rotated_rectangle)
        one, other = sorted((corners[0:2], corners[1:3]), key=lambda side: math.dist(*side))
        (x, y), (end_x, end_y) = sorted(other)
        length_in, (middle,) = math.dist(*other), points_of(shape.minimum_rotated_rectangle.centroid)
        cos, sin = (end_x - x) / length_in, (end_y - y) / length_in
        return cls((cos, -sin, sin, cos, *middle), length_in, math.dist(*one))

    @property
    def leaf_in(self) -> float:
        """The thickness at which a leaf is drawn."""
        return min(max(self.depth_in * 0.7, min(self.length_in * 0.2, 0.13)), self.length_in * 0.3, 0.7)

    def placed(self, shape: BaseGeometry) -> BaseGeometry:
        return affinity.affine_transform(shape, self.matrix)

    def bar(self, left: float, right: float, thickness_in: float) -> BaseGeometry:
        return self.placed(shapely.box(left, -thickness_in / 2, right, thickness_in / 2))


def _threshold(frame: _Frame, alpha: int) -> Iterator[PaintLayer]:
    half_in = frame.length_in / 2
    yield Patch(frame.bar(-half_in, half_in, max(frame.depth_in, frame.leaf_in)), _SILL, alpha)


def _posts(frame: _Frame) -> Iterator[PaintLayer]:
    half_in, post_in = frame.length_in / 2, min(frame.leaf_in * 0.5, 0.22)
    for end in (-half_in, half_in):
        left, right = sorted((end, end + math.copysign(post_in, end)))
        post = frame.bar(left, right, max(frame.depth_in, frame.leaf_in) + post_in)
        yield Patch(post, mix(_OAK, BLACK, 0.5))
        yield Edging(post, (30, 24, 20))


def _leaf(frame: _Frame, hinge: float, length_in: float, degrees: float, thick_in: float) -> Iterator[PaintLayer]:
    """Planks and iron straps, from the hinge toward `degrees`."""

    def part(start: float, end: float, low: float = -0.5, high: float = 0.5) -> BaseGeometry:
        box = shapely.box(start * length_in, low * thick_in, end * length_in, high * thick_in)
        return frame.placed(affinity.translate(affinity.rotate(box, degrees, (0, 0)), hinge))

    whole, planks = part(0, 1), 3
    yield Patch(affinity.translate(whole, thick_in * 0.25, thick_in * 0.3), SHADE, 80)
    for plank in range(planks):
        tone = mix(_OAK, WHITE, 0.1) if plank == 1 else mix(_OAK, BLACK, 0.06 * plank)
        yield Patch(part(0, 1, plank / planks - 0.5, (plank + 1) / planks - 0.5), tone)
    for strap in (0.17, 0.74):
        yield Patch(part(strap, strap + 0.09), _IRON)
    yield Edging(whole, (40, 26, 14))


def _hinges(frame: _Frame) -> list[tuple[float, float]]:
    """For each leaf, where it hangs and its length."""
    half_in = frame.length_in / 2
    if frame.length_in < _TWO_LEAVES_FROM_IN:
        return [(-half_in, frame.length_in)]
    return [(-half_in, half_in), (half_in, half_in)]


def _closed_door(shape: shapely.Polygon, locked: bool = False) -> Iterator[PaintLayer]:
    frame = _Frame.of(shape)
    yield from _threshold(frame, 255)
    for hinge, length_in in _hinges(frame):
        yield from _leaf(frame, hinge, length_in, 0 if hinge < 0 else 180, frame.leaf_in)
    yield from _posts(frame)
    if locked:
        radius_in = frame.leaf_in * 0.62
        lock = frame.placed(shapely.Point(0, 0).buffer(radius_in, quad_segs=5))
        yield Patch(lock, _BRASS)
        yield Patch(affinity.scale(lock, 0.3, 0.55), (50, 36, 10))
        yield Edging(lock, (70, 50, 10))


def _open_door(shape: shapely.Polygon) -> Iterator[PaintLayer]:
    frame = _Frame.of(shape)
    thick_in = frame.leaf_in * 0.55
    # On a map this hides the closed door of the picture.
    yield from _threshold(frame, 235)
    for hinge, length_in in _hinges(frame):
        yield from _leaf(frame, hinge, min(length_in, _LONGEST_SWUNG_IN), -100 if hinge < 0 else -80, thick_in)
    yield from _posts(frame)


def _broken_door(shape: shapely.Polygon) -> Iterator[PaintLayer]:
    frame = _Frame.of(shape)
    yield from _threshold(frame, 200)
    size_in = min(frame.length_in * 0.3, 1.1)
    for number in range(9):
        along, aside = (number / 8 - 0.5) * frame.length_in * 0.86, math.sin(number * 2.4) * size_in * 0.55
        length_in = size_in * (0.7 + 0.3 * math.cos(number * 1.7))
        splinter = shapely.Polygon([(-0.5, -0.07), (0.35, -0.09), (0.5, 0.02), (0.3, 0.03), (0.42, 0.09), (-0.5, 0.08)])
        splinter = affinity.rotate(affinity.scale(splinter, length_in, size_in), number * 67 + 20)
        plank = frame.placed(affinity.translate(splinter, along, aside))
        yield Patch(plank, mix(_OAK, BLACK, 0.12 * (number % 3)))
        yield Edging(plank, (40, 26, 14))
    yield from _posts(frame)


def _window(shape: shapely.Polygon) -> Iterator[PaintLayer]:
    frame = _Frame.of(shape)
    half_in, thick_in = frame.length_in / 2, frame.leaf_in * 0.6
    sill = frame.bar(-half_in, half_in, max(frame.depth_in, frame.leaf_in))
    yield Patch(sill, mix(_SILL, WHITE, 0.35))
    yield Patch(frame.bar(-half_in, half_in, thick_in), _GLASS)
    for bar in range(5):
        at, bar_in = (bar / 2 - 1) * half_in * 0.95, min(half_in * 0.05, 0.06)
        yield Patch(frame.bar(at - bar_in, at + bar_in, thick_in), _IRON)
    yield Edging(frame.bar(-half_in, half_in, thick_in), _IRON)
    yield Edging(sill, (44, 44, 46))


PAINTERS: dict[Feature, Callable[[shapely.Polygon], Iterator[PaintLayer]]] = {
    "window": _window,
    "broken door": _broken_door,
    "open door": _open_door,
    "door": _closed_door,
    "locked door": partial(_closed_door, locked=True),
}
