"""All that the commands print. Text from a user's file can neither add a line nor drive the terminal."""

import json
import sys

from game.printable import one_line


def print_lines(*lines: object) -> None:
    print("\n".join(one_line(str(line)) for line in lines), flush=True)


def print_errors(*lines: object) -> None:
    """To standard error, where notices go too."""
    print("\n".join(one_line(str(line)) for line in lines), file=sys.stderr)


def warn(message: object) -> None:
    print_errors(f"warning: {message}")


def print_json(value: object) -> None:
    """In ASCII, so that it is the same JSON on any console."""
    print(json.dumps(value, allow_nan=False))
