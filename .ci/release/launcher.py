"""The entry point of the download, where this program also stands in for the Python that joblib would start."""

import os
import re
import runpy
import sys
from pathlib import Path

_LOKY = "joblib.externals.loky.backend"
_TRACKER = re.compile(rf"from ({_LOKY}|multiprocessing)\.resource_tracker import main;")


def main() -> int:
    # A program with no console has no standard streams.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115 (It lasts as long as the process.)
    arguments = sys.argv[1:]
    if arguments[:2] == ["-m", f"{_LOKY}.popen_loky_posix"]:
        sys.argv = arguments[1:]
        runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
    elif arguments[:1] == ["--multiprocessing-fork"] and sys.platform == "win32":
        from joblib.externals.loky.backend.popen_loky_win32 import main as work

        work(int(arguments[1]), os.getppid())
    elif code := next((each for each in arguments if "-c" in arguments and _TRACKER.match(each)), None):
        exec(code, {})
    else:
        from game.cli import main as run_command

        return run_command()
    return 0


if __name__ == "__main__":
    sys.exit(main())
