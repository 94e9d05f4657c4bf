"""Turns the mouse's events on the table into a mode's presses, drags and clicks."""

import math

import pygame

from game.ui.battle.battle_context import BattleContext
from game.ui.battle.modes.mode import Mode
from game.ui.kit import Pixel
from game.ui.table.view import CLICK_PX, wheel_turn


class Pointer:
    def __init__(self, context: BattleContext) -> None:
        self._context = context
        self._holder: Mode | None = None
        """The mode in which the left button went down. If the mode changes meanwhile, the gesture is void."""
        self._pressed_at: Pixel = (0, 0)
        self._dragging = self._panning = self._only_skips = self._moved = False

    def press(self, mode: Mode, only_skips: bool) -> None:
        """With `only_skips`, the press has skipped an animation, so it may start a drag but is not a click."""
        self._holder, self._pressed_at = mode, self._context.app.pointer
        self._dragging, self._only_skips = False, only_skips
        mode.press()

    def handle(self, event: pygame.Event, mode: Mode) -> None:
        context, app = self._context, self._context.app
        if app.pointer != context.ordered_at:
            context.ordered_at = None
        if event.type == pygame.MOUSEMOTION and self._holder is mode and not (self._dragging or self._panning):
            self._notice_drag(mode)
        if event.type != pygame.MOUSEMOTION:
            self.follow(mode)
        if context.view.handle(event, app.pointer, app.mods):
            if context.view.clicked:
                mode.right_click()
        elif degrees := wheel_turn(event, app.mods):
            mode.turn(degrees)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release(mode)
        self._moved = True

    def follow(self, mode: Mode, table_moved: bool = False) -> None:
        """Keeps what is dragged under the pointer. Of a frame's many motions, only the last counts."""
        if self._dragging and self._holder is mode and (self._moved or table_moved):
            mode.drag()
        self._moved = False

    def _notice_drag(self, mode: Mode) -> None:
        if math.dist(self._context.app.pointer, self._pressed_at) > CLICK_PX * self._context.app.scale:
            self._dragging = mode.begin_drag()
            self._panning = not self._dragging
            if self._panning:
                self._context.view.grip(self._pressed_at)

    def _release(self, mode: Mode) -> None:
        holder, dragging, panning = self._holder, self._dragging, self._panning
        self._holder, self._dragging, self._panning = None, False, False
        if panning:
            self._context.view.grip(None)
        elif holder is mode and dragging:
            mode.drop()
        elif holder is mode and not self._only_skips:
            mode.click()
