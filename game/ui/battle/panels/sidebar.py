"""The side panel: each side's strength, a card, and the log."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.board.board import Board
from game.board.piece import Piece
from game.render.theme import side_style
from game.ui.battle.chronicle import Line
from game.ui.battle.modes.mode import Mode
from game.ui.battle.panels.card import CardPanel
from game.ui.battle.panels.log import LogPanel
from game.ui.battle.stage import Stage
from game.ui.battle.standing import Standing, standings
from game.ui.battle.still import Still
from game.ui.kit import Canvas, columns, cut_bottom, cut_top, look

WIDTH = 300
_SIDES_ACROSS = 2
_SIDE_HEIGHT = 30


class Sidebar:
    def __init__(self, stage: Stage, explain: Callable[[Line], object]) -> None:
        self._stage = stage
        self._card = CardPanel(stage.rules)
        self._log = LogPanel(stage.match, explain)
        self._upper, self._lower = Still(), Still()
        self._standings: tuple[Board, list[Standing]] | None = None

    def draw(self, ui: Canvas, rect: Rect, mode: Mode, pointed: Piece | None) -> None:
        board, lower = mode.board, rect.copy()
        piece = pointed or next(iter(self._stage.selected(board)), mode.piece)
        sides_px = ui.px(_SIDE_HEIGHT) * -(-len(board.field.sides) // _SIDES_ACROSS)
        upper = cut_top(lower, sides_px + self._card.height_px(ui, rect.h // 2) + ui.px(22))
        paint = partial(self._paint_upper, ui, upper, sides_px, board, piece)
        self._upper.draw_panel(ui, upper, (mode, mode.orders, piece, self._card.scroll.offset), paint)
        paint = partial(self._paint_log, ui, lower, mode.orders)
        self._lower.draw_panel(ui, lower, (mode, mode.orders, self._log.end), paint)

    def _paint_upper(self, ui: Canvas, rect: Rect, sides_px: int, board: Board, piece: Piece | None) -> None:
        ui.panel(rect)
        inner = rect.inflate(-ui.px(20), -ui.px(12))
        if not self._standings or self._standings[0] is not board:
            self._standings = (board, standings(board))
        _draw_standings(ui, cut_top(inner, sides_px, ui.px(10)), *self._standings)
        self._card.draw(ui, inner, board, piece)

    def _paint_log(self, ui: Canvas, rect: Rect, orders: int) -> None:
        chronicle = self._stage.sitting.chronicle
        ui.panel(rect)
        inner = Rect(rect.x + ui.px(10), rect.y, rect.w - ui.px(20), rect.h - ui.px(8))
        ui.plate(inner, look.FIELD)
        count = len(chronicle.lines) if orders == self._stage.match.orders else chronicle.lines_before(orders)
        self._log.draw(ui, inner.inflate(-ui.px(4), -ui.px(8)), chronicle.lines, count)


def _draw_standings(ui: Canvas, rect: Rect, board: Board, sides: list[Standing]) -> None:
    cells: list[Rect] = []
    for side in sides:
        cells = cells or columns(cut_top(rect, ui.px(_SIDE_HEIGHT)), min(len(sides), _SIDES_ACROSS), ui.px(10))
        cell, style = cells.pop(0).inflate(0, -ui.px(4)), side_style(board.field, side.name)
        ui.hot("", cell, tip=f"{side.name}: {side.in_words}")
        ui.meter(cut_bottom(cell, ui.px(5), ui.px(2)), side.share, style.color)
        cell.w -= ui.text(f"{side.fighting}/{side.pieces}", cell, look.MUTED, 11, align="right").w + ui.px(4)
        ui.text(side.name, cell, style.light, 12, bold=True)
