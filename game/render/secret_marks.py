"""The mark on a piece that others cannot see."""

from collections.abc import Iterable
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.board.piece import Piece
from game.render.drawing.strokes import clipped
from game.render.overlay import Overlay
from game.render.theme import THEME

_VIOLET = (205, 170, 255)
_OVERSAMPLING = 4


def draw_unseen(pen: Overlay, pieces: Iterable[Piece]) -> None:
    """A violet veil in a dashed frame, and an eye that is struck through."""
    for piece in pieces:
        across_px = 2 * piece.square.extent_in * pen.camera.scale
        box = Rect(0, 0, across_px, across_px).move_to(center=pen.camera.to_screen(piece.at))
        if box.colliderect(pen.camera.viewport):
            pen.fill(piece.square.polygon, _VIOLET, 110)
            pen.highlight(piece.square, _VIOLET, 2, dashed=True)
            badge = _closed_eye(round(min(max(across_px * 0.5, 16 * pen.ui_scale), 26 * pen.ui_scale)))
            with clipped(pen.surface, pen.camera.viewport):
                pen.surface.blit(badge, badge.get_rect(center=box.topleft))


@lru_cache(maxsize=32)
def _closed_eye(size_px: int) -> Surface:
    large = size_px * _OVERSAMPLING
    badge, middle = Surface((large, large), pygame.SRCALPHA), (large / 2, large / 2)
    pygame.draw.circle(badge, THEME.ink, middle, large / 2)
    pygame.draw.ellipse(badge, _VIOLET, Rect(0, 0, large * 0.76, large * 0.44).move_to(center=middle))
    pygame.draw.circle(badge, THEME.ink, middle, large * 0.15)
    for color, share in ((THEME.ink, 0.24), (_VIOLET, 0.11)):
        pygame.draw.line(badge, color, (large * 0.24, large * 0.78), (large * 0.76, large * 0.22), round(large * share))
    return pygame.transform.smoothscale(badge, (size_px, size_px))
