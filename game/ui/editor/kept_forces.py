"""The dialog for the library's parties and armies."""

from functools import partial
from pathlib import Path

from game.files.kept_forces import kept_forces
from game.files.problems import BadFile
from game.files.replacing import remove_file
from game.files.scenarios.forces import Force, with_force
from game.files.scenarios.next_battle import deployed
from game.files.spelling import counted
from game.ui.editor.editor_context import EditorContext
from game.ui.editor.forces import keep, pick_up
from game.ui.kit import Action, Column, Dialog, confirm, cut_right, show_problems, styles


class KeptForcesDialog(Dialog):
    def __init__(self, editor: EditorContext) -> None:
        own = [entry.name for entry in editor.doc.scenario.pieces if entry.side == editor.side]
        keep_side = Action(f"Keep all of {editor.side}…", partial(keep, editor, own), enabled=bool(own))
        super().__init__("Parties and armies", self._draw_body, [keep_side, Action("Close", None, primary=True)], 640)
        self._editor, self._kept = editor, kept_forces()

    def _draw_body(self, column: Column) -> None:
        ui = column.ui
        if not self._kept:
            text = "None yet. Select some pieces and choose Keep, or keep a battle's survivors from its result."
            column.paragraph(text, styles.MUTED)
        for path, force in self._kept.items():
            row = column.take(styles.ROW, 2)
            ui.action(Action("Remove…", partial(self._ask_to_forget, path)), cut_right(row, ui.px(96), ui.px(6)))
            if isinstance(force, BadFile):
                ui.text(path.name, row, bold=True)
                column.paragraph(f"It cannot be read. {force.problems[0]}", styles.BAD, 13)
            else:
                put = Action("Put down", partial(self._put_down, force), tip=f"As pieces of {self._editor.side}")
                ui.action(put, cut_right(row, ui.px(104), ui.px(6)))
                at_home = Action(
                    "Add at home", partial(self._add_at_home, force), tip="In the side's zone, or at its edge"
                )
                ui.action(at_home, cut_right(row, ui.px(116), ui.px(6)))
                ui.text(force.name or path.stem, row, bold=True)
                names = ", ".join(each.entry.name for each in force.members[:30])
                ui.text(f"{counted(len(force.members), 'piece')}: {names}", column.take(18), styles.MUTED, 13)
            column.space(6)

    def _put_down(self, force: Force) -> None:
        self._editor.app.dismiss(self)
        pick_up(self._editor, force, self._editor.side)

    def _add_at_home(self, force: Force) -> None:
        editor = self._editor
        editor.app.dismiss(self)
        if editor.side:
            scenario, entries = with_force(editor.doc.scenario, force, editor.side)
            editor.doc.replace(deployed(scenario, [entry.name for entry in entries]))
            editor.select([entry.name for entry in entries])

    def _ask_to_forget(self, path: Path) -> None:
        text = "Battlefields that have these pieces keep them, and a copy of the file is kept."
        confirm(self._editor.app, f"Remove {path.name}?", text, "Remove", partial(self._forget, path))

    def _forget(self, path: Path) -> None:
        try:
            self._editor.app.toast(f"It is kept as {remove_file(path)}")
        except BadFile as error:
            show_problems(self._editor.app, f"{path.name} was not removed", error)
        self._kept = kept_forces()
