"""The dialog that edits a creature's stats, with a preview of the piece that they make."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from pygame import Rect

from game.board.creature import Creature, Trait
from game.board.effects import Ability
from game.board.piece import Piece
from game.files.creatures import AbilityEntry, CreatureEntry, SpellEntry, find_creature, is_in_library, keep_creature
from game.files.problems import BadFile
from game.files.tables import validated
from game.files.text import key
from game.rules.common import editions
from game.ui.abilities.ability_list import AbilityList
from game.ui.editor import edits
from game.ui.editor.cards import draw_card, draw_title
from game.ui.editor.creature_fields import CreatureFields, with_values
from game.ui.editor.editor_context import EditorContext
from game.ui.kit import (
    Action,
    Canvas,
    Choice,
    Column,
    Form,
    Scroll,
    Switch,
    Text,
    Values,
    cancel_action,
    cut_bottom,
    cut_right,
    cut_top,
    draw_frame,
    question,
    styles,
    tabs,
)
from game.ui.option_fields import is_old_school

_NEW = {"size": "medium", "hp": 8, "ac": 14, "speed": 30, "attack": "sword +2 melee (1d8+1)"}
_NEW_OLD_SCHOOL = {"hp": 4, "ac": 6, "thac0": 19, "hit_dice": 1, "morale": 8, "speed": 40, "attack": "sword (1d8)"}
_RENAMING_HINT = "Under the same name, all its pieces on this battlefield change. Rename it for a variant."
_HERO_TIP = "It stands alone, not as a unit of ten. On the first side it is a player character."
_EDITION_TIP = "Changing it converts armor class and attack bonuses"


class CreatureDialog:
    """`table` holds the keys of a creature's table, and those that no field shows are kept. `then` gets the creature.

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
        self._editor, self._then, self._warnings, self._editing = editor, then, warnings, editing
        self._like = next((piece for piece in editor.pieces if piece.creature.name == editing), None)
        self._keep = Switch("keep", "Keep in my library", keep, tip="It is then in the bestiary for every battlefield")
        self._page, self._stats, self._card = "Stats", Scroll(), Scroll()
        self._previewed: tuple[Values, Piece] | None = None
        self._error = ""
        self._load(name, {each: value for each, value in table.items() if each != "base"})
        self._first = self._peek_table()

    def _load(self, name: str, table: Mapping[str, Any]) -> None:
        self._table = dict(table)
        fields = CreatureFields(table, is_old_school(self._editor.doc.rules))
        self._heading = Form(fields.heading(name))
        self._pages = {page: Form(rows) for page, rows in fields.pages().items()}

    @property
    def _forms(self) -> list[Form]:
        return [self._heading, *self._pages.values()]

    def _peek_table(self) -> Values | None:
        with contextlib.suppress(ValueError):
            return self._typed_table()
        return None

    def _typed_table(self) -> Values:
        """Raises ValueError for an invalid field."""
        return with_values(self._table, {name: value for form in self._forms for name, value in form.peek().items()})

    @property
    def has_input(self) -> bool:
        return self._peek_table() != self._first or any(form.retyped for form in self._forms)

    # Drawing

    def draw(self, ui: Canvas) -> None:
        actions = [cancel_action(ui.host, self), Action("Use these stats", self.accept, primary=True)]
        rect = draw_frame(ui, "A creature's stats", (ui.px(920), ui.px(460)), actions)
        aside = cut_right(rect, ui.px(280), ui.px(18))
        self._keep.draw(ui, cut_bottom(aside, ui.px(26), ui.px(8)))
        self._draw_hero_switch(ui, cut_bottom(aside, ui.px(26), ui.px(4)))
        top = Column(ui, rect)
        self._heading.draw(top)
        self._draw_tabs(ui, top.take(30, 10))
        cut_top(rect, top.y - rect.y)
        with self._stats.column(ui, rect) as column:
            if self._page == "Abilities":
                self._draw_abilities(column)
            self._pages[self._page].draw(column)
        ui.box(aside, styles.FIELD)
        with self._card.column(ui, aside.inflate(-ui.px(20), -ui.px(20))) as column:
            self._draw_preview(column)

    def _draw_hero_switch(self, ui: Canvas, rect: Rect) -> None:
        """A hero is a creature that has a leadership bonus."""
        leadership = self._pages["More"].fields["leadership"]
        assert isinstance(leadership, Text)
        hero = Switch("hero", "A hero", bool(leadership.entry.text.strip()), tip=_HERO_TIP)
        hero.edited = lambda: setattr(leadership.entry, "text", "0" if hero.on else "")
        hero.draw(ui, rect)

    def _draw_tabs(self, ui: Canvas, row: Rect) -> None:
        edition = Choice("old", "Edition", "thac0" in self._table, {False: "Third edition", True: "Old-school"})
        edition.tip, edition.edited = _EDITION_TIP, self._convert
        edition.draw(ui, cut_right(row, ui.px(216), ui.px(12)))
        tabs(ui, row, list(self._pages), self._page, self._show_page)

    def _draw_abilities(self, column: Column) -> None:
        traits = self._table.get("traits", [])
        if creature := self._previewed and self._previewed[1].creature:
            app, rules = self._editor.app, self._editor.doc.rules
            owner = creature if "thac0" in self._table else editions.third_edition(creature)
            AbilityList(app, rules, owner, creature.abilities, partial(self._set, "ability", AbilityEntry)).draw(column)
            AbilityList(app, rules, owner, creature.spells, partial(self._set, "spell", SpellEntry), True).draw(column)
        column.heading("Traits")
        for trait, cell in column.grid(get_args(Trait), 4):
            column.ui.button(trait.capitalize(), cell, partial(self._flip, trait), on=trait in traits)
        column.space(6)

    def _draw_preview(self, column: Column) -> None:
        for warning in filter(None, [self._error, *self._warnings]):
            column.paragraph(warning, styles.BAD if warning == self._error else styles.WARN, 13)
        try:
            table = self._typed_table()
            if not self._previewed or self._previewed[0] != table:
                self._previewed = (table, self._piece(table))
                column.ui.host.redraw()
        except ValueError as error:
            column.paragraph(str(error), styles.BAD, 13)
            return
        piece = self._previewed[1]
        draw_title(column, self._editor.doc, piece, piece.creature.name)
        draw_card(column, self._editor.doc, piece)
        if self._editing:
            column.paragraph(_RENAMING_HINT, styles.FAINT, 12)

    def _piece(self, table: Values) -> Piece:
        """As the selected piece would be, if it is of this creature."""
        if not (like := self._like):
            return self._editor.new_piece(_creature(table))
        piece = self._editor.new_piece(_creature(table), like.kind, like.side)
        return replace(
            piece, name=like.name, player_character=like.player_character, emblem=like.emblem, picture=like.picture
        )

    # Commands

    def _show_page(self, page: str) -> None:
        self._page, self._stats = page, Scroll()

    def _set(self, name: str, entry: type[AbilityEntry], abilities: tuple[Ability, ...]) -> None:
        """Raises ValueError, and changes nothing, if the abilities do not suit the creature's attacks."""
        changed = {name: [entry.of(each).table() for each in abilities]}
        assert self._previewed
        table = self._previewed[0] | changed
        self._previewed = (table, self._piece(table))
        self._table |= changed

    def _flip(self, trait: str) -> None:
        had = set(self._table.get("traits", ()))
        self._table["traits"] = [each for each in get_args(Trait) if (each in had) != (each == trait)]

    def _convert(self) -> None:
        if creature := self._checked():
            other = editions.old_school(creature) if creature.thac0 is None else editions.third_edition(creature)
            self._load(creature.name, CreatureEntry.of(replace(other, converted=False)).table())

    def _checked(self) -> Creature | None:
        """None if a field is wrong, and then its page is shown."""
        self._error = ""
        if None not in [form.values() for form in self._forms]:
            try:
                return _creature(self._typed_table())
            except BadFile as error:
                fields = {name: field for form in self._forms for name, field in form.fields.items()}
                for problem in error.problems:
                    if field := fields.get(problem.place) or fields.get(re.split("[.:]", problem.place)[0]):
                        field.error = problem.cause
                    else:
                        self._error = str(problem)
        wrong = (page for page, form in self._pages.items() if any(field.error for field in form.fields.values()))
        self._page = next(wrong, self._page)
        return None

    def accept(self) -> None:
        if not (creature := self._checked()):
            return
        if clashes := list(self._clashes(creature)):
            rename = Action("Rename", self._rename, "escape", primary=True)
            overwrite = Action("Replace", partial(self._finish, creature))
            question(self._editor.app, f"The name {creature.name} is taken", " ".join(clashes), overwrite, rename)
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
        self._editor.app.focus_on(self._heading.fields["name"].control)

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


def _creature(table: Values) -> Creature:
    return validated(CreatureEntry, table).creature(table["name"])


def new_creature(editor: EditorContext, then: Callable[[Creature], object]) -> None:
    table = _NEW_OLD_SCHOOL if is_old_school(editor.doc.rules) else _NEW
    editor.app.open(CreatureDialog(editor, "New creature", table, then))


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
    """One that an action scene has converted is shown in its own edition."""
    creature = editions.third_edition(creature) if creature.converted else creature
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
