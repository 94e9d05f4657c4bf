"""Runs the command that the arguments name, and turns its errors into an exit code."""

import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from game.cli.arguments import parse
from game.cli.output import print_errors
from game.files.problems import BadFile

_INTERRUPTED = 130
_COMMANDS_THAT_DRAW = ("window", "render", "report", "counters")
_OLD_PYGAME = """\
Musterfield needs pygame-ce, but the old pygame is installed, and the two cannot share an environment. Run:
  pip uninstall -y pygame pygame-ce
  pip install pygame-ce"""


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 0 on success, 1 for a bad file or a refused order, and 2 for bad usage."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    # Looking for pydantic's plugins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # No matrix here is large enough to share out, and NumPy's idle threads would spin while the program starts.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = _run(sys.argv[1:] if argv is None else argv)
        print(end="", flush=True)
    except OSError as error:
        # A broken pipe only means that the reader has stopped, as `head` does. Windows calls it EINVAL.
        is_closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if not isinstance(error, BrokenPipeError) and not is_closed_on_windows:
            print_errors(error)
        # Python flushes once more on exit, which must go nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        from game.files.rescue import rescue

        print_errors(f"Unexpected error: {error!r}. {rescue(None, error)}")
        return 1
    return code


def _run(argv: Sequence[str]) -> int:
    try:
        args = parse(argv)
        if args.command == "window":
            # Starting makes a great many objects and no garbage. The window's loop turns collection on again.
            gc.disable()
        if args.command in _COMMANDS_THAT_DRAW and _has_old_pygame():
            print(_OLD_PYGAME, file=sys.stderr)
            return 1
        # Imported only now, so that no command pays for another's libraries.
        code: int = importlib.import_module(f"game.cli.{args.command.replace('-', '_')}").run(args)
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 1
    except BadFile as error:
        print_errors(*error.problems)
        return 1
    except ModuleNotFoundError as error:
        print_errors(f'{error}. To install what Musterfield needs, run "pip install ." in its folder.')
        return 1
    finally:
        gc.enable()
    return code


def _has_old_pygame() -> bool:
    """Both packages install the same module, and a mixture of their files may not even import."""
    is_listed = any(any(Path(folder).glob("pygame-[0-9]*-info")) for folder in sys.path)
    return is_listed or not getattr(importlib.import_module("pygame"), "IS_CE", False)
