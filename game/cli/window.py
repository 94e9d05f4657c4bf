"""`musterfield [FILE]`"""

import argparse
import importlib.metadata
import os
import sys

from game.files.scenarios import locate


def run(args: argparse.Namespace) -> int:
    if args.file:
        locate(args.file)
    if obstacle := _wrong_pygame() or _no_display():
        print(obstacle, file=sys.stderr)
        return 1
    from game.ui import open_window

    return open_window(args.file, args.free)


def _wrong_pygame() -> str | None:
    """The two packages install the same module, so either spoils the other."""
    if not list(importlib.metadata.distributions(name="pygame")):
        return None
    return (
        "Musterfield needs pygame-ce, but the old pygame is installed, and the two cannot share an environment. Run:\n"
        "  pip uninstall -y pygame pygame-ce\n"
        "  pip install pygame-ce"
    )


def _no_display() -> str | None:
    """Without this check SDL would quietly open a window that nobody can see."""
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))):
        return None
    return (
        "There is no display to open the window on: neither DISPLAY nor WAYLAND_DISPLAY is set. "
        "The commands that `musterfield --help` lists need none."
    )
