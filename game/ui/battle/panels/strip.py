"""The turn strip: the phase, and who goes when."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from pygame import Rect

from game.board.board import Board
from game.board.piece import Piece
from game.engine.views import Slot
from game.render.pieces.icons import piece_icon
from game.render.theme import side_style
from game.ui.battle.battle_context import BattleContext
from game.ui.kit import Canvas, Column, Dialog, cut_left, cut_right, cut_top, styles

_ICON = 26
_LONGEST_NAME = 96
_COUNT = 17
_MORE = 30
_GAP = 4


class SlotLayout(NamedTuple):
    slot: Slot
    chips: list[tuple[str, int]]
    """The name and the width of each that fits."""
    left_out: int = 0


class Strip:
    def __init__(self, context: BattleContext) -> None:
        self.pointed: Piece | None = None
        """The piece whose chip the pointer is on."""
        self._context = context
        self._acting: str | None = None
        self._board: Board | None = None
        self._slots: tuple[Slot, ...] = ()
        self._counted: dict[Slot, set[str]] = {}
        self._laid_out: tuple[tuple[int, float], list[SlotLayout]] | None = None

    def draw(self, ui: Canvas, rect: Rect, board: Board, acting: str | None) -> None:
        self.pointed, self._acting = None, acting
        if board is not self._board:
            self._board, self._laid_out = board, None
            self._slots = self._context.rules.strip(board) if board.begun else ()
        if not board.begun:
            ui.text(board.field.name, rect, styles.MUTED, 16, bold=True)
            return
        limit = f" of {board.field.turn_limit}" if board.field.turn_limit and not board.played_on else ""
        turn = f"{self._context.rules.turn_word.capitalize()} {board.turn}{limit}"
        box = cut_left(rect, ui.width(turn, 16, bold=True) + ui.px(16), ui.px(6))
        hovered = ui.control(
            "Order of play", box, partial(show_order, self._context, board), "See the whole order of play"
        )
        ui.text(turn, box, styles.ACCENT if hovered else styles.TEXT, 16, bold=True, align="center")
        if not self._laid_out or self._laid_out[0] != (rect.w, ui.scale):
            self._laid_out = ((rect.w, ui.scale), self._lay_out(ui, rect.w - ui.px(_GAP), board))
        for shown in self._laid_out[1]:
            self._draw_slot(ui, cut_left(rect, _slot_px(ui, shown), ui.px(_GAP)), board, shown)

    def _lay_out(self, ui: Canvas, room_px: int, board: Board) -> list[SlotLayout]:
        """What is still to come, with as many names as fit."""
        coming = [(slot, _still_to_go(slot, board)) for slot in self._slots if _is_shown(slot)]
        self._counted = {slot: _first_of_each_count(board, names) for slot, names in coming}
        total = sum(len(names) for _, names in coming)
        gone = sum(names.index(board.active) for slot, names in coming if slot.when == "now" and board.active in names)
        for named in range(min(total, 12), min(total, 2) - 1, -1):
            shown = _fitted(ui, room_px, coming, self._counted, named, gone)
            if sum(len(each.chips) for each in shown) == total:
                break
        return shown

    def _draw_slot(self, ui: Canvas, rect: Rect, board: Board, shown: SlotLayout) -> None:
        now = shown.slot.when == "now"
        ui.box(rect, styles.RAISED if now else styles.FIELD, 5)
        inner = rect.inflate(-ui.px(6), -ui.px(2))
        label = cut_top(inner, ui.px(14)).inflate(-ui.px(4), 0)
        ui.text(shown.slot.label, label, styles.ACCENT if now else styles.MUTED, 10, bold=now)
        for name, width_px in shown.chips:
            chip, piece = cut_left(inner, width_px), board.pieces[name]
            active = now and name == self._acting
            if ui.control(name, chip, partial(self._look_at, piece), _tip(piece)):
                self.pointed = piece
            if active or self.pointed is piece:
                ui.box(chip, styles.HOVER, 4, styles.ACCENT if active else None)
            if name in self._counted[shown.slot]:
                count = cut_left(chip, ui.px(_COUNT))
                ui.text(str(piece.initiative), count, styles.ACCENT if now else styles.MUTED, 11, True, "right")
            icon = piece_icon(board, piece, ui.px(_ICON - 2), is_bare=True)
            ui.surface.blit(icon, icon.get_rect(center=cut_left(chip, ui.px(_ICON + 2)).center))
            if chip.w:
                ui.text(name, chip, styles.TEXT if now else styles.MUTED, 12)
        if shown.left_out:
            lit = ui.control("", inner, partial(show_order, self._context, board), "See the whole order of play")
            ui.text(f"+{shown.left_out}", inner, styles.ACCENT if lit else styles.MUTED, 10, align="center")

    def _look_at(self, piece: Piece) -> None:
        self._context.selection = [piece.name]
        self._context.view.reveal(piece.square)


def show_order(context: BattleContext, board: Board) -> None:
    context.app.open(Dialog("Order of play", partial(_draw_order, board, context.rules.strip(board))))


def _is_shown(slot: Slot) -> bool:
    return slot.when == "now" or (slot.when != "past" and bool(slot.pieces))


def _tip(piece: Piece) -> str:
    count = "" if piece.initiative is None else f", initiative {piece.initiative}"
    return f"{piece.name}, {piece.side}{count}"


def _first_of_each_count(board: Board, names: Sequence[str]) -> set[str]:
    """Those before whom the initiative count is written."""
    counts = [None, *(board.pieces[name].initiative for name in names)]
    return {name for name, (before, own) in zip(names, pairwise(counts), strict=True) if own not in (before, None)}


def _still_to_go(slot: Slot, board: Board) -> tuple[str, ...]:
    here = slot.pieces.index(board.active) if slot.when == "now" and board.active in slot.pieces else 0
    # A few who have gone stay in sight, so that the strip does not shift at every go.
    return slot.pieces[here - here % 3 :]


def _fitted(
    ui: Canvas,
    room_px: int,
    coming: Sequence[tuple[Slot, tuple[str, ...]]],
    counted: Mapping[Slot, set[str]],
    named: int,
    gone: int,
) -> list[SlotLayout]:
    """The nearer slots are filled first, but some room is kept for the labels of the later ones.

    If only a few can be `named`, the first `gone`, who have had their go, give way to the one who has it and the next.
    """
    unnamed = max(0, min(gone, gone + 2 - named))
    bare_px = [_slot_px(ui, SlotLayout(slot, [], len(names))) + ui.px(_GAP) for slot, names in coming]
    laid: list[SlotLayout] = []
    kept_px = room_px * 2 // 5
    for number, (slot, names) in enumerate(coming):
        later_px = sum(bare_px[number + 1 :])
        own_px = room_px - min(later_px, kept_px)
        shown = SlotLayout(slot, [], len(names))
        for name in names:
            name_px = min(ui.width(name, 12), ui.px(_LONGEST_NAME)) + ui.px(6) if named > 0 and not unnamed else 0
            count_px = ui.px(_COUNT) if name in counted[slot] else 0
            fuller = SlotLayout(slot, [*shown.chips, (name, count_px + ui.px(_ICON + 2) + name_px)], shown.left_out - 1)
            if _slot_px(ui, fuller) > max(own_px, bare_px[number] - ui.px(_GAP)):
                break
            shown, named, unnamed = fuller, named - (not unnamed), max(0, unnamed - 1)
        if _slot_px(ui, shown) > room_px:
            break
        laid.append(shown)
        room_px -= _slot_px(ui, shown) + ui.px(_GAP)
    return laid


def _slot_px(ui: Canvas, shown: SlotLayout) -> int:
    chips_px = sum(width for _, width in shown.chips) + ui.px(_MORE if shown.left_out else 0)
    return max(chips_px, ui.width(shown.slot.label, 10, bold=True) + ui.px(6)) + ui.px(6)


def _draw_order(board: Board, slots: Sequence[Slot], column: Column) -> None:
    ui, seen = column.ui, column.ui.surface.get_clip()
    for slot in (each for each in slots if each.pieces or each.when == "now"):
        column.heading(f"{slot.label} (now)" if slot.when == "now" else slot.label)
        for name in slot.pieces:
            if (row := column.take(24, 2)).colliderect(seen):
                piece = board.pieces[name]
                active = slot.when == "now" and name == board.active
                ui.icon(piece_icon(board, piece, row.h), row)
                ui.text(str(piece.initiative or ""), cut_right(row, ui.px(40)), styles.MUTED, align="right")
                ui.text(piece.side, cut_right(row, ui.px(140)), side_style(board.field, piece.side).light)
                ui.text(name, row, styles.ACCENT if active else styles.FAINT if slot.when == "past" else styles.TEXT)
