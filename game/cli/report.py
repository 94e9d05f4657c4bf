"""`musterfield report`: the story of a battle as a web page."""

from argparse import Namespace
from pathlib import Path

from game.cli.console import opened
from game.render.report import write_report


def run(args: Namespace) -> int:
    write_report(opened(args.file), Path(args.output))
    return 0
