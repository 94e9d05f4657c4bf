"""The brackets that mark a legal target, and its chance to be hit."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Surface

from game.geometry.shapes import Point, Square
from game.planning.targets import Targets
from game.render.drawing.strokes import clipped
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.ui.battle.tips import percent

# Not white, which marks a unit's front.
_COLOR = (255, 158, 84)
_SMALL_PX = 32
_MOST_LABELS = 8
_LABELLED_PX = 20
_CLEAR_PX = 40


def draw_targets(pen: Overlay, targets: Targets) -> None:
    """Marks the legal targets and, where all are few and large, the best attack's chance to land at all."""
    draw_reticles(pen, [enemy.square for enemy in targets.legal])
    px_per_in = pen.camera.scale / pen.ui_scale
    for enemy in targets.legal if len(targets.legal) <= _MOST_LABELS else ():
        if enemy.counter_in * px_per_in > _LABELLED_PX and pen.camera.viewport.collidepoint(
            pen.camera.to_screen(enemy.at)
        ):
            chance = percent(targets.odds(targets.open_plans(enemy)[0]).hit)
            others = (other.square for other in targets.board.near(enemy, _CLEAR_PX / px_per_in))
            pen.label_beside(chance, enemy.square, others, THEME.ink, _COLOR, 11, gap_px=1)


def draw_reticles(pen: Overlay, squares: Sequence[Square]) -> None:
    """By blits, so that hundreds can be marked: one for a small counter, and one a corner for a large one."""
    (left, top), scale, margin_px = pen.camera.origin, pen.camera.scale, 5 * pen.ui_scale
    blits: list[tuple[Surface, Point]] = []
    for square in squares:
        x, y, half_px = left + square.x * scale, top + square.y * scale, round(square.extent_in * scale + margin_px)
        arm_px = round(min(max(half_px / 2, margin_px), 16 * pen.ui_scale))
        if half_px <= _SMALL_PX:
            blits.append((_whole(half_px, arm_px), (x - half_px, y - half_px)))
        else:
            blits += _placed((x, y), half_px, arm_px)
    with clipped(pen.surface, pen.camera.viewport):
        pen.surface.fblits(blits)


@lru_cache(maxsize=64)
def _whole(half_px: int, arm_px: int) -> Surface:
    reticle = Surface((2 * half_px, 2 * half_px), pygame.SRCALPHA)
    reticle.fblits(_placed((half_px, half_px), half_px, arm_px))
    return reticle


def _placed(centre: Point, half_px: int, arm_px: int) -> list[tuple[Surface, Point]]:
    (x, y), near, far = centre, -half_px, half_px - arm_px
    places = ((x + near, y + near), (x + far, y + near), (x + far, y + far), (x + near, y + far))
    return list(zip(_corners(arm_px), places, strict=True))


@lru_cache(maxsize=32)
def _corners(arm_px: int) -> tuple[Surface, ...]:
    """Clockwise from the top left."""
    corner, thick_px = Surface((arm_px, arm_px), pygame.SRCALPHA), max(1, arm_px // 4)
    for color, inset_px in ((THEME.ink, 0), (_COLOR, 1)):
        length_px, width_px = arm_px - 2 * inset_px, thick_px + 2 - 2 * inset_px
        corner.fill(color, (inset_px, inset_px, length_px, width_px))
        corner.fill(color, (inset_px, inset_px, width_px, length_px))
    return tuple(pygame.transform.rotate(corner, -90 * quarter) for quarter in range(4))
