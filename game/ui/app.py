"""The window and its screens, fed one event and one frame at a time."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import pygame

from game.files.text import BadFile
from game.ui.kit import Desk, look, shortcut
from game.ui.screen import Screen
from game.ui.settings import load_settings, save_settings

WAKE = pygame.event.custom_type()
_SMALLEST_PX = (640, 360)
# A dialog learns its height by being drawn, and its scroll bar may then change that height.
_MOST_PASSES = 4
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
_KEY_EVENTS = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.TEXTEDITING)
_WINDOW_EVENTS = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE, WAKE)


class App(Desk):
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        """Opens the window, at the remembered size unless `size` is given. Raises pygame.error with no display."""
        super().__init__()
        self.settings = load_settings()
        self.running = True
        self.full_screen = False
        self.alarm = math.inf
        self.screens: list[Screen] = []
        pygame.display.init()
        pygame.key.stop_text_input()
        desktop = pygame.display.get_desktop_sizes()[0]
        remembered = [min(pair) for pair in zip(self.settings.window, desktop, strict=True)]
        self.window = pygame.Window("Musterfield", size or remembered, resizable=True)
        self.window.minimum_size = _SMALLEST_PX
        self.window.get_surface()
        self._rescale()

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def size(self) -> tuple[int, int]:
        return self.surface.get_size()

    # Screens

    @property
    def screen(self) -> Screen:
        if not self.screens:
            from game.ui.start.screen import StartScreen

            self.screens.append(StartScreen(self))
        return self.screens[-1]

    @property
    def back_label(self) -> str:
        return "Editor" if len(self.screens) > 1 else "Start screen"

    def show(self, screen: Screen) -> None:
        """Replaces every screen. See `leave` for asking them first."""
        self.close_screens()
        self.push(screen)

    def push(self, screen: Screen) -> None:
        self.let_go()
        self.screens.append(screen)

    def back(self) -> None:
        """Closes the screen, for the one that it was pushed over or else the start screen."""
        self.let_go()
        if self.screens:
            self.screens.pop().close()

    def close_screens(self) -> None:
        while self.screens:
            self.back()

    def leave(self, then: Callable[[], object]) -> None:
        """Calls `then` once every screen has agreed to go."""
        self.focus = None
        self._ask_to_leave(list(self.screens), then)

    def _ask_to_leave(self, screens: list[Screen], then: Callable[[], object]) -> None:
        if screens:
            screens[-1].leave(lambda: self._ask_to_leave(screens[:-1], then))
        else:
            then()

    def quit(self) -> None:
        self.leave(lambda: setattr(self, "running", False))

    def shut(self) -> None:
        """Closes the screens and the window, and remembers its size."""
        self.close_screens()
        if not self.full_screen and self.size != self.settings.window:
            self.change_settings(window=self.size)
        self.window.destroy()

    # Settings

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.redraw()
        try:
            save_settings(self.settings)
        except BadFile as error:
            self.toast(f"The settings will not be remembered. {error}")

    def toggle_full_screen(self) -> None:
        self.full_screen = not self.full_screen
        if self.full_screen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()
        self.redraw()

    def _rescale(self) -> None:
        """The scale gives way before anything can fall off the window."""
        width, height = self.size
        most = min(width / look.SMALLEST_WINDOW[0], height / look.SMALLEST_WINDOW[1])
        automatic = max(1, math.floor(min(width / 1500, height / 820) * 8) / 8)
        self.scale = min(self.settings.scale or automatic, most)

    # Events and frames

    def wake(self) -> None:
        """Asks for a tick and a frame. Any thread may call it."""
        pygame.event.post(pygame.Event(WAKE))

    def wake_in(self, seconds: float) -> None:
        self.alarm = min(self.alarm, self.now + seconds)

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.overlays.clear()
            self.quit()
        elif event.type == pygame.DROPFILE:
            self._drop(Path(event.file))
        elif event.type == pygame.KEYDOWN and shortcut(event) in ("f11", "ctrl+q"):
            self.toggle_full_screen() if shortcut(event) == "f11" else self.quit()
        elif event.type in _POINTER_EVENTS + _KEY_EVENTS + _WINDOW_EVENTS:
            self._route(event)
        else:
            return
        self.dirty = True

    def _route(self, event: pygame.Event) -> None:
        acts = event.type not in (pygame.MOUSEMOTION, pygame.MOUSEWHEEL, pygame.KEYUP, *_WINDOW_EVENTS)
        if self._stale and (acts or not self.layer.spots):
            # The controls of the last frame would act on a state that has since changed.
            self._draw()
        if not self.take(event):
            self.screen.handle(event)
        self._stale |= acts or event.type in (pygame.MOUSEWHEEL, pygame.WINDOWSIZECHANGED)

    def _drop(self, path: Path) -> None:
        from game.ui.opening import open_file

        if not self.screen.dropped(path):
            open_file(self, path)
        self.redraw()

    def frame(self, seconds: float = 0.0) -> bool:
        """Ticks the screen and draws it if anything has changed. Returns whether the screen is busy."""
        if self.alarm <= self.now:
            self.alarm, self.dirty = math.inf, True
        busy = self.screen.tick(seconds)
        if busy or self.dirty:
            self._draw()
            self.window.flip()
        return busy

    def _draw(self) -> None:
        self._rescale()
        for _ in range(_MOST_PASSES):
            self.paint(self.surface, self.screen)
            if not self._stale:
                break
        title = f"{self.screen.title} – Musterfield" if self.screen.title else "Musterfield"
        if title != self.window.title:
            self.window.title = title
