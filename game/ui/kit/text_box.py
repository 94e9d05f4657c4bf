"""A box to type in, of one line or many, in any mixture of scripts and with an input method."""

import contextlib
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache, partial

import pygame
from pygame import Rect

from game.files import limits
from game.render.drawing import text as words
from game.render.theme import mix
from game.ui.kit import styles
from game.ui.kit.canvas import Canvas, Host
from game.ui.kit.controls import Focusable, Pixel, Run
from game.ui.kit.desktop import clipboard_text
from game.ui.kit.scroll import Scroll
from game.ui.kit.text_buffer import TextBuffer

_LINE_LIMIT = 1_000
# One more than any reader takes, so that too long a paste is refused rather than quietly cut.
_TEXT_LIMIT = limits.PASTE_LENGTH + 1
_LEFT_TO_OTHERS = ("enter", "escape", "tab", "shift+tab", "up", "down", "pageup", "pagedown")


class TextBox(Focusable):
    """`changed` is called at every edit, `entered` at Enter, and `finished` when the focus leaves.

    In one that is `retyped` more often than corrected, such as a search, a click selects it all, and a second
    places the caret.
    """

    takes_text = True

    def __init__(
        self,
        text: str = "",
        placeholder: str = "",
        *,
        lines: int = 1,
        changed: Callable[[str], object] | None = None,
        entered: Run | None = None,
        finished: Run | None = None,
        retyped: bool = False,
    ) -> None:
        self.retyped = retyped
        self.placeholder = placeholder
        self.lines = lines
        self.changed, self.entered, self.finished = changed, entered, finished
        self.text = text
        self._composing = ""
        self._scroll = Scroll()
        self._shift_px = 0
        self._rows = [(0, len(text))]
        self._origin, self._size_px = (0, 0), 14
        self._selecting = self._follow_caret = False

    @property
    def text(self) -> str:
        return self._buffer.text

    @text.setter
    def text(self, text: str) -> None:
        self._buffer = TextBuffer(text, self.lines == 1, _LINE_LIMIT if self.lines == 1 else _TEXT_LIMIT)

    # The keyboard

    def tabbed_to(self) -> None:
        if self.lines == 1:
            self._buffer.select_all()

    def left(self) -> None:
        self._composing = ""
        self._buffer.forget_history()
        if self.finished:
            self.finished()

    def typed(self, event: pygame.Event) -> None:
        self._composing = event.text if event.type == pygame.TEXTEDITING else ""
        if event.type == pygame.TEXTINPUT:
            self._edit(partial(self._buffer.insert, event.text))

    def paste(self) -> None:
        if text := clipboard_text():
            self._edit(partial(self._buffer.insert, text))

    def key(self, name: str) -> bool:
        if self._composing:
            return True
        if command := self._command(name):
            self._edit(command)
            if command is self.entered:
                self._buffer.forget_history()
            return True
        # Letters arrive as text, and must not also work as shortcuts.
        function_key = name[:1] == "f" and name[1:].isdigit()
        return not (name in _LEFT_TO_OTHERS or name.startswith("ctrl+") or function_key)

    def _command(self, name: str) -> Run | None:
        buffer, key = self._buffer, name.rpartition("+")[2]
        by_word, select = "ctrl+" in name or "alt+" in name, "shift+" in name
        if (place := self._place_after(key, by_word, select)) is not None:
            return partial(buffer.go, place, select)
        if key in ("backspace", "delete"):
            return partial(buffer.erase, -1 if key == "backspace" else 1, by_word)
        commands: dict[str, Run | None] = {
            "enter": self.entered if self.lines == 1 else partial(buffer.insert, "\n"),
            "ctrl+a": buffer.select_all,
            "ctrl+c": self._copy,
            "ctrl+x": self._cut,
            "ctrl+v": self.paste,
        }
        # With nothing typed since the last Enter, undo is the screen's.
        if buffer.has_history:
            commands |= {"ctrl+z": buffer.undo, "ctrl+y": buffer.redo, "ctrl+shift+z": buffer.redo}
        return commands.get(name)

    def _place_after(self, key: str, by_word: bool, select: bool) -> int | None:
        buffer, row = self._buffer, self._row_of(self._buffer.caret)
        match key:
            case "left" | "right" if buffer.selected and not select:
                return buffer.span[key == "right"]
            case "left" | "right":
                return buffer.beside(1 if key == "right" else -1, by_word)
            case "home" | "end":
                return ((0, len(self.text)) if by_word or self.lines == 1 else self._rows[row])[key == "end"]
            case "up" | "down" if self.lines > 1:
                return self._place_in(row + (1 if key == "down" else -1), self._width(self._rows[row][0], buffer.caret))
        return None

    def _edit(self, command: Run) -> None:
        buffer, before = self._buffer, self.text
        command()
        self._follow_caret = True
        if self.changed and buffer.text != before and command != self.paste:
            self.changed(self.text)

    def _copy(self) -> None:
        if self._buffer.selected:
            with contextlib.suppress(pygame.error):
                pygame.scrap.put_text(self._buffer.selected)

    def _cut(self) -> None:
        self._copy()
        self._buffer.insert("")

    # Places in the text

    def _width(self, start: int, end: int) -> int:
        return words.width(_shown(self.text[start:end]), self._size_px)

    def _row_of(self, place: int) -> int:
        return max(0, bisect_right(self._rows, place, key=lambda row: row[0]) - 1)

    def _place_in(self, row: int, x: float) -> int:
        start, end = self._rows[min(len(self._rows) - 1, max(0, row))]
        past = bisect_right(
            range(start, end), x, key=lambda at: (self._width(start, at) + self._width(start, at + 1)) / 2
        )
        return start + past

    def _drag(self, host: Host, pixel: Pixel) -> None:
        row = (pixel[1] - self._origin[1]) // words.line_height(self._size_px)
        place = self._place_in(row, pixel[0] - self._origin[0])
        self._buffer.go(place, select=self._selecting or bool(host.mods & pygame.KMOD_SHIFT))
        self._selecting = self._follow_caret = True

    def _drop(self, was_selected: bool, _: Pixel) -> None:
        self._selecting = False
        if self.retyped and not was_selected and not self._buffer.selected:
            self._buffer.select_all()

    # Drawing

    def draw(self, ui: Canvas, rect: Rect, label: str, wrong: bool = False, tip: str = "") -> None:
        focused = ui.host.focus is self
        area = ui.area(label, rect)
        area.focus, area.double, area.tip = self, self._buffer.select_word, tip
        area.drag, area.drop = (
            partial(self._drag, ui.host),
            partial(self._drop, focused and bool(self._buffer.selected)),
        )
        hovered = ui.add(area)
        border = styles.BAD if wrong else styles.ACCENT if focused else styles.FAINT if hovered else styles.LINE
        ui.box(rect, styles.FIELD, 5, border)
        ui.layer.texts.append(self.text)
        self._size_px = ui.px(14 if self.lines == 1 else 13)
        inner = rect.inflate(-ui.px(16), -ui.px(10) if self.lines > 1 else -2)
        if self.lines == 1:
            self._draw_line(ui, inner, focused)
        else:
            self._draw_lines(ui, inner, focused)

    def _draw_line(self, ui: Canvas, inner: Rect, focused: bool) -> None:
        self._rows = [(0, len(self.text))]
        caret_px = self._width(0, self._buffer.caret) + words.width(self._composing, self._size_px)
        shift_px = min(
            max(self._shift_px, caret_px - inner.w + 2), caret_px, self._width(0, len(self.text)) - inner.w + 2
        )
        self._shift_px = max(0, shift_px) if focused else 0
        self._origin = (inner.x - self._shift_px, inner.centery - words.line_height(self._size_px) // 2)
        with ui.clipped(inner):
            if not self.text and not self._composing:
                ui.text(self.placeholder, inner, styles.FAINT)
            self._draw_row(ui, 0, self._origin, focused)

    def _draw_lines(self, ui: Canvas, inner: Rect, focused: bool) -> None:
        step = words.line_height(self._size_px)
        self._rows = _rows(self.text, self._size_px, inner.w - ui.px(16))
        if self._follow_caret:
            top = self._row_of(self._buffer.caret) * step
            self._scroll.reveal(top, top + step)
            self._follow_caret = False
        for number, row in self._scroll.rows(ui, inner, len(self._rows), step):
            if not self.text and not self._composing:
                ui.paragraph(self.placeholder, row, styles.FAINT, 13)
            self._draw_row(ui, number, row.topleft, focused)
        self._origin = (inner.x, inner.y - self._scroll.offset)

    def _draw_row(self, ui: Canvas, number: int, corner: Pixel, focused: bool) -> None:
        (start, end), (x, y), step = self._rows[number], corner, words.line_height(self._size_px)
        first, last = (self._width(start, min(end, max(start, place))) for place in self._buffer.span)
        if focused:
            ui.box(Rect(x + first, y, last - first, step), mix(styles.FIELD, styles.ACCENT, 0.35), 0)
        caret = self._buffer.caret
        has_caret = focused and self._row_of(caret) == number
        line = self.text[start:caret] + self._composing + self.text[caret:end] if has_caret else self.text[start:end]
        ui.surface.blit(words.text(_shown(line), self._size_px, styles.TEXT), corner)
        if has_caret:
            x, composed_px = x + self._width(start, caret), words.width(self._composing, self._size_px)
            ui.box(Rect(x, y + step - 2, composed_px, 1), styles.ACCENT, 0)
            ui.box(Rect(x + composed_px, y + 1, max(1, ui.px(1.4)), step - 2), styles.ACCENT, 0)
            pygame.key.set_text_input_rect(Rect(x, y, 1, step))


def _shown(text: str) -> str:
    return text.replace("\t", "    ").replace("\n", " ")


def _rows(text: str, size_px: int, width_px: int) -> list[tuple[int, int]]:
    """Where each drawn row starts and ends in `text`."""
    rows: list[tuple[int, int]] = []
    offset = 0
    for paragraph in text.split("\n"):
        rows += [(offset + start, offset + end) for start, end in _wrapped(paragraph, size_px, width_px)]
        offset += len(paragraph) + 1
    return rows


@lru_cache(maxsize=4096)
def _wrapped(paragraph: str, size_px: int, width_px: int) -> list[tuple[int, int]]:
    rows: list[tuple[int, int]] = []
    start = 0
    while True:
        rest = paragraph[start : start + 400]
        fits = max(1, bisect_right(range(1, len(rest) + 1), width_px, key=partial(_head_width, rest, size_px)))
        if start + fits >= len(paragraph):
            return [*rows, (start, len(paragraph))]
        length = max(rest.rfind(" ", 0, fits), rest.rfind("\t", 0, fits)) + 1 or fits
        rows.append((start, start + length))
        start += length


def _head_width(text: str, size_px: int, length: int) -> int:
    return words.width(_shown(text[:length]), size_px)
