"""A battlefield's picture, cut to any part of the table."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame import Rect

from game.board.battlefield import Background
from game.files.pictures import read_picture
from game.files.problems import BadFile
from game.render.terrain.layers import Tile

if TYPE_CHECKING:
    from PIL.Image import Image


class Picture:
    """An image with copies of half the size, a quarter and so on, so that a tile never costs more than a small crop."""

    def __init__(self, image: "Image") -> None:
        self.opaque = image.mode == "RGB"
        self.source = image
        # Pillow would convert the whole of an RGBA image for each crop, so those are kept premultiplied.
        self._levels = [image if self.opaque else image.convert("RGBa")]
        while min(self._levels[-1].size) >= 64:
            self._levels.append(self._levels[-1].reduce(2))

    def paint(self, tile: Tile, background: Background) -> None:
        from PIL.Image import Resampling

        left, top, width, height = place(background, tile.scale)
        if not (seen := tile.area.clip(left, top, width, height)):
            return
        level = math.floor(math.log2(self._levels[0].width / width) + 0.3)
        image = self._levels[min(max(level, 0), len(self._levels) - 1)]
        box = (
            (seen.left - left) * image.width / width,
            (seen.top - top) * image.height / height,
            (seen.right - left) * image.width / width,
            (seen.bottom - top) * image.height / height,
        )
        crop = image.resize(seen.size, Resampling.BILINEAR, box)
        pixels = pygame.image.frombuffer(crop.tobytes(), seen.size, "RGB" if self.opaque else "RGBA")
        flags = 0 if self.opaque else pygame.BLEND_PREMULTIPLIED
        tile.surface.blit(pixels, seen.move(-tile.area.left, -tile.area.top), special_flags=flags)


class PictureLayer(NamedTuple):
    """A background picture as a layer of a tile."""

    picture: Picture
    background: Background

    def paint(self, tile: Tile) -> None:
        self.picture.paint(tile, self.background)


def place(background: Background, scale: float) -> Rect:
    """In pixels from the table's corner."""
    width, height = (max(1, round(length * scale)) for length in background.size)
    return Rect(round(background.at[0] * scale), round(background.at[1] * scale), width, height)


_latest: list[Picture] = []


def picture_at(path: str) -> Picture | None:
    """None where the file has gone or is no picture. Whoever loads the battlefield warns of that."""
    try:
        image = read_picture(Path(path))
    except BadFile:
        return None
    picture = next((each for each in _latest if each.source is image), None) or Picture(image)
    _latest[:] = [picture]
    return picture
