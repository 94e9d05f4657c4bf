"""Fields with their labels and errors, in a panel or as a dialog."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import Rect

from game.ui.kit import styles
from game.ui.kit.canvas import Host
from game.ui.kit.controls import Action
from game.ui.kit.dialog import Dialog, cancel_action, submit_or_reopen
from game.ui.kit.fields import Field, Switch, Text
from game.ui.kit.layout import Column, columns, cut_left

Values = dict[str, Any]
Row = Field | tuple[Field, ...] | str | Callable[[Column], object]
"""A field; several side by side, with their labels above; a heading; or a function that draws."""


class Form:
    """`changed(name, value)` is called for each finished change, and may refuse it with a ValueError."""

    def __init__(self, rows: Sequence[Row], changed: Callable[[str, Any], object] | None = None) -> None:
        self.rows = list(rows)
        self.fields = {field.name: field for row in self.rows for field in _fields_in(row)}
        self._changed = changed
        self._to_reveal: Field | None = None
        for field in self.fields.values():
            field.edited = partial(self._edited, field)

    @property
    def retyped(self) -> list[Text]:
        """The fields whose text is no longer what it was at first."""
        return [each for each in self.fields.values() if isinstance(each, Text) and each.entry.text != each.first_text]

    def _shown(self) -> dict[str, Field]:
        return {name: field for name, field in self.fields.items() if field.shown()}

    def values(self) -> Values | None:
        """Every shown field's value by its name; None if any is invalid, and those then show their errors."""
        values = {}
        for name, field in self._shown().items():
            try:
                values[name], field.error = field.value, ""
            except ValueError as error:
                field.error = str(error)
        self._to_reveal = next((field for field in self._shown().values() if field.error), None)
        return None if self._to_reveal else values

    def peek(self) -> Values:
        """Every value as it stands, for a preview. Raises ValueError, naming the first invalid field."""
        values = {}
        for name, field in self._shown().items():
            try:
                values[name] = field.value
            except ValueError as error:
                raise ValueError(f"{field.label}: {error}") from error
        return values

    def _edited(self, field: Field) -> None:
        try:
            value, field.error = field.value, ""
            if self._changed:
                self._changed(field.name, value)
        except ValueError as error:
            field.error = str(error)

    def draw(self, column: Column) -> None:
        ui = column.ui
        beside = (ui.width(row.label) for row in self.rows if isinstance(row, Field) and not isinstance(row, Switch))
        label_px = max((width for width in beside if width <= column.rect.w * 55 // 100), default=0)
        for row in self.rows:
            if isinstance(row, str):
                column.heading(row)
            elif callable(row):
                row(column)
            group, top = tuple(field for field in _fields_in(row) if field.shown()), column.y
            if not group:
                continue
            if isinstance(row, Switch):
                row.draw(ui, column.take(row.height_in(ui, column.rect.w)))
            elif isinstance(row, Field) and row.height <= styles.ROW and ui.width(row.label) <= label_px:
                rect = column.take(row.height)
                ui.text(row.label, cut_left(rect, label_px, ui.px(12)), styles.MUTED)
                row.draw(ui, rect)
            else:
                _draw_under_labels(column, group)
            for field in group:
                if self._changed and isinstance(field, Text):
                    field.entry.entered = partial(_enter, ui.host, field)
                if field.error:
                    column.paragraph(f"{field.label}: {field.error}" if group[1:] else field.error, styles.BAD, 12)
            if self._to_reveal in group and ui.reveal:
                self._to_reveal = None
                ui.reveal(Rect(0, top, 1, column.y - top))
                ui.host.redraw()


def _fields_in(row: Row) -> tuple[Field, ...]:
    return (row,) if isinstance(row, Field) else row if isinstance(row, tuple) else ()


def _enter(host: Host, field: Text) -> None:
    """Gives the keyboard back to the screen, unless there is something to correct."""
    field.finish()
    if not field.error:
        host.focus = None


def _draw_under_labels(column: Column, group: tuple[Field, ...]) -> None:
    ui = column.ui
    labels = columns(column.take(18, 1), len(group), ui.px(8))
    cells = columns(column.take(max(field.height for field in group)), len(group), ui.px(8))
    for field, label, cell in zip(group, labels, cells, strict=True):
        ui.text(field.label, label, styles.MUTED, 12)
        field.draw(ui, cell)


class _FormDialog(Dialog):
    def __init__(
        self, title: str, rows: Sequence[Row], submit: Callable[[Values], object], verb: str, text: str
    ) -> None:
        super().__init__(title, self._draw_body)
        self.form = Form(rows)
        self._submit, self._verb, self._text, self._error = submit, verb, text, ""

    def buttons(self, host: Host) -> list[Action]:
        submit = Action(self._verb, partial(self._try, host), primary=True)
        return [*super().buttons(host), cancel_action(host, self), submit]

    @property
    def has_input(self) -> bool:
        """A single word or number is quicker to type again than to be asked about."""
        return sum(len(field.entry.text.split()) for field in self.form.retyped) > 1

    def _draw_body(self, column: Column) -> None:
        if self._text:
            column.paragraph(self._text, styles.MUTED)
            column.space(4)
        if self._error:
            column.paragraph(self._error, styles.BAD)
        self.form.draw(column)

    def _try(self, host: Host) -> None:
        self._error = ""
        if (values := self.form.values()) is not None:
            self._error, self.scroll.offset = submit_or_reopen(host, self, partial(self._submit, values)), 0


def ask(
    host: Host,
    title: str,
    rows: Sequence[Row],
    submit: Callable[[Values], object],
    verb: str = "OK",
    text: str = "",
    extra: Sequence[Action] = (),
    width: float = 480,
) -> None:
    """Opens a form. If `submit` raises a Refusal or a ValueError, the form stays open and shows it."""
    dialog = _FormDialog(title, rows, submit, verb, text)
    dialog.actions, dialog.width = list(extra), width
    host.open(dialog)
    if first := next((each for each in dialog.form.fields.values() if isinstance(each, Text) and each.shown()), None):
        host.focus_on(first.entry)
