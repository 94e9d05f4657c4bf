"""`musterfield [FILE]`: opens the window."""

import argparse
from pathlib import Path

from game.files.paths import is_file
from game.ui import open_window


def run(args: argparse.Namespace) -> int:
    if args.file and not is_file(Path(args.file)):
        # The window comes up before the readers are loaded, so they are imported here only to refuse a wrong name.
        from game.files.scenarios import locate

        locate(args.file)
    return open_window(args.file, args.free)
