"""The side panel's list of objectives, with the score, the turns left and the reserves to come."""

from collections import Counter
from typing import NamedTuple

from pygame import Rect

from game.board.board import Board
from game.board.progress import reward, score, status, task
from game.render.objectives import objective_color
from game.render.theme import Color, side_style
from game.rules.common.names import capitalised
from game.ui.kit import Canvas, cut_left, cut_top, styles

_SIZE = 12
_MOST_ROWS = 6


class AimRow(NamedTuple):
    color: Color
    text: str
    state: str = ""


def aim_rows(board: Board, turn_word: str) -> list[AimRow]:
    """A row for each objective, and one for each side's next reinforcements."""
    rows = []
    for number, each in enumerate(board.field.objectives):
        wanted = task(each, board, turn_word)
        prize = f"({reward(each, turn_word)})" if each.points else reward(each, turn_word)
        rows.append(
            AimRow(objective_color(board, each), f"{each.side or 'Anyone'}: {wanted} {prize}", status(board, number))
        )
    reserves = (board.pieces[name] for name in board.pieces.reserves)
    waves = Counter((piece.side, max(piece.arrives or 0, board.turn + 1)) for piece in reserves)
    for side in board.field.sides:
        if turn := min((turn for name, turn in waves if name == side.name), default=0):
            text = f"{side.name}: {waves[side.name, turn]} more in {turn_word} {turn}"
            rows.append(AimRow(side_style(board.field, side.name).light, text))
    return rows


def score_line(board: Board) -> str:
    """Empty if no objective is for points."""
    if not any(each.points for each in board.field.objectives):
        return ""
    return " · ".join(f"{team} {points}" for team, points in score(board).items())


class ObjectivesPanel:
    def __init__(self, board: Board, turn_word: str) -> None:
        limit = board.field.turn_limit
        self._rows, self._score = aim_rows(board, turn_word), score_line(board)
        self._clock = (
            f"{turn_word.capitalize()} {max(board.turn, 1)} of {limit}" if limit and board.turn <= limit else ""
        )
        self._more = self._rows[_MOST_ROWS - 1 :] if len(self._rows) > _MOST_ROWS else []

    def height_px(self, ui: Canvas, width_px: int) -> int:
        if not (self._rows or self._clock):
            return 0
        lines = sum(len(self._lines(ui, row, width_px)) for row in self._shown)
        return ui.px(26) + lines * ui.line_height(_SIZE) + ui.px(3) * len(self._shown)

    def draw(self, ui: Canvas, rect: Rect) -> None:
        if not rect.h:
            return
        cut_top(rect, ui.px(6))
        head = cut_top(rect, ui.px(20))
        ui.text_at_right(self._score, head, styles.ACCENT, 13, bold=True)
        ui.text(self._clock or "Aims", head, styles.MUTED, _SIZE, bold=True)
        for row in self._shown:
            lines = self._lines(ui, row, rect.w)
            box = cut_top(rect, len(lines) * ui.line_height(_SIZE), ui.px(3))
            if row not in self._rows:
                ui.control("", box, tip="\n".join(f"{each.text} {each.state}" for each in self._more))
            ui.box(cut_left(box, ui.px(3), ui.px(6)), row.color, 1)
            for line, is_state in lines:
                color = row.color if is_state else styles.TEXT
                ui.text(line, cut_top(box, ui.line_height(_SIZE)), color, _SIZE, bold=is_state)

    @property
    def _shown(self) -> list[AimRow]:
        if not self._more:
            return self._rows
        return [*self._rows[: _MOST_ROWS - 1], AimRow(styles.MUTED, f"and {len(self._more)} more")]

    @staticmethod
    def _lines(ui: Canvas, row: AimRow, width_px: int) -> list[tuple[str, bool]]:
        first, *rest = ui.lines(row.text, width_px - ui.px(9), _SIZE)
        lines = [(line, False) for line in (first, " ".join(rest)) if line]
        return [*lines, (capitalised(row.state), True)] if row.state else lines
