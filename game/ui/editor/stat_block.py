"""The dialog that reads a pasted stat block."""

from collections.abc import Callable
from functools import partial

from game.board.creature import Creature
from game.files.creatures import CreatureEntry, find_built_in
from game.files.creatures.pasting.old_school import AcInDoubt
from game.files.creatures.pasting.readings import Reading
from game.files.creatures.pasting.stat_blocks import read_stat_blocks
from game.files.problems import BadFile
from game.ui.editor.cards import draw_card, draw_title
from game.ui.editor.creature_form import CreatureDialog
from game.ui.editor.editor_context import EditorContext
from game.ui.kit import Action, Canvas, Column, Scroll, TextBox, cancel_action, cut_right, draw_frame, styles

Taken = Callable[[Creature, tuple[int, ...]], object]
"""Gets a creature and, if its block was that of a group, the hit points of each one."""

_INVITATION = (
    "Paste one stat block or several: a module's line or a rulebook's table of an old-school game, the third edition, "
    "Pathfinder or the fifth edition. Take the descriptions too, as abilities and spells are read from them."
)


class StatBlockDialog:
    """Shows what each block in the text makes. `then` gets each creature that is checked and taken."""

    def __init__(self, editor: EditorContext, then: Taken, text: str = "") -> None:
        self._editor, self._then = editor, then
        self.entry = TextBox(text, _INVITATION, lines=20)
        self._read(text)

    def _read(self, text: str, descending: bool | None = None) -> None:
        self._text, self._descending = text, descending
        self._asks_direction = descending is not None
        self._readings: list[Reading] = []
        self._error, self._scroll = "", Scroll()
        try:
            self._readings = read_stat_blocks(text, descending) if text.strip() else []
        except BadFile as error:
            self._error = str(error)
            self._asks_direction |= isinstance(error, AcInDoubt)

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
        if self._readings[1:]:
            actions.insert(-1, Action(f"Keep all {len(self._readings)}", self._keep_all, tip="As they were read"))
        rect = draw_frame(ui, "Paste a stat block", (ui.px(920), ui.px(480)), actions)
        aside = cut_right(rect, ui.px(300), ui.px(18))
        self.entry.draw(ui, rect, "Stat block")
        with self._scroll.column(ui, aside) as column:
            if not self._readings:
                color = styles.TEXT if self._asks_direction else styles.BAD if self._error else styles.MUTED
                column.paragraph(self._error or "The piece that it makes will be shown here.", color)
            if self._asks_direction:
                self._draw_direction(column)
            for reading in self._readings:
                self._draw_reading(column, reading)

    def _draw_direction(self, column: Column) -> None:
        ways = {"Descending AC": True, "Ascending AC": False}
        column.buttons(
            *(
                Action(label, partial(self._read, self._text, way), on=way == self._descending)
                for label, way in ways.items()
            )
        )
        column.space(8)

    def _draw_reading(self, column: Column, reading: Reading) -> None:
        try:
            piece = self._editor.new_piece(reading.creature)
        except ValueError as error:
            column.paragraph(f"{reading.creature.name}: {error}", styles.BAD)
            return
        draw_title(column, self._editor.doc, piece, reading.creature.name)
        if reading.group_hp and piece.kind == "figure":
            column.paragraph(f"A group of {len(reading.group_hp)}, all of whom are put on the table.")
        if self._readings[1:]:
            column.buttons(Action("Check and keep this one…", partial(self._check, reading)))
        for warning in reading.warnings:
            column.paragraph(warning, styles.WARN, 13)
        draw_card(column, self._editor.doc, piece)
        column.space(14)

    def _keep_all(self) -> None:
        """It stops at the form of the first that needs an answer, such as one whose name is taken."""
        for reading in list(self._readings):
            if form := self._check(reading):
                form.accept()
            if reading in self._readings:
                return

    def _check(self, reading: Reading) -> CreatureDialog | None:
        try:
            table = CreatureEntry.of(reading.creature).table()
        except BadFile as error:
            self._editor.app.toast(str(error))
            return None
        taken, name = partial(self._take, reading), reading.creature.name
        # A module's goblins belong to its battlefield, and should not take the place of every other goblin.
        keep = not (reading.creature.old_saves and find_built_in(name))
        form = CreatureDialog(self._editor, name, table, taken, keep=keep, warnings=reading.warnings)
        self._editor.app.open(form)
        return form

    def _take(self, reading: Reading, creature: Creature) -> None:
        self._readings.remove(reading)
        if not self._readings:
            self._editor.app.dismiss(self)
        self._then(creature, reading.group_hp)


def ask_for_stat_block(editor: EditorContext, then: Taken, text: str = "", paste: bool = False) -> None:
    dialog = StatBlockDialog(editor, then, text)
    editor.app.open(dialog)
    editor.app.focus = dialog.entry
    if paste:
        dialog.entry.paste()
