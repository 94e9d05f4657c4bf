"""`musterfield report`: the story of a battle as a web page."""

from argparse import Namespace

from game.cli.console import opened_for, tell_of_copy
from game.render.report import write_report


def run(args: Namespace) -> int:
    match, output = opened_for(args.file, args.output)
    tell_of_copy(write_report(match, output))
    return 0
