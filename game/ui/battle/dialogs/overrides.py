"""The game master's forms. Each applies to every selected piece, as one order."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from game.board import bounds
from game.board.creature import Creature
from game.board.dice import Dice
from game.board.piece import Piece, with_usual_counter
from game.engine.orders import Damage, Depict, Heal, Hide, Lift, Order, Remove, Reveal, Set, Skip
from game.files.creatures import read_dice, stands_alone
from game.geometry.shapes import Pose
from game.rules.common.effects.defences import PHYSICAL
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.dialogs.rulings import as_one, ask_about, ask_for_condition, ask_for_save
from game.ui.emblem_dialog import emblem_action
from game.ui.kit import Action, Choice, Number, Row, Text, Values, ask, message, pick_creature
from game.ui.option_fields import damage_kind_field, is_old_school, read_name
from game.ui.table.carry import FACING_FROM

_WEAPONS = ("", "magic", "silver", "cold iron", "adamantine", "magic good")


def actions(context: BattleContext, pieces: Sequence[Piece]) -> list[Action]:
    conditions = dict.fromkeys(condition.name for piece in pieces for condition in piece.conditions)
    in_battle = [
        Action("Call a save…", partial(ask_for_save, context, pieces), "w"),
        Action("Skip its go", partial(context.give, as_one([Skip(piece.name) for piece in pieces])), "k"),
    ]
    return [
        Action("Damage…", partial(_ask_for_damage, context, pieces), key="d", tip="Morale follows"),
        Action("Heal…", partial(_ask_for_healing, context, pieces), key="h"),
        Action("Set…", partial(_ask_to_set, context, pieces), "v", tip="Hit points, morale or initiative"),
        Action(
            "Condition…",
            partial(ask_for_condition, context, pieces),
            "i",
            tip="A standard condition, or one of your own",
        ),
        *(Action(f"Lift {name}", partial(context.give, _lifting(pieces, name))) for name in conditions),
        *(in_battle if context.battle.board.begun else ()),
        _hiding(context, pieces),
        Action("Remove", partial(context.give, as_one([Remove(piece.name) for piece in pieces])), key="delete"),
        emblem_action(context.app, pieces[0], partial(depict, context, pieces)),
    ]


def depict(context: BattleContext, pieces: Sequence[Piece], emblem: str, picture: str) -> None:
    context.give(as_one([Depict(piece.name, emblem, picture) for piece in pieces]))


def ask_for_newcomer(context: BattleContext, then: Callable[[Piece], object]) -> None:
    own = {piece.creature.name: piece.creature for piece in context.battle.board.pieces.values()}
    pick_creature(
        context.app, partial(_ask_to_enlist, context, then), own.values(), old_school=is_old_school(context.rules)
    )


def ask_to_bring_back(context: BattleContext) -> None:
    gone = {piece.name: piece for piece in context.battle.board.pieces.values() if not piece.on_table}
    if not gone:
        message(context.app, "Bring back", "No piece has left the table, or is in reserve.")
        return

    def submit(values: Values) -> None:
        piece = gone[values["piece"]]
        context.submit(Set(piece.name, values["hp"] or max(piece.hp, 0) or piece.max_hp, "steady"))

    hp = Number("hp", "Hit points", None, 1, optional=True, placeholder="As it left, or else full")
    rows: list[Row] = [Choice("piece", "Piece", None, list(gone)), hp]
    ask(context.app, "Bring back", rows, submit, "Bring back", "It returns, steady, where it last stood.")


def _hiding(context: BattleContext, pieces: Sequence[Piece]) -> Action:
    if shown := [Hide(piece.name) for piece in pieces if not piece.hidden]:
        return Action("Hide", partial(_hide, context, as_one(shown)), "u", "Its enemies will not know of it")
    return Action("Reveal", partial(context.give, as_one([Reveal(piece.name) for piece in pieces])), "u")


def _hide(context: BattleContext, order: Order) -> None:
    # On the free table the hand is not yet on, and the piece would vanish from under it.
    context.switches.hand = True
    context.give(order)


def _lifting(pieces: Sequence[Piece], name: str) -> Order:
    return as_one([Lift(piece.name, name) for piece in pieces if any(each.name == name for each in piece.conditions)])


def _read_amount(text: str) -> int | Dice:
    if "d" in text.casefold():
        return read_dice(text)
    if not text.isdecimal() or not 1 <= int(text[:10]) <= bounds.CREATURE_HP.most:
        raise ValueError(f"Give dice such as 3d6, or a whole number from 1 to {bounds.CREATURE_HP.most:,}.")
    return int(text)


def _amount_field() -> Text:
    return Text("amount", "Hit points", required=True, read=_read_amount, placeholder="A number, or dice such as 3d6")


def _ask_for_damage(context: BattleContext, pieces: Sequence[Piece]) -> None:
    kind = damage_kind_field()
    weapon = Choice("weapon", "Weapon", "", {each: each.capitalize() or "Ordinary" for each in _WEAPONS})

    def damage(name: str, values: Values) -> Order:
        return Damage(name, values["amount"], f"{values.get('weapon', '')} {values['kind']}".strip())

    rows: list[Row] = [_amount_field(), kind, weapon.when(lambda: kind.value in PHYSICAL)]
    ask_about(context, pieces, "Damage", rows, damage, "Plain damage ignores every defence. Morale follows.")


def _ask_for_healing(context: BattleContext, pieces: Sequence[Piece]) -> None:
    kind = Choice("kind", "Kind", "", {"": "Plain", "spell": "A spell"}, tip="A spell harms the undead")
    ask_about(context, pieces, "Heal", [_amount_field(), kind], lambda name, v: Heal(name, v["amount"], v["kind"]))


def _ask_to_set(context: BattleContext, pieces: Sequence[Piece]) -> None:
    first = pieces[0]
    now_hp, now_initiative = (f"{first.hp} of {first.max_hp}", first.initiative) if len(pieces) == 1 else ("", None)
    states = {state: (state or "as it is").capitalize() for state in (None, *context.rules.states[first.kind])}
    rows: list[Row] = [
        Number("hp", "Hit points", None, 0, optional=True, placeholder=now_hp),
        Choice("state", "State", None, states),
        Number("initiative", "Initiative", None, -999, 999, optional=True, placeholder=str(now_initiative or "")),
    ]
    text = "What is left empty stays as it is. No save follows."
    ask_about(context, pieces, "Set", rows, lambda name, v: Set(name, v["hp"], v["state"], v["initiative"]), text)


def _ask_to_enlist(context: BattleContext, then: Callable[[Piece], object], creature: Creature) -> None:
    board, rules = context.battle.board, context.rules
    taken = {name.casefold() for name in board.pieces}
    names = (f"{creature.name} {number}" if number > 1 else creature.name for number in count(1))

    def submit(values: Values) -> None:
        if values["name"].casefold() in taken:
            raise ValueError(f"There is already a piece called {values['name']}.")
        pose = Pose(0.0, 0.0, FACING_FROM[board.field.side(values["side"]).home])
        context.newcomers_side = values["side"]
        then(
            with_usual_counter(
                rules.enlist(board.field, values["kind"], values["name"], values["side"], creature, pose)
            )
        )

    rows: list[Row] = [
        Text(
            "name", "Name", next(name for name in names if name.casefold() not in taken), required=True, read=read_name
        ),
        Choice("side", "Side", context.newcomers_side, [side.name for side in board.field.sides]),
        Choice(
            "kind",
            "Kind",
            "character" if stands_alone(creature) else None,
            {kind: kind.capitalize() for kind in rules.states},
        ),
    ]
    ask(context.app, f"Add {creature.name}", rows, submit, "Place it")
