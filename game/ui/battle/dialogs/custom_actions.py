"""Forms for a spell or an action that the player makes up."""

from collections.abc import Callable
from dataclasses import replace

from game.board.effects import Ability
from game.board.piece import Piece
from game.engine.orders import DoOther
from game.ui.abilities.ability_dialog import NEW_SPELL, AbilityDialog
from game.ui.abilities.spell_picker import SpellPicker
from game.ui.battle.battle_context import BattleContext
from game.ui.kit import Action, Text, Values, ask


def ask_for_spell(context: BattleContext, caster: Piece, then: Callable[[Ability], object]) -> None:
    """Any spell of the list, or one that is made up."""
    app, rules = context.app, context.rules
    form = AbilityDialog(app, rules, "Make up a spell or other effect", NEW_SPELL, then, "Aim it")
    owner = replace(caster.creature, name=caster.name)
    SpellPicker(app, rules, owner, then, "Aim it", Action("Make one up…", form.open), counts_uses=False).open()


def ask_for_note(context: BattleContext, order: DoOther) -> None:
    def submit(values: Values) -> None:
        context.submit(replace(order, note=values["note"]))

    note = Text("note", "For the log", placeholder="Bars the door, drinks a potion…")
    ask(context.app, f"What does {order.piece} do?", [note], submit, "Do it", width=560)
