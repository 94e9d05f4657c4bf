"""The panel for the sides: names, teams, home edges, colours and who plays them."""

from functools import partial
from typing import Any, get_args

from pygame import Rect

from game.board.battlefield import Edge
from game.files.scenarios import SideEntry
from game.files.scenarios.sides import FEWEST_SIDES, MOST_SIDES
from game.files.tables import read_table
from game.files.text import key
from game.render.pieces.icons import side_swatch
from game.render.theme import SIDE_STYLES, hex_of, side_style
from game.ui.editor import edits
from game.ui.editor.document_form import DocumentForm
from game.ui.editor.editor_context import EditorContext
from game.ui.kit import Action, Canvas, Choice, Column, Row, Scroll, Switch, Text, confirm, cut_right, styles
from game.ui.option_fields import REACTIONS, dice_field, player_field, read_name


def _read_color(text: str) -> str | None:
    side, problems = read_table(SideEntry, {"name": "side"} | ({"color": text} if text else {}))
    if side is None:
        raise ValueError(problems[0][1])
    return side.color


class SidesPanel:
    def __init__(self, editor: EditorContext) -> None:
        self._doc, self._app = editor.doc, editor.app
        self._scroll = Scroll()
        self._forms: dict[int, DocumentForm] = {}

    def draw(self, ui: Canvas, rect: Rect) -> None:
        doc = self._doc
        with self._scroll.column(ui, rect) as column:
            for number in range(len(doc.scenario.sides)):
                self._draw_title(column, number)
                form = DocumentForm(doc, partial(self._rows, number), partial(self._change, number))
                self._forms.setdefault(number, form).draw(column)
                self._draw_colors(column, number)
                column.space(12)
            room = len(doc.scenario.sides) < MOST_SIDES
            column.buttons(Action("Add a side", lambda: doc.replace(edits.with_new_side(doc.scenario)), enabled=room))

    def _draw_title(self, column: Column, number: int) -> None:
        ui, row, sides, field = column.ui, column.take(26), self._doc.scenario.sides, self._doc.board.field
        if sides[number].name in field.teams:
            ui.icon(side_swatch(field, sides[number].name, ui.px(18)), row)
        if len(sides) > FEWEST_SIDES:
            ui.button("Remove", cut_right(row, ui.px(72)), partial(self._remove, number), quiet=True)
        ui.text(sides[number].name, row, size=15, bold=True)

    def _rows(self, number: int) -> list[Row]:
        side, field = self._doc.scenario.sides[number], self._doc.board.field
        home = side.home or (field.side(side.name).home if side.name in field.teams else None)
        surprised = Switch("surprised", "Surprised", side.surprised, tip="It declares nothing in the first round")
        team_tip = "Sides that give the same team are allies"
        return [
            (
                Text("name", "Side's name", side.name, required=True, read=read_name),
                Text("team", "Team", side.team or "", read=read_name, placeholder="its own", tip=team_tip),
            ),
            (
                Choice("home", "Home edge", home, {edge: edge.capitalize() for edge in get_args(Edge)}),
                player_field("player", "Played by", side.player, every_player=True),
            ),
            dice_field(side.real_dice),
            *([surprised] if side.surprised or "surprise" in self._doc.rules.rulebook else []),
            (
                Choice("reactions", "Opportunity attacks", side.reactions, REACTIONS),
                Text("color", "Colour", side.color or "", read=_read_color, placeholder="pick, or #hex"),
            ),
        ]

    def _draw_colors(self, column: Column, number: int) -> None:
        ui, row, field, name = column.ui, column.take(20), self._doc.board.field, self._doc.scenario.sides[number].name
        for style in reversed(SIDE_STYLES):
            code, cell = hex_of(style.color), cut_right(row, ui.px(20), ui.px(4))
            on = name in field.teams and side_style(field, name).color == style.color
            lit = ui.control(code, cell, partial(self._change, number, "color", code), on=on) or on
            ui.box(cell, style.color, 10, styles.TEXT if lit else None)

    def _change(self, number: int, name: str, value: Any) -> None:
        others = edits.replaced(self._doc.scenario.sides, number)
        if name == "name" and key(value) in {key(side.name) for side in others}:
            raise ValueError("Another side has that name.")
        self._doc.replace(edits.with_changed_side(self._doc.scenario, number, {name: None if value == "" else value}))

    def _remove(self, number: int) -> None:
        scenario = self._doc.scenario
        without = edits.without_side(scenario, number)
        if lost := len(scenario.pieces) - len(without.pieces):
            text = f"Its {lost} pieces go with it." if lost > 1 else "Its piece goes with it."
            confirm(
                self._app, f"Remove {scenario.sides[number].name}?", text, "Remove", partial(self._doc.replace, without)
            )
        else:
            self._doc.replace(without)
