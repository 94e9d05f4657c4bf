"""What the window needs of a screen."""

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
        """An event that no control took. A press outside the panels gives the screen the mouse until its release."""

    def tick(self, seconds: float) -> bool:
        """Lets time pass. True asks for a frame and another tick at once; False lets the window sleep."""
        return False

    def dropped(self, path: Path) -> bool:
        """Whether the screen has a use of its own for a file dropped on the window."""
        return False

    def leave(self, then: Callable[[], object]) -> None:
        """The user wants to quit or open something else. A screen with unsaved work asks before it calls `then`."""
        then()

    def close(self) -> None:
        """The screen is gone for good."""

    def rescue(self, error: Exception) -> str:
        """Writes a log of an unexpected error, and whatever would otherwise be lost. Returns a message saying where."""
        from game.files.autosave import rescue

        return rescue(None, error)
