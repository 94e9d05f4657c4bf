"""A form in a panel that shows part of the document."""

from collections.abc import Callable, Sequence
from typing import Any

from game.files import limits
from game.ui.editor.document import Document
from game.ui.kit import Column, Form, Number, Row


class DocumentForm:
    """The form is rebuilt when something else changes the document, but keeps the focus through its own edits."""

    def __init__(self, doc: Document, rows: Callable[[], Sequence[Row]], change: Callable[[str, Any], object]) -> None:
        self._doc, self._rows, self._change = doc, rows, change
        self._scenario = doc.scenario
        self._about: object = None
        self.form: Form | None = None

    def draw(self, column: Column, about: object = None) -> None:
        """`about` is whatever else decides the rows, such as the selection."""
        if self.form is None or self._scenario is not self._doc.scenario or about != self._about:
            self.form, self._scenario, self._about = Form(self._rows(), self._changed), self._doc.scenario, about
        self.form.draw(column)

    def _changed(self, name: str, value: Any) -> None:
        self._change(name, value)
        self._scenario = self._doc.scenario


def turn_limit_field(doc: Document) -> Number:
    label = f"{doc.rules.turn_word.capitalize()} limit"
    return Number("turn_limit", label, doc.scenario.turn_limit, 1, limits.TURNS, optional=True, placeholder="none")
