"""Several pieces at once: copying, pasting and keeping them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

import pygame

from game.files.problems import BadFile
from game.files.scenarios import draft
from game.files.scenarios.forces import MARK, Force, force_of, force_text, read_force, with_force, with_poses
from game.files.scenarios.wear import describe_wear
from game.files.spelling import counted
from game.folders import home
from game.geometry.shapes import Point
from game.render.overlay import Overlay
from game.ui.editor.editor_context import EditorContext
from game.ui.editor.selecting import draw_carry
from game.ui.editor.tool import Tool
from game.ui.keeping_forces import ask_to_keep
from game.ui.kit import Action, Column, clipboard_text, show_problems, styles
from game.ui.table.carry import FACING_FROM, Carry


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
        self._carry.move(self._editor.rounded(point), self._editor.pull_in)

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
        if self._editor.pointing:
            self.move(self._editor.point)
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
    text = clipboard_text()
    if not text.lstrip().startswith(MARK):
        otherwise()
        return
    try:
        force = read_force(text.replace("\r\n", "\n"), home())
    except BadFile as error:
        show_problems(editor.app, "These pieces cannot be pasted", error)
        return
    is_at_home = {each.entry.side for each in force.members} <= set(editor.doc.board.field.teams)
    pick_up(editor, force, None if is_at_home else editor.side)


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


def pick_up(editor: EditorContext, force: Force, side: str | None) -> None:
    if editor.side is None:
        editor.app.toast("Add a side first.")
        return
    try:
        editor.tool = PlacingForce(editor, force, side)
    except BadFile as error:
        show_problems(editor.app, "These pieces do not fit this battlefield", error)
