"""The dialog that reads a pasted stat block."""

from collections.abc import Callable
from functools import partial

from game.board.creature import Creature
from game.files.creatures import CreatureEntry, Reading, read_stat_blocks
from game.files.text import BadFile
from game.ui.editor.cards import draw_card, draw_title
from game.ui.editor.creature_form import CreatureDialog
from game.ui.editor.editor_context import EditorContext
from game.ui.kit import Action, Canvas, Column, Scroll, TextBox, cancel_action, cut_right, draw_frame, styles

_INVITATION = (
    "Paste a stat block here: a 3.0 or 3.5 table, even one of several columns, the later 3.5 layout, Pathfinder's, "
    "or a block of one paragraph."
)


class StatBlockDialog:
    """Shows what each block in the text makes. `then` gets each creature that is checked and taken."""

    def __init__(self, editor: EditorContext, then: Callable[[Creature], object], text: str = "") -> None:
        self._editor, self._then = editor, then
        self.entry = TextBox(text, _INVITATION, lines=20)
        self._read(text)

    def _read(self, text: str) -> None:
        self._text = text
        self._readings: list[Reading] = []
        self._error, self._scroll = "", Scroll()
        try:
            self._readings = read_stat_blocks(text) if text.strip() else []
        except BadFile as error:
            self._error = str(error)

    @property
    def has_input(self) -> bool:
        return bool(self.entry.text.strip())

    def draw(self, ui: Canvas) -> None:
        if self.entry.text != self._text:
            self._read(self.entry.text)
        first = partial(self._check, self._readings[0]) if self._readings else None
        actions = [
            Action("Paste", self.entry.paste, key="ctrl+v"),
            cancel_action(ui.host, self, "Close"),
            Action("Check and keep…", first, "ctrl+enter", enabled=bool(first), primary=True),
        ]
        rect = draw_frame(ui, "Paste a stat block", (ui.px(920), ui.px(480)), actions)
        aside = cut_right(rect, ui.px(300), ui.px(18))
        self.entry.draw(ui, rect, "Stat block")
        with self._scroll.column(ui, aside) as column:
            if not self._readings:
                color = styles.BAD if self._error else styles.MUTED
                column.paragraph(self._error or "The piece that it makes will be shown here.", color)
            for reading in self._readings:
                self._draw_reading(column, reading)

    def _draw_reading(self, column: Column, reading: Reading) -> None:
        try:
            piece = self._editor.new_piece(reading.creature)
        except ValueError as error:
            column.paragraph(f"{reading.creature.name}: {error}", styles.BAD)
            return
        draw_title(column, self._editor.doc, piece, reading.creature.name)
        for warning in reading.warnings:
            column.paragraph(warning, styles.WARN, 13)
        draw_card(column, self._editor.doc, piece)
        if self._readings[1:]:
            column.buttons(Action("Check and keep this one…", partial(self._check, reading)))
            column.space(14)

    def _check(self, reading: Reading) -> None:
        try:
            table = CreatureEntry.of(reading.creature).table()
        except BadFile as error:
            self._editor.app.toast(str(error))
            return
        taken, name = partial(self._take, reading), reading.creature.name
        self._editor.app.open(CreatureDialog(self._editor, name, table, taken, keep=True, warnings=reading.warnings))

    def _take(self, reading: Reading, creature: Creature) -> None:
        self._readings.remove(reading)
        if not self._readings:
            self._editor.app.dismiss(self)
        self._then(creature)


def ask_for_stat_block(
    editor: EditorContext, then: Callable[[Creature], object], text: str = "", paste: bool = False
) -> None:
    dialog = StatBlockDialog(editor, then, text)
    editor.app.open(dialog)
    editor.app.focus = dialog.entry
    if paste:
        dialog.entry.paste()
