"""`musterfield render`: a picture of the table."""

from argparse import Namespace
from pathlib import Path

from game.cli.console import opened
from game.render.snapshot import write_picture


def run(args: Namespace) -> int:
    match = opened(args.file)
    write_picture(match.rules, match.board, Path(args.output), args.width)
    return 0
