"""A piece's card."""

from pygame import Rect

from game.board.board import Board
from game.board.piece import Piece
from game.engine.ruleset import Ruleset
from game.engine.views import Card
from game.render.pieces.icons import piece_icon
from game.render.theme import THEME, side_style
from game.ui.abilities.card_lines import draw_card_lines
from game.ui.kit import Canvas, Column, Scroll, cut_left, cut_top, styles

_USUAL_HEIGHT = 200


class CardPanel:
    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self.scroll = Scroll()
        self._shown: tuple[Board, Piece, Card] | None = None

    def height_px(self, ui: Canvas, most_px: int) -> int:
        """Enough for the card last drawn, but no less than a usual one, so that the log below seldom shifts."""
        return min(max(self.scroll.content_px, ui.px(_USUAL_HEIGHT)), most_px)

    def draw(self, ui: Canvas, rect: Rect, board: Board, piece: Piece | None) -> None:
        """With no piece, it tells of the battlefield."""
        before_px = self.scroll.content_px
        with self.scroll.column(ui, rect) as column:
            if piece:
                self._draw_piece(column, board, piece)
            else:
                column.paragraph(board.field.name, size=17, bold=True)
                column.paragraph(board.field.description, styles.MUTED, 12)
        if self.scroll.content_px != before_px and max(self.scroll.content_px, before_px) > ui.px(_USUAL_HEIGHT):
            ui.host.redraw()

    def _draw_piece(self, column: Column, board: Board, piece: Piece) -> None:
        if not self._shown or self._shown[0] is not board or self._shown[1] is not piece:
            self._shown = (board, piece, self._rules.card(board, piece))
        card = self._shown[2]
        _draw_head(column, board, piece, card)
        draw_card_lines(column, card)


def _draw_head(column: Column, board: Board, piece: Piece, card: Card) -> None:
    ui, head = column.ui, column.take(42)
    ui.icon(piece_icon(board, piece, head.h), head, 10)
    ui.text(piece.name, cut_top(head, ui.px(24)), size=17, bold=True)
    side = ui.text(piece.side, head, side_style(board.field, piece.side).light, 12, bold=True)
    cut_left(head, side.w + ui.px(6))
    if ui.width(card.subtitle, 12) <= head.w:
        ui.text(card.subtitle, head, styles.MUTED, 12)
    else:
        column.space(-4)
        column.paragraph(card.subtitle, styles.MUTED, 12)
        column.space(-4)
    row, share = column.take(18, 2), piece.hp / piece.max_hp
    ui.text(f"{piece.hp} of {piece.max_hp} hit points", row, size=13)
    ui.text(piece.state.capitalize(), row, THEME.state(piece.state), 13, bold=True, align="right")
    ui.meter(column.take(6, 8), share, THEME.strength(share))
