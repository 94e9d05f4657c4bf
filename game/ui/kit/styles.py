"""The colours and measures of the controls. Measures are in units, which the interface scale turns into pixels."""

from functools import lru_cache

import pygame

from game.render.drawing.strokes import fill_rect
from game.render.theme import THEME, Color

BACK = THEME.backdrop
PANEL = THEME.panel
RAISED = THEME.raised
HOVER = THEME.hover
FIELD = THEME.sunken
LINE = THEME.border
TEXT = THEME.text
MUTED = THEME.muted
FAINT = THEME.faint
ACCENT = THEME.accent
ON_ACCENT = THEME.on_accent
GOOD = THEME.good
WARN = THEME.warning
BAD = THEME.danger

ROW = 30
SMALLEST_WINDOW = (960, 540)


@lru_cache(maxsize=64)
def corners(radius_px: int, color: Color, border: Color | None, border_px: int) -> pygame.Surface:
    """A smooth disc, whose quarters are the corners of any box."""
    fine = pygame.Surface((radius_px * 8, radius_px * 8), pygame.SRCALPHA)
    fine.fill((*(border or color), 0))
    centre = fine.get_rect().center
    pygame.draw.circle(fine, border or color, centre, radius_px * 4)
    pygame.draw.circle(fine, color, centre, (radius_px - border_px) * 4)
    return pygame.transform.smoothscale(fine, (radius_px * 2, radius_px * 2))


def paint_box(
    surface: pygame.Surface, rect: pygame.Rect, color: Color, radius_px: int, border: Color | None, border_px: int
) -> None:
    """A rounded rectangle, made of fills and four small blits so that no size of it needs a cache."""
    if rect.w <= 0 or rect.h <= 0:
        return
    r, clip = min(radius_px, rect.w // 2, rect.h // 2), surface.get_clip()
    wide, tall = rect.inflate(0, -2 * r), rect.inflate(-2 * r, 0)
    for band in (wide, tall.move_to(h=r), tall.move_to(h=r, y=wide.bottom)):
        fill_rect(surface, color, band)
    if border:
        across, down = tall.move_to(h=border_px), wide.move_to(w=border_px)
        for line in (across, across.move_to(bottom=rect.bottom), down, down.move_to(right=rect.right)):
            surface.fill(border, line.clip(clip))
    if r:
        disc = corners(r, color, border, border_px)
        for x, left in ((rect.left, 0), (rect.right - r, r)):
            for y, top in ((rect.top, 0), (rect.bottom - r, r)):
                surface.blit(disc, (x, y), (left, top, r, r))
