"""The dialog that edits a creature's stats, with a preview of the piece that they make."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, get_args

from game.board import bounds
from game.board.creature import Creature, Size
from game.board.piece import Piece
from game.files.creatures import RANKS, CreatureEntry, find_creature, is_in_library, keep_creature
from game.files.tables import validated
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
    cancel_action,
    cut_bottom,
    cut_right,
    draw_frame,
    question,
    styles,
)

NEW_CREATURE = {"size": "medium", "hp": 8, "ac": 14, "speed": 30, "attack": "sword +2 melee (1d8+1)"}

_ATTACK_TIP = 'As in a stat block: "or" separates routines, "and" joins attacks, and a range goes in the brackets.'
_MASTERY_TIP = f"Weapons with their ranks, separated by commas. The ranks are {', '.join(RANKS)}."
_THAC0_TIP = "With a THAC0, armor class is descending. Leave it empty to have the other stats converted."
_RENAMING_HINT = "Under the same name, all its pieces on this battlefield change. Rename it for a variant."


def _rows(name: str, table: Mapping[str, Any]) -> list[Row]:
    def number(
        key: str, label: str, within: bounds.Bounds = bounds.MODIFIER, usual: str = "0", tip: str = ""
    ) -> Number:
        whole, needed = key not in ("speed", "reach"), key in ("hp", "ac", "speed")
        value, empty = table.get(key), "" if needed else usual
        return Number(key, label, value, *within, whole=whole, optional=not needed, placeholder=empty, tip=tip)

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
            number("hp", "Hit points", bounds.CREATURE_HP, tip="Of one creature"),
            number("ac", "Armor class"),
            number("touch_ac", "Touch AC", usual=""),
            number("speed", "Speed, ft", bounds.FEET),
            number("reach", "Reach, ft", bounds.FEET, "5"),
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
            number(
                "opportunities",
                "Opportunity attacks",
                bounds.OPPORTUNITIES,
                "1",
                "How many between two of its activations",
            ),
            number("leadership", "Leadership", usual="none"),
        ),
        Switch("fearless", "Fearless", table.get("fearless", False)),
        Text("left_to_game_master", "Left to the game master", left, read=_abilities, tip="Separated by semicolons"),
        "In an action scene",
        (
            number("thac0", "THAC0", usual="converted", tip=_THAC0_TIP),
            number("morale", "Morale", bounds.MORALE, ""),
            number("death_save", "Death save", bounds.DEATH_SAVE, ""),
            number("dexterity", "Dexterity bonus", usual=""),
        ),
        "For its optional rules",
        (
            number("pain_threshold", "Pain threshold, %", bounds.PAIN_THRESHOLD, "15"),
            number("armor_value", "Armor value", bounds.ARMOR_VALUE),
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
    """`table` holds the keys of a creature's table. `then` gets the corrected creature.

    `editing` names the battlefield's creature that the user has asked to change, if there is one.
    """

    def __init__(
        self,
        editor: EditorContext,
        name: str,
        table: Mapping[str, Any],
        then: Callable[[Creature], object],
        *,
        keep: bool = False,
        editing: str = "",
        warnings: Sequence[str] = (),
    ) -> None:
        self._editor, self._then, self._warnings = editor, then, warnings
        self._editing = editing
        self._form = Form(_rows(name, table))
        self._unshown = {each: table[each] for each in table if each not in self._form.fields and each != "base"}
        self._keep = Switch("keep", "Keep in my library", keep, tip="It is then in the bestiary for every battlefield")
        self._stats, self._card = Scroll(), Scroll()
        self._previewed: tuple[Values, Piece] | None = None
        self._error = ""

    @property
    def has_input(self) -> bool:
        return bool(self._form.retyped)

    def draw(self, ui: Canvas) -> None:
        actions = [cancel_action(ui.host, self), Action("Use these stats", self._accept, primary=True)]
        rect = draw_frame(ui, "A creature's stats", (ui.px(920), ui.px(560)), actions)
        aside = cut_right(rect, ui.px(280), ui.px(18))
        with self._stats.column(ui, rect) as column:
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
                self._previewed = (values, self._editor.new_piece(self._creature(values)))
        except ValueError as error:
            column.paragraph(str(error), styles.BAD, 13)
            return
        piece = self._previewed[1]
        draw_title(column, self._editor.doc, piece, piece.creature.name)
        draw_card(column, self._editor.doc, piece)
        if self._editing:
            column.paragraph(_RENAMING_HINT, styles.FAINT, 12)

    def _creature(self, values: Values) -> Creature:
        given = {name: value for name, value in values.items() if value not in (None, "", [], {})}
        given["attack"] = " ".join(values["attack"].split())
        return validated(CreatureEntry, given | self._unshown).creature(values["name"])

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
        if clashes := list(self._clashes(creature)):
            rename = Action("Rename", self._rename, "escape", primary=True)
            replace = Action("Replace", partial(self._finish, creature))
            question(self._editor.app, f"The name {creature.name} is taken", " ".join(clashes), replace, rename)
        else:
            self._finish(creature)

    def _clashes(self, creature: Creature) -> Iterator[str]:
        """A sentence for each other creature that this one would replace."""
        doc, name = self._editor.doc, key(creature.name)
        here = {*doc.scenario.creatures, *(each.name for each in doc.own.values())}
        here |= {piece.creature.name for piece in doc.board.pieces.values()}
        if name != key(self._editing) and name in map(key, here):
            yield "This battlefield has a creature of that name, and its pieces would change."
        if not self._keep.value:
            return
        try:
            other = find_creature(creature.name)
        except BadFile:
            yield "A file in your library that cannot be read has a creature of that name."
            return
        if other and other != creature:
            where = "Your library" if is_in_library(other.name) else "The bestiary"
            yield f"{where} has {other.name}. Every battlefield that asks for it by this name would get these stats."

    def _rename(self) -> None:
        self._editor.app.focus = control = self._form.fields["name"].control
        control.tabbed_to()

    def _finish(self, creature: Creature) -> None:
        try:
            CreatureEntry.of(creature)
            if self._keep.value:
                notice = keep_creature(creature).notice
                self._editor.app.toast(f"{creature.name} is in your library. {notice}".strip())
        except BadFile as error:
            self._error = str(error)
            return
        self._editor.app.dismiss(self)
        self._then(creature)


def store_creature(
    editor: EditorContext, creature: Creature, names: Sequence[str] = (), table: str | None = None
) -> None:
    """Makes `creature` one of the battlefield's own, in place of its namesake, and gives it to the pieces named."""
    doc = editor.doc
    table = table or doc.table_name(creature)
    table = next((name for name in doc.scenario.creatures if key(name) == key(table)), table)
    entry = CreatureEntry.of(creature).model_copy(update={"name": creature.name if creature.name != table else None})
    namesakes = [piece.name for piece in doc.board.pieces.values() if key(piece.creature.name) == key(creature.name)]
    scenario = edits.with_changed_pieces(doc.scenario, {name: {"creature": table} for name in (*names, *namesakes)})
    doc.replace(scenario.model_copy(update={"creatures": scenario.creatures | {table: entry}}))


def edit_creature(editor: EditorContext, creature: Creature, then: Callable[[Creature], object]) -> None:
    editor.app.open(
        CreatureDialog(editor, creature.name, CreatureEntry.of(creature).table(), then, editing=creature.name)
    )


def fix_creature(editor: EditorContext, name: str, cause: str) -> None:
    """Opens the battlefield's faulty table `name`, filled out from its base."""
    table = editor.doc.scenario.creatures[name].table()
    with contextlib.suppress(BadFile):
        wanted = table.get("base", name)
        if base := editor.doc.own.get(wanted) or find_creature(wanted):
            table = CreatureEntry.of(base).table() | table
    mended = partial(store_creature, editor, table=name)
    editor.app.open(CreatureDialog(editor, name, table, mended, editing=name, warnings=[cause]))
