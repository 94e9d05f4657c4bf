"""What the commands share: warnings on standard error, JSON on standard output."""

import json
import sys

from game.engine.match import Match
from game.files.battles import open_battle


def warn(message: object) -> None:
    print(f"warning: {message}", file=sys.stderr)


def print_json(value: object) -> None:
    """In ASCII, so that it is the same JSON on any console."""
    print(json.dumps(value, allow_nan=False))


def opened(file: str, seed: int | None = None) -> Match:
    """The battle in a scenario or a save, with its warnings printed."""
    match = open_battle(file, seed)
    for warning in match.warnings:
        warn(warning)
    return match
