"""A roster for each side: every piece's figures, and boxes in which to cross off its strength."""

import io

from game.board.board import Board
from game.board.piece import Piece
from game.engine.ruleset import Ruleset
from game.geometry.cancellation import check_cancelled
from game.render.pieces.icons import side_swatch
from game.render.printing.sheets import GREY, MARGIN_IN, Sheets, wrap
from game.render.snapshot import encoded
from game.render.theme import THEME, WHITE, mix

_MOST_BOXES = 20
_LEFT_IN = MARGIN_IN + 0.1
_BOX_IN, _LINE_IN, _TEXT_PT = 0.24, 0.155, 8.5
# An entry with more lines than this would not fit a page, and goes on in another.
_MOST_LINES = 50


def print_roster(sheets: Sheets, rules: Ruleset, board: Board, pieces: list[Piece]) -> None:
    """Each side starts a page, so that each player can hold their own."""
    room_in = sheets.width_in - 0.2
    for side in board.field.sides:
        y = _start_page(sheets, board, side.name)
        for piece in (piece for piece in pieces if piece.side == side.name):
            check_cancelled()
            card = rules.card(board, piece)
            figures = "  ·  ".join(f"{label} {value}" for label, value in card.figures)
            lines = [line for words in (figures, *card.attacks, *card.notes) for line in wrap(words, _TEXT_PT, room_in)]
            for start in range(0, len(lines), _MOST_LINES):
                part = lines[start : start + _MOST_LINES]
                height_in = 0.45 + len(part) * _LINE_IN + _BOX_IN
                if y + height_in > MARGIN_IN + sheets.height_in:
                    y = _start_page(sheets, board, side.name)
                _print_entry(sheets, piece.name, card.subtitle, part, y, room_in)
                if not start:
                    _print_boxes(sheets, piece, y + height_in - _BOX_IN - 0.12, room_in / _MOST_BOXES)
                y += height_in


def _print_entry(sheets: Sheets, name: str, subtitle: str, lines: list[str], y: float, room_in: float) -> None:
    sheets.line(_LEFT_IN, y, _LEFT_IN + room_in, y, GREY)
    sheets.write(name, _LEFT_IN, y + 0.22, 12, bold=True, room_in=room_in * 0.55)
    sheets.write(subtitle, _LEFT_IN + room_in, y + 0.22, _TEXT_PT, GREY, align=1, room_in=room_in * 0.42)
    for number, line in enumerate(lines, 1):
        sheets.write(line, _LEFT_IN, y + 0.24 + number * _LINE_IN, _TEXT_PT)


def box_values(max_hp: int) -> list[int]:
    """The hit points that each box stands for, from full strength down. One of twenty is exactly at half."""
    boxes = min(max_hp, _MOST_BOXES)
    return [max_hp * (boxes - number) // boxes for number in range(boxes)]


def _start_page(sheets: Sheets, board: Board, side: str) -> float:
    """Returns where the first entry goes."""
    sheets.new_page()
    top = MARGIN_IN + 0.1
    sheets.pdf.image(io.BytesIO(encoded(side_swatch(board.field, side, 120), "PNG")), _LEFT_IN, top, 0.4, 0.4)
    sheets.write(side, _LEFT_IN + 0.52, top + 0.22, 18, bold=True, room_in=sheets.width_in - 0.8)
    advice = "Cross off each box above a piece's hit points. Amber is half strength or less; red is a quarter or less."
    sheets.write(advice, _LEFT_IN + 0.52, top + 0.39, 8, GREY)
    return top + 0.54


def _print_boxes(sheets: Sheets, piece: Piece, y: float, box_in: float) -> None:
    tint = None
    for number, hp in enumerate(box_values(piece.max_hp)):
        x, before, tint = _LEFT_IN + number * box_in, tint, THEME.strength(hp / piece.max_hp)
        sheets.pdf.set_fill_color(WHITE if tint == THEME.good else mix(tint, WHITE, 0.68))
        sheets.pdf.set_draw_color(GREY)
        sheets.pdf.set_line_width(0.007)
        sheets.pdf.rect(x, y, box_in, _BOX_IN, "DF")
        sheets.write(str(hp), x + box_in / 2, y + 0.16, 7.5 if hp < 10_000 else 5.5, GREY, align=0.5)
        if before and before != tint:
            sheets.line(x, y - 0.03, x, y + _BOX_IN + 0.03, width_in=0.025)
        if hp > piece.hp:
            sheets.line(x, y + _BOX_IN, x + box_in, y)
