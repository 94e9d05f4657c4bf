"""The landscape as tiles, kept from frame to frame and painted to a time budget."""

import math
import time
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.board.battlefield import Battlefield
from game.render.cache import SurfaceCache
from game.render.camera import Camera
from game.render.landscape import GRASS, TILE_PX, Landscape
from game.render.overlay import clipped

Cell = tuple[int, int]


class _View(NamedTuple):
    """Tiles of one scale, by the pixel of their top left corner."""

    scale: float
    tiles: dict[Cell, Surface]


class Ground:
    def __init__(self) -> None:
        self._landscape: Landscape | None = None
        self._store = SurfaceCache(megabytes=48)
        self._now = _View(0, {})
        self._sharp: _View | None = None
        """The last view that was finished, which stands in, stretched, while the next is painted."""
        self._widest: _View | None = None
        """Stands in where the last does not reach."""

    def draw(self, surface: Surface, camera: Camera, field: Battlefield, budget_s: float) -> bool:
        """Draws the part of the table within the surface's clip, and returns whether all of it is sharp."""
        if self._landscape is None or not _alike(self._landscape.field, field):
            self._landscape = Landscape(field)
            self._now, self._sharp, self._widest = _View(camera.scale, {}), None, None
        zooming = camera.scale != self._now.scale
        with clipped(surface, table_rect(camera, field)):
            x, y = camera.origin
            cells = _cells(surface.get_clip().move(-x, -y))
            known = {} if zooming else self._now.tiles
            self._now = _View(camera.scale, {cell: known[cell] for cell in cells if cell in known})
            # While the wheel turns, the next frame would throw away whatever this one painted.
            budget_s = math.inf if self._sharp is None else 0 if zooming and budget_s < math.inf else budget_s
            missing = self._paint(self._landscape, cells, time.perf_counter() + budget_s)
            if missing:
                holes = [Rect(left + x, top + y, TILE_PX, TILE_PX) for left, top in missing]
                self._stand_in(surface, camera, holes[0].unionall(holes))
            surface.fblits([(tile, (left + x, top + y)) for (left, top), tile in self._now.tiles.items()])
        if not missing:
            self._sharp = self._now
            if self._widest is None or camera.scale <= self._widest.scale:
                self._widest = self._now
        return not missing

    def _paint(self, landscape: Landscape, cells: list[Cell], deadline: float) -> list[Cell]:
        """Paints what is lacking until the deadline, and returns what is lacking still."""
        scale, tiles = self._now
        for cell in cells:
            if cell not in tiles and time.perf_counter() < deadline:
                area = Rect(*cell, TILE_PX, TILE_PX)
                key = (scale, cell, landscape.contents(scale, area))
                tiles[cell] = self._store.get(key) or self._store.keep(key, landscape.paint(scale, area))
        return [cell for cell in cells if cell not in tiles]

    def _stand_in(self, surface: Surface, camera: Camera, hole: Rect) -> None:
        with clipped(surface, hole):
            views: list[_View] = []
            for view in (self._sharp, self._widest):
                if view and view.tiles and view not in views:
                    views.insert(0, view)
                    places = [_place(cell, view.scale, camera) for cell in view.tiles]
                    if places[0].unionall(places).contains(surface.get_clip()):
                        break
            else:
                surface.fill(GRASS)
            for view in views:
                for cell, tile in view.tiles.items():
                    _stretch(surface, tile, _place(cell, view.scale, camera))


def table_rect(camera: Camera, field: Battlefield) -> Rect:
    return Rect(camera.origin, (round(field.size[0] * camera.scale), round(field.size[1] * camera.scale)))


def _alike(one: Battlefield, other: Battlefield) -> bool:
    return (one.size, one.terrain, one.background) == (other.size, other.terrain, other.background)


def _cells(area: Rect) -> list[Cell]:
    """The tiles that cover `area`, from the middle outward, which is the order in which they sharpen."""
    if not area:
        return []
    lefts = range(area.left - area.left % TILE_PX, area.right, TILE_PX)
    tops = range(area.top - area.top % TILE_PX, area.bottom, TILE_PX)
    middle = (area.centerx - TILE_PX / 2, area.centery - TILE_PX / 2)
    return sorted(((left, top) for left in lefts for top in tops), key=lambda cell: math.dist(cell, middle))


def _place(cell: Cell, scale: float, camera: Camera) -> Rect:
    growth = camera.scale / scale
    left, top, right, bottom = (round((edge + reach) * growth) for reach in (0, TILE_PX) for edge in cell)
    return Rect(left, top, right - left, bottom - top).move(camera.origin)


def _stretch(surface: Surface, tile: Surface, place: Rect) -> None:
    """Crops before it scales, so that a deep zoom never makes a large surface."""
    if not (seen := place.clip(surface.get_clip())):
        return
    shrink = TILE_PX / place.width
    crop = Rect((seen.left - place.left) * shrink, (seen.top - place.top) * shrink, 0, 0)
    crop.size = (max(1, round(seen.width * shrink)), max(1, round(seen.height * shrink)))
    surface.blit(
        pygame.transform.scale(tile.subsurface(crop.clamp(tile.get_rect()).clip(tile.get_rect())), seen.size), seen
    )
