"""A piece's emblem or its own picture, and the marks of its conditions. All are shared, so never draw on them."""

import colorsys
import zlib
from functools import lru_cache

import pygame
from pygame import Surface

from game.files.emblems import catalogue, words_of
from game.files.pictures import Portrait, read_portrait
from game.files.problems import BadFile
from game.files.text import key
from game.render.drawing.cache import SurfaceCache
from game.render.drawing.glyphs import glyph
from game.render.drawing.strokes import plate
from game.render.drawing.text import text
from game.render.pieces.appearance import Appearance
from game.render.theme import THEME, WHITE, Color, color_of, mix

_PORTRAITS = SurfaceCache(megabytes=16)
_TINTS: tuple[Color, ...] = ((255, 208, 70), (130, 245, 150), (255, 150, 215), (120, 235, 255), (255, 150, 80))


def emblem(name: str, size_px: int, color: Color) -> Surface:
    entry = catalogue()["emblem"][name]
    return glyph(entry.get("glyph", name), max(1, size_px), color, in_font="glyph" in entry)


def emblem_color(look: Appearance) -> Color:
    contrast = look.style.contrast
    if not look.tint:
        return contrast
    return mix(_TINTS[look.tint - 1], contrast, 0.55 if contrast == THEME.ink else 0)


def round_portrait(portrait: Portrait, size_px: int) -> Surface | None:
    """The picture cut to a disc; None if its file has just gone."""
    if (made := _PORTRAITS.get((portrait, size_px))) is None:
        try:
            image = read_portrait(portrait)
        except BadFile:
            return None
        square = pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
        made = _PORTRAITS.keep((portrait, size_px), pygame.transform.smoothscale(square, (size_px, size_px)))
        made.blit(plate(made.size, WHITE, size_px / 2), special_flags=pygame.BLEND_RGBA_MULT)
    return made


def disc(picture: Surface, size_px: int, color: Color) -> Surface:
    """A new surface with `picture` in the middle of a disc that has a dark rim."""
    made, rim_px = plate((size_px, size_px), THEME.ink, size_px / 2).copy(), max(1, round(size_px / 14))
    inner_px = max(1, size_px - 2 * rim_px)
    made.blit(plate((inner_px, inner_px), color, inner_px / 2), (rim_px, rim_px))
    made.blit(picture, picture.get_rect(center=made.get_rect().center))
    return made


@lru_cache(maxsize=256)
def condition_mark(name: str, size_px: int) -> Surface:
    """A known condition has a sign. Any other has its first letters, on a colour that its name decides."""
    words, inner_px = words_of(name), size_px - 2 * round(size_px * 0.17)
    for known, mark in catalogue()["condition"].items():
        if words.intersection(mark.get("words", known).split()):
            sign = glyph(mark.get("glyph") or mark["drawing"], max(1, inner_px), THEME.ink, in_font="glyph" in mark)
            return disc(sign, size_px, color_of(mark["color"]))
    hue = zlib.crc32(key(name).encode(errors="replace")) % 360 / 360
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue, 0.76, 0.8))
    letters = name.strip()[: 2 if size_px >= 18 and name.isascii() else 1].capitalize()
    written = text(letters, size_px * (0.5 if letters[1:] else 0.72), THEME.ink, bold=True)
    return disc(written.subsurface(written.get_bounding_rect()), size_px, (red, green, blue))
