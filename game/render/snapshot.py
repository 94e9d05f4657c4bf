"""Writes the table, or any surface, as a PNG, JPEG or WebP file."""

import io
from pathlib import Path
from typing import Literal

import pygame
from PIL import Image
from pygame import Surface

from game.board.board import Board
from game.engine.ruleset import Ruleset
from game.files.problems import bad_file
from game.files.replacing import Written, replace_file
from game.geometry.shapes import Point
from game.render.table import picture

_SHORTEST_PX, _TALLEST_PX = 64, 8192
_USUAL_PX = 1920
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def write_picture(rules: Ruleset, board: Board, path: Path, width_px: int | None = None) -> Written:
    """The whole table, in the format that `path` ends with. Raises `BadFile`."""
    if (kind := _FORMATS.get(path.suffix.lower())) is None:
        raise bad_file("A picture's name must end in .png, .jpg or .webp.", path)
    size_px = framing(board.field.size, width_px or _USUAL_PX, _TALLEST_PX)
    return replace_file(path, encoded(picture(rules, board, size_px, scale_bar=True), kind), "picture")


def framing(size_in: Point, width_px: int, tallest_px: int) -> tuple[int, int]:
    """The size of a picture `width_px` wide that a table and its border just fill."""
    aspect = size_in[1] / size_in[0]
    # The border takes a sixteenth of the shorter edge from both the width and the height.
    height_px = width_px * aspect / (1 - (1 - aspect) / 16) if aspect < 1 else width_px * (aspect * 15 + 1) / 16
    return (width_px, min(max(round(height_px), _SHORTEST_PX), tallest_px))


def encoded(surface: Surface, kind: str, quality: int = 90) -> bytes:
    """The bytes of a PNG, JPEG or WEBP file."""
    mode: Literal["RGB", "RGBA"] = "RGBA" if surface.get_flags() & pygame.SRCALPHA else "RGB"
    pixels, file = pygame.image.tobytes(surface, mode), io.BytesIO()
    Image.frombytes(mode, surface.size, pixels).save(
        file, kind, quality=quality, subsampling=0, compress_level=3, method=2
    )
    return file.getvalue()
