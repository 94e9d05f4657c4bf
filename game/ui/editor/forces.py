"""Several pieces at once: copying and pasting them, and the library's parties and armies."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean

import pygame

from game.files.kept_forces import forget_force, kept_forces
from game.files.scenarios import draft
from game.files.scenarios.forces import MARK, Force, force_of, force_text, read_force, with_force, with_poses
from game.files.scenarios.next_battle import deployed
from game.files.scenarios.wear import describe_wear
from game.files.spelling import counted
from game.files.text import BadFile
from game.folders import home
from game.geometry.shapes import Point
from game.render.overlay import Overlay
from game.ui.editor.editor_context import EditorContext, Tool
from game.ui.editor.formations import FACING_FROM
from game.ui.editor.selecting import draw_carry
from game.ui.keeping_forces import ask_to_keep
from game.ui.kit import Action, Column, Dialog, confirm, cut_right, show_problems, styles
from game.ui.table.carry import Carry


class PlacingForce(Tool):
    """Carries a force in its formation, until a click puts it down. With no `side`, each piece keeps its own."""

    hint = "Click the table to put them down. Q and E turn them. Esc or a right click stops."

    def __init__(self, editor: EditorContext, force: Force, side: str | None) -> None:
        self._editor, self._force, self._side = editor, force, side
        scenario, entries = with_force(editor.doc.scenario, force, side)
        board = draft(scenario).board
        pieces = [board.pieces[entry.name] for entry in entries if entry.name in board.pieces]
        if len(pieces) < len(entries):
            raise BadFile(*draft(scenario).problems)
        self._carry = Carry(editor.doc.board, pieces, (fmean(p.at[0] for p in pieces), fmean(p.at[1] for p in pieces)))
        if side and force.homes:
            self._carry.turn_by(
                FACING_FROM[board.field.side(side).home] - FACING_FROM[next(iter(force.homes.values()))]
            )

    def move(self, point: Point) -> None:
        self._carry.move(self._editor.rounded(point), self._editor.view.pull_in(self._editor.app.mods))

    def press(self, point: Point) -> None:
        """The battlefield may have changed since they were picked up, so they are added afresh."""
        self.move(point)
        editor = self._editor
        scenario, entries = with_force(editor.doc.scenario, self._force, self._side)
        names = [entry.name for entry in entries]
        editor.doc.replace(with_poses(scenario, dict(zip(names, self._carry.poses.values(), strict=True))))
        editor.tool = None
        editor.select(names)

    def turn(self, degrees: float) -> bool:
        self._carry.turn(degrees)
        return True

    def draw(self, pen: Overlay) -> None:
        if self._editor.pointer_on_table:
            self.move(self._editor.pointer)
            draw_carry(self._editor, pen, self._carry)


def force_actions(editor: EditorContext) -> list[Action]:
    """For the selected pieces."""
    return [
        Action("Copy", partial(copy, editor), "ctrl+c", "To paste into this or another battlefield"),
        Action("Keep…", partial(keep, editor, editor.names), tip="Keep them in your library, as a party or an army"),
    ]


def draw_wear(column: Column, editor: EditorContext) -> None:
    """What the selected pieces bring from an earlier battle, with a button that clears it."""
    entries = [editor.doc.entries[name] for name in editor.names]
    if wear := [words for entry in entries for words in describe_wear(entry)]:
        column.paragraph(f"From an earlier battle: {', '.join(wear[:12])}", styles.WARN, 13)
        restore = partial(editor.change_pieces, hp=None, spent={}, injuries=())
        column.buttons(Action("Restore", restore, tip="Gives back all hit points and spells, and ends every injury"))


def copy(editor: EditorContext) -> bool:
    """Puts the selected pieces on the clipboard, and says whether it could."""
    if force := _force(editor, editor.names):
        pygame.scrap.put_text(force_text(force, home()))
        editor.app.toast(f"Copied {counted(len(force.members), 'piece')}.")
    return bool(force)


def cut(editor: EditorContext) -> None:
    if copy(editor):
        editor.delete()


def paste(editor: EditorContext, otherwise: Callable[[], object]) -> None:
    """Picks up the clipboard's pieces. `otherwise` is for any other text."""
    text = pygame.scrap.get_text()
    if not text.lstrip().startswith(MARK):
        otherwise()
        return
    try:
        force = read_force(text.replace("\r\n", "\n"), home())
    except BadFile as error:
        show_problems(editor.app, "These pieces cannot be pasted", error)
        return
    is_at_home = {each.entry.side for each in force.members} <= set(editor.doc.board.field.teams)
    _pick_up(editor, force, None if is_at_home else editor.side)


def keep(editor: EditorContext, names: Sequence[str]) -> None:
    if force := _force(editor, names):
        first = force.members[0].entry
        ask_to_keep(editor.app, replace(force, name=first.name if len(names) == 1 else first.group or first.side))


def _force(editor: EditorContext, names: Sequence[str]) -> Force | None:
    try:
        return force_of(editor.doc.scenario, set(names)) if names else None
    except BadFile as error:
        show_problems(editor.app, "Mend these pieces first", error)
        return None


def _pick_up(editor: EditorContext, force: Force, side: str | None) -> None:
    if editor.side is None:
        editor.app.toast("Add a side first.")
        return
    try:
        editor.tool = PlacingForce(editor, force, side)
    except BadFile as error:
        show_problems(editor.app, "These pieces do not fit this battlefield", error)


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
        _pick_up(self._editor, force, self._editor.side)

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
            self._editor.app.toast(f"It is kept as {forget_force(path)}")
        except BadFile as error:
            show_problems(self._editor.app, f"{path.name} was not removed", error)
        self._kept = kept_forces()
