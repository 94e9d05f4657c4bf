"""A piece's spells: their list in the inspector, and the form for one."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from game.board import bounds
from game.board.dice import Dice
from game.board.effects import Ability, damage_or_healing
from game.board.piece import Piece
from game.files.creatures import SpellEntry, read_dice, search_creatures
from game.files.text import key
from game.ui.editor.editor_context import EditorContext
from game.ui.editor.edits import replaced
from game.ui.editor.sides import read_name
from game.ui.kit import Action, Choice, Column, Menu, Number, Row, Text, Values, ask

_TEMPLATES = {None: "One target", "circle": "Circle", "cone": "Cone", "line": "Line"}
_SAVES = {"fort": "Fortitude", "ref": "Reflex", "will": "Will", "death": "Death"}
_BLANK = Ability("", damage_or_healing(Dice(3, 6)), range_ft=100)


def draw_spells(column: Column, editor: EditorContext, piece: Piece) -> None:
    column.heading("Spells")
    for number, spell in enumerate(piece.spells):
        label = f"{spell.name} · {spell.dice}"
        column.ui.button(label, column.take(26, 4), partial(_ask_for_spell, editor, piece, number, spell))
    row = column.take()
    column.ui.button("Add a spell…", row, partial(_offer_spells, editor, piece, row))


def _offer_spells(editor: EditorContext, piece: Piece, under: Rect) -> None:
    """A new one, or any that a creature of the bestiary has."""
    known = {spell.name: spell for creature in search_creatures() for spell in creature.spells}
    taken = {key(spell.name) for spell in piece.spells}
    ready = [
        Action(f"{name} · {spell.dice}", partial(_set_spells, editor, (*piece.spells, spell)))
        for name, spell in sorted(known.items())
        if key(name) not in taken
    ]
    new = Action("A new spell…", partial(_ask_for_spell, editor, piece, len(piece.spells), _BLANK))
    editor.app.open(Menu([new, None, *ready], under))


def _set_spells(editor: EditorContext, spells: tuple[Ability, ...]) -> None:
    editor.change_pieces(spells=tuple(map(SpellEntry.of, spells)))
    if not spells and any(piece.spells for piece in editor.pieces):
        editor.app.toast("A piece with no spells of its own has those of its creature.")


def _ask_for_spell(editor: EditorContext, piece: Piece, number: int, spell: Ability) -> None:
    def submit(values: Values) -> None:
        if key(values["name"]) in {key(other.name) for other in replaced(piece.spells, number)}:
            raise ValueError(f"{piece.name} already has a spell of that name.")
        if values["template"] and not values["size_ft"]:
            raise ValueError(f"A {values['template']} needs a size.")
        values["size_ft"] = values["size_ft"] or 0
        values["effects"] = damage_or_healing(values.pop("dice"), values.pop("heals"))
        _set_spells(editor, replaced(piece.spells, number, replace(spell, **values)))

    remove = Action("Remove", partial(_set_spells, editor, replaced(piece.spells, number)))
    extra = [remove] if number < len(piece.spells) else []
    ask(editor.app, f"A spell for {piece.name}", _rows(editor, spell), submit, extra=extra, width=520)


def _rows(editor: EditorContext, spell: Ability) -> list[Row]:
    saves = {None: "None"} | {
        save: _SAVES[save] for save in _SAVES if save in editor.doc.rules.saves or save == spell.save
    }
    has_dc = any(editor.doc.rules.saves.get(save, True) for save in saves if save)
    size_tip = "A circle's radius, or the length of a cone or a line"
    return [
        Text("name", "Name", spell.name, required=True, read=read_name),
        (
            Choice("heals", "Effect", spell.heals, {False: "Damage", True: "Healing"}),
            Text("dice", "Dice", str(spell.dice), required=True, read=read_dice),
        ),
        (
            Number("range_ft", "Range, ft", spell.range_ft, *bounds.FEET, tip="0 is a touch"),
            Choice("template", "Shape", spell.template, _TEMPLATES),
            Number("size_ft", "Size, ft", spell.size_ft or None, *bounds.FEET, optional=True, tip=size_tip),
        ),
        (
            Choice("save", "Save for half", spell.save, saves),
            *([Number("dc", "DC", spell.dc, *bounds.DC)] if has_dc else []),
            Number("uses", "Uses", spell.uses, *bounds.USES, optional=True, placeholder="no limit"),
        ),
    ]
