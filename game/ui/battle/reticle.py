"""The brackets that mark a legal target."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Surface

from game.board.piece import Piece
from game.render.overlay import Overlay
from game.render.strokes import clipped
from game.render.theme import THEME

_QUARTERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def draw_reticles(pen: Overlay, pieces: Sequence[Piece]) -> None:
    """Four small blits each, so that hundreds can be marked."""
    camera, blits = pen.camera, []
    for piece in pieces:
        x, y = camera.to_screen(piece.at)
        half_px = piece.square.extent_in * camera.scale + 5 * pen.ui_scale
        arm_px = round(min(max(half_px / 2, 5 * pen.ui_scale), 16 * pen.ui_scale))
        for (east, south), corner in zip(_QUARTERS, _corners(arm_px), strict=True):
            blits.append(
                (corner, (x + east * half_px - arm_px * (east > 0), y + south * half_px - arm_px * (south > 0)))
            )
    with clipped(pen.surface, camera.viewport):
        pen.surface.fblits(blits)


@lru_cache(maxsize=32)
def _corners(arm_px: int) -> tuple[Surface, ...]:
    """Clockwise from the top left."""
    corner, thick_px = Surface((arm_px, arm_px), pygame.SRCALPHA), max(2, arm_px // 4)
    for color, inset_px in ((THEME.ink, 0), (THEME.paper, 1)):
        length_px, width_px = arm_px - 2 * inset_px, thick_px + 2 - 2 * inset_px
        corner.fill(color, (inset_px, inset_px, length_px, width_px))
        corner.fill(color, (inset_px, inset_px, width_px, length_px))
    return tuple(pygame.transform.rotate(corner, -90 * quarter) for quarter in range(4))
