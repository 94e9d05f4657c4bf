"""What is wrong with the battlefield, as a list and as marks on the table."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.files.creatures import library_problems
from game.files.scenarios import Fault
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.ui.editor.document import Document
from game.ui.editor.editor_context import EditorContext
from game.ui.editor.formations import off_table
from game.ui.kit import Action, Canvas, Column, Scroll, cut_bottom, cut_top, styles

_MOST_LISTED = 60


def blocking_problems(doc: Document) -> list[Fault]:
    """Everything that prevents playing: the file's problems, and sides that have nobody to fight with."""
    if doc.draft.has_foes:
        return list(doc.draft.problems)
    return [*doc.draft.problems, Fault("", "Two opposing sides each need a piece on the table.", key="armies")]


def mark_problems(pen: Overlay, doc: Document, lifted: frozenset[str]) -> None:
    for part, number in dict.fromkeys((fault.part, fault.number) for fault in doc.draft.problems):
        if part == "piece" and number is not None and (entry := doc.scenario.pieces[number]).name not in lifted:
            if piece := doc.board.pieces.get(entry.name):
                pen.fill(piece.square.polygon, THEME.danger, 70)
                pen.highlight(piece.square, THEME.danger, 3)
            label, corner = ("!", piece.square.corners[1]) if piece else (f"? {entry.name}", entry.at)
            pen.label(label, corner, THEME.ink, THEME.danger, 12)
        elif part == "terrain" and number is not None and (outline := doc.scenario.terrain[number].outline):
            pen.line(outline, THEME.danger, 3, closed=True)
            pen.label("!", outline[0], THEME.ink, THEME.danger, 12, (0, -18))


class ProblemList:
    def __init__(self, editor: EditorContext, go_to: Callable[[Fault], object]) -> None:
        self._editor, self._go_to = editor, go_to
        self._scroll = Scroll()
        self._in_library = [f"Left out of your library: {problem}" for problem in library_problems()[:_MOST_LISTED]]

    def draw(self, ui: Canvas, panel: Rect, autosave_failure: str) -> None:
        """Takes the room that it needs off the bottom of `panel`, up to a third."""
        faults, warnings = blocking_problems(self._editor.doc), [*self._editor.doc.draft.warnings, *self._in_library]
        if autosave_failure:
            warnings.insert(0, f"Your changes are not being autosaved. {autosave_failure}")
        wanted_px = self._scroll.content_px if faults or warnings else 0
        rect = cut_bottom(panel, min(panel.h // 3, wanted_px) + ui.px(34), ui.px(6))
        ui.box(cut_top(rect, 1, ui.px(7)), styles.LINE, 0)
        count = len(self._editor.doc.draft.problems)
        title = {0: "Not ready yet" if faults else "Ready to play", 1: "1 problem"}.get(count, f"{count} problems")
        ui.text(
            title, cut_top(rect, ui.px(24)), styles.BAD if count else styles.MUTED if faults else styles.GOOD, bold=True
        )
        with self._scroll.column(ui, rect) as column:
            if count and off_table(self._editor.doc.board):
                bring_home = partial(self._editor.replace_keeping_on_table, self._editor.doc.scenario)
                column.buttons(Action("Bring pieces back onto the table", bring_home))
            for fault in faults[:_MOST_LISTED]:
                self._draw_fault(column, fault)
            for warning in warnings:
                column.paragraph(warning, styles.WARN, 12)
        if (faults or warnings) and wanted_px != self._scroll.content_px:
            ui.host.redraw()

    def _draw_fault(self, column: Column, fault: Fault) -> None:
        ui, scenario = column.ui, self._editor.doc.scenario
        named = fault.part == "piece" and fault.number is not None
        text = f"{scenario.pieces[fault.number or 0].name}: {fault.cause}" if named else str(fault)
        row = Rect(column.rect.x, column.y, column.rect.w, len(ui.lines(text, column.rect.w, 12)) * ui.line_height(12))
        hovered = ui.control(text, row, partial(self._go_to, fault))
        column.paragraph(text, styles.ACCENT if hovered else styles.TEXT, 12)
