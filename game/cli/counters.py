"""`musterfield counters`: counters, a roster and the map to print."""

from argparse import Namespace

from game.cli.console import open_for_export, report_copy
from game.render.printing import write_counters


def run(args: Namespace) -> int:
    match, output = open_for_export(args.file, args.output)
    report_copy(write_counters(match.rules, match.board, output, args.paper, args.scale, args.map))
    return 0
