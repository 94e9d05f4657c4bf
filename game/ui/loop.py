"""The real-time loop: it sleeps until something happens, and outlives an unexpected error."""

import gc
import math
import os
import sys
import time
from collections import deque

import pygame

from game.geometry.cancellation import Cancelled, cancellable
from game.ui.app import App
from game.ui.kit import message, shortcut
from game.ui.kit.desktop import set_hints
from game.ui.screen import Screen
from game.ui.screen_navigator import ScreenNavigator

_FRAME_S = 1 / 60
# Python sees Ctrl+C only between waits.
_LONGEST_WAIT_S = 1.0
# How long a search in this thread may run between looks for Quit or Esc.
_UNWATCHED_S = 0.25


def run(file: str | None, free: bool) -> int:
    set_hints()
    try:
        pygame.display.init()
        if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
            raise pygame.error("there is no display")
        app = App(ScreenNavigator)
    except pygame.error as error:
        print(f"Cannot open a window: {error}. `musterfield --help` lists what works without one.", file=sys.stderr)
        return 1
    try:
        Loop(app, file, free).run()
    finally:
        app.shut()
        pygame.quit()
        # Python would wait for the balance check's workers, which take seconds to start and cannot stop meanwhile.
        from multiprocessing import active_children

        for worker in active_children():
            worker.terminate()
    return 0


class Loop:
    def __init__(self, app: App, file: str | None = None, free: bool = False) -> None:
        self._app = app
        self._to_open, self._free = file, free
        self._busy = True
        self._failures = 0
        self._told = ""
        self._collected_for: Screen | None = None
        self._then = self._watched = time.monotonic()
        self._events: deque[pygame.Event] = deque()

    def run(self) -> None:
        while self._app.running:
            self.turn()

    def turn(self) -> None:
        """Waits for something to do, and does it."""
        try:
            with cancellable(self._interrupted):
                self._step()
        except Cancelled:
            self._app.redraw()
        except Exception as error:
            self._recover(error)
        else:
            self._failures = 0

    def _step(self) -> None:
        app = self._app
        if self._to_open is not None:
            file, self._to_open = self._to_open, None
            app.is_launching = True
            app.navigator.open_file(file, self._free)
        timed = self._busy or app.alarm < math.inf
        self._events += self._wait()
        now = self._watched = time.monotonic()
        seconds, self._then = now - self._then, now
        app.pass_time(seconds)
        while self._events:
            app.handle(self._events.popleft())
        if not app.running:
            return
        # Time spent asleep is no part of an animation that has only just begun.
        self._busy = app.frame(min(seconds, 0.1) if self._busy else seconds if timed else 0.0)
        app.is_launching = False
        self._collect_garbage()

    def _interrupted(self) -> bool:
        """Whether the user has asked to quit, or pressed Esc, while this thread is held up by a search or a report."""
        if time.monotonic() - self._watched < _UNWATCHED_S:
            return False
        self._watched = time.monotonic()
        self._events += pygame.event.get()
        return any(map(_interrupts, self._events))

    def _collect_garbage(self) -> None:
        """Collects garbage when the screen changes, and spares later collections the modules: they take frames."""
        if self._collected_for is not self._app.screen:
            self._collected_for = self._app.screen
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            gc.enable()

    def _wait(self) -> list[pygame.Event]:
        app = self._app
        time.sleep(max(0, self._then + _FRAME_S - time.monotonic()))
        if self._busy or app.dirty or self._events:
            return pygame.event.get()
        wait_s = min(app.next_change() - app.now, app.alarm - app.now, _LONGEST_WAIT_S)
        return [pygame.event.wait(max(1, math.ceil(wait_s * 1000))), *pygame.event.get()]

    def _recover(self, error: Exception) -> None:
        """Tells where the rescue went. A screen that fails again at once is given up, and then the program."""
        app = self._app
        self._failures += 1
        if self._failures > 3:
            raise error
        if self._failures == 1:
            rescues = [screen.rescue(error) for screen in reversed(app.screens or [Screen()])]
            self._told = "\n\n".join([f"Musterfield met an error that it did not expect: {error!r:.300}", *rescues])
            print(self._told, file=sys.stderr)
            app.reset_input()
        else:
            app.back()
        message(app, "Something went wrong", self._told)


def _interrupts(event: pygame.Event) -> bool:
    if event.type == pygame.KEYDOWN:
        return shortcut(event) in ("escape", "ctrl+q")
    return event.type in (pygame.QUIT, pygame.WINDOWCLOSE)
