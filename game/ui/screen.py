"""The base class of the window's screens."""

from collections.abc import Callable
from pathlib import Path

import pygame

from game.ui.kit import Canvas


class Screen:
    """Fills the window. Only `draw` has to be written."""

    title = ""

    def draw(self, ui: Canvas) -> None:
        """Draws everything, laid out from `ui.rect`. It is called only when something may have changed."""
        raise NotImplementedError

    def handle(self, event: pygame.Event) -> None:
        """Handles an event that no control took. A press outside the panels captures the mouse until its release."""

    def tick(self, seconds: float) -> bool:
        """Lets time pass. True asks for a frame and another tick at once; False lets the window sleep."""
        return False

    def dropped(self, path: Path) -> bool:
        """Whether the screen has a use of its own for a file dropped on the window."""
        return False

    def leave(self, then: Callable[[], object]) -> None:
        """Calls `then` if the screen may be closed. A screen with unsaved work asks the user first."""
        then()

    def close(self) -> None:
        """Called once the screen has been removed, to release what it holds."""

    def rescue(self, error: Exception) -> str:
        """Writes a log of an unexpected error, and whatever would otherwise be lost. Returns a message saying where."""
        from game.files.rescue import rescue

        return rescue(None, error)
