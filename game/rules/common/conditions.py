"""What conditions do to a piece, and when they end."""

import math
import re
import unicodedata
from dataclasses import replace
from typing import NamedTuple

from game.board.board import Board
from game.board.chits import chit, chit_family
from game.board.conditions import SWALLOWED
from game.board.effects import Ability, Condition, Lasting, Mark, Save
from game.board.events import ConditionEnded, ConditionGained
from game.board.piece import Piece
from game.engine.plans import Modifier
from game.engine.play import Play
from game.engine.refusal import Refusal
from game.rules.common.condition_words import Figure, describe_condition


class ToCome(NamedTuple):
    """A condition that waits for the end of a tie."""

    condition: Condition
    rule: str
    lasting: Lasting


TO_COME = chit("conditions to come", tuple[ToCome, ...])
_MENDS = chit_family("healing ends")


def called(piece: Piece, name: str) -> list[Condition]:
    """The piece's conditions of that name, whatever their letter case, spacing or hyphens."""
    return [each for each in piece.conditions if _key(each.name) == _key(name)]


def as_known(piece: Piece, condition: Condition) -> Condition:
    """`condition` under the spelling that the piece already has, so that it replaces that one and does not stack."""
    had = called(piece, condition.name)
    return replace(condition, name=had[0].name) if had else condition


def _key(name: str) -> str:
    return re.sub(r"\s|(?<=\w)[-_\u2010-\u2015](?=[^\W\d])", "", unicodedata.normalize("NFKC", name).casefold())


def modifiers(piece: Piece, *figures: Figure) -> tuple[Modifier, ...]:
    """What each condition adds to these figures together."""
    if not piece.conditions:
        return ()
    sums = ((each.name, sum(getattr(each, figure) for figure in figures)) for each in piece.conditions)
    return tuple(Modifier(name, value) for name, value in sums if value)


def save_modifiers(piece: Piece, save: Save) -> tuple[Modifier, ...]:
    figures: list[Figure] = ["saves", "morale"] if save.fear else ["saves"]
    if save.kind == "fort" or save.kind == "ref" or save.kind == "will":
        figures.append(save.kind)
    return modifiers(piece, *figures)


def total(listed: tuple[Modifier, ...]) -> int:
    return sum(modifier.value for modifier in listed)


def speed_ft(piece: Piece, base_ft: float | None = None) -> float:
    """Its land speed as it is now, or what becomes of another of its speeds."""
    base_ft = piece.creature.speed_ft if base_ft is None else base_ft
    if not piece.conditions:
        return base_ft
    added_ft = min(base_ft, sum(each.speed_ft for each in piece.conditions))
    return max(0, base_ft + added_ft) * math.prod(each.speed_percent / 100 for each in piece.conditions)


def marked(piece: Piece, mark: Mark) -> Condition | None:
    return next((each for each in piece.conditions if mark in each.marks), None) if piece.conditions else None


def is_felled(piece: Piece) -> bool:
    return marked(piece, "felled") is not None


def swallower(piece: Piece) -> str | None:
    return next((each.by for each in piece.conditions if each.name == SWALLOWED.name), None)


def can_attack(piece: Piece) -> bool:
    """As far as its conditions go."""
    return not (piece.conditions and (stopped_by(piece) or marked(piece, "no attack") or swallower(piece)))


def cannot_attack(piece: Piece) -> Refusal | None:
    barring = marked(piece, "no attack")
    return Refusal(f"{piece.name} is {barring.name}, and cannot attack.", "conditions") if barring else None


def cannot_cast(piece: Piece) -> Refusal | None:
    barring = marked(piece, "no spell")
    return Refusal(f"{piece.name} is {barring.name}, and cannot cast.", "conditions") if barring else None


def rooted_by(piece: Piece) -> str | None:
    """The condition that keeps the piece from moving."""
    return next((each.name for each in piece.conditions if not each.speed_percent), None) if piece.conditions else None


def source(board: Board, condition: Condition) -> tuple[Piece, Ability] | None:
    """The piece that imposed the condition, and its ability that did."""
    user = board.pieces.get(condition.by or "")
    abilities = (*user.creature.abilities, *user.spells) if user else ()
    return next(((user, each) for each in abilities if user and each.name == condition.cause), None)


def shakes(piece: Piece, condition: Condition) -> bool:
    """Fear shakes a unit, where it would leave a single piece with the condition."""
    return piece.kind == "unit" and "fear" in condition.marks


def stopped_by(piece: Piece) -> str | None:
    """The condition that keeps the piece from doing anything."""
    return next((each.name for each in piece.conditions if each.stops_action), None) if piece.conditions else None


def gain(play: Play, name: str, condition: Condition, rule: str, turn_word: str, remark: str = "") -> bool:
    """Gives the piece the condition, unless it has a namesake that is worse or lasts longer."""
    piece = play[name]
    condition = as_known(piece, condition)
    if any(_severity(play, had) > _severity(play, condition) for had in called(piece, condition.name)):
        return False
    text = f"{name}: {describe_condition(condition, turn_word, play.board.turn)}{f', {remark}' if remark else ''}."
    play.record(ConditionGained(name, condition, text=text, rule=rule))
    return True


def _severity(play: Play, condition: Condition) -> tuple[bool, int, float]:
    left = math.inf if condition.until_turn is None else condition.until_turn - play.board.turn
    return "wakes" not in condition.marks, condition.points, left if condition.goes is None else condition.goes


def end(play: Play, name: str, condition: Condition, how: str = "wore off", rule: str = "conditions") -> None:
    text = f"{name}: {condition.name} {how}." if play[name].on_table else ""
    play.record(ConditionEnded(name, condition.name, text=text, rule=rule))


def mending_chit(name: str) -> str:
    """The chit of a piece whose condition of that name lasts until it is healed."""
    return f"{_MENDS} {name}"


def mends(piece: Piece, condition: Condition) -> bool:
    return piece.has(mending_chit(condition.name))


def end_mended(play: Play, name: str) -> None:
    """For a piece that has just been healed."""
    piece = play[name]
    for condition in (each for each in piece.conditions if mends(piece, each)):
        play.record(ConditionEnded(name, condition.name, text=f"{name}: {condition.name} healed.", rule="conditions"))
        play.lay(name, {mending_chit(condition.name): None})
