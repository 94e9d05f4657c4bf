"""`musterfield counters`: true-size counters to print."""

from argparse import Namespace

from game.cli.console import opened_for, tell_of_copy
from game.render.printing import write_counters


def run(args: Namespace) -> int:
    match, output = opened_for(args.file, args.output)
    tell_of_copy(write_counters(match.rules, match.board, output, args.paper))
    return 0
