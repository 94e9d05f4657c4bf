"""What a drawn frame leaves behind for the pointer and the keyboard to act on."""

from collections.abc import Callable
from dataclasses import dataclass, field

import pygame
from pygame import Rect

Pixel = tuple[int, int]
Run = Callable[[], object]


@dataclass(frozen=True, slots=True)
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
    """A control that can hold the keyboard."""

    takes_text = False

    def key(self, name: str) -> bool:
        """Whether it took the shortcut."""
        return False

    def typed(self, event: pygame.Event) -> None:
        """Text, finished or still being composed in an input method."""

    def tabbed_to(self) -> None:
        """The keyboard has come here without a click."""

    def left(self) -> None:
        """The keyboard has gone elsewhere."""


@dataclass(slots=True)
class HitArea:
    """A part of the window that answers the pointer. `seen` is what scrolling leaves of `rect`."""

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
    """Scrolls a rectangle into view, where the spot lies in something that scrolls."""


@dataclass(slots=True)
class ControlLayer:
    """The spots, keys and words of the screen or of one overlay. Only the top layer is live."""

    spots: list[HitArea] = field(default_factory=list)
    keys: dict[str, Run] = field(default_factory=dict)
    texts: list[str] = field(default_factory=list)

    def at(self, pixel: Pixel) -> HitArea | None:
        return next((spot for spot in reversed(self.spots) if spot.seen.collidepoint(pixel)), None)
