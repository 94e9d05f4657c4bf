"""A piece's spells, in the inspector."""

from dataclasses import replace
from functools import partial

from game.board.effects import Ability
from game.board.piece import Piece
from game.files.creatures import SpellEntry
from game.ui.abilities.ability_list import AbilityList
from game.ui.editor.editor_context import EditorContext
from game.ui.kit import Column


def draw_spells(column: Column, editor: EditorContext, piece: Piece) -> None:
    owner = replace(piece.creature, name=piece.name)
    AbilityList(editor.app, editor.doc.rules, owner, piece.spells, partial(_set_spells, editor), True).draw(column)


def _set_spells(editor: EditorContext, spells: tuple[Ability, ...]) -> None:
    editor.change_pieces(spells=tuple(map(SpellEntry.of, spells)))
