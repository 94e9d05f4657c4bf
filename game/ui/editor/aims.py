"""The panel for objectives and deployment zones, the tool that draws their areas, and an objective's form."""

from collections.abc import Callable
from functools import partial
from typing import Any

import shapely
from pygame import Rect

from game.board import bounds
from game.board.objectives import WITH_AREA, ObjectiveKind
from game.files import limits
from game.files.scenarios import ObjectiveEntry
from game.geometry.shapes import Point
from game.ui.editor import edits
from game.ui.editor.document_form import DocumentForm, turn_limit_field
from game.ui.editor.editor_context import AimKey, EditorContext
from game.ui.editor.terrain_tool import TerrainTool
from game.ui.kit import Action, Canvas, Choice, Column, Number, Row, Scroll, Text, styles
from game.ui.option_fields import read_name
from game.ui.table.sketch import Shape

_KINDS: dict[ObjectiveKind, str] = {
    "hold": "Have a piece in an area as a {turn} ends, with no enemy in it.",
    "escape": "End a move in an area, and leave the table by it.",
    "slay": "Put one enemy piece out of the fight.",
    "survive": "Be unbeaten at the {turn} limit.",
}
_USUAL_TURNS = 6


class AreaTool(TerrainTool):
    """A drag draws a box, and clicks give the corners of any other shape."""

    def __init__(self, editor: EditorContext, purpose: str, then: Callable[[tuple[Point, ...]], object]) -> None:
        super().__init__(editor, "rough", "free")
        self._then = then
        self.hint = f"Drag a box for {purpose}, or click each corner and then the first again. Esc stops."

    def press(self, point: Point) -> None:
        self.shape: Shape = "free" if self._points else "box"
        super().press(point)

    def release(self, point: Point) -> None:
        super().release(point)
        self.shape = "free"

    def _add(self, made: list[tuple[Point, ...]]) -> None:
        largest = max(made, key=lambda each: shapely.Polygon(each).area)
        if len(largest) > limits.AREA_POINTS:
            self._editor.app.toast(f"An area can have at most {limits.AREA_POINTS} corners.")
        else:
            self._editor.tool = None
            self._then(largest)


class AimsPanel:
    def __init__(self, editor: EditorContext) -> None:
        self._editor, self._doc = editor, (doc := editor.doc)
        self._scroll = Scroll()
        self._limit = DocumentForm(doc, lambda: [turn_limit_field(doc)], lambda _, turns: doc.change(turn_limit=turns))

    def draw(self, ui: Canvas, rect: Rect) -> None:
        editor, scenario, word = self._editor, self._doc.scenario, self._doc.rules.turn_word
        with self._scroll.column(ui, rect) as column:
            self._limit.draw(column, word)
            column.heading("Objectives")
            for number, entry in enumerate(scenario.objectives):
                label = f"{entry.side or 'Anyone'}: {entry.kind} {entry.name or entry.target or ''}".strip()
                key = AimKey("objective", number)
                ui.button(label, column.take(26, 4), partial(editor.select_aim, key), on=editor.aim == key)
            if not scenario.objectives:
                column.paragraph("With none, the last side standing wins.", styles.MUTED, 12)
            room = len(scenario.objectives) < limits.OBJECTIVES and bool(scenario.sides)
            adding = [
                Action(f"+ {kind.capitalize()}", partial(self._add, kind), tip=tip.format(turn=word), enabled=room)
                for kind, tip in _KINDS.items()
            ]
            column.buttons(*adding[:2])
            column.buttons(*adding[2:])
            column.heading("Deployment zones")
            for number, side in enumerate(scenario.sides):
                key = AimKey("side", number)
                run = partial(editor.select_aim, key) if side.deploy else partial(_redraw, editor, key)
                label = f"Zone of {side.name}" if side.deploy else f"+ Zone for {side.name}"
                ui.button(label, column.take(26, 4), run, on=editor.aim == key)
            column.paragraph(
                "To hold a piece back as a reinforcement, select it and fill in Arrives.", styles.MUTED, 12
            )

    def _add(self, kind: ObjectiveKind) -> None:
        editor = self._editor
        if kind in WITH_AREA:
            editor.select()
            purpose = "the ground to hold" if kind == "hold" else "the way out"
            editor.tool = AreaTool(editor, purpose, partial(self._put, kind))
        else:
            self._put(kind, ())

    def _put(self, kind: ObjectiveKind, outline: tuple[Point, ...]) -> None:
        """A selected piece becomes the one to slay. To survive needs a turn limit, so one is set if there is none."""
        editor, scenario = self._editor, self._doc.scenario
        entry = ObjectiveEntry(kind=kind, side=None if kind == "hold" else editor.side, outline=outline)
        if kind == "slay" and editor.pieces:
            target, teams = editor.pieces[0], self._doc.board.field.teams
            hunter = next((side for side, team in teams.items() if team != teams[target.side]), editor.side)
            entry = ObjectiveEntry(kind=kind, side=hunter, target=target.name)
        limit = scenario.turn_limit or (_USUAL_TURNS if kind == "survive" else None)
        self._doc.change(objectives=(*scenario.objectives, entry), turn_limit=limit)
        editor.select_aim(AimKey("objective", len(scenario.objectives)))


