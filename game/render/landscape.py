"""The table with nothing on it: grass, picture, terrain and grid, painted a rectangle at a time."""

import itertools
import math
from collections.abc import Hashable
from functools import lru_cache

import numpy as np
import pygame
import shapely
from pygame import Rect, Surface

from game.board.battlefield import Battlefield
from game.board.terrain import Terrain, TerrainKind
from game.geometry.outlines import area_of, polygons
from game.geometry.shapes import Point
from game.render import props
from game.render.background import picture_at
from game.render.coats import Canvas, Coat, Strewn
from game.render.noise import clouds, grain
from game.render.terrain import BOTTOM_UP, SPILL_IN, coats_of
from game.render.theme import Color

TILE_PX = 256
GRASS: Color = (96, 122, 70)

_SAMPLE_PX = 8
_DRYNESS = np.array((6.5, 4.6, 2.2))
_GRID_STEPS_IN = (1, 6, 12, 60, 300, 1500)
# Terrain of these kinds runs together where it meets, and runs on past the table's edge.
_FLOWING: frozenset[TerrainKind] = frozenset({"rough", "road", "water", "woods"})


class Landscape:
    def __init__(self, field: Battlefield) -> None:
        self.field = field
        self._picture = picture_at(field.background.path) if field.background else None
        self._features = [
            (kind, shape)
            for kind in BOTTOM_UP
            for shape in _shapes(kind, tuple(each for each in field.terrain if each.kind == kind), field.size)
        ]
        self._tree = shapely.STRtree([shape for _, shape in self._features])
        self._coats: dict[int, tuple[Coat, ...]] = {}

    def contents(self, scale: float, area: Rect) -> Hashable:
        """Equal for two landscapes that paint `area` alike, so that an edit repaints only its own tiles."""
        picture = self.field.background if self._picture else None
        return (picture, *(self._coats_of(number) for number in self._near(scale, area)))

    def paint(self, scale: float, area: Rect, grid: bool = True) -> Surface:
        """`area` is in pixels from the table's corner, starts on a multiple of `TILE_PX`, and is no larger."""
        canvas = Canvas(_grass(scale, area), scale, area)
        if not self._pictured(shapely.box(*canvas.region())):
            Strewn(None, props.tufts(), 0.6, 0.26, jitter=1.6, closest_px=12, fades=True).paint(canvas)
        if self._picture and self.field.background:
            self._picture.paint(canvas, self.field.background)
        for number in self._near(scale, area):
            for coat in self._coats_of(number):
                coat.paint(canvas)
        if not self._picture:
            canvas.surface.blit(grain(TILE_PX), special_flags=pygame.BLEND_RGB_MULT)
        if grid:
            _rule_grid(canvas)
        return canvas.surface

    def _near(self, scale: float, area: Rect) -> list[int]:
        box = shapely.box(area.left / scale, area.top / scale, area.right / scale, area.bottom / scale)
        return sorted(self._tree.query(box, "dwithin", SPILL_IN + 16 / scale).tolist())

    def _coats_of(self, number: int) -> tuple[Coat, ...]:
        if number not in self._coats:
            kind, shape = self._features[number]
            self._coats[number] = coats_of(kind, shape, self._pictured(shape.point_on_surface()))
        return self._coats[number]

    def _pictured(self, shape: shapely.Point | shapely.Polygon) -> bool:
        if not self._picture or not self.field.background:
            return False
        (x, y), (width, height) = self.field.background.at, self.field.background.size
        left, top, right, bottom = shape.bounds
        return x - 0.5 <= left and y - 0.5 <= top and right <= x + width + 0.5 and bottom <= y + height + 0.5


@lru_cache(maxsize=32)
def _shapes(kind: TerrainKind, terrain: tuple[Terrain, ...], size: Point) -> list[shapely.Polygon]:
    areas = [area_of(each.outline) for each in terrain if each.outline]
    if kind not in _FLOWING or not areas:
        return [part for area in areas for part in polygons(area)]
    table, whole = shapely.box(0, 0, *size), shapely.union_all(areas)
    beyond = (whole & table.exterior).buffer(SPILL_IN, cap_style="flat") - table
    return polygons(whole | beyond)


def _grass(scale: float, area: Rect) -> Surface:
    """Lush and dry patches, worked out at every eighth pixel and smoothed between."""
    xs, ys = (np.arange(start, start + TILE_PX + 1, _SAMPLE_PX) / scale for start in area.topleft)
    dryness = np.zeros((len(xs), len(ys)))
    for per_inch, weight in ((0.07, 0.5), (0.9, 0.9), (5.3, 0.5), (23, 0.3)):
        # Detail that is finer than the samples would only be a shimmer.
        if (weight := weight * min(1, 2 - per_inch * _SAMPLE_PX / scale / 2)) > 0:
            dryness += weight * clouds(xs * per_inch, ys * per_inch)
    samples = Surface(dryness.shape, 0, 32)
    pygame.surfarray.blit_array(samples, (GRASS + dryness[..., None] * _DRYNESS).astype(np.uint8))
    return pygame.transform.smoothscale(samples, (TILE_PX, TILE_PX))


def _rule_grid(canvas: Canvas) -> None:
    """Every inch, and more firmly every six. Lines fade as they crowd, and wider steps take over."""
    shown = (step for step in _GRID_STEPS_IN if step * canvas.scale >= 9)
    for step_in in itertools.islice(shown, 2):
        alpha = round(min(17, step_in * canvas.scale * 0.6))
        for axis, start in enumerate(canvas.area.topleft):
            line = Surface((TILE_PX, 1) if axis else (1, TILE_PX), pygame.SRCALPHA)
            line.fill((250, 250, 225, alpha))
            step_px = step_in * canvas.scale
            for number in range(math.floor(start / step_px), math.ceil((start + TILE_PX) / step_px) + 1):
                at = round(number * step_px) - start
                canvas.surface.blit(line, (0, at) if axis else (at, 0))
