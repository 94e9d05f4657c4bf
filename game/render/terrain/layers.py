"""The layers of terrain. Each paints any rectangle of the table at any scale, with no seams between them."""

import math
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
import pygame
import shapely
from pygame import Rect, Surface
from shapely.geometry.base import BaseGeometry

from game.frozen import frozen
from game.geometry.outlines import polygons
from game.geometry.shapes import Point
from game.render.camera import Region
from game.render.drawing.art import Drawing, rings_of
from game.render.drawing.noise import Floats, chances, lattice, scatter
from game.render.theme import BLACK, WHITE, Color, mix

# pygame fills a polygon row by row, off the surface too, so one that is larger than this is cut down first.
_UNCUT_PX = 1200
_UNCUT_CORNERS = 200


class Tile(NamedTuple):
    """A surface that shows `area`, which is in pixels from the table's corner at `scale` pixels to the inch."""

    surface: Surface
    scale: float
    area: Rect

    def region(self, margin_in: float = 0) -> Region:
        area, scale = self.area, self.scale
        left, top, right, bottom = area.left / scale, area.top / scale, area.right / scale, area.bottom / scale
        return (left - margin_in, top - margin_in, right + margin_in, bottom + margin_in)

    def pixels(self, points: Floats) -> Floats:
        return points * self.scale - self.area.topleft

    def part(self, bounds: Region) -> Rect:
        """The part of `area` that something within `bounds` can touch."""
        left, top, right, bottom = (int(edge * self.scale) for edge in bounds)
        return self.area.clip(left - 2, top - 2, right - left + 5, bottom - top + 5)

    def clear(self, area: Rect, color: Color) -> "Tile":
        """A transparent tile over part of this one, whose hidden `color` keeps smooth edges from darkening."""
        sheet = Surface(area.size, pygame.SRCALPHA)
        sheet.fill((*color, 0))
        return Tile(sheet, self.scale, area)

    def lay(self, sheet: "Tile") -> None:
        self.surface.blit(sheet.surface, sheet.area.move(-self.area.left, -self.area.top))


class PaintLayer(Protocol):
    def paint(self, tile: Tile) -> None: ...


class Rings:
    """A shape's outlines and holes, ready to be drawn again and again."""

    def __init__(self, shape: BaseGeometry) -> None:
        self.shape = shape
        self.bounds: Region = (0, 0, 0, 0) if shape.is_empty else shape.bounds

    @cached_property
    def _whole(self) -> list[tuple[bool, Floats]]:
        return rings_of(self.shape)

    def on(self, tile: Tile) -> list[tuple[bool, list[list[float]]]]:
        """Each ring in pixels, with whether it is a hole, outermost first. Any cut lies off the tile."""
        rings = self._whole
        left, top, right, bottom = self.bounds
        large = max(right - left, bottom - top) * tile.scale > _UNCUT_PX
        if large or len(rings) > 8 or sum(len(ring) for _, ring in rings) > _UNCUT_CORNERS:
            rings = rings_of(shapely.clip_by_rect(self.shape, *tile.region(16 / tile.scale)))
        return [(hole, tile.pixels(ring).tolist()) for hole, ring in rings]

    def stencil(self, tile: Tile, color: Color, alpha: int = 255) -> Tile | None:
        """A sheet with the shape in `color`, and clear elsewhere; None where the shape misses the tile."""
        if not (area := tile.part(self.bounds)):
            return None
        sheet = tile.clear(area, color)
        if not (rings := self.on(sheet)):
            return None
        for hole, points in rings:
            pygame.draw.polygon(sheet.surface, (*color, 0 if hole else 255), _floored(points))
        for _, points in rings:
            pygame.draw.aalines(sheet.surface, color, False, points)
        if alpha < 255:
            sheet.surface.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
        return sheet


class Patch:
    """An area of one colour."""

    def __init__(self, shape: BaseGeometry, color: Color, alpha: int = 255) -> None:
        self._rings, self._color, self._alpha = Rings(shape), color, alpha
        self._plain = alpha == 255 and not any(part.interiors for part in polygons(shape))

    def paint(self, tile: Tile) -> None:
        if not self._plain:
            if sheet := self._rings.stencil(tile, self._color, self._alpha):
                tile.lay(sheet)
        elif tile.part(self._rings.bounds):
            for _, points in self._rings.on(tile):
                pygame.draw.polygon(tile.surface, self._color, _floored(points))
                pygame.draw.aalines(tile.surface, self._color, False, points)


class Edging:
    """A hairline round an area."""

    def __init__(self, shape: BaseGeometry, color: Color) -> None:
        self._rings, self._color = Rings(shape), color

    def paint(self, tile: Tile) -> None:
        if tile.part(self._rings.bounds):
            for _, points in self._rings.on(tile):
                pygame.draw.aalines(tile.surface, self._color, False, points)


class Joints:
    """Hairlines, each a pair of ends, that lie `spacing_in` apart. They vanish where they would run together."""

    def __init__(self, lines: Floats, color: Color, spacing_in: float) -> None:
        self._lines, self._color, self._spacing_in = lines, color, spacing_in

    def paint(self, tile: Tile) -> None:
        if self._spacing_in * tile.scale >= 6:
            for start, end in tile.pixels(self._lines).tolist():
                pygame.draw.aaline(tile.surface, self._color, start, end)


