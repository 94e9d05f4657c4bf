"""`musterfield check`"""

import argparse

from game.cli.console import opened
from game.cli.output import print_errors, print_lines
from game.files.spelling import counted
from game.files.text import BadFile


def run(args: argparse.Namespace) -> int:
    passed = [_passes(file) for file in args.files]
    return 0 if all(passed) else 1


def _passes(file: str) -> bool:
    try:
        board = opened(file).board
    except BadFile as bad:
        print_errors(*bad.problems)
        return False
    print_lines(f"{file}: OK ({len(board.field.sides)} sides, {counted(len(board.pieces), 'piece')})")
    return True
