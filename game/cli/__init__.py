"""The `musterfield` command."""

from game.cli.entry import main

__all__ = ["main"]
