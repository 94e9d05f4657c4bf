"""The layers that every tile of the table gets: grass or a floor below, and grain and grid on top."""

import itertools
import math
from functools import lru_cache

import numpy as np
import pygame
import shapely
from pygame import Surface

from game.render.drawing.noise import clouds, grain
from game.render.terrain.layers import Masonry, Tile
from game.render.theme import Color

TILE_PX = 256
GRASS: Color = (96, 122, 70)
FLOOR: Color = (112, 104, 94)

_SLAB_IN = 0.5
_SAMPLE_PX = 8
_DRYNESS = np.array((6.5, 4.6, 2.2))
_GRID_STEPS_IN = (1, 6, 12, 60, 300, 1500)


class Grass:
    """Lush and dry patches, worked out at every eighth pixel and smoothed between."""

    def paint(self, tile: Tile) -> None:
        xs, ys = (np.arange(start, start + TILE_PX + 1, _SAMPLE_PX) / tile.scale for start in tile.area.topleft)
        dryness = np.zeros((len(xs), len(ys)))
        for per_inch, weight in ((0.07, 0.5), (0.9, 0.9), (5.3, 0.5), (23, 0.3)):
            # Detail that is finer than the samples would only be a shimmer.
            if (weight := weight * min(1, 2 - per_inch * _SAMPLE_PX / tile.scale / 2)) > 0:
                dryness += weight * clouds(xs * per_inch, ys * per_inch)
        samples = Surface(dryness.shape, 0, 32)
        pygame.surfarray.blit_array(samples, (GRASS + dryness[..., None] * _DRYNESS).astype(np.uint8))
        pygame.transform.smoothscale(samples, tile.area.size, tile.surface)


class Flagstones:
    """The floor of a battlefield that is indoors, in slabs of 5 ft."""

    def paint(self, tile: Tile) -> None:
        tile.surface.fill(FLOOR)
        if _SLAB_IN * tile.scale >= 6:
            Masonry(shapely.box(*tile.region(1)), FLOOR, _SLAB_IN, 0, np.zeros(2), mortar=0.24, length=1).paint(tile)


class Grain:
    def paint(self, tile: Tile) -> None:
        tile.surface.blit(grain(TILE_PX), special_flags=pygame.BLEND_RGB_MULT)


class Grid:
    """Every inch, and more firmly every six. Lines fade as they crowd, and wider steps take over."""

    def paint(self, tile: Tile) -> None:
        shown = (step * tile.scale for step in _GRID_STEPS_IN if step * tile.scale >= 9)
        for step_px in itertools.islice(shown, 2):
            for axis, start in enumerate(tile.area.topleft):
                line = _line(axis, round(min(17, step_px * 0.6)))
                numbers = range(math.floor(start / step_px), math.ceil((start + TILE_PX) / step_px) + 1)
                places = (round(number * step_px) - start for number in numbers)
                tile.surface.fblits([(line, (0, at) if axis else (at, 0)) for at in places])


@lru_cache(maxsize=32)
def _line(axis: int, alpha: int) -> Surface:
    line = Surface((TILE_PX, 1) if axis else (1, TILE_PX), pygame.SRCALPHA)
    line.fill((250, 250, 225, alpha))
    return line
