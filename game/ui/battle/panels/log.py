"""The log. It is laid out from its last visible line upward, so only what is seen is ever wrapped or drawn."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from game.board.events import (
    Event,
    GoBegan,
    HitPointsChanged,
    LeftToGameMaster,
    Moved,
    PhaseBegan,
    StateChanged,
    TakenBack,
    TurnBegan,
    Won,
)
from game.control import SideView
from game.control.battle_log import LogLine, piece_of
from game.render.theme import THEME, Color, mix, side_style
from game.ui.battle.panels.log_rows import LogRow, LogRows
from game.ui.kit import Action, Canvas, Pixel, columns, cut_bottom, cut_left, cut_right, styles

_SIZE = 12
_INDENT = 12
_WHEEL_LINES = 2
_BUTTONS = 30


class LogPanel:
    def __init__(
        self,
        battle: SideView,
        explain: Callable[[LogLine], object],
        rule_on: Callable[[LeftToGameMaster], list[Action]],
    ) -> None:
        self._battle = battle
        self._explain, self._rule_on = explain, rule_on
        self.end: int | None = None
        """One past the last row in view; None follows the newest."""
        self.folds = LogRows()
        self._count = 0
        self._least_end = 0

    def draw(self, ui: Canvas, rect: Rect, lines: Sequence[LogLine], count: int) -> None:
        """Shows the first `count` lines, or as many of them as fit."""
        area = ui.area("", rect)
        area.wheel = lambda clicks: self._scroll_to(self._last - round(clicks * _WHEEL_LINES))
        ui.add(area)
        self.folds.update(self._battle.board, lines, count)
        rows = self.folds.rows
        self._count = count = len(rows)
        track = cut_right(rect, ui.px(10))
        inner = rect.inflate(-ui.px(10), 0)
        self._least_end = len(_filling(ui, inner, rows, range(count), whole=True))
        if self.end is not None:
            self._scroll_to(self.end)
        seen = _filling(ui, inner, rows, range(self._last - 1, -1, -1))
        top = min(rect.top, rect.bottom - sum(height for _, height in seen))
        with ui.clipped(rect):
            for row, height in reversed(seen):
                box = Rect(rect.x, top, rect.w, height)
                if row.summary:
                    self._draw_summary(ui, box, row)
                else:
                    cut_left(box, ui.px(_INDENT) if row.is_inner else 0)
                    self._draw_line(ui, box, row.line)
                top += height
        if self._least_end < count:
            self._draw_bar(ui, track)

    @property
    def _last(self) -> int:
        return self._count if self.end is None else self.end

    def _scroll_to(self, end: int) -> None:
        end = max(end, self._least_end, 1)
        self.end = end if end < self._count else None

    def _draw_line(self, ui: Canvas, row: Rect, line: LogLine) -> None:
        event = line.event
        if isinstance(event, LeftToGameMaster):
            ui.box(row.inflate(0, -2), mix(styles.FIELD, styles.WARN, 0.14), 4)
            cells = columns(cut_bottom(row, ui.px(_BUTTONS)).inflate(-ui.px(14), -ui.px(8)), 2, ui.px(6))
            for action, cell in zip(self._rule_on(event), cells, strict=True):
                ui.action(action, cell)
                ui.layer.areas[-1].reveal = lambda _: None
        area = ui.area(event.text, row)
        area.reveal = lambda _: None
        if event.rule:
            area.action, area.tip = partial(self._explain, line), "Why? Click to see the rule."
        if ui.add(area) and event.rule:
            ui.box(row, styles.RAISED, 4)
        self._draw_side(ui, row, event)
        ui.paragraph(
            event.text, row.inflate(-ui.px(10), -ui.px(4)).move(ui.px(3), 0), _color(event), _SIZE, _is_heading(event)
        )

    def _draw_summary(self, ui: Canvas, box: Rect, row: LogRow) -> None:
        is_open = row.start in self.folds.opened
        area = ui.area(row.summary, box)
        area.reveal, area.action = lambda _: None, partial(self.folds.toggle, row.start)
        area.tip = "Click to fold it." if is_open else "Click to see every roll."
        if ui.add(area):
            ui.box(box, styles.RAISED, 4)
        self._draw_side(ui, box, row.line.event)
        x, y, half = box.x + ui.px(12), box.y + ui.px(2) + ui.line_height(_SIZE) / 2, ui.px(4)
        corners = ((-1, -0.6), (1, -0.6), (0, 0.8)) if is_open else ((-0.6, -1), (-0.6, 1), (0.8, 0))
        pygame.draw.polygon(ui.surface, styles.MUTED, [(x + half * right, y + half * down) for right, down in corners])
        cut_left(box, ui.px(_INDENT))
        ui.paragraph(row.summary, box.inflate(-ui.px(10), -ui.px(4)).move(ui.px(3), 0), styles.TEXT, _SIZE)

    def _draw_side(self, ui: Canvas, row: Rect, event: Event) -> None:
        if piece := self._battle.board.pieces.get(piece_of(event)):
            color = side_style(self._battle.board.field, piece.side).color
            ui.box(Rect(row.x, row.y + ui.px(4), ui.px(2), row.h - ui.px(8)), color, 0)

    def _draw_bar(self, ui: Canvas, track: Rect) -> None:
        span = self._count - self._least_end
        length = max(ui.px(24), track.h * self._least_end // self._count)
        travel = max(1, track.h - length)

        def drag(pixel: Pixel) -> None:
            self._scroll_to(self._least_end + round((pixel[1] - track.y - length / 2) / travel * span))

        top = track.y + travel * (self._last - self._least_end) // span
        color = styles.MUTED if ui.control("", track, drag=drag) else styles.FAINT
        ui.box(Rect(track.right - ui.px(7), top, ui.px(6), length), color, 3)


def _filling(
    ui: Canvas, rect: Rect, rows: Sequence[LogRow], numbers: range, whole: bool = False
) -> list[tuple[LogRow, int]]:
    """Rows with their heights, until `rect` is full; with `whole`, only those that fit entirely."""
    taken, room_px = [], rect.h
    for number in numbers:
        row, event = rows[number], rows[number].line.event
        width_px = rect.w - (ui.px(_INDENT) if row.summary or row.is_inner else 0)
        wrapped = ui.lines(row.summary or event.text, width_px, _SIZE, _is_heading(event))
        height = len(wrapped) * ui.line_height(_SIZE) + ui.px(4)
        if isinstance(event, LeftToGameMaster) and not row.summary:
            height += ui.px(_BUTTONS)
        if room_px <= 0 or (whole and height > room_px):
            break
        taken.append((row, height))
        room_px -= height
    return taken


def _is_heading(event: Event) -> bool:
    return isinstance(event, TurnBegan | Won)


def _color(event: Event) -> Color:
    match event:
        case TurnBegan() | Won():
            return styles.ACCENT
        case LeftToGameMaster():
            return styles.WARN
        case StateChanged(state=state):
            return THEME.good if state == "steady" else THEME.warning
        case HitPointsChanged(change=change):
            return mix(THEME.danger if change < 0 else THEME.good, styles.TEXT, 0.45)
        case Moved() | GoBegan() | PhaseBegan() | TakenBack():
            return styles.MUTED
    return styles.TEXT
