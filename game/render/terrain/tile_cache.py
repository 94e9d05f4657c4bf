"""The landscape in view, kept from frame to frame and painted in tiles to a time budget."""

import math
import time
from collections.abc import Iterator
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.board.battlefield import Battlefield, Side
from game.render.border import draw_border
from game.render.camera import Camera
from game.render.drawing.cache import SurfaceCache
from game.render.drawing.strokes import around, clipped
from game.render.terrain.grass import GRASS, TILE_PX
from game.render.terrain.landscape import Landscape, is_indoors
from game.render.terrain.layers import PaintLayer, Tile

Cell = tuple[int, int]
"""A tile, by its top left corner in pixels from the table's."""

# While the view pans, spare time goes to the tiles this far outside it.
_AHEAD_PX = 96
# A table's first picture has nothing to stand in for it, and is worth a short wait.
_OPENING_S = 0.5


class _Sheet(NamedTuple):
    """A picture of `area`, which is in pixels from the table's corner at `scale`."""

    surface: Surface
    scale: float
    area: Rect
    table: Rect


class TileCache:
    """The view is held as one sheet, so that a frame in which the camera stays put costs one blit.

    Where a tile is not yet painted, an earlier sheet stands in, stretched.
    """

    def __init__(self) -> None:
        self._landscape: Landscape | None = None
        self._store = SurfaceCache(megabytes=24)
        self._sheet: _Sheet | None = None
        self._sides: tuple[Side, ...] = ()
        self._tiles: dict[Cell, Surface] = {}
        self._last: _Sheet | None = None
        self._widest: _Sheet | None = None
        self._unfinished: tuple[object, Tile, Iterator[PaintLayer]] | None = None
        """The tile on which the time ran out, with the layers that it still lacks."""

    def draw(self, surface: Surface, camera: Camera, field: Battlefield, budget_s: float) -> bool:
        """Covers the viewport with the table and its border, and returns whether all of it is sharp.

        A new table's first frame waits a moment for its tiles, or with no budget at all is a sketch in flat colours.
        """
        x, y = camera.origin
        area, table = camera.viewport.move(-x, -y), table_rect(camera, field).move(-x, -y)
        before = self._sheet
        if self._landscape is None or not _looks_alike(self._landscape.field, field):
            # An edit keeps the old picture until its few tiles are repainted; a new table has nothing to show.
            is_new = self._landscape is None or self._landscape.field.size != field.size
            self._landscape, self._tiles, self._last, self._widest = Landscape(field), {}, None, None
            if is_new and not budget_s:
                self._sheet = _Sheet(Surface(area.size, 0, 32), camera.scale, area, table)
                self._landscape.sketch(Tile(self._sheet.surface, camera.scale, area))
            elif is_new:
                self._sheet, budget_s = None, max(budget_s, _OPENING_S)
        elif before and before.scale != camera.scale and budget_s < math.inf:
            budget_s = 0  # While the wheel turns, the next frame would throw away whatever this one painted.
        deadline = time.perf_counter() + budget_s
        sheet = self._sheet = self._moved(camera.scale, area, table)
        seen = _cells(area.clip(table))
        near = _cells(area.inflate(2 * _AHEAD_PX, 2 * _AHEAD_PX).clip(table))
        self._tiles = {cell: self._tiles[cell] for cell in near if cell in self._tiles}
        panning = before and before.area != area and budget_s < _OPENING_S
        self._paint(self._landscape, sheet, seen + near if panning else seen, deadline)
        if sheet is not before or field.sides != self._sides:
            self._sides = field.sides
            draw_border(sheet.surface, table.move(-area.left, -area.top), field, camera.rim_px)
        surface.blit(sheet.surface, camera.viewport)
        return all(cell in self._tiles for cell in seen)

    def _moved(self, scale: float, area: Rect, table: Rect) -> _Sheet:
        """The sheet for a new view, with as much as is known of it."""
        old = self._sheet
        if old and old.scale == scale and old.area.size == area.size:
            if old.area == area:
                return old
            old.surface.scroll(old.area.left - area.left, old.area.top - area.top)
            sheet, holes = old._replace(area=area), around(old.area, area.clip(table))
        else:
            sheet, holes = _Sheet(self._spare_surface(old, area.size), scale, area, table), [area.clip(table)]
            if not old or old.scale != scale:
                self._tiles = {}
        for hole in holes:
            if any(cell not in self._tiles for cell in _cells(hole)):
                _stand_in(sheet, hole, [each for each in (self._last, self._widest) if each])
            with clipped(sheet.surface, hole.move(-area.left, -area.top)):
                sheet.surface.fblits(
                    [(tile, (left - area.left, top - area.top)) for (left, top), tile in self._tiles.items()]
                )
        return sheet

    def _spare_surface(self, old: _Sheet | None, size: tuple[int, int]) -> Surface:
        """A free surface, since a new one is slow to make. `old` stays as a stand-in if it was painted on."""
        spares = [old, self._last, self._widest]
        if old and (self._tiles or not self._last):
            self._last = old
            if not self._widest or old.scale <= self._widest.scale * 1.01:
                self._widest = old
        free = (each.surface for each in spares if each and each is not self._last and each is not self._widest)
        return next((surface for surface in free if surface.size == size), None) or Surface(size, 0, 32)

    def _paint(self, landscape: Landscape, sheet: _Sheet, cells: list[Cell], deadline: float) -> None:
        for cell in cells:
            if cell in self._tiles:
                continue
            if time.perf_counter() >= deadline or not (tile := self._tile(landscape, sheet.scale, cell, deadline)):
                return
            self._tiles[cell] = tile
            with clipped(sheet.surface, sheet.table.move(-sheet.area.left, -sheet.area.top)):
                sheet.surface.blit(tile, (cell[0] - sheet.area.left, cell[1] - sheet.area.top))

    def _tile(self, landscape: Landscape, scale: float, cell: Cell, deadline: float) -> Surface | None:
        """None if the time runs out first. The next call for the same tile carries on from there."""
        area = Rect(*cell, TILE_PX, TILE_PX)
        # Zooming in and out again comes back to a scale only to within rounding.
        key = (round(scale, 9), cell, landscape.contents(scale, area))
        if tile := self._store.get(key):
            return tile
        if not self._unfinished or self._unfinished[0] != key:
            self._unfinished = (key, Tile(Surface(area.size, 0, 32), scale, area), landscape.layers(scale, area))
        _, unfinished, layers = self._unfinished
        for layer in layers:
            layer.paint(unfinished)
            if time.perf_counter() >= deadline:
                return None
        self._unfinished = None
        return self._store.keep(key, unfinished.surface)


