"""Lines of text in any script. Sizes are the font's em, in pixels."""

import io
from bisect import bisect_right
from functools import cache, lru_cache

import pygame
from pygame import Surface

from game.render.drawing.cache import SurfaceCache
from game.render.drawing.fonts import RIGHT_TO_LEFT, file_of, runs
from game.render.theme import Color

ELLIPSIS = "…"

# No screen shows a longer line, and SDL refuses a very wide surface.
_LONGEST_LINE = 1000
_LINES = SurfaceCache(megabytes=10)


def line_height(size_px: float) -> int:
    return round(round(size_px) * 1.36)


def baseline(size_px: float) -> int:
    """From the top of a line."""
    return round(round(size_px) * 1.05)


def text(string: str, size_px: float, color: Color, bold: bool = False) -> Surface:
    """One line, `line_height` tall, on a clear ground. It is shared, so never draw on it."""
    key = (string, round(size_px), tuple(color), bold)
    return _LINES.get(key) or _LINES.keep(key, _line(string, round(size_px), color, bold))


@lru_cache(maxsize=16384)
def width(string: str, size_px: float, bold: bool = False) -> int:
    return sum(_font(family, round(size_px), bold).size(part)[0] for family, part in runs(string[:_LONGEST_LINE]))


@lru_cache(maxsize=4096)
def shorten(string: str, size_px: float, width_px: float, bold: bool = False) -> str:
    """`string` if it fits, or else as much of it as fits before an ellipsis."""
    if width(string, size_px, bold) <= width_px:
        return string
    room_px = width_px - width(ELLIPSIS, size_px, bold)
    return string[: _fitting(string, size_px, room_px, bold)].rstrip() + ELLIPSIS if room_px >= 0 else ""


@lru_cache(maxsize=1024)
def wrap(string: str, size_px: float, width_px: float, bold: bool = False) -> tuple[str, ...]:
    """Lines no wider than `width_px`, broken at line ends, at spaces, and within a word that is too long."""
    lines = []
    for rest in string.splitlines() or [""]:
        while len(rest) > 1 and width(rest, size_px, bold) > width_px:
            end = max(1, _fitting(rest, size_px, width_px, bold))
            space = rest.rfind(" ", 1, end + 1)
            end = space if space > 0 else end
            lines.append(rest[:end].rstrip())
            rest = rest[end:].lstrip()
        lines.append(rest)
    return tuple(lines)


def paragraph(string: str, size_px: float, color: Color, width_px: float, bold: bool = False) -> Surface:
    lines = [text(line, size_px, color, bold) for line in wrap(string, size_px, width_px, bold)]
    step_px = line_height(size_px)
    block = Surface((max(line.width for line in lines), step_px * len(lines)), pygame.SRCALPHA)
    block.fblits([(line, (0, row * step_px)) for row, line in enumerate(lines)])
    return block


def _fitting(string: str, size_px: float, width_px: float, bold: bool) -> int:
    """How many characters from the start fit."""
    counts = range(1, min(len(string), _LONGEST_LINE) + 1)
    return bisect_right(counts, width_px, key=lambda count: width(string[:count], size_px, bold))


def _line(string: str, size_px: int, color: Color, bold: bool) -> Surface:
    line = Surface((width(string, size_px, bold), line_height(size_px)), pygame.SRCALPHA)
    baseline_px, left_px = baseline(size_px), 0
    for family, part in runs(string[:_LONGEST_LINE]):
        font = _font(family, size_px, bold)
        if part_px := font.size(part)[0]:
            line.blit(font.render(part, True, color), (left_px, baseline_px - font.get_ascent()))
            left_px += part_px
    return line


def _font(family: str, size_px: int, bold: bool) -> pygame.Font:
    """Good until the next call. One font serves every size, since opening one takes as long as setting ten lines."""
    font = _opened(family, bold)
    if font.point_size != max(1, size_px):
        font.point_size = max(1, size_px)
    return font


@cache
def _opened(family: str, bold: bool) -> pygame.Font:
    pygame.font.init()
    # A font dies with the module that opened it.
    pygame.register_quit(_opened.cache_clear)
    # A glyph loads three times as fast from memory as from the file.
    font = pygame.Font(io.BytesIO(file_of(family, bold).read_bytes()))
    if script := RIGHT_TO_LEFT.get(family):
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL)
    return font
