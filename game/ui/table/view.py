"""Moves the camera: panning, zooming, and gliding to what is out of sight."""

import math
from collections.abc import Collection, Iterable

import pygame

from game.geometry.shapes import Point, Square, between
from game.render.camera import Camera
from game.ui.kit import Action
from game.ui.kit.controls import Pixel
from game.ui.kit.keys import COMMAND
from game.ui.table.snapping import FINE_STEP_DEG, STEP_DEG

CLICK_PX = 4
"""A press that strays no farther is a click, not a drag."""

_PAN_BUTTONS = (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
_ARROWS = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}
_ZOOM_STEP = 1.2
_GLIDE_SECONDS = 0.25
_SETTLING_SECONDS = 0.2


def wheel_turn(event: pygame.Event, mods: int) -> float:
    """The degrees that a notch of the wheel turns a counter by; 0 for a plain wheel, which zooms."""
    if event.type != pygame.MOUSEWHEEL or not mods & (pygame.KMOD_SHIFT | COMMAND):
        return 0.0
    # macOS reports Shift with the wheel as a sideways scroll, in which up is left.
    notches = event.y or -event.x
    return -math.copysign(FINE_STEP_DEG if mods & COMMAND else STEP_DEG, notches) if notches else 0.0


class View:
    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.clicked = False
        """Whether the last event was the right button going up without having panned."""
        self._grip: Pixel | None = None
        self._panned_px = 0.0
        self._glide: tuple[Point, Point] | None = None
        self._glided = 0.0
        self._settling_seconds = 0.0

    @property
    def panning(self) -> bool:
        return self._grip is not None

    @property
    def moving(self) -> bool:
        """Whether the view is moving, or did so a moment ago."""
        return self.panning or self._settling_seconds > 0

    def grip(self, pixel: Pixel | None) -> None:
        """Starts panning from `pixel`; None stops."""
        self._grip, self._panned_px = pixel, 0.0

    def handle(self, event: pygame.Event, pointer: Pixel, mods: int) -> bool:
        """Whether the event was the view's."""
        self.clicked = False
        if event.type == pygame.MOUSEBUTTONDOWN and event.button in _PAN_BUTTONS:
            self.grip(pointer)
        elif event.type == pygame.MOUSEBUTTONUP and event.button in _PAN_BUTTONS and self._grip:
            self._grip = None
            self.clicked = event.button == pygame.BUTTON_RIGHT and self._panned_px <= CLICK_PX
        elif event.type == pygame.MOUSEMOTION and self._grip:
            self.camera.pan(pointer[0] - self._grip[0], pointer[1] - self._grip[1])
            self._panned_px += math.dist(pointer, self._grip)
            self._grip = pointer
        elif event.type == pygame.MOUSEWHEEL and not mods & (pygame.KMOD_SHIFT | COMMAND):
            self.camera.zoom(_ZOOM_STEP ** max(-5, min(5, event.y)), pointer)
            self._settling_seconds = _SETTLING_SECONDS
        else:
            return False
        self._glide = None
        return True

    def tick(self, seconds: float, held: Collection[str]) -> bool:
        """Whether the view is on the move."""
        if ways := [way for key, way in _ARROWS.items() if key in held]:
            stride_px = self.camera.viewport.height * min(seconds, 0.05)
            self.camera.pan(sum(x for x, _ in ways) * stride_px, sum(y for _, y in ways) * stride_px)
            self._glide, self._settling_seconds = None, _SETTLING_SECONDS
            return True
        if not self._glide:
            settling_seconds, self._settling_seconds = (
                self._settling_seconds,
                max(0.0, self._settling_seconds - seconds),
            )
            return settling_seconds > 0
        self._glided = min(1.0, self._glided + seconds / _GLIDE_SECONDS)
        self.camera.look_at(between(*self._glide, 1 - (1 - self._glided) ** 2))
        if self._glided == 1:
            self._glide = None
        return True

    def pan_at_edge(self, seconds: float, pointer: Pixel) -> bool:
        """Pans toward a drag that has left the viewport, while there is more table that way. Returns whether it did."""
        camera, viewport = self.camera, self.camera.viewport
        (left, top, right, bottom), (width_in, height_in) = camera.visible, camera.table
        east = (pointer[0] >= viewport.right - 2 and right < width_in) - (pointer[0] <= viewport.left + 1 and left > 0)
        south = (pointer[1] >= viewport.bottom - 2 and bottom < height_in) - (pointer[1] <= viewport.top and top > 0)
        stride_px = viewport.height * min(seconds, 0.05) / 2
        camera.pan(-east * stride_px, -south * stride_px)
        return bool(east or south)

    def reveal(self, what: Square | Point) -> None:
        """Glides to a counter or a point, unless it is in sight."""
        left, top, right, bottom = self.camera.visible
        margin_in = min(what.extent_in, (bottom - top) / 4) if isinstance(what, Square) else 0.0
        margin_in -= 1 / self.camera.scale
        x, y = what[0], what[1]
        if not (left + margin_in <= x <= right - margin_in and top + margin_in <= y <= bottom - margin_in):
            self._glide, self._glided = (((left + right) / 2, (top + bottom) / 2), (x, y)), 0.0

    def widen_for(self, squares: Iterable[Square]) -> None:
        """Zooms out as far as it must to show these counters beside all that is in sight already."""
        boxes = [self.camera.visible]
        boxes += [(x - side_in, y - side_in, x + side_in, y + side_in) for x, y, _, side_in in squares]
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        if (region := (min(lefts), min(tops), max(rights), max(bottoms))) != boxes[0]:
            width_in, height_in = self.camera.table
            self.camera.fit_region(
                (max(region[0], 0), max(region[1], 0), min(region[2], width_in), min(region[3], height_in))
            )
            self._glide = None

    def actions(self) -> list[Action]:
        return [
            Action("Zoom in", lambda: self.camera.zoom(_ZOOM_STEP**2), key="="),
            Action("Zoom out", lambda: self.camera.zoom(_ZOOM_STEP**-2), key="-"),
            Action("Fit the table", self.camera.fit, key="0"),
        ]
