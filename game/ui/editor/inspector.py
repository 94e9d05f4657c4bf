"""The panel that shows and changes what is selected, or the creature that is being placed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from game.board.creature import Creature
from game.board.effects import Ability
from game.files import limits
from game.files.creatures import SpellEntry
from game.files.scenarios import PieceEntry
from game.files.text import key
from game.rules.common.names import capitalised
from game.ui.abilities.ability_list import AbilityList
from game.ui.editor import edits
from game.ui.editor.aims import AimInspector
from game.ui.editor.cards import draw_card, draw_title
from game.ui.editor.creature_form import edit_creature, store_creature
from game.ui.editor.document_form import DocumentForm
from game.ui.editor.editor_context import EditorContext
from game.ui.editor.forces import draw_wear, force_actions
from game.ui.editor.placing import Placing
from game.ui.emblem_dialog import emblem_action
from game.ui.kit import Action, Canvas, Choice, Column, Field, Number, Row, Scroll, Switch, Text, pick_creature, styles
from game.ui.option_fields import is_old_school, read_name
from game.ui.table.handle import turn_actions
from game.ui.terrain_fields import EFFECTS, KIND_LABELS, terrain_rows

_STEPS = (
    "Choose a side, find a creature, and drag it onto the table. A double click puts it at its home edge.",
    "Draw woods, walls and water under Terrain, or lay down a map.",
    "Under Aims, give the sides ground to hold, a way out or a foe to slay.",
    "Balance tells who is likely to win. Play starts the battle, and you can come back here.",
)


class Inspector:
    def __init__(self, editor: EditorContext, use_creature: Callable[[Creature], object]) -> None:
        """`use_creature` is given a corrected creature to place."""
        self._editor, self._use_creature = editor, use_creature
        self._scroll = Scroll()
        self._piece_form = DocumentForm(editor.doc, self._piece_rows, self._change_piece)
        self._terrain_form = DocumentForm(editor.doc, self._terrain_rows, self._change_terrain)
        self._aim = AimInspector(editor)
        self._renaming = False

    def rename(self) -> None:
        """Moves the focus to the selection's name."""
        self._renaming, self._editor.tool, self._scroll.offset = True, None, 0

    def draw(self, ui: Canvas, rect: Rect) -> None:
        editor = self._editor
        with self._scroll.column(ui, rect) as column:
            if isinstance(editor.tool, Placing):
                self._draw_creature(column, editor.tool)
            elif editor.names:
                self._draw_pieces(column)
            elif editor.aim:
                self._aim.draw(column, editor.aim)
            elif editor.terrain:
                self._draw_terrain(column)
            elif editor.tool:
                column.paragraph(editor.tool.hint, styles.ACCENT)
            else:
                column.heading("Making a battlefield")
                for step in _STEPS:
                    column.paragraph(step, styles.MUTED, 13)
        self._renaming = False

    def _draw_form(self, column: Column, form: DocumentForm, about: object) -> None:
        form.draw(column, about)
        if self._renaming and form.form and (field := form.form.fields.get("name")):
            self._editor.app.focus_on(field.control)

    # The creature being placed

    def _draw_creature(self, column: Column, tool: Placing) -> None:
        editor, creature = self._editor, tool.creature
        try:
            piece = editor.new_piece(creature, tool.kind)
        except ValueError as error:
            column.paragraph(f"{creature.name}: {error}", styles.BAD)
            return
        draw_title(column, editor.doc, piece, creature.name)
        if len(kinds := editor.doc.rules.states) > 1:
            choose = partial(setattr, tool, "kind")
            column.buttons(*(Action(kind.capitalize(), partial(choose, kind), on=kind == piece.kind) for kind in kinds))
        column.buttons(
            Action(
                "Add at home", partial(editor.add, creature, kind=tool.kind), tip=f"At the home edge of {piece.side}"
            ),
            Action("Stats…", partial(edit_creature, editor, creature, self._use_creature)),
        )
        draw_card(column, editor.doc, piece)

    # Pieces

    @property
    def _entries(self) -> list[PieceEntry]:
        return [self._editor.doc.entries[name] for name in self._editor.names]

    def _draw_pieces(self, column: Column) -> None:
        editor, entries, pieces = self._editor, self._entries, self._editor.pieces
        alone = pieces[0] if len(entries) == 1 and pieces else None
        if alone:
            draw_title(column, editor.doc, alone, alone.name)
        else:
            title = f"{len(entries)} pieces" if entries[1:] else entries[0].name
            column.ui.text(title, column.take(26), size=16, bold=True)
        # A renamed piece is still the same selection, so that Tab can go on from its name.
        chosen = set(editor.names)
        about = [(number, each.kind) for number, each in enumerate(editor.doc.scenario.pieces) if each.name in chosen]
        column.buttons(*self.creature_actions())
        self._draw_form(column, self._piece_form, about)
        column.space(4)
        if len(pieces) > 1:
            column.buttons(*formation_actions(editor)[:2])
        column.buttons(*duplicate_and_delete(editor))
        column.buttons(*force_actions(editor))
        draw_wear(column, editor)
        if alone and "spells" in edits.KEYS_OF_KIND[alone.kind]:
            owner, change = replace(alone.creature, name=alone.name), partial(_set_spells, editor)
            AbilityList(editor.app, editor.doc.rules, owner, alone.spells, change, spells=True).draw(column)
        if alone:
            column.heading("Creature")
            draw_card(column, editor.doc, replace(alone, spells=()))

    def creature_actions(self) -> list[Action]:
        editor, creatures = self._editor, list({piece.creature for piece in self._editor.pieces})
        take = partial(store_creature, editor, names=editor.names)
        figures = partial(edit_creature, editor, creatures[0], take) if len(creatures) == 1 else None
        swap = partial(pick_creature, editor.app, editor.swap, editor.doc.own.values(), is_old_school(editor.doc.rules))
        return [
            Action("Stats…", figures, tip="Change this creature's stats", enabled=bool(figures)),
            Action("Swap…", swap, tip="Make it another creature"),
            *(emblem_action(editor.app, piece, editor.depict) for piece in editor.pieces[:1]),
        ]

    def _piece_rows(self) -> list[Row]:
        entries, doc = self._entries, self._editor.doc
        entry, kinds = entries[0], {kind: kind.capitalize() for kind in doc.rules.states}
        side = self._shared_choice("side", "Side", {name: name for name in doc.board.field.teams})
        kind = [self._shared_choice("kind", "Kind", kinds)] if len(kinds) > 1 or entry.kind not in kinds else []
        rows: list[Row] = [(side, *kind)]
        if len(entries) == 1:
            rows = [(Text("name", "Name", entry.name, required=True, read=read_name),), *rows, *self._own_rows(entry)]
        return [*rows, self._common_fields(), *self._switches()]

    def _shared(self, name: str) -> Any:
        """The selected pieces' value of a key; None if they differ."""
        values = {getattr(entry, name) for entry in self._entries}
        return values.pop() if len(values) == 1 else None

    def _all_are(self, kind: str) -> bool:
        return all(each.kind == kind for each in self._entries)

    def _common_fields(self) -> tuple[Field, ...]:
        word = self._editor.doc.rules.turn_word
        arrives = Number("arrives", "Arrives", self._shared("arrives"), 1, limits.TURNS, optional=True)
        arrives.entry.placeholder, arrives.tip = "at the start", f"The {word} in which it comes on from the reserve"
        if self._all_are("character"):
            inches, most = self._shared("counter"), limits.COUNTER_IN
            return arrives, Number(
                "counter", "Counter, in", inches, 0.5, most, whole=False, optional=True, placeholder="1"
            )
        if self._all_are("figure"):
            tip = "A group declares and checks morale as one"
            return arrives, Text(
                "group", "Group", self._shared("group") or "", read=read_name, placeholder="none", tip=tip
            )
        return (arrives,)

    def _switches(self) -> list[Switch]:
        keys = {"hidden": ("Hidden", "Its enemies do not know of it until they see it, or it attacks")}
        if self._all_are("character") or self._all_are("figure"):
            keys["player_character"] = ("Player character", "It stays on the table when it is down, and can be healed")
        if self._all_are("figure"):
            keys["fire"] = ("Carries a torch", "Or any other flame, to light oil")
        return [Switch(name, label, bool(self._shared(name)), tip=tip) for name, (label, tip) in keys.items()]

    def _shared_choice(self, name: str, label: str, choices: dict[Any, str]) -> Choice:
        value = self._shared(name)
        return Choice(name, label, value, choices if value in choices else {None: "Mixed"} | choices)

    def _own_rows(self, entry: PieceEntry) -> list[Row]:
        doc, far = self._editor.doc, limits.TABLE_IN
        piece = doc.board.pieces.get(entry.name)
        full = piece.max_hp if piece else limits.NUMBER
        at_start = (state for state in doc.rules.states.get(entry.kind, ()) if state not in ("reserve", "escaped"))
        states = {state: state.capitalize() for state in (*at_start, entry.state)}
        acts_on = Number(
            "acts_on", "Acts on", entry.acts_on, optional=True, placeholder="roll", tip="A fixed initiative"
        )
        usual = str(piece.leadership) if piece and piece.leadership is not None else "none"
        leadership = Number("leadership", "Leadership", entry.leadership, optional=True, placeholder=usual)
        hp = Number("hp", "Hit points", entry.hp, 0, full, optional=True, placeholder="all", tip="As it starts")
        max_hp = Number("max_hp", "Out of", entry.max_hp, 1, optional=True, placeholder=str(full), tip="When unhurt")
        state = Choice("state", "State", entry.state, states)
        last_row = (acts_on, leadership) if "leadership" in edits.KEYS_OF_KIND[entry.kind] else (acts_on,)
        rows: list[Row] = [(hp, max_hp), (state, acts_on)] if entry.kind == "figure" else [(hp, state), last_row]
        return [
            (
                Number("x", "Across", entry.at[0], -far, far, whole=False, tip="Inches from the left edge"),
                Number("y", "Down", entry.at[1], -far, far, whole=False, tip="Inches from the top edge"),
                Number("facing", "Facing", entry.facing, -360, 360, whole=False, tip="Degrees clockwise from up"),
            ),
            *rows,
        ]

    def _change_piece(self, name: str, value: Any) -> None:
        editor = self._editor
        if not editor.names or (value is None and name in ("side", "kind")):
            return
        entry = self._entries[0]
        if name == "name" and key(value) in edits.names_taken(editor.doc.scenario) - {key(entry.name)}:
            raise ValueError("Another piece has that name.")
        keys = {"at": edits.replaced(entry.at, int(name == "y"), value)} if name in ("x", "y") else {name: value}
        editor.change_pieces(**keys)
        if name == "name":
            editor.select([value])

    # Terrain

    def _draw_terrain(self, column: Column) -> None:
        editor = self._editor
        assert editor.terrain
        title = editor.terrain.name or KIND_LABELS[editor.terrain.kind]
        column.ui.text(capitalised(title), column.take(26), size=16, bold=True)
        self._draw_form(column, self._terrain_form, editor.terrain_number)
        column.paragraph(EFFECTS[editor.terrain.kind], styles.MUTED, 13)
        column.buttons(*turn_actions(editor.turn))
        column.buttons(*stacking_actions(editor))
        column.buttons(*duplicate_and_delete(editor))

    def _change_terrain(self, name: str, value: Any) -> None:
        self._editor.change_terrain(**{name: value})

    def _terrain_rows(self) -> list[Row]:
        assert self._editor.terrain
        return terrain_rows(self._editor.terrain, self._editor.doc.board.field.teams)


def formation_actions(editor: EditorContext) -> list[Action]:
    return [
        Action("Line up", partial(editor.line_up, 0.25), "l", "Abreast, with small gaps"),
        Action("Close ranks", editor.line_up, "shift+l", "Abreast and touching"),
        Action("Form a column", partial(editor.line_up, 0.25, in_file=True)),
    ]


def stacking_actions(editor: EditorContext) -> list[Action]:
    return [
        Action("To the top", partial(editor.restack, True)),
        Action("To the bottom", partial(editor.restack, False)),
    ]


def duplicate_and_delete(editor: EditorContext) -> tuple[Action, Action]:
    return Action("Duplicate", editor.duplicate, "ctrl+d"), Action("Delete", editor.delete, "delete")


def _set_spells(editor: EditorContext, spells: tuple[Ability, ...]) -> None:
    editor.change_pieces(spells=tuple(map(SpellEntry.of, spells)))
