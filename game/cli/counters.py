"""`musterfield counters`: true-size counters to print."""

from argparse import Namespace
from pathlib import Path

from game.cli.console import opened
from game.render.printing import write_counters


def run(args: Namespace) -> int:
    match = opened(args.file)
    write_counters(match.rules, match.board, Path(args.output), args.paper)
    return 0
