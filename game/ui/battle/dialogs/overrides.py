"""The game master's forms. Each applies to every selected piece, as one order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from game.board.conditions import STANDARD
from game.board.creature import Creature
from game.board.effects import Condition
from game.board.piece import Piece, with_usual_counter
from game.engine.orders import CallSave, Damage, Depict, Heal, Impose, Lift, Order, Remove, Set, Skip, Together
from game.geometry.shapes import Pose
from game.ui.abilities.condition_form import ConditionFields
from game.ui.battle.battle_context import BattleContext
from game.ui.emblem_dialog import emblem_action
from game.ui.kit import Action, Choice, Number, Row, Text, Values, ask, message, pick_creature
from game.ui.option_fields import is_old_school, read_name

SAVE_NAMES = {"fort": "Fortitude", "ref": "Reflex", "will": "Will", "death": "Death", "morale": "Morale"}
_FACING_IN_FROM = {"south": 0.0, "west": 90.0, "north": 180.0, "east": 270.0}


def actions(context: BattleContext, pieces: Sequence[Piece]) -> list[Action]:
    conditions = dict.fromkeys(condition.name for piece in pieces for condition in piece.conditions)
    in_battle = [
        Action("Call a save…", partial(_ask_save, context, pieces), "w"),
        Action("Skip its go", partial(context.give, _as_one([Skip(piece.name) for piece in pieces])), "k"),
    ]
    return [
        Action("Damage…", partial(_ask_amount, context, pieces, "Damage", Damage), key="d", tip="Morale follows"),
        Action("Heal…", partial(_ask_amount, context, pieces, "Heal", Heal), key="h"),
        Action("Set…", partial(_ask_figures, context, pieces), "v", tip="Hit points, morale or initiative"),
        Action(
            "Condition…",
            partial(ask_for_condition, context, pieces),
            "i",
            tip="A standard condition, or one of your own",
        ),
        *(Action(f"Lift {name}", partial(context.give, _lifting(pieces, name))) for name in conditions),
        *(in_battle if context.battle.board.begun else ()),
        emblem_action(context.app, pieces[0], partial(depict, context, pieces)),
        Action("Remove", partial(context.give, _as_one([Remove(piece.name) for piece in pieces])), key="delete"),
    ]


def depict(context: BattleContext, pieces: Sequence[Piece], emblem: str, picture: str) -> None:
    context.give(_as_one([Depict(piece.name, emblem, picture) for piece in pieces]))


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


def _as_one(orders: Sequence[Order]) -> Order:
    return orders[0] if len(orders) == 1 else Together(tuple(orders))


def _lifting(pieces: Sequence[Piece], name: str) -> Order:
    return _as_one([Lift(piece.name, name) for piece in pieces if any(each.name == name for each in piece.conditions)])


def _ask(
    context: BattleContext,
    pieces: Sequence[Piece],
    verb: str,
    rows: list[Row],
    order: Callable[[str, Values], Order],
    text: str = "",
) -> None:
    def submit(values: Values) -> None:
        context.submit(_as_one([order(piece.name, values) for piece in pieces]))

    whom = pieces[0].name if len(pieces) == 1 else f"{len(pieces)} pieces"
    ask(context.app, f"{verb}: {whom}", rows, submit, verb, text)


def _ask_amount(context: BattleContext, pieces: Sequence[Piece], verb: str, kind: type[Damage] | type[Heal]) -> None:
    _ask(context, pieces, verb, [Number("amount", "Hit points", None, 1)], lambda name, v: kind(name, v["amount"]))


def _ask_figures(context: BattleContext, pieces: Sequence[Piece]) -> None:
    first = pieces[0]
    now_hp, now_initiative = (f"{first.hp} of {first.max_hp}", first.initiative) if len(pieces) == 1 else ("", None)
    states = {state: (state or "as it is").capitalize() for state in (None, *context.rules.states[first.kind])}
    rows: list[Row] = [
        Number("hp", "Hit points", None, 0, optional=True, placeholder=now_hp),
        Choice("state", "State", None, states),
        Number("initiative", "Initiative", None, -999, 999, optional=True, placeholder=str(now_initiative or "")),
    ]
    text = "What is left empty stays as it is. No save follows."
    _ask(context, pieces, "Set", rows, lambda name, v: Set(name, v["hp"], v["state"], v["initiative"]), text)


def ask_for_condition(context: BattleContext, pieces: Sequence[Piece], name: str = "") -> None:
    """`name` is the one to start with: a standard condition's, or any other."""
    turn, word = max(1, context.battle.board.turn), context.rules.turn_word
    fields = ConditionFields(STANDARD.get(name, Condition(name)), word)

    def impose(piece: str, values: Values) -> Order:
        until = None if values["turns"] is None else turn + values["turns"] - 1
        return Impose(piece, replace(fields.condition(values), until_turn=until))

    lasts = Number("turns", f"Lasts, in {word}s", None, 1, 9999, optional=True, placeholder="Until it is lifted")
    lasts.tip = f"This {word} counts as the first"
    _ask(context, pieces, "Impose", [fields.choice, *fields.rows(), lasts], impose)


def _ask_save(context: BattleContext, pieces: Sequence[Piece]) -> None:
    kinds = {kind: SAVE_NAMES.get(kind, kind) for kind in context.rules.saves}
    rows: list[Row] = [Choice("kind", "Save", None, kinds), *dc_rows(context)]
    _ask(context, pieces, "Roll", rows, lambda name, values: CallSave(name, **values))


def dc_rows(context: BattleContext) -> list[Row]:
    """None in a game whose saves have no DC."""
    return [Number("dc", "DC", 15, 1, 99)] if any(context.rules.saves.values()) else []


def _ask_to_enlist(context: BattleContext, then: Callable[[Piece], object], creature: Creature) -> None:
    board, rules = context.battle.board, context.rules
    taken = {name.casefold() for name in board.pieces}
    names = (f"{creature.name} {number}" if number > 1 else creature.name for number in count(1))

    def submit(values: Values) -> None:
        if values["name"].casefold() in taken:
            raise ValueError(f"There is already a piece called {values['name']}.")
        pose = Pose(0.0, 0.0, _FACING_IN_FROM[board.field.side(values["side"]).home])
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
        Choice("kind", "Kind", None, {kind: kind.capitalize() for kind in rules.states}),
    ]
    ask(context.app, f"Add {creature.name}", rows, submit, "Place it")
