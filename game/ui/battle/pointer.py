"""Turns the mouse's events on the table into a mode's presses, drags and clicks."""

import math

import pygame

from game.ui.battle.modes.mode import Mode
from game.ui.battle.stage import Stage
from game.ui.kit import Pixel
from game.ui.table.view import CLICK_PX, wheel_turn


class Pointer:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._holder: Mode | None = None
        """The mode in which the left button went down. If the mode changes meanwhile, the gesture is void."""
        self._pressed_at: Pixel = (0, 0)
        self._dragging = self._panning = self._only_skips = self._stirred = False

    def press(self, mode: Mode, only_skips: bool) -> None:
        """With `only_skips`, a click has done its work by ending an animation, but a drag is still a drag."""
        self._holder, self._pressed_at = mode, self._stage.app.pointer
        self._dragging, self._only_skips = False, only_skips
        mode.press()

    def handle(self, event: pygame.Event, mode: Mode) -> None:
        stage, app = self._stage, self._stage.app
        if app.pointer != stage.ordered_at:
            stage.ordered_at = None
        if event.type == pygame.MOUSEMOTION and self._holder is mode and not (self._dragging or self._panning):
            self._notice_drag(mode)
        if event.type != pygame.MOUSEMOTION:
            self.follow(mode)
        if stage.view.handle(event, app.pointer, app.mods):
            if stage.view.clicked:
                mode.right_click()
        elif degrees := wheel_turn(event, app.mods):
            mode.turn(degrees)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release(mode)
        self._stirred = True

    def follow(self, mode: Mode, table_moved: bool = False) -> None:
        """Keeps what is dragged under the pointer. Of a frame's many motions, only the last counts."""
        if self._dragging and self._holder is mode and (self._stirred or table_moved):
            mode.drag()
        self._stirred = False

    def _notice_drag(self, mode: Mode) -> None:
        if math.dist(self._stage.app.pointer, self._pressed_at) > CLICK_PX * self._stage.app.scale:
            self._dragging = mode.begin_drag()
            self._panning = not self._dragging
            if self._panning:
                self._stage.view.grip(self._pressed_at)

    def _release(self, mode: Mode) -> None:
        holder, dragging, panning = self._holder, self._dragging, self._panning
        self._holder, self._dragging, self._panning = None, False, False
        if panning:
            self._stage.view.grip(None)
        elif holder is mode and dragging:
            mode.drop()
        elif holder is mode and not self._only_skips:
            mode.click()
