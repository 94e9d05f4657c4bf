"""The panel for the battle as a whole: its name, game, table, turn limit and options."""

from typing import Any

from pygame import Rect

from game.files import limits
from game.rules import RULESETS
from game.ui.editor import edits
from game.ui.editor.document_form import DocumentForm, turn_limit_field
from game.ui.editor.editor_context import EditorContext
from game.ui.kit import Action, Canvas, Choice, Number, Row, Scroll, Text, styles
from game.ui.option_fields import option_fields, read_name


def _read_description(text: str) -> str:
    if len(text) > limits.TEXT_LENGTH:
        raise ValueError(f"A description can have at most {limits.TEXT_LENGTH:,} characters.")
    return text


class BattlePanel:
    def __init__(self, editor: EditorContext) -> None:
        self._editor, self._doc = editor, editor.doc
        self._scroll = Scroll()
        self._heading = DocumentForm(editor.doc, self._rows, self._change)
        self._options = DocumentForm(editor.doc, self._option_rows, self._change_option)

    def draw(self, ui: Canvas, rect: Rect) -> None:
        doc = self._doc
        with self._scroll.column(ui, rect) as column:
            self._heading.draw(column, doc.rules.name)
            width_ft, height_ft = (f"{length_in * 10:,.0f}" for length_in in doc.scenario.board)
            column.paragraph(f"The table stands for {width_ft} by {height_ft} feet.", styles.MUTED, 12)
            column.heading("Options")
            self._options.draw(column, doc.rules.name)
            if any(fault.place.startswith(("options", "charts", "hints")) for fault in doc.draft.problems):
                column.buttons(Action("Remove the faulty settings", self._drop_faulty))

    def _rows(self) -> list[Row]:
        scenario, rules = self._doc.scenario, self._doc.rules
        return [
            (Text("name", "Battlefield's name", scenario.name, required=True, read=read_name),),
            Text("description", "Description", scenario.description, lines=4, read=_read_description),
            (Choice("rules", "Game", rules.name, {name: each.title for name, each in RULESETS.items()}),),
            (
                Number("width", "Width, in", scenario.board[0], 1, limits.TABLE_IN, whole=False),
                Number("height", "Depth, in", scenario.board[1], 1, limits.TABLE_IN, whole=False),
                turn_limit_field(self._doc),
            ),
        ]

    def _option_rows(self) -> list[Row]:
        return list(option_fields(self._doc.rules, self._doc.board.field.options))

    def _change(self, name: str, value: Any) -> None:
        doc = self._doc
        if name == "rules":
            if doc.scenario.options or doc.scenario.charts or doc.scenario.pieces:
                self._editor.app.toast("What only the other game uses has been removed. Undo brings it back.")
            doc.replace(edits.with_game(doc.scenario, RULESETS[value]))
        elif name in ("width", "height"):
            picture = doc.scenario.background
            # A picture with no size of its own would be stretched with the table.
            picture = picture and picture.model_copy(update={"size": picture.size or doc.scenario.board})
            doc.change(board=edits.replaced(doc.scenario.board, int(name == "height"), value), background=picture)
        else:
            doc.change(**{name: value})

    def _change_option(self, name: str, value: Any) -> None:
        """Sets an option, or removes it from the file if the value is the game's default."""
        default = next(option.default for option in self._doc.rules.options if option.name == name)
        others = {other: setting for other, setting in self._doc.scenario.options.items() if other != name}
        self._doc.change(options=others if value == default else others | {name: value})

    def _drop_faulty(self) -> None:
        scenario, field = self._doc.scenario, self._doc.board.field
        self._doc.change(
            options={name: field.options[name] for name in scenario.options if name in field.options},
            charts={name: path for name, path in scenario.charts.items() if name in field.charts},
            hints=dict(field.hints),
        )
