"""Actions, focusable controls, and the hit areas that a frame registers for input."""

from collections.abc import Callable
from dataclasses import dataclass, field

import pygame
from pygame import Rect

from game.frozen import frozen

Pixel = tuple[int, int]
Run = Callable[[], object]


@frozen
class Action:
    """Something the user can do, for a button, a menu row or a dialog to show."""

    label: str
    run: Run | None
    key: str = ""
    tip: str = ""
    enabled: bool = True
    on: bool = False
    primary: bool = False


class Focusable:
    """A control that can have the keyboard focus."""

    takes_text = False

    def key(self, name: str) -> bool:
        """Whether it took the shortcut."""
        return False

    def typed(self, event: pygame.Event) -> None:
        """Takes text input, finished or still being composed in an input method."""

    def tabbed_to(self) -> None:
        """Called when it gains the focus other than by a click."""

    def left(self) -> None:
        """Called when it loses the focus."""


@dataclass(slots=True)
class HitArea:
    """A part of the window that takes pointer input. `seen` is the part of `rect` that is not clipped."""

    label: str
    rect: Rect
    seen: Rect
    action: Run | None = None
    tip: str = ""
    enabled: bool = True
    on: bool = False
    drag: Callable[[Pixel], object] | None = None
    drop: Callable[[Pixel], object] | None = None
    double: Run | None = None
    context: Run | None = None
    wheel: Callable[[float], object] | None = None
    focus: Focusable | None = None
    reveal: Callable[[Rect], None] | None = None
    """Scrolls a rectangle into view, where the area lies in something that scrolls."""


@dataclass(slots=True)
class ControlLayer:
    """The hit areas, shortcuts and texts of the screen or of one popup. Only the top layer gets input."""

    areas: list[HitArea] = field(default_factory=list)
    keys: dict[str, Run] = field(default_factory=dict)
    texts: list[str] = field(default_factory=list)

    def at(self, pixel: Pixel) -> HitArea | None:
        return next((area for area in reversed(self.areas) if area.seen.collidepoint(pixel)), None)
