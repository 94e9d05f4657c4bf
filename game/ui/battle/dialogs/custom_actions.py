"""Forms for a spell or an action that the player makes up."""

from collections.abc import Callable
from dataclasses import replace

from game.board.effects import Ability, damage_or_healing
from game.engine.orders import DoOther
from game.files.creatures import read_dice
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.dialogs.overrides import SAVE_NAMES, dc_rows, short_name
from game.ui.kit import Choice, Number, Row, Switch, Text, Values, ask

_SHAPES = {None: "One target", "circle": "Circle", "cone": "Cone", "line": "Line"}


def ask_for_spell(context: BattleContext, then: Callable[[Ability], object]) -> None:
    def submit(v: Values) -> None:
        size_ft = v["size"] if v["shape"] else 0
        spell = Ability(v["name"], damage_or_healing(v["dice"], v["heals"]), v["range"], v["shape"], size_ft, v["save"])
        then(replace(spell, dc=v.get("dc", spell.dc)))

    saves = {kind: SAVE_NAMES[kind] if kind else "None" for kind in (None, *context.rules.saves) if kind != "morale"}
    rows: list[Row] = [
        Text("name", "Name", "Spell", required=True, read=short_name),
        Text("dice", "Dice", "3d6", required=True, read=read_dice),
        Switch("heals", "It heals"),
        Choice("shape", "Shape", "circle", _SHAPES),
        (
            Number("range", "Range in feet", 100, 0, 20_000, whole=False),
            Number("size", "Radius or length in feet", 20, 1, 20_000, whole=False),
        ),
        Choice("save", "Save for half", None, saves),
        *dc_rows(context),
    ]
    ask(context.app, "Make up a spell or other effect", rows, submit, "Aim it", width=560)


def ask_for_note(context: BattleContext, order: DoOther) -> None:
    def submit(values: Values) -> None:
        context.submit(replace(order, note=values["note"]))

    note = Text("note", "For the log", placeholder="Bars the door, drinks a potion…")
    ask(context.app, f"What does {order.piece} do?", [note], submit, "Do it", width=560)
