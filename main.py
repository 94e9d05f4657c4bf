"""Starts Musterfield from a checkout: `python main.py [FILE]`."""

import sys

from game.cli import main

if __name__ == "__main__":
    sys.exit(main())
