"""Works the window as a person would, by synthetic events, one at a time."""

import random
import string
import time
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pygame

from game.folders import home
from game.ui.app import App
from game.ui.kit import file_dialog
from game.ui.kit.keys import NAMED_KEYS
from game.ui.loading import LoadingDialog
from game.ui.screen_navigator import ScreenNavigator

_CODES = {name: code for code, name in NAMED_KEYS.items()}
_MODS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT, "cmd": pygame.KMOD_LGUI}
_MONKEY_KEYS = [
    *string.ascii_lowercase, *"01=-[],.", "f1", "f2", "tab", "shift+tab", "space", "backspace", "delete", "home", "end",
    "left", "right", "up", "down", "shift+left", "pageup", "pagedown", *["enter", "escape"] * 5, *["ctrl+z"] * 3,
    *(f"ctrl+{letter}" for letter in "acdnosvxy"),
]  # fmt: skip
_MONKEY_TEXTS = ["0", "1", "7", "12", "-3", "2.5", "9999999", "nan", "orc", "2d6+1", " ", "<b>&", "Жук", "竜の巣", '"']
_MONKEY_SIZES = [(640, 360), (800, 600), (1280, 720), (700, 900), (1500, 500), (1024, 768)]


class Driver:
    _open = None

    def __init__(self, size=(1280, 720)):
        if Driver._open:
            Driver._open.app.close_screens()
            Driver._open.app.window.destroy()
        Driver._open = self
        self.app = App(ScreenNavigator, size)
        self._mods = 0
        self._buttons = set()
        self._hurried = False

    # Time

    def frame(self, seconds=1 / 60):
        self.app.pass_time(seconds)
        return self.app.frame(seconds)

    def settle(self, frames=5000):
        """Lets animations and computer players run until the window would sleep."""
        self.wait()
        for _ in range(frames):
            drew = self.frame(0.1)
            if not drew and self.app.alarm == float("inf"):
                return
            if not drew:
                # Frames that draw nothing would all be spent before another thread had finished.
                time.sleep(0.002)
        raise AssertionError("The window never came to rest.")

    def send(self, kind, **fields):
        self.app.handle(pygame.Event(kind, fields))
        if not self._hurried:
            self.frame()
        self.wait()

    def wait(self):
        """Lets a file finish opening, however slow the machine is."""
        while self.app.overlays and isinstance(self.app.overlays[-1], LoadingDialog):
            time.sleep(0.01)
            self.frame(0)

    # Looking

    @property
    def layer(self):
        if self.app.dirty:
            self.frame(0)
        return self.app.layer

    @property
    def match(self):
        """The battle on the screen, which only a test may read."""
        return self.app.screen.context.control._match

    def labels(self):
        return [spot.label for spot in self.layer.areas if spot.label]

    def texts(self):
        return list(self.layer.texts)

    def shows(self, words):
        return any(words in text for text in self.texts())

    def find(self, label, nth=0):
        found = [spot for spot in self.layer.areas if spot.label == label]
        assert found, f"No {label!r} among {self.labels()}"
        return found[nth]

    def off_screen(self):
        """The controls that are cut off or squeezed to nothing, other than by scrolling."""
        window = self.app.surface.get_rect()
        spots = (spot for spot in self.layer.areas if spot.label and not spot.reveal)
        return [s.label for s in spots if not window.contains(s.rect) or s.seen != s.rect or min(s.rect.size) < 4]

    def shot(self, path):
        self.frame(0)
        pygame.image.save(self.app.surface, path)

    # The mouse

    def place(self, target, nth=0):
        """The pixel for a label, scrolled into view, or for a pixel."""
        if not isinstance(target, str):
            return round(target[0]), round(target[1])
        spot = self.find(target, nth)
        if spot.seen != spot.rect and spot.reveal:
            spot.reveal(spot.rect)
            self.app.redraw()
            spot = self.find(target, nth)
        return spot.seen.center

    def move(self, target):
        (x, y), (old_x, old_y) = self.place(target), self.app.pointer
        held = tuple(button in self._buttons for button in (1, 2, 3))
        self.send(pygame.MOUSEMOTION, pos=(x, y), rel=(x - old_x, y - old_y), buttons=held)

    def press(self, target, button=1):
        self.move(target)
        self._buttons.add(button)
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.app.pointer, button=button)

    def release(self, target=None, button=1):
        if target is not None:
            self.move(target)
        self._buttons.discard(button)
        self.send(pygame.MOUSEBUTTONUP, pos=self.app.pointer, button=button)

    def click(self, target, button=1, nth=0):
        self.app.pass_time(0.5)
        self.press(self.place(target, nth), button)
        self.release(button=button)

    def double_click(self, target):
        self.click(target)
        self.press(self.app.pointer)
        self.release()

    def drag(self, start, end, button=1, steps=3):
        (x, y), (to_x, to_y) = self.place(start), self.place(end)
        self.app.pass_time(0.5)
        self.press((x, y), button)
        for step in range(1, steps + 1):
            self.move((x + (to_x - x) * step / steps, y + (to_y - y) * step / steps))
        self.release(button=button)

    def wheel(self, target, clicks):
        self.move(target)
        self.send(pygame.MOUSEWHEEL, x=0, y=clicks, precise_x=0.0, precise_y=float(clicks), flipped=False)

    # The keyboard

    def key(self, shortcut):
        *mods, name = shortcut.split("+")
        code, mod = _CODES.get(name) or ord(name), self._mods | sum(_MODS[word] for word in mods)
        self.send(pygame.KEYDOWN, key=code, mod=mod, scancode=0, unicode="")
        self.send(pygame.KEYUP, key=code, mod=self._mods, scancode=0, unicode="")

    @contextmanager
    def holding(self, modifier):
        self._mods |= _MODS[modifier]
        self.send(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=self._mods, scancode=0, unicode="")
        yield
        self._mods &= ~_MODS[modifier]
        self.send(pygame.KEYUP, key=pygame.K_LSHIFT, mod=self._mods, scancode=0, unicode="")

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def fill(self, label, text, nth=0):
        self.click(label, nth=nth)
        self.key("ctrl+a")
        self.type(text) if text else self.key("backspace")

    def choose(self, label, choice, nth=0):
        """Picks from a Choice, whether it drops down or lies side by side."""
        if self.find(label, nth).action:
            self.click(label, nth=nth)
            self.click(choice)
        else:
            self.place(label, nth)
            rect = self.find(label, nth).rect
            self.click(next(s for s in self.layer.areas if s.label == choice and rect.contains(s.rect)).seen.center)

    # The window

    def resize(self, size):
        self.app.window.size = size
        pygame.event.clear()
        self.send(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))

    def monkey(self, seed, steps, each=None, avoid=("Quit",)):
        """Seeded random clicks, drags, keys and resizes, calling `each` after every one.

        File dialogs are held inside the test's own data folder.
        """
        chance, pen = random.Random(seed), home()
        go_to, finish = file_dialog.FileDialog._go_to, file_dialog.FileDialog._finish

        def penned(path):
            return Path(path).resolve().is_relative_to(pen.resolve())

        with (
            mock.patch.object(file_dialog.FileDialog, "_go_to", lambda d, to: go_to(d, to if penned(to) else pen)),
            mock.patch.object(file_dialog.FileDialog, "_finish", lambda d, path: penned(path) and finish(d, path)),
        ):
            for _ in range(steps):
                # A quick hand gets several events into one frame.
                self._hurried = chance.random() < 0.8
                self._random_step(chance, avoid)
                self._hurried = False
                self.frame()
                if each:
                    each()

    def _random_step(self, chance, avoid):
        def anywhere():
            return tuple(chance.randrange(-5, length + 5) for length in self.app.size)

        spots = [spot for spot in self.layer.areas if spot.label and spot.seen and spot.label not in avoid]
        somewhere = chance.choice(spots).seen.center if spots and chance.random() < 0.6 else anywhere()
        button = chance.choice([1, 1, 1, 1, 1, 1, 2, 3])
        moves = [
            (36, lambda: self.click(somewhere, button)),
            (4, lambda: self.double_click(somewhere)),
            (12, lambda: self.drag(somewhere, anywhere(), button, steps=1)),
            (2, lambda: self.press(somewhere, button)),
            (4, lambda: self.release(anywhere(), chance.choice([*sorted(self._buttons), button]))),
            (6, lambda: self.wheel(somewhere, chance.choice([-9, -1, 1, 9]))),
            (24, lambda: self.key(chance.choice(_MONKEY_KEYS))),
            (10, lambda: self.type(chance.choice(_MONKEY_TEXTS))),
            (1, lambda: self.resize(chance.choice(_MONKEY_SIZES))),
            (2, lambda: self.frame(1.0)),
        ]
        chance.choices([move for _, move in moves], [weight for weight, _ in moves])[0]()
