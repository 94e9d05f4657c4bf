"""`musterfield report`: the story of a battle as a web page."""

from argparse import Namespace

from game.cli.console import open_for_export, report_copy, view_of
from game.render.report import write_report


def run(args: Namespace) -> int:
    match, output = open_for_export(args.file, args.output)
    report_copy(write_report(view_of(match, args.side), output))
    return 0
