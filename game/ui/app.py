"""The window and its screens, fed one event and one frame at a time."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import pygame

from game.files.problems import BadFile
from game.render.program_icon import program_icon
from game.ui.kit import InputRouter, before_discarding, shortcut, styles
from game.ui.kit.desktop import in_pixels, is_mac, screen_size, window_size
from game.ui.kit.dialog import HoldsInput
from game.ui.navigator import Navigator
from game.ui.screen import Screen
from game.ui.settings import load_settings, save_settings

_SMALLEST_PX = (640, 360)
_DESKTOP_DRIVERS = ("x11", "windows", "cocoa")
# A dialog learns its height by being drawn, and its scroll bar may then change that height.
_MOST_PASSES = 4
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
_KEY_EVENTS = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.TEXTEDITING)
_WINDOW_EVENTS = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE)


@runtime_checkable
class Working(Protocol):
    """An overlay that waits for another thread, and is polled before each frame while it is on top."""

    def poll(self) -> None: ...


class SecondWindow(Protocol):
    """A window beside the main one, which takes its own events and draws its own frames."""

    window: pygame.Window

    def handle(self, event: pygame.Event) -> None: ...
    def frame(self, seconds: float) -> bool: ...
    def close(self) -> None: ...


class App(InputRouter):
    """The window, its settings and its stack of screens."""

    def __init__(self, navigator: Callable[["App"], Navigator], size: tuple[int, int] | None = None) -> None:
        """Opens the window, at the remembered size unless `size` is given. Raises pygame.error with no display."""
        super().__init__()
        self.navigator = navigator(self)
        self.settings, problems = load_settings()
        for problem in problems:
            self.toast(problem)
        self.running = True
        self.is_launching = False
        """Whether the user is waiting for the window's very first frame."""
        self.alarm = math.inf
        self.screens: list[Screen] = []
        self.second_window: SecondWindow | None = None
        pygame.display.init()
        pygame.key.stop_text_input()
        size = size or window_size(screen_size(), self.settings.window)
        self.window = pygame.Window("Musterfield", size, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = _SMALLEST_PX
        self.window.set_icon(program_icon(64))
        if self.full_screen:
            self.window.set_fullscreen(desktop=True)
        self.window.get_surface()
        self._rescale()

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def size(self) -> tuple[int, int]:
        return self.surface.get_size()

    @property
    def density(self) -> float:
        """The surface's pixels to one of the window's points: 2 on a Retina screen, and 1.5 on Windows at 150%."""
        return self.surface.width / self.window.size[0]

    # Screens

    @property
    def screen(self) -> Screen:
        if not self.screens:
            self.screens.append(self.navigator.start_screen())
        return self.screens[-1]

    @property
    def back_label(self) -> str:
        return "Editor" if len(self.screens) > 1 else "Start screen"

    def show(self, screen: Screen) -> None:
        """Replaces every screen. See `leave` for asking them first."""
        self.close_screens()
        self.push(screen)

    def push(self, screen: Screen) -> None:
        self.reset_input()
        self.screens.append(screen)

    def back(self) -> None:
        """Closes the screen, for the one that it was pushed over or else the start screen."""
        self.reset_input()
        if self.screens:
            self.screens.pop().close()

    def close_screens(self) -> None:
        while self.screens:
            self.back()

    def leave(self, then: Callable[[], object]) -> None:
        """Calls `then` once every open form and every screen has agreed to go."""

        def ask_screens() -> None:
            self.focus = None
            self.overlays.clear()
            self._ask_to_leave(list(self.screens), then)

        before_discarding(self, self.overlays, ask_screens)

    def leave_screen(self) -> None:
        """Goes back once the top screen has agreed."""
        self.focus = None
        self.screen.leave(self.back)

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
        self.close_second_window()
        if not self.full_screen and self.window.size != self.settings.window:
            self.change_settings(window=self.window.size)
        self.window.destroy()

    def close_second_window(self) -> None:
        if second := self.second_window:
            self.second_window = None
            second.close()
            self.redraw()

    # Settings

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.redraw()
        try:
            save_settings(changes)
        except BadFile as error:
            self.toast(f"The settings will not be remembered. {error}")

    @property
    def full_screen(self) -> bool:
        return self.settings.full_screen

    def toggle_full_screen(self) -> None:
        if self.full_screen:
            self.change_settings(full_screen=False)
            self.window.set_windowed()
        else:
            self.change_settings(full_screen=True, window=self.window.size)
            self.window.set_fullscreen(desktop=True)

    def _rescale(self) -> None:
        """Sets the interface scale, reduced if the window is too small for the chosen one."""
        width, height = (length / self.density for length in self.size)
        most = min(width / styles.SMALLEST_WINDOW[0], height / styles.SMALLEST_WINDOW[1])
        automatic = max(1, math.floor(min(width / 1500, height / 820) * 8) / 8)
        self.scale = min(self.settings.scale or automatic, most) * self.density

    # Events and frames

    def wake_in(self, seconds: float) -> None:
        """Asks for a tick and a frame, even if no event comes."""
        self.alarm = min(self.alarm, self.now + seconds)

    def handle(self, event: pygame.Event) -> None:
        if (second := self.second_window) and getattr(event, "window", None) is second.window:
            if event.type == pygame.WINDOWCLOSE:
                self.close_second_window()
            else:
                second.handle(event)
            return
        key = shortcut(event) if event.type == pygame.KEYDOWN else ""
        if event.type == pygame.WINDOWCLOSE and is_mac() and self.mods & pygame.KMOD_GUI:
            return  # The menu's answer to Cmd+W, which the screen also gets as a key.
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE) or key == "ctrl+q":
            # A question that is already up is asked afresh.
            self.overlays[:] = [each for each in self.overlays if isinstance(each, HoldsInput)]
            self.quit()
        elif event.type == pygame.DROPFILE:
            self._drop(Path(event.file))
        elif key == "f11":
            self.toggle_full_screen()
        elif event.type in _POINTER_EVENTS + _KEY_EVENTS + _WINDOW_EVENTS:
            self._route(event)
        else:
            return
        self.dirty = True

    def _route(self, event: pygame.Event) -> None:
        event = in_pixels(event, self.density)
        acts = event.type not in (pygame.MOUSEMOTION, pygame.MOUSEWHEEL, pygame.KEYUP, *_WINDOW_EVENTS)
        if self._stale and (acts or not self.layer.areas) and not self._is_typing(event):
            # The controls of the last frame would act on a state that has since changed.
            self._draw()
        if not self.take(event):
            self.screen.handle(event)
        self._stale |= acts or event.type in (pygame.MOUSEWHEEL, pygame.WINDOWSIZECHANGED)

    def _is_typing(self, event: pygame.Event) -> bool:
        """Whether the event types in a text box. Those need no frame between them, so slow frames cause no lag."""
        if not (self.focus and self.focus.takes_text):
            return False
        key = shortcut(event).removeprefix("shift+")
        return event.type in _KEY_EVENTS and (len(key) <= 1 or key in ("space", "backspace"))

    def _drop(self, path: Path) -> None:
        self.focus = None
        if pygame.display.get_driver() in _DESKTOP_DRIVERS:
            # The window hears nothing of the pointer while another program drags a file across it.
            (x, y), (left, top) = pygame.mouse.get_pos(desktop=True), self.window.position
            self._route(pygame.Event(pygame.MOUSEMOTION, pos=(x - left, y - top), rel=(0, 0), buttons=(0, 0, 0)))
        if not self.screen.dropped(path):
            self.navigator.open_file(path)
        self.redraw()

    def frame(self, seconds: float = 0.0) -> bool:
        """Ticks the screen and draws it if anything has changed. Returns whether the screen is busy."""
        if self.alarm <= self.now:
            self.alarm, self.dirty = math.inf, True
        for overlay in self.overlays[-1:]:
            if isinstance(overlay, Working):
                overlay.poll()
        busy = self.screen.tick(seconds)
        if busy or self.dirty:
            self._draw()
            self.window.flip()
        return bool(self.second_window and self.second_window.frame(seconds)) or busy

    def _draw(self) -> None:
        self._rescale()
        for _ in range(_MOST_PASSES):
            self.paint(self.surface, self.screen)
            if not self._stale:
                break
        title = f"{self.screen.title} – Musterfield" if self.screen.title else "Musterfield"
        if title != self.window.title:
            self.window.title = title