class AimInspector:
    """The form for the selected objective or deployment zone."""

    def __init__(self, editor: EditorContext) -> None:
        self._editor, self._doc = editor, editor.doc
        self._form = DocumentForm(editor.doc, self._rows, self._change)

    @property
    def _entry(self) -> ObjectiveEntry:
        assert self._editor.aim
        return self._doc.scenario.objectives[self._editor.aim.number]

    def draw(self, column: Column, key: AimKey) -> None:
        editor, word = self._editor, self._doc.rules.turn_word
        if key.part == "side":
            side = self._doc.scenario.sides[key.number].name
            column.ui.text(f"Zone of {side}", column.take(26), size=16, bold=True)
            column.paragraph(f"In “Deploy first”, {side} sets up with its centres in here.", styles.MUTED, 13)
        else:
            entry = self._entry
            column.ui.text(entry.name or entry.kind.capitalize(), column.take(26), size=16, bold=True)
            column.paragraph(_KINDS[entry.kind].format(turn=word), styles.MUTED, 13)
            self._form.draw(column, (key, entry.side))
        has_area = key.part == "side" or self._entry.kind in WITH_AREA
        redraw = [Action("Draw it again", partial(_redraw, editor, key))] if has_area else []
        column.buttons(*redraw, Action("Delete", editor.delete, "delete"))

    def _rows(self) -> list[Row]:
        entry, board, word = self._entry, self._doc.board, self._doc.rules.turn_word
        teams = board.field.teams
        sides: dict[str | None, str] = {name: name for name in teams}
        if entry.kind == "hold" or entry.side not in teams:
            sides = {None: "Anyone" if entry.kind == "hold" else "Choose…"} | sides
        rows: list[Row] = [
            Text("name", "Name", entry.name, read=read_name, placeholder="optional"),
            Choice("side", "Side", entry.side if entry.side in teams else None, sides),
        ]
        if entry.kind == "slay":
            own = teams.get(entry.side or "")
            enemies: dict[str | None, str] = {
                name: name for name, each in board.pieces.items() if teams[each.side] != own
            }
            target = entry.target if entry.target in enemies else None
            rows.append(Choice("target", "Target", target, enemies if target else {None: "Choose…"} | enemies))
        if entry.kind in WITH_AREA:
            label = f"{word.capitalize()}s running" if entry.kind == "hold" else "Pieces"
            rows.append(Number("count", label, entry.count, *bounds.OBJECTIVE_COUNT))
        tip = f"Scored for each {word} held" if entry.kind == "hold" else "Scored once"
        least, most = bounds.OBJECTIVE_POINTS
        return [
            *rows,
            Number("points", "Points", entry.points, least, most, optional=True, placeholder="it wins", tip=tip),
        ]

    def _change(self, name: str, value: Any) -> None:
        if key := self._editor.aim:
            changed = self._entry.model_copy(update={name: value})
            self._doc.change(objectives=edits.replaced(self._doc.scenario.objectives, key.number, changed))


def _redraw(editor: EditorContext, key: AimKey) -> None:
    def take(outline: tuple[Point, ...]) -> None:
        editor.select_aim(key)
        editor.change_outline(outline)

    editor.select()
    editor.tool = AreaTool(editor, "the zone" if key.part == "side" else "the area", take)