@frozen
class Scatter:
    """Small things such as trees, all over an area, or over the whole table if there is none."""

    shape: BaseGeometry | None
    things: tuple[Drawing, ...]
    spacing_in: float
    size_in: float
    jitter: float = 0.9
    shadow: float = 0
    closest_px: float = 9
    """Seen from so far that they would stand closer than this, they give way to fewer and larger ones."""
    fades: bool = False
    """Whether they vanish at that distance instead."""
    extra_places: tuple[Point, ...] = ()
    """Fixed places for more of them, such as a row along the edge."""

    def paint(self, tile: Tile) -> None:
        growth = 2 ** max(0, math.ceil(math.log2(self.closest_px / (self.spacing_in * tile.scale))))
        if self.fades and growth > 1:
            return
        size_in = self.size_in * growth
        xs, ys, variety = scatter(tile.region(size_in), self.spacing_in * growth, self.jitter, len(self.things))
        if self.shape is not None:
            shapely.prepare(self.shape)
            inside = shapely.contains_xy(self.shape, xs, ys)
            xs, ys, variety = xs[inside], ys[inside], variety[inside]
        if self.extra_places and growth == 1:
            xs, ys, variety = self._with_extra_places(tile.region(size_in), xs, ys, variety)
        pixels = np.floor(tile.pixels(np.column_stack((xs, ys)))).tolist()
        kinds = (variety * len(self.things)).astype(int).tolist()
        stamps = {kind: self.things[kind].stamp(size_in * tile.scale, shadow=self.shadow) for kind in set(kinds)}
        halves = {kind: stamp.width // 2 for kind, stamp in stamps.items()}
        placed = zip(kinds, pixels, strict=True)
        blits = [(stamps[kind], (x - halves[kind], y - halves[kind])) for kind, (x, y) in placed]
        tile.surface.fblits(blits, pygame.BLEND_PREMULTIPLIED)

    def _with_extra_places(self, region: Region, xs: Floats, ys: Floats, variety: Floats) -> Floats:
        left, top, right, bottom = region
        more = [(x, y, (x * 7.3 + y * 11.9) % 1) for x, y in self.extra_places if left < x < right and top < y < bottom]
        every = np.vstack((np.column_stack((xs, ys, variety)), np.reshape(more, (-1, 3))))
        return every[np.argsort(every[:, 1], kind="stable")].T


class Masonry:
    """Courses of stone blocks over an area, laid at `angle` radians. `mortar` is how dark the joints are.

    A block is `length` times as long as a course is high.
    """

    def __init__(
        self,
        shape: BaseGeometry,
        color: Color,
        course_in: float,
        angle: float,
        through: Floats,
        mortar: float = 0.46,
        length: float = 1.9,
    ) -> None:
        self._rings, self._course_in, self._through = Rings(shape), course_in, through
        self._length = length
        self._near = shape.buffer(course_in * 1.3, quad_segs=1)
        shapely.prepare(self._near)
        self._turn = np.array([(math.cos(angle), math.sin(angle)), (-math.sin(angle), math.cos(angle))])
        self._mortar = mix(color, BLACK, mortar)
        self._tones = [mix(color, WHITE if step > 0 else BLACK, abs(step) * 0.055) for step in range(-3, 4)]

    def paint(self, tile: Tile) -> None:
        if self._course_in * tile.scale < 3 or not (stencil := self._rings.stencil(tile, WHITE)):
            return
        sheet = tile.clear(stencil.area, self._mortar)
        sheet.surface.fill(self._mortar)
        for tone, corners in self._blocks(sheet):
            pygame.draw.polygon(sheet.surface, tone, _floored(corners))
            pygame.draw.aalines(sheet.surface, self._mortar, True, corners)
            if self._course_in * tile.scale > 14:
                lit = np.add(corners[:2], self._turn[1] * 1.5).tolist()
                pygame.draw.aalines(sheet.surface, mix(tone, WHITE, 0.3), False, lit)
        sheet.surface.blit(stencil.surface, special_flags=pygame.BLEND_RGBA_MULT)
        tile.lay(sheet)

    def _blocks(self, tile: Tile) -> list[tuple[Color, list[list[float]]]]:
        left, top, right, bottom = tile.region()
        seen = (np.array([(left, top), (right, top), (right, bottom), (left, bottom)]) - self._through) @ self._turn.T
        size = np.array((self._course_in * self._length, self._course_in))
        (left, top), (right, bottom) = seen.min(axis=0), seen.max(axis=0)
        columns, rows = lattice((left, top, right, bottom), *size)
        centres = (np.column_stack((columns + rows % 2 / 2, rows + 0.5)) * size) @ self._turn + self._through
        near = shapely.contains_xy(self._near, centres[:, 0], centres[:, 1])
        block = (np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (size / 2 - self._course_in * 0.025)) @ self._turn
        tones = (chances(columns[near], rows[near])[0] * len(self._tones)).astype(int)
        corners = tile.pixels(centres[near][:, None] + block).tolist()
        return [(self._tones[tone], points) for tone, points in zip(tones, corners, strict=True)]


def _floored(points: list[list[float]]) -> list[tuple[float, float]]:
    """pygame rounds toward zero, which would shift what lies off the top or left of a tile by a pixel."""
    return [(x // 1, y // 1) for x, y in points]
