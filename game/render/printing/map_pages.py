"""The table itself, cut into pages."""

import io
import itertools
import math

from pygame import Rect, Surface

from game.board.board import Board
from game.engine.ruleset import Ruleset
from game.files.problems import bad_file
from game.geometry.cancellation import check_cancelled
from game.render.camera import Camera
from game.render.objectives import draw_areas
from game.render.overlay import Overlay
from game.render.printing.packing import CAPTION_IN
from game.render.printing.sheets import GREY, MARGIN_IN, Sheets
from game.render.snapshot import encoded
from game.render.table import TablePainter

MOST_PAGES = 300

_DOTS_PER_INCH = 120


def map_tiles(sheets: Sheets, board: Board, scale: float) -> list[list[Rect]]:
    """Rows of nearly equal parts that each fit a page, in dots from the table's corner. Raises BadFile for too many."""
    cuts = []
    for length_in, room_in in zip(board.field.size, (sheets.width_in, sheets.height_in - CAPTION_IN), strict=True):
        dots = max(1, round(length_in * scale * _DOTS_PER_INCH))
        parts = math.ceil(dots / math.floor(room_in * _DOTS_PER_INCH))
        cuts.append(list(itertools.pairwise(dots * number // parts for number in range(parts + 1))))
    if (pages := len(cuts[0]) * len(cuts[1])) > MOST_PAGES:
        cause = f"The map would take {pages:,} pages, over the limit of {MOST_PAGES}. Choose a smaller scale."
        raise bad_file(cause)
    return [[Rect(left, top, right - left, bottom - top) for left, right in cuts[0]] for top, bottom in cuts[1]]


def print_map(sheets: Sheets, rules: Ruleset, board: Board, scale: float, tiles: list[list[Rect]]) -> None:
    painter = TablePainter(rules, always_sharp=True)
    for row, line in enumerate(tiles, 1):
        for column, tile in enumerate(line, 1):
            check_cancelled()
            surface = Surface(tile.size, 0, 32)
            camera = Camera(surface.get_rect(), board.field.size)
            camera.scale = scale * _DOTS_PER_INCH
            camera.centre = (tile.centerx / camera.scale, tile.centery / camera.scale)
            painter.ground(surface, camera, board.field)
            draw_areas(Overlay(surface, camera), board)
            width_in, height_in = (dots / _DOTS_PER_INCH for dots in tile.size)
            sheets.new_page()
            sheets.pdf.image(io.BytesIO(encoded(surface, "JPEG", 82)), MARGIN_IN, MARGIN_IN, width_in, height_in)
            where = f"Map: row {row} of {len(tiles)}, column {column} of {len(line)}. North is up."
            sheets.write(where, MARGIN_IN + 0.05, MARGIN_IN + height_in + 0.15, 8, GREY)
