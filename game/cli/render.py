"""`musterfield render`: a picture of the table."""

from argparse import Namespace

from game.cli.console import opened_for, tell_of_copy
from game.render.snapshot import write_picture


def run(args: Namespace) -> int:
    match, output = opened_for(args.file, args.output)
    tell_of_copy(write_picture(match.rules, match.board, output, args.width))
    return 0
