"""Draws the figures and the lines of a piece's card."""

from pygame import Rect

from game.engine.views import Card
from game.render.theme import THEME, Color
from game.ui.kit import Column, columns, cut_left, styles

_FIGURES_ACROSS = 3


def draw_card_lines(column: Column, card: Card) -> None:
    """What has befallen the piece follows its figures, since a long card is seldom scrolled."""
    _draw_figures(column, card)
    for line in card.status:
        _draw_line(column, line, THEME.info)
    for line in card.attacks:
        _draw_line(column, line, styles.TEXT)
    if card.defences:
        _draw_named(column, "Defences", ". ".join(card.defences), styles.GOOD)
    for name, words in card.abilities:
        _draw_named(column, name, words, styles.TEXT)
    if card.left:
        _draw_named(column, "Left to the game master", ", ".join(card.left), styles.WARN, styles.WARN)
    column.space(4)


def _draw_line(column: Column, line: str, color: Color) -> None:
    column.paragraph(line, color, 12)
    column.space(-3)


def _draw_named(column: Column, name: str, words: str, color: Color, ink: Color = styles.MUTED) -> None:
    """The name in bold, with as many of the words beside it as fit."""
    ui = column.ui
    row = Rect(column.rect.x, column.y, column.rect.w, ui.line_height(12))
    used_px = ui.text(name, row, color, 12, bold=True).w + ui.px(6)
    room = Rect(row.x + used_px, row.y, row.w - used_px, row.h)
    first = ui.lines(words, room.w, 12)[0] if words and ui.width(words.split()[0], 12) <= room.w else ""
    ui.text(first, room, ink, 12)
    ui.layer.texts.append(f"{name}: {words}")
    column.y = row.bottom
    if rest := words.removeprefix(first).strip():
        _draw_line(column, rest, ink)
    else:
        column.space(3)


def _draw_figures(column: Column, card: Card) -> None:
    ui = column.ui
    cells: list[Rect] = []
    for label, value in card.figures:
        span = min(_FIGURES_ACROSS, 1 + ui.width(f"{label} {value}", 12, bold=True) * _FIGURES_ACROSS // column.rect.w)
        if len(cells) < span:
            cells = columns(column.take(18, 0), _FIGURES_ACROSS)
        cell, cells = cells[0].union(cells[span - 1]), cells[span:]
        cut_left(cell, ui.text(label, cell, styles.MUTED, 12).w + ui.px(4))
        ui.text(value, cell, size=12, bold=True)
    column.space(6)
