"""Starts Musterfield from a checkout: `python main.py [FILE]`."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (No installer has checked it.)
        sys.exit("Musterfield needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")
    from game.cli import main

    sys.exit(main())
