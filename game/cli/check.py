"""`musterfield check`: reports the problems in scenarios and saves."""

import argparse

from game.cli.console import open_and_warn
from game.cli.output import print_errors, print_lines
from game.files.problems import BadFile
from game.files.spelling import counted


def run(args: argparse.Namespace) -> int:
    passed = [_check(file) for file in args.files]
    return 0 if all(passed) else 1


def _check(file: str) -> bool:
    try:
        board = open_and_warn(file).board
    except BadFile as bad:
        print_errors(*bad.problems)
        return False
    print_lines(f"{file}: OK ({len(board.field.sides)} sides, {counted(len(board.pieces), 'piece')})")
    return True
