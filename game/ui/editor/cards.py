"""Draws a piece's title and its stats in the chosen game."""

from dataclasses import replace

from game.board.board import Board
from game.board.piece import Piece
from game.board.pieces import Pieces
from game.render.pieces.icons import piece_icon
from game.skirmish.points import points
from game.ui.abilities.card_lines import draw_card_lines
from game.ui.editor.document import Document
from game.ui.kit import Column, cut_top, styles


def draw_title(column: Column, doc: Document, piece: Piece, title: str) -> None:
    ui, row = column.ui, column.take(44)
    ui.icon(piece_icon(doc.board, piece, row.h), row, 10)
    ui.text(title, cut_top(row, ui.px(24)), size=16, bold=True)
    facts = (
        piece.kind.capitalize(),
        f"{doc.rules.distance(piece.counter_in)} across",
        f"{points(piece.creature, piece.kind):,} pts",
    )
    ui.text(" · ".join(facts), row, styles.MUTED, 12)


def draw_card(column: Column, doc: Document, piece: Piece) -> None:
    card = doc.rules.card(Board(doc.board.field, Pieces([piece])), piece)
    column.paragraph(card.subtitle, styles.MUTED, 12)
    draw_card_lines(column, replace(card, figures=(("HP", str(piece.max_hp)), *card.figures)))
    if piece.creature.notes:
        column.paragraph(", ".join(piece.creature.notes), styles.FAINT, 12)
