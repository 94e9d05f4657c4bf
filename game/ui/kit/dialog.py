"""The frame of a modal dialog, and dialogs for messages, questions and problems."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Protocol, runtime_checkable

import pygame
from pygame import Rect

from game.engine.refusal import Refusal
from game.files.problems import BadFile
from game.ui.kit import styles
from game.ui.kit.canvas import Canvas, Host, Popup, closing
from game.ui.kit.controls import Action, Run
from game.ui.kit.keys import key_label
from game.ui.kit.layout import Column, cut_bottom, cut_left, cut_right, cut_top
from game.ui.kit.scroll import Scroll

_PAD = 20
_TITLE = 30
_GAP = 12
_DIMMING = (105, 105, 105)


@runtime_checkable
class HoldsInput(Protocol):
    """A dialog whose closing may lose what the user has typed."""

    @property
    def has_input(self) -> bool: ...


def draw_frame(ui: Canvas, title: str, size: tuple[int, int], actions: Sequence[Action]) -> Rect:
    """Dims the window and draws a dialog's title and buttons. Returns the room for its body, `size` if that fits."""
    ui.surface.fill(_DIMMING, special_flags=pygame.BLEND_RGB_MULT)
    room, pad = ui.rect.inflate(-ui.px(24), -ui.px(24)), ui.px(_PAD)
    trim = ui.px(_TITLE) + ui.px(styles.ROW) + 2 * ui.px(_GAP) + 2 * pad
    box = Rect(0, 0, min(room.w, size[0]), min(room.h, size[1] + trim)).move_to(center=room.center)
    ui.panel(box, styles.PANEL, 10, border=True)
    body = box.inflate(-2 * pad, -2 * pad)
    ui.text(title, cut_top(body, ui.px(_TITLE), ui.px(_GAP)), size=19, bold=True)
    row = cut_bottom(body, ui.px(styles.ROW), ui.px(_GAP))
    widths = [max(ui.px(84), ui.button_width(action.label)) for action in actions]
    squeeze = min(1, (row.w - ui.px(8) * (len(actions) - 1)) / max(1, sum(widths)))
    for action, width in zip(reversed(actions), reversed(widths), strict=True):
        ui.action(action, cut_right(row, int(width * squeeze), ui.px(8)))
        if action.primary and action.enabled and action.run:
            ui.bind("enter", action.run)
    return body


class Dialog:
    """A title, a body that scrolls if it is too tall, and buttons. A button closes the dialog and then acts.

    Enter chooses the primary action. Esc chooses the one that has it as its key, or else just closes.
    """

    def __init__(
        self, title: str, body: Callable[[Column], object], actions: Sequence[Action] = (), width: float = 520
    ) -> None:
        self.title = title
        self.body = body
        self.actions = list(actions) or [Action("Close", None, primary=True)]
        self.width = width
        self.scroll = Scroll()

    def buttons(self, host: Host) -> list[Action]:
        return [closing(host, self, action) for action in self.actions]

    def draw(self, ui: Canvas) -> None:
        height = self.scroll.content_px
        ui.bind("escape", partial(ui.host.dismiss, self))
        rect = draw_frame(ui, self.title, (ui.px(self.width), height), self.buttons(ui.host))
        with self.scroll.column(ui, rect) as column:
            self.body(column)
        self.scroll.bind_keys(ui)
        if height != self.scroll.content_px:
            ui.host.redraw()


def submit_or_reopen(host: Host, dialog: Popup, submit: Run) -> str:
    """Closes the dialog and calls `submit`. If that refuses, it opens the dialog again and returns the reason."""
    focus = host.focus
    # It is closed first, as submitting may open another dialog or ask whether one is open.
    host.dismiss(dialog)
    try:
        submit()
    except (Refusal, ValueError) as error:
        host.open(dialog)
        host.focus = focus
        return str(error)
    return ""


def message(host: Host, title: str, text: str) -> None:
    host.open(Dialog(title, lambda column: column.paragraph(text), [Action("OK", None, primary=True)]))


def question(host: Host, title: str, text: str, *answers: Action) -> None:
    host.open(Dialog(title, lambda column: column.paragraph(text), answers, 480))


def confirm(host: Host, title: str, text: str, verb: str, then: Run) -> None:
    question(host, title, text, Action("Cancel", None), Action(verb, then, primary=True))


def before_discarding(host: Host, overlays: Sequence[Popup], then: Run) -> None:
    """Calls `then`, after a question if any of `overlays` holds typed work."""
    if not any(isinstance(overlay, HoldsInput) and overlay.has_input for overlay in overlays):
        then()
        return
    focus = host.focus
    keep = Action("Keep editing", partial(setattr, host, "focus", focus), "escape", primary=True)
    question(host, "Discard what you typed?", "It has not been used or saved.", Action("Discard", then), keep)


def cancel_action(host: Host, overlay: Popup, label: str = "Cancel") -> Action:
    """The button, with Esc as its key, that closes a dialog without using it."""
    return Action(label, partial(before_discarding, host, [overlay], partial(host.dismiss, overlay)), "escape")


def show_problems(host: Host, title: str, error: BadFile, extra: Sequence[Action] = ()) -> None:
    """Lists every problem of a file, each with its place."""

    def body(column: Column) -> None:
        for problem in error.problems:
            if problem.place:
                column.paragraph(problem.place, styles.WARN, 12)
                column.space(-5)
            column.paragraph(problem.cause)
            column.space(4)

    host.open(Dialog(title, body, [*extra, Action("OK", None, primary=True)], 680))


def draw_keys(table: Mapping[str, Sequence[tuple[str, str]]], column: Column) -> None:
    """Keys and their meanings under headings, named as they are on this computer's keyboard."""
    ui = column.ui
    for heading, rows in table.items():
        column.heading(heading)
        for texts in rows:
            keys, meaning = (text.replace("Ctrl", key_label("ctrl")).replace("Alt", key_label("alt")) for text in texts)
            row = column.take(0, 0)
            ui.paragraph(keys, cut_left(row, ui.px(190)), styles.ACCENT)
            column.y += ui.paragraph(meaning, row) + ui.px(2)
    column.space(6)
