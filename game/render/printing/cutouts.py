"""The pages of counters."""

import io
from dataclasses import replace
from functools import lru_cache

from pygame import Surface

from game.board.board import Board
from game.board.piece import Piece
from game.geometry.cancellation import check_cancelled
from game.render.pieces.appearance import Appearance, appearance_of
from game.render.pieces.counters import MINIATURES_PX, paint_counter, paint_emblem
from game.render.pieces.emblems import disc, emblem
from game.render.printing.packing import Cutout, pack
from game.render.printing.sheets import GREY, MARGIN_IN, Sheets, width_in, wrap
from game.render.snapshot import encoded
from game.render.theme import THEME, WHITE

_DOTS_PER_INCH = 300
_FEWEST_DOTS, _MOST_DOTS = 400, 2400
_SMALLEST_PT = 4.5


def print_counters(sheets: Sheets, board: Board, pieces: list[Piece], scale: float) -> None:
    scaled = (replace(piece, counter_in=piece.counter_in * scale) for piece in pieces)
    for page in pack(scaled, sheets.width_in, sheets.height_in):
        sheets.new_page()
        for cutout, x, y in page:
            check_cancelled()
            look = appearance_of(board.field, cutout.piece, board.pieces)
            # Cardboard cannot lose strength, so it has no bar: the roster keeps that.
            fresh = look._replace(facing=0, strength=0, state="steady", conditions=())
            _print_cutout(sheets, cutout, fresh, MARGIN_IN + x, MARGIN_IN + y)


def _print_cutout(sheets: Sheets, cutout: Cutout, look: Appearance, x: float, y: float) -> None:
    pdf, piece, (width, height) = sheets.pdf, cutout.piece, cutout.size_in
    left, top = x - cutout.column * width, y - cutout.row * height
    dots = min(max(round(piece.counter_in * _DOTS_PER_INCH), _FEWEST_DOTS), _MOST_DOTS)
    with pdf.rect_clip(x, y, width, height), pdf.local_context():
        pdf.image(io.BytesIO(_face(look, dots)), left, top, piece.counter_in, piece.counter_in)
        if piece.kind == "unit":
            _mark_arcs(sheets, left, top, piece.counter_in)
        _print_name(sheets, piece, left, top)
    # Neighbours' dark rims touch, so the line to cut along is white.
    pdf.set_draw_color(WHITE)
    pdf.set_line_width(0.004)
    pdf.rect(x, y, width, height)
    if cutout.tiled:
        where = f"Row {cutout.row + 1} of {cutout.rows}, column {cutout.column + 1} of {cutout.columns}"
        sheets.write(f"{where}: {piece.name}", x + 0.05, y + height + 0.15, 8, GREY, room_in=width - 0.1)


@lru_cache(maxsize=64)
def _face(look: Appearance, dots: int) -> bytes:
    """The counter as a PNG. Equal counters give equal bytes, which the PDF stores once."""
    surface = Surface((dots, dots), 0, 32)
    surface.fill(THEME.ink)
    paint_counter(surface, look, (dots / 2, dots / 2), dots, MINIATURES_PX - 1)
    paint_emblem(surface, look, (dots / 2, dots * 0.45), dots * 0.8, MINIATURES_PX - 1)
    if look.bow:
        bow = disc(emblem(look.bow, dots // 7, THEME.ink), dots // 5, THEME.paper)
        surface.blit(bow, bow.get_rect(center=(dots * 0.77, dots * 0.6)))
    return encoded(surface, "PNG")


def _mark_arcs(sheets: Sheets, left: float, top: float, counter_in: float) -> None:
    """Arcs meet on the diagonals, so a straight edge laid along a corner's line carries one across the table."""
    middle_x, middle_y = left + counter_in / 2, top + counter_in / 2
    for color, width in ((THEME.ink, 0.018), (THEME.paper, 0.008)):
        for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
            ends = [(middle_x + across * counter_in * out, middle_y + down * counter_in * out) for out in (0.36, 0.5)]
            sheets.line(*ends[0], *ends[1], color, max(width * counter_in, width))
    size_pt = counter_in * 3.1
    if size_pt < _SMALLEST_PT:
        return
    sheets.write("FRONT", middle_x, top + counter_in * 0.085, size_pt, THEME.ink, bold=True, align=0.5)
    sheets.write("REAR", middle_x, top + counter_in * 0.93, size_pt, THEME.paper, bold=True, align=0.5)
    for angle in (90, -90):
        with sheets.pdf.rotation(angle, middle_x, middle_y):
            _plate(sheets, ["SIDE"], middle_x, top + counter_in * 0.072, size_pt)


def _print_name(sheets: Sheets, piece: Piece, left: float, top: float) -> None:
    """On one line if it can be read there, or else on two."""
    room_in, largest_pt = piece.counter_in * (0.7 if piece.counter_in > 1 else 0.88), max(piece.counter_in * 6.5, 7)
    size_pt = min(largest_pt, room_in / max(width_in(piece.name, 1, bold=True), 1e-6))
    lines = [piece.name]
    if size_pt < max(_SMALLEST_PT, largest_pt * 0.55):
        size_pt = max(_SMALLEST_PT, largest_pt * 0.55)
        first, *rest = wrap(piece.name, size_pt, room_in, bold=True)
        lines = [first, " ".join(rest)] if rest else [first]
    height_in = len(lines) * size_pt * 1.35 / 72
    down_in = min(piece.counter_in * (0.8 if piece.kind == "unit" else 1), piece.counter_in * 0.98 - height_in / 2)
    _plate(sheets, lines, left + piece.counter_in / 2, top + down_in, size_pt, room_in)


def _plate(sheets: Sheets, lines: list[str], x: float, y: float, size_pt: float, room_in: float = 100) -> None:
    """Light text on a dark plate, centred on a point."""
    em_in = size_pt / 72
    width = min(room_in, max(width_in(line, size_pt, bold=True) for line in lines)) + 0.6 * em_in
    top = y - len(lines) * 1.35 * em_in / 2
    sheets.pdf.set_fill_color(THEME.ink)
    sheets.pdf.rect(x - width / 2, top, width, 2 * (y - top), "F", round_corners=True, corner_radius=em_in * 0.3)
    for number, line in enumerate(lines):
        baseline = top + (1.04 + 1.35 * number) * em_in
        sheets.write(line, x, baseline, size_pt, THEME.paper, bold=True, align=0.5, room_in=room_in)
