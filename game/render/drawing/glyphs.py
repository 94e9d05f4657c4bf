"""One-colour pictures: the characters of the RPG Awesome font, and the project's own drawings."""

import io
import json
import re
import tomllib
from collections.abc import Mapping
from functools import cache

import pygame
import pygame.freetype
from pygame import Surface

from game.folders import ASSETS, package_folder
from game.render.drawing.cache import SurfaceCache
from game.render.theme import Color

_FONT_PACKAGE = "tkinter_icons_rpga"
_GLYPHS = SurfaceCache(megabytes=16)
_FEWEST_DOTS = 96
_PATH = re.compile(r"(-?)([\d.]*) ?(M.*)")


def glyph(name: str, size_px: int, color: Color, in_font: bool) -> Surface:
    """The picture, fitted into a clear square. It is shared, so never draw on it."""
    key = (name, in_font, size_px, color)
    if (made := _GLYPHS.get(key)) is None:
        # Sizes that are near each other are scaled down from one picture, since a zoom passes through many.
        dots = max(_FEWEST_DOTS, 1 << (size_px * 3 // 2).bit_length())
        source = (name, in_font, dots)
        white = _GLYPHS.get(source) or _GLYPHS.keep(source, _from_font(name, dots) if in_font else _drawn(name, dots))
        made = _GLYPHS.keep(key, pygame.transform.smoothscale(white, (size_px, size_px)))
        made.fill(color, special_flags=pygame.BLEND_RGB_MULT)
    return made


def _from_font(name: str, dots: int) -> Surface:
    pygame.freetype.init()
    font = pygame.freetype.Font(package_folder(_FONT_PACKAGE) / "fonts" / "rpgawesome-webfont.ttf", dots)
    return _fitted(pygame.image.frombytes(*font.render_raw(chr(int(_code_points()[name], 16))), "P"))


def _drawn(name: str, dots: int) -> Surface:
    mirrored, whole = _drawings()["mirrored"], _drawings()["whole"]
    turns = ("scale(1)", "scale(-1,1)") if name in mirrored else ("scale(1)",)
    elements = []
    for path in mirrored.get(name) or whole[name]:
        cut, width, data = next(_PATH.finditer(path)).groups()
        color = "#000" if cut else "#fff"
        # A hairline round a fill closes the seam between its two halves.
        paint = f'fill="{"none" if width else color}" stroke="{color}" stroke-width="{width or 1.2}"'
        ends = 'stroke-linecap="round" stroke-linejoin="round"'
        elements += [f'<path d="{data}" {paint} {ends} transform="{turn}"/>' for turn in turns]
    ground = '<rect x="-60" y="-60" width="120" height="120"/>'
    svg = f'<svg width="{dots}" height="{dots}" viewBox="-56 -56 112 112">{ground}{"".join(elements)}</svg>'
    return _fitted(pygame.image.load(io.BytesIO(svg.encode()), "emblem.svg"))


def _fitted(grey: Surface) -> Surface:
    """White with `grey` as its opacity, cropped to what it shows and centred in a square."""
    white = Surface(grey.size, pygame.SRCALPHA)
    white.fill((255, 255, 255, 0))
    levels = pygame.surfarray.array2d(grey) if grey.get_bitsize() == 8 else pygame.surfarray.array_red(grey)
    pygame.surfarray.pixels_alpha(white)[:] = levels
    box = white.get_bounding_rect(min_alpha=32)
    square = Surface((max(box.size),) * 2, pygame.SRCALPHA)
    square.fill((255, 255, 255, 0))
    square.blit(white, box.move_to(center=square.get_rect().center), box, pygame.BLEND_RGBA_MAX)
    return square


@cache
def _drawings() -> Mapping[str, Mapping[str, list[str]]]:
    return tomllib.loads((ASSETS / "emblems" / "drawings.toml").read_text("utf-8"))


@cache
def _code_points() -> Mapping[str, str]:
    return dict(json.loads((package_folder(_FONT_PACKAGE) / "glyphmap.json").read_bytes()))
