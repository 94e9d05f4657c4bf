"""The window: its loop, its controls and its screens."""

import sys


def open_window(file: str | None, free: bool = False) -> int:
    """Runs the window until it is closed, and returns the exit status.

    It opens on the start screen, or on `file`: a save, a scenario or a built-in one's stem. With `free`, a scenario
    opens on the free table, to be deployed before it begins.
    """
    import pygame

    if not getattr(pygame, "IS_CE", False):
        print(
            "Musterfield needs pygame-ce, but the older pygame is installed over it. To mend that, run:\n"
            "  pip uninstall pygame pygame-ce\n  pip install pygame-ce",
            file=sys.stderr,
        )
        return 1
    from game.ui.loop import run

    return run(file, free)
