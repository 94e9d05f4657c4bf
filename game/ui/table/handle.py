"""The knob in front of a counter by which it is turned, and the buttons that do the same."""

import math
from collections.abc import Callable
from functools import partial

from game.geometry.shapes import Point, Square, heading
from game.render.camera import Camera
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.ui.kit import Action
from game.ui.table.snapping import STEP_DEG


class TurnHandle:
    def __init__(self, camera: Camera, square: Square, ui_scale: float) -> None:
        x, y = heading(square.facing)
        front_in = square.counter_in / 2
        # Far enough out to clear a name.
        knob_in = front_in + 28 * ui_scale / camera.scale
        self._camera = camera
        self._radius_px = 6 * ui_scale
        self._root: Point = (square.x + x * front_in, square.y + y * front_in)
        self.knob: Point = (square.x + x * knob_in, square.y + y * knob_in)

    def hit(self, pixel: Point) -> bool:
        return math.dist(self._camera.to_screen(self.knob), pixel) <= self._radius_px * 1.6

    def draw(self, pen: Overlay) -> None:
        pen.line([self._root, self.knob], THEME.accent)
        pen.dot(self.knob, THEME.accent, 6)
        pen.dot(self.knob, THEME.ink, 2)


def turn_actions(turn: Callable[[float], object], tip: str = "") -> list[Action]:
    return [
        Action("Turn left", partial(turn, -STEP_DEG), "q", tip),
        Action("Turn right", partial(turn, STEP_DEG), "e", tip),
    ]
