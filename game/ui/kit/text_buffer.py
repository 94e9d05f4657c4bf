"""Text with a caret and a selection, apart from how it is drawn."""

import re
import unicodedata

_WORD = re.compile(r"\w+")


class TextBuffer:
    def __init__(self, text: str, one_line: bool, limit: int) -> None:
        self.text = text
        self.caret = self.anchor = len(text)
        self._one_line = one_line
        self._limit = limit
        self._undo: list[str] = []
        self._redo: list[str] = []

    @property
    def span(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def go(self, place: int, select: bool = False) -> None:
        self.caret = min(len(self.text), max(0, place))
        if not select:
            self.anchor = self.caret

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def select_word(self) -> None:
        for word in _WORD.finditer(self.text):
            if word.start() <= self.caret <= word.end():
                self.anchor, self.caret = word.span()
                return

    def beside(self, step: int, by_word: bool) -> int:
        """The place one letter or one word to the left (-1) or the right (1) of the caret."""
        if not by_word:
            return self.caret + step
        if step > 0:
            return next((word.end() for word in _WORD.finditer(self.text, self.caret)), len(self.text))
        return max((word.start() for word in _WORD.finditer(self.text, 0, self.caret)), default=0)

    def insert(self, new: str) -> None:
        """Puts `new` in place of the selection, without control characters and as far as the limit allows."""
        new = re.sub(r"\r\n?", "\n", new)
        if self._one_line:
            new = re.sub(r"[\n\t]", " ", new.strip("\n"))
        new = "".join(sign for sign in new if sign in "\n\t" or unicodedata.category(sign) not in ("Cc", "Cs"))
        start, end = self.span
        new = new[: max(0, self._limit - len(self.text) + end - start)]
        if new or start < end:
            self._undo = [*self._undo[-200:], self.text]
            self._redo.clear()
            self.text = self.text[:start] + new + self.text[end:]
            self.go(start + len(new))

    def erase(self, step: int, by_word: bool) -> None:
        if self.caret == self.anchor:
            self.go(self.beside(step, by_word), select=True)
        self.insert("")

    @property
    def has_history(self) -> bool:
        return bool(self._undo or self._redo)

    def forget_history(self) -> None:
        self._undo, self._redo = [], []

    def undo(self) -> None:
        self._restore(self._undo, self._redo)

    def redo(self) -> None:
        self._restore(self._redo, self._undo)

    def _restore(self, source: list[str], keep: list[str]) -> None:
        if source:
            keep.append(self.text)
            self.text = source.pop()
            self.go(self.caret + len(self.text) - len(keep[-1]))
