"""`musterfield [FILE]`"""

import argparse

from game.ui import open_window


def run(args: argparse.Namespace) -> int:
    if args.file:
        # The start screen is drawn before the readers are loaded, so they are imported only for a file.
        from game.files.scenarios import locate

        locate(args.file)
    return open_window(args.file, args.free)
