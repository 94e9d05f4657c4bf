"""The turn strip: the phase, and who goes when."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.board.board import Board
from game.board.piece import Piece
from game.engine.views import Slot
from game.render.icons import piece_icon
from game.render.theme import side_style
from game.ui.battle.stage import Stage
from game.ui.kit import Canvas, Column, Dialog, cut_left, cut_right, cut_top, look

_ICON = 22
_LONGEST_NAME = 96

Shown = tuple[Slot, list[tuple[str, int]]]
"""A slot, with the name and the width of each chip that fits."""


class Strip:
    def __init__(self, stage: Stage) -> None:
        self.pointed: Piece | None = None
        """The piece whose chip the pointer is on."""
        self._stage = stage
        self._board: Board | None = None
        self._slots: tuple[Slot, ...] = ()
        self._laid_out: tuple[tuple[int, float], list[Shown], int] | None = None

    def draw(self, ui: Canvas, rect: Rect, board: Board) -> None:
        self.pointed = None
        if board is not self._board:
            self._board, self._laid_out = board, None
            self._slots = self._stage.rules.strip(board) if board.begun else ()
        if not board.begun:
            ui.text(board.field.name, rect, look.MUTED, 16, bold=True)
            return
        limit = f" of {board.field.turn_limit}" if board.field.turn_limit and not board.played_on else ""
        turn = f"{self._stage.rules.turn_word.capitalize()} {board.turn}{limit}"
        box = cut_left(rect, ui.width(turn, 16, bold=True) + ui.px(16), ui.px(6))
        hovered = ui.hot("Order of play", box, partial(self._show_all, board), "See the whole order of play")
        ui.text(turn, box, look.ACCENT if hovered else look.TEXT, 16, bold=True, align="center")
        more = cut_right(rect, ui.px(40))
        if not self._laid_out or self._laid_out[0] != (rect.w, ui.scale):
            self._laid_out = ((rect.w, ui.scale), *self._lay_out(ui, rect.w, board))
        _, shown, left_out = self._laid_out
        for slot, chips in shown:
            self._draw_slot(ui, cut_left(rect, _slot_px(ui, slot, chips), ui.px(4)), board, slot, chips)
        if left_out:
            more = Rect(rect.x, more.centery - ui.px(13), more.w, ui.px(26))
            ui.button(f"+{left_out}", more, partial(self._show_all, board), tip="See them all", quiet=True)

    def _lay_out(self, ui: Canvas, room_px: int, board: Board) -> tuple[list[Shown], int]:
        """What is still to come, with as many names as fit, and how many pieces there is no room for."""
        coming = [(slot, _still_to_go(slot, board)) for slot in self._slots if slot.when != "past"]
        total = sum(len(names) for _, names in coming)
        for named in range(min(total, 12), min(total, 3) - 1, -1):
            shown, count = _fitted(ui, room_px, coming, named)
            if count == total:
                break
        return shown, total - count

    def _draw_slot(self, ui: Canvas, rect: Rect, board: Board, slot: Slot, chips: Sequence[tuple[str, int]]) -> None:
        now = slot.when == "now"
        ui.plate(rect, look.RAISED if now else look.FIELD, 5)
        inner = rect.inflate(-ui.px(6), -ui.px(2))
        label = cut_top(inner, ui.px(14)).inflate(-ui.px(4), 0)
        ui.text(slot.label, label, look.ACCENT if now else look.MUTED, 10, bold=now)
        for name, width_px in chips:
            chip, piece = cut_left(inner, width_px), board.pieces[name]
            active = now and name == board.active
            if ui.hot(name, chip, partial(self._look_at, piece), f"{name}, {piece.side}"):
                self.pointed = piece
            if active or self.pointed is piece:
                ui.plate(chip, look.HOVER, 4, look.ACCENT if active else None)
            icon = piece_icon(board.field, piece, ui.px(_ICON - 2))
            ui.surface.blit(icon, icon.get_rect(center=cut_left(chip, ui.px(_ICON + 4)).center))
            if chip.w:
                ui.text(name, chip, look.TEXT if now else look.MUTED, 12)

    def _look_at(self, piece: Piece) -> None:
        self._stage.selection = [piece.name]
        self._stage.view.reveal(piece.square)

    def _show_all(self, board: Board) -> None:
        self._stage.app.open(Dialog("Order of play", partial(_draw_order, board, self._slots)))


def _still_to_go(slot: Slot, board: Board) -> tuple[str, ...]:
    here = slot.pieces.index(board.active) if slot.when == "now" and board.active in slot.pieces else 0
    # A few who have gone stay in sight, so that the strip does not shift at every go.
    return slot.pieces[here - here % 4 :]


def _fitted(
    ui: Canvas, room_px: int, coming: Sequence[tuple[Slot, tuple[str, ...]]], named: int
) -> tuple[list[Shown], int]:
    shown: list[Shown] = []
    count = 0
    for slot, names in coming:
        chips: list[tuple[str, int]] = []
        for name in names:
            name_px = min(ui.width(name, 12), ui.px(_LONGEST_NAME)) + ui.px(6) if count < named else 0
            chip = (name, ui.px(_ICON + 4) + name_px)
            if _slot_px(ui, slot, [*chips, chip]) > room_px:
                return [*shown, *[(slot, chips)] * bool(chips)], count
            chips.append(chip)
            count += 1
        if _slot_px(ui, slot, chips) > room_px:
            break
        shown.append((slot, chips))
        room_px -= _slot_px(ui, slot, chips) + ui.px(4)
    return shown, count


def _slot_px(ui: Canvas, slot: Slot, chips: Sequence[tuple[str, int]]) -> int:
    return max(sum(width for _, width in chips), ui.width(slot.label, 10, bold=True) + ui.px(6)) + ui.px(6)


def _draw_order(board: Board, slots: Sequence[Slot], column: Column) -> None:
    ui, seen = column.ui, column.ui.surface.get_clip()
    for slot in slots:
        column.heading(slot.label + " (now)" * (slot.when == "now"))
        for name in slot.pieces:
            if (row := column.take(24, 2)).colliderect(seen):
                piece = board.pieces[name]
                active = slot.when == "now" and name == board.active
                ui.surface.blit(piece_icon(board.field, piece, row.h), cut_left(row, row.h, ui.px(8)))
                ui.text(str(piece.initiative or ""), cut_right(row, ui.px(40)), look.MUTED, align="right")
                ui.text(piece.side, cut_right(row, ui.px(140)), side_style(board.field, piece.side).light)
                ui.text(name, row, look.ACCENT if active else look.FAINT if slot.when == "past" else look.TEXT)
