"""`musterfield render`: a picture of the table."""

from argparse import Namespace

from game.cli.console import open_for_export, report_copy, view_of
from game.render.snapshot import write_picture


def run(args: Namespace) -> int:
    match, output = open_for_export(args.file, args.output)
    report_copy(write_picture(match.rules, view_of(match, args.side).board, output, args.width))
    return 0
