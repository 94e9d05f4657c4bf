"""The side panel: each side's strength, a card, and the log."""

import math
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import NamedTuple

from pygame import Rect

from game.board.board import Board
from game.board.piece import Piece
from game.control.battle_log import LogLine
from game.render.theme import mix, side_style
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.cached_panel import CachedPanel
from game.ui.battle.dialogs.rulings import ruling_actions
from game.ui.battle.modes.mode import Mode
from game.ui.battle.panels.card import CardPanel
from game.ui.battle.panels.log import LogPanel
from game.ui.battle.panels.objectives import ObjectivesPanel
from game.ui.battle.strength import SideStrength, side_strengths
from game.ui.kit import Canvas, columns, cut_bottom, cut_top, styles

WIDTH = 300
_SIDES_ACROSS = 2
_SIDE_HEIGHT = 30
_TEAM_HEIGHT = 14
_LEAST_LOG_HEIGHT = 64


class _Team(NamedTuple):
    heading: str
    sides: list[SideStrength]


class Sidebar:
    def __init__(self, context: BattleContext, explain: Callable[[LogLine], object]) -> None:
        self._context = context
        self._card = CardPanel(context.rules)
        self._log = LogPanel(context.battle, explain, partial(ruling_actions, context))
        self._upper, self._lower = CachedPanel(), CachedPanel()
        self._strengths: tuple[Board, list[_Team], ObjectivesPanel] | None = None

    def draw(self, ui: Canvas, rect: Rect, mode: Mode, pointed: Piece | None) -> None:
        board, lower = mode.board, rect.copy()
        piece = pointed or next(iter(self._context.selected(board)), mode.piece)
        if not self._strengths or self._strengths[0] is not board:
            self._strengths = (
                board,
                _teams(side_strengths(board)),
                ObjectivesPanel(board, self._context.rules.turn_word),
            )
        _, teams, aims = self._strengths
        sides_px = sum(_height_px(ui, team) for team in teams) + aims.height_px(ui, rect.w - ui.px(20))
        most_px = min(rect.h // 2, (rect.h - sides_px) * 3 // 5)
        if pointed and not mode.busy:
            # A card that is shown by pointing cannot be scrolled, so it may take most of the log's room.
            most_px = max(most_px, rect.h - sides_px - ui.px(_LEAST_LOG_HEIGHT))
        upper = cut_top(lower, sides_px + self._card.height_px(ui, most_px) + ui.px(22))
        paint = partial(self._paint_upper, ui, upper, teams, aims, board, piece)
        self._upper.draw_panel(ui, upper, (mode, mode.orders, piece, self._card.scroll.offset), paint)
        paint = partial(self._paint_log, ui, lower, mode.orders)
        self._lower.draw_panel(ui, lower, (mode, mode.orders, self._log.end, self._log.folds.opened), paint)

    def _paint_upper(
        self, ui: Canvas, rect: Rect, teams: list[_Team], aims: ObjectivesPanel, board: Board, piece: Piece | None
    ) -> None:
        ui.panel(rect)
        inner = rect.inflate(-ui.px(20), -ui.px(12))
        for team in teams:
            _draw_team(ui, cut_top(inner, _height_px(ui, team)), board, team)
        aims.draw(ui, cut_top(inner, aims.height_px(ui, inner.w)))
        cut_top(inner, ui.px(10))
        self._card.draw(ui, inner, board, piece)

    def _paint_log(self, ui: Canvas, rect: Rect, orders: int) -> None:
        log = self._context.battle.log
        ui.panel(rect)
        inner = Rect(rect.x + ui.px(10), rect.y, rect.w - ui.px(20), rect.h - ui.px(8))
        ui.box(inner, styles.FIELD)
        count = len(log.lines) if orders == self._context.battle.orders else log.lines_before(orders)
        self._log.draw(ui, inner.inflate(-ui.px(4), -ui.px(8)), log.lines, count)


def _teams(sides: list[SideStrength]) -> list[_Team]:
    """With no headings, in a battle where nobody has an ally."""
    alone = "Without allies" if any(side.team for side in sides) else ""
    return [_Team(team or alone, list(members)) for team, members in groupby(sides, lambda side: side.team)]


def _height_px(ui: Canvas, team: _Team) -> int:
    rows = math.ceil(len(team.sides) / _SIDES_ACROSS)
    return ui.px(_TEAM_HEIGHT if team.heading else 0) + ui.px(_SIDE_HEIGHT) * rows


def _draw_team(ui: Canvas, rect: Rect, board: Board, team: _Team) -> None:
    if team.heading:
        ui.text(team.heading.upper(), cut_top(rect, ui.px(_TEAM_HEIGHT)).move(0, ui.px(2)), styles.MUTED, 10, bold=True)
    cells: list[Rect] = []
    for side in team.sides:
        cells = cells or columns(cut_top(rect, ui.px(_SIDE_HEIGHT)), _SIDES_ACROSS, ui.px(10))
        cell, style = cells.pop(0).inflate(0, -ui.px(4)), side_style(board.field, side.name)
        ui.control("", cell, tip=f"{side.title}: {side.in_words}")
        ui.meter(cut_bottom(cell, ui.px(5), ui.px(2)), side.share, mix(style.color, style.light, 0.4))
        ui.text_at_right(f"{side.fighting}/{side.pieces}" if side.pieces else "none seen", cell, size=11)
        ui.text(side.name, cell, style.light, 12, bold=True)
