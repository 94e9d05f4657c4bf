"""The window: its loop, its controls and its screens."""

import importlib.metadata
import sys

_CLASH = """Musterfield needs pygame-ce, but the old pygame is installed, and the two cannot share an environment. Run:
  pip uninstall -y pygame pygame-ce
  pip install pygame-ce"""


def open_window(file: str | None, free: bool = False) -> int:
    """Runs the window until it is closed, and returns the exit status.

    It opens on the start screen, or on `file`: a save, a scenario or a built-in one's stem. With `free`, a scenario
    opens on the free table, to be deployed before it begins.
    """
    if _has_old_pygame():
        print(_CLASH, file=sys.stderr)
        return 1
    from game.ui.loop import run

    return run(file, free)


def _has_old_pygame() -> bool:
    """Both packages install the same module, and a mixture of their files may not even import."""
    if list(importlib.metadata.distributions(name="pygame")):
        return True
    import pygame

    return not getattr(pygame, "IS_CE", False)
