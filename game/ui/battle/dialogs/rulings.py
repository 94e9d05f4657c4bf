"""The game master's forms for a save and for a condition, which a line of the log can fill in."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.board import bounds
from game.board.conditions import STANDARD
from game.board.effects import Condition
from game.board.events import LeftToGameMaster
from game.board.piece import Piece
from game.engine.orders import CallSave, Impose, Order, Together
from game.files.limits import NAME_LENGTH
from game.rules.common.effects.saving import SAVE_NAMES
from game.ui.abilities.condition_form import ConditionFields
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.marks import nearest_first
from game.ui.kit import Action, Choice, Number, Row, Values, ask

_MOST_CANDIDATES = 30
_CONDITION_BY_WORD = {
    "paraly|petrif|sleep|unconscious": "felled",
    "fear|fright|terror": "afraid",
    "grab|web|entangl|swallow|engulf|attach": "held",
    "stun": "stunned",
    "charm|dominat|captivat|hypno": "entranced",
    "slow": "slowed",
    "trip|knock": "prone",
    "blind": "blinded",
    "stench|sicken|disease": "sickened",
    "nause": "nauseated",
    "burn|ignite": "burning",
}
_SAVE_BY_WORD = {
    "will|charm|fear|curse|spell|dominat": ("will", "spells"),
    "reflex|breath|whirlwind": ("ref", "breath"),
    "paraly|petrif": ("fort", "paralysis"),
    "": ("fort", "death"),
}


def as_one(orders: Sequence[Order]) -> Order:
    return orders[0] if len(orders) == 1 else Together(tuple(orders))


def ask_about(
    context: BattleContext,
    pieces: Sequence[Piece] | Choice,
    verb: str,
    rows: list[Row],
    order: Callable[[str, Values], Order],
    text: str = "",
) -> None:
    """A form that gives an order for each of `pieces`, or for the one that is chosen in it."""

    def submit(values: Values) -> None:
        names = [pieces.value] if isinstance(pieces, Choice) else [piece.name for piece in pieces]
        context.submit(as_one([order(name, values) for name in names]))

    if isinstance(pieces, Choice):
        ask(context.app, verb, [pieces, *rows], submit, verb, text)
    else:
        whom = pieces[0].name if len(pieces) == 1 else f"{len(pieces)} pieces"
        ask(context.app, f"{verb}: {whom}", rows, submit, verb, text)


def ask_for_condition(context: BattleContext, pieces: Sequence[Piece] | Choice, about: str = "") -> None:
    """`about` is an ability in words, which suggests the condition."""
    turn, word = max(1, context.battle.board.turn), context.rules.turn_word
    named = next((name for words, name in _CONDITION_BY_WORD.items() if re.search(words, about.casefold())), None)
    own = re.split(r"[,(]| DC\b", about)[0].strip()[:NAME_LENGTH]
    fields = ConditionFields(STANDARD[named] if named else Condition(own), word)

    fields.choice.label, fields.choice.choices[""] = "Standard one", "None: make one up"

    def impose(piece: str, values: Values) -> Order:
        until = None if values["turns"] is None else turn + values["turns"] - 1
        return Impose(piece, replace(fields.condition(values), until_turn=until))

    lasts = Number("turns", f"Lasts, in {word}s", None, 1, 9999, optional=True, placeholder="Until it is lifted")
    lasts.tip = f"This {word} counts as the first"
    ask_about(context, pieces, "Impose", [fields.choice, *fields.rows(), lasts], impose, about and f"For {about}.")


def ask_for_save(context: BattleContext, pieces: Sequence[Piece] | Choice, about: str = "") -> None:
    """`about` is an ability in words, which suggests the save and its DC."""
    saves, words = context.rules.saves, about.casefold()
    likely = next(kinds for pattern, kinds in _SAVE_BY_WORD.items() if re.search(pattern, words)) if about else ()
    names = {"morale": "morale"} | {str(kind): name for kind, name in SAVE_NAMES.items()}
    kind = Choice(
        "kind",
        "Save",
        next(filter(saves.__contains__, likely), None),
        {each: names[each].capitalize() for each in saves},
    )
    stated = re.search(r"\bdc ?(\d{1,3})\b", words)
    dc = Number("dc", "DC", int(stated[1]) if stated else 15, *bounds.DC).when(lambda: saves[kind.value])

    def call(piece: str, values: Values) -> Order:
        return CallSave(piece, values["kind"], values.get("dc", 15))

    ask_about(context, pieces, "Roll", [kind, dc], call, about and f"Against {about}.")


def ruling_actions(context: BattleContext, event: LeftToGameMaster) -> list[Action]:
    """For its target. With none, the form offers the pieces on the table, the nearest enemy first."""

    def open_form(form: Callable[[BattleContext, Sequence[Piece] | Choice, str], None]) -> None:
        board = context.battle.board
        target, owner = board.pieces.get(event.target or ""), board.pieces.get(event.piece)
        if target and target.on_table:
            form(context, [target], event.what)
        elif owner and (near := nearest_first(board.on_table(), owner.at)):
            enemies_first = sorted(near, key=lambda other: not board.are_enemies(owner, other))
            form(
                context,
                Choice("piece", "Piece", None, [each.name for each in enemies_first[:_MOST_CANDIDATES]]),
                event.what,
            )

    return [
        Action("Call a save…", partial(open_form, ask_for_save)),
        Action("Impose…", partial(open_form, ask_for_condition)),
    ]