def table_rect(camera: Camera, field: Battlefield) -> Rect:
    return Rect(camera.origin, (round(field.size[0] * camera.scale), round(field.size[1] * camera.scale)))


def _looks_alike(one: Battlefield, other: Battlefield) -> bool:
    same = (one.size, one.terrain, one.background) == (other.size, other.terrain, other.background)
    return same and is_indoors(one) == is_indoors(other)


def _cells(area: Rect) -> list[Cell]:
    """The tiles that cover `area`, from the middle outward, which is the order in which they sharpen."""
    if not area:
        return []
    lefts = range(area.left - area.left % TILE_PX, area.right, TILE_PX)
    tops = range(area.top - area.top % TILE_PX, area.bottom, TILE_PX)
    middle = (area.centerx - TILE_PX / 2, area.centery - TILE_PX / 2)
    return sorted(((left, top) for left in lefts for top in tops), key=lambda cell: math.dist(cell, middle))


def _stand_in(sheet: _Sheet, hole: Rect, sources: list[_Sheet]) -> None:
    """Fills `hole` from the first of `sources`, what that misses from the next, and the rest with plain grass."""
    if not sources:
        sheet.surface.fill(GRASS, hole.move(-sheet.area.left, -sheet.area.top))
        return
    source, growth = sources[0], sheet.scale / sources[0].scale
    known = source.area.clip(source.table)
    left, top, right, bottom = (round(edge * growth) for edge in (*known.topleft, *known.bottomright))
    # The source's own pixels are coarser, so a sliver at its edge is stretched over too.
    slack_px = 2 * math.ceil(growth)
    seen = hole.clip(Rect(left, top, right - left, bottom - top).inflate(slack_px, slack_px)) if known else Rect()
    if seen:
        # Cropped before it is scaled, so that a deep zoom never makes a large surface.
        crop = Rect([round(length / growth) for length in seen])
        crop = crop.move_to(size=(max(1, crop.width), max(1, crop.height))).clamp(known).clip(known)
        part = source.surface.subsurface(crop.move(-source.area.left, -source.area.top))
        pygame.transform.scale(part, seen.size, sheet.surface.subsurface(seen.move(-sheet.area.left, -sheet.area.top)))
    for rest in around(seen, hole):
        _stand_in(sheet, rest, sources[1:])
