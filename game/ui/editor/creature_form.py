"""The dialog for a creature's figures, beside the piece that they make."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, get_args

from game.board.creature import Creature, Size
from game.board.piece import Piece
from game.files.creatures import RANKS, CreatureEntry, is_in_library, keep_creature
from game.files.creatures.fields import validated
from game.files.text import BadFile, key
from game.ui.editor import edits
from game.ui.editor.cards import draw_card, draw_title
from game.ui.editor.editor_context import EditorContext
from game.ui.kit import (
    Action,
    Canvas,
    Choice,
    Column,
    Form,
    Number,
    Row,
    Scroll,
    Switch,
    Text,
    Values,
    confirm,
    cut_bottom,
    cut_right,
    draw_frame,
    styles,
)

NEW_CREATURE = {"size": "medium", "hp": 8, "ac": 14, "speed": 30, "attack": "sword +2 melee (1d8+1)"}

_ATTACK_TIP = 'As a stat block prints it: "or" parts routines, "and" joins attacks, and a range goes in the brackets.'
_MASTERY_TIP = f"Weapons with their ranks, parted by commas. The ranks are {', '.join(RANKS)}."
_THAC0_TIP = "With a THAC0, armor class is descending. Leave it empty to have the other figures converted."


def _rows(name: str, table: Mapping[str, Any]) -> list[Row]:
    def number(key: str, label: str, least: int = -1000, most: int = 1000, usual: str = "0", tip: str = "") -> Number:
        whole, needed = key not in ("speed", "reach"), key in ("hp", "ac", "speed")
        value, empty = table.get(key), "" if needed else usual
        return Number(key, label, value, least, most, whole=whole, optional=not needed, placeholder=empty, tip=tip)

    def text(key: str, label: str, example: str = "") -> Text:
        return Text(key, label, table.get(key, ""), placeholder=example)

    mastery = ", ".join(f"{weapon} {RANKS[rank - 1]}" for weapon, rank in table.get("mastery", {}).items())
    left = "; ".join(table.get("left_to_game_master", ()))
    sizes = {size: size.capitalize() for size in get_args(Size)}
    return [
        (
            Text("name", "Name", name, required=True),
            Choice("size", "Size", table.get("size", "medium"), sizes),
            text("type", "Type"),
        ),
        (
            number("hp", "Hit points", 1, 1_000_000, tip="Of one creature"),
            number("ac", "Armor class"),
            number("touch_ac", "Touch AC", usual=""),
            number("speed", "Speed, ft", 0, 100_000),
            number("reach", "Reach, ft", 0, 100_000, "5"),
        ),
        (
            number("initiative", "Initiative"),
            number("fort", "Fortitude"),
            number("ref", "Reflex"),
            number("will", "Will"),
            text("challenge", "Challenge"),
        ),
        Text("attack", "Attacks", table.get("attack", ""), lines=2, tip=_ATTACK_TIP),
        (
            text("damage_reduction", "Damage reduction", "such as 5/magic"),
            number("opportunities", "Opportunity attacks", 0, 100, "1", "How many between two of its activations"),
            number("leadership", "Leadership", usual="none"),
        ),
        Switch("fearless", "Fearless", table.get("fearless", False)),
        Text("left_to_game_master", "Left to the game master", left, read=_abilities, tip="Parted by semicolons"),
        "In an action scene",
        (
            number("thac0", "THAC0", usual="converted", tip=_THAC0_TIP),
            number("morale", "Morale", 2, 12, ""),
            number("death_save", "Death save", 1, 30, ""),
            number("dexterity", "Dexterity bonus", usual=""),
        ),
        "For its optional rules",
        (
            number("pain_threshold", "Pain threshold, %", 0, 100, "15"),
            number("armor_value", "Armor value", 0),
            number("strength", "Strength bonus"),
            number("wrestling", "Wrestling"),
        ),
        Text("mastery", "Weapon mastery", mastery, read=_ranks, placeholder="sword expert, bow 2", tip=_MASTERY_TIP),
    ]


def _abilities(text: str) -> list[str]:
    return [part.strip() for part in text.split(";") if part.strip()]


def _ranks(text: str) -> dict[str, str]:
    ranks = {}
    for part in filter(str.strip, re.split("[,;]", key(text))):
        if not (found := re.fullmatch(rf"\s*(.+?)[\s:=]+(grand ?master|{'|'.join(RANKS)}|[1-5])\s*", part)):
            raise ValueError(f'Give a weapon and then its rank, as in "sword expert", and not "{part.strip()}".')
        ranks[found[1]] = found[2]
    return ranks


class CreatureDialog:
    """`table` holds the keys of a creature's table. `then` gets the corrected creature."""

    def __init__(
        self,
        bench: EditorContext,
        name: str,
        table: Mapping[str, Any],
        then: Callable[[Creature], object],
        *,
        keep: bool = False,
        remark: str = "",
        warnings: Sequence[str] = (),
    ) -> None:
        self._bench, self._then, self._remark, self._warnings = bench, then, remark, warnings
        self._spells = table.get("spell")
        self._form = Form(_rows(name, table))
        self._keep = Switch("keep", "Keep in my library", keep, tip="It is then in the bestiary for every battlefield")
        self._figures, self._card = Scroll(), Scroll()
        self._previewed: tuple[Values, Piece] | None = None
        self._error = ""

    def draw(self, ui: Canvas) -> None:
        cancel = Action("Cancel", partial(ui.desk.dismiss, self), key="escape")
        actions = [cancel, Action("Use these figures", self._accept, primary=True)]
        rect = draw_frame(ui, "A creature's figures", (ui.px(920), ui.px(560)), actions)
        aside = cut_right(rect, ui.px(280), ui.px(18))
        with self._figures.column(ui, rect) as column:
            self._form.draw(column)
        self._keep.draw(ui, cut_bottom(aside, ui.px(26), ui.px(8)))
        ui.plate(aside, styles.FIELD)
        with self._card.column(ui, aside.inflate(-ui.px(20), -ui.px(20))) as column:
            self._draw_preview(column)

    def _draw_preview(self, column: Column) -> None:
        for warning in filter(None, [self._error, *self._warnings]):
            column.paragraph(warning, styles.BAD if warning == self._error else styles.WARN, 13)
        try:
            values = self._form.peek()
            if not self._previewed or self._previewed[0] != values:
                self._previewed = (values, self._bench.recruit(self._creature(values)))
        except ValueError as error:
            column.paragraph(str(error), styles.BAD, 13)
            return
        piece = self._previewed[1]
        draw_title(column, self._bench.doc, piece, piece.creature.name)
        draw_card(column, self._bench.doc, piece)
        if self._remark:
            column.paragraph(self._remark, styles.FAINT, 12)

    def _creature(self, values: Values) -> Creature:
        given = {name: value for name, value in values.items() if value not in (None, "", [], {})}
        given["attack"] = " ".join(values["attack"].split())
        return validated(CreatureEntry, given | {"spell": self._spells}).creature(values["name"])

    def _accept(self) -> None:
        if (values := self._form.values()) is None:
            return
        try:
            creature = self._creature(values)
        except BadFile as error:
            for problem in error.problems:
                field = self._form.fields.get(re.split("[.:]", problem.place)[0], self._form.fields["name"])
                field.error = problem.cause
            return
        if self._keep.value and is_in_library(creature.name):
            text = f"Your library already has a creature called {creature.name}."
            confirm(self._bench.app, "Replace it?", text, "Replace", partial(self._finish, creature))
        else:
            self._finish(creature)

    def _finish(self, creature: Creature) -> None:
        try:
            CreatureEntry.of(creature)
            if self._keep.value:
                keep_creature(creature)
                self._bench.app.toast(f"{creature.name} is in your library.")
        except BadFile as error:
            self._error = str(error)
            return
        self._bench.app.dismiss(self)
        self._then(creature)


def adopt(bench: EditorContext, creature: Creature, names: Sequence[str] = (), table: str | None = None) -> None:
    """Makes `creature` one of the battlefield's own, in place of its namesake, and gives it to the pieces named."""
    doc = bench.doc
    table = table or doc.table_name(creature)
    table = next((name for name in doc.scenario.creatures if key(name) == key(table)), table)
    entry = CreatureEntry.of(creature).model_copy(update={"name": creature.name if creature.name != table else None})
    namesakes = [piece.name for piece in doc.board.pieces.values() if key(piece.creature.name) == key(creature.name)]
    scenario = edits.with_changed_pieces(doc.scenario, {name: {"creature": table} for name in (*names, *namesakes)})
    doc.replace(scenario.model_copy(update={"creatures": scenario.creatures | {table: entry}}))


def edit_figures(bench: EditorContext, creature: Creature, then: Callable[[Creature], object]) -> None:
    remark = "Under the same name, every piece of this creature on this battlefield changes. Rename it for a variant."
    bench.app.open(CreatureDialog(bench, creature.name, CreatureEntry.of(creature).table(), then, remark=remark))
