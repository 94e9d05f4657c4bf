"""True-size counters and a roster, as a PDF. Every length here is in inches on the paper."""

from pathlib import Path

from game.board.board import Board
from game.engine.ruleset import Ruleset
from game.files.replacing import Written, replace_file
from game.render.printing.cutouts import print_counters
from game.render.printing.roster import print_roster
from game.render.printing.sheets import Paper, Sheets


def write_counters(rules: Ruleset, board: Board, path: Path, paper: Paper = "a4") -> Written:
    """A counter and a roster entry for every piece on the table. Raises `BadFile` if `path` cannot be written."""
    sheets = Sheets(paper, board.field.name)
    print_counters(sheets, board)
    print_roster(sheets, rules, board)
    return replace_file(path, bytes(sheets.pdf.output()), "counter sheet")
