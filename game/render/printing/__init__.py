"""Counters, a roster and the map, as a PDF. Every length here is in inches on the paper."""

from pathlib import Path

from game.board.board import Board
from game.engine.ruleset import Ruleset
from game.files.replacing import Written, replace_file
from game.render.printing.cutouts import print_counters
from game.render.printing.map_pages import map_tiles, print_map
from game.render.printing.roster import print_roster
from game.render.printing.sheets import Paper, Sheets


def write_counters(
    rules: Ruleset, board: Board, path: Path, paper: Paper = "a4", scale: float = 1, with_map: bool = False
) -> Written:
    """A counter and a roster entry for every piece on the table or in reserve, at `scale` times true size.

    Raises `BadFile`.
    """
    sheets = Sheets(paper, board.field.name)
    tiles = map_tiles(sheets, board, scale) if with_map else []
    pieces = [piece for piece in board.pieces.values() if piece.on_table or piece.state == "reserve"]
    print_counters(sheets, board, pieces, scale)
    print_roster(sheets, rules, board, pieces)
    print_map(sheets, rules, board, scale, tiles)
    return replace_file(path, bytes(sheets.pdf.output()), "counter sheet")
