"""The program's icon, for its window and its download."""

import pygame
from pygame import Surface

from game.render.theme import THEME

_CHEVRON = ((32, 12), (55, 35), (55, 51), (32, 28), (9, 51), (9, 35))


def program_icon(size_px: int) -> Surface:
    """A gold counter with a chevron."""
    large = Surface((2 * size_px, 2 * size_px), pygame.SRCALPHA)
    large.fill((*THEME.accent, 0))
    unit = large.width / 64
    pygame.draw.rect(large, THEME.accent, large.get_rect(), border_radius=round(10 * unit))
    pygame.draw.polygon(large, THEME.on_accent, [(x * unit, y * unit) for x, y in _CHEVRON])
    return pygame.transform.smoothscale(large, (size_px, size_px))
