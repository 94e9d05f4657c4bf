"""From arguments to an exit code."""

import importlib
import io
import os
import sys
from collections.abc import Sequence

from game.cli.arguments import parse
from game.engine.refusal import Refusal
from game.files.text import BadFile

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 0 on success, 1 for a bad file or a refused order, and 2 for bad usage."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = _run(sys.argv[1:] if argv is None else argv)
        print(end="", flush=True)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python flushes once more on exit, which must go nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return code


def _run(argv: Sequence[str]) -> int:
    try:
        args = parse(argv)
        # Imported only now, so that no command pays for another's libraries.
        code: int = importlib.import_module(f"game.cli.{args.command.replace('-', '_')}").run(args)
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 1
    except (BadFile, Refusal) as error:
        print(error, file=sys.stderr)
        return 1
    return code
