"""What conditions do to a piece, and when they end."""

import math
import re
import unicodedata
from dataclasses import replace
from typing import Literal, NamedTuple

from game.board.board import Board
from game.board.chits import chit, chit_family
from game.board.conditions import SWALLOWED
from game.board.effects import Ability, Condition, Lasting, Mark, Save
from game.board.events import ConditionEnded, ConditionGained
from game.board.piece import Piece
from game.engine.plans import Modifier
from game.engine.play import Play
from game.engine.refusal import Refusal

Figure = Literal[
    "attack", "damage", "ac", "saves", "melee_attack", "melee_damage", "melee_ac", "fort", "ref", "will", "morale"
]


class ToCome(NamedTuple):
    """A condition that waits for the end of a tie."""

    condition: Condition
    rule: str
    lasting: Lasting


TO_COME = chit("conditions to come", tuple[ToCome, ...])
_MENDS = chit_family("healing ends")

_MOST_GOES_COUNTED = 50
_FIGURE_WORDS: dict[Figure, str] = {
    "attack": "attack",
    "damage": "damage",
    "saves": "saves",
    "melee_attack": "melee attack",
    "melee_damage": "melee damage",
    "fort": "Fortitude",
    "ref": "Reflex",
    "will": "Will",
    "morale": "against fear",
}
_MARK_WORDS: dict[Mark, str] = {
    "no attack": "no attack",
    "no spell": "no spell",
    "one attack": "one attack",
    "extra attack": "an extra attack",
    "wakes": "until hurt",
    "flees": "flees",
}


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


def cannot_cast(piece: Piece) -> Refusal | None:
    barring = marked(piece, "no spell")
    return Refusal(f"{piece.name} is {barring.name}, and cannot cast.", "conditions") if barring else None


def rooted_by(piece: Piece) -> str | None:
    """The condition that keeps the piece from moving."""
    return next((each.name for each in piece.conditions if not each.speed_percent), None)


def source(board: Board, condition: Condition) -> tuple[Piece, Ability] | None:
    """The piece that imposed the condition, and its ability that did."""
    user = board.pieces.get(condition.by or "")
    abilities = user.creature.abilities if user else ()
    return next(((user, each) for each in abilities if user and each.name == condition.cause), None)


def outcome_name(piece: Piece, condition: Condition) -> str:
    """What the condition comes to on this piece, for a preview."""
    return "shaken" if piece.kind == "unit" and "fear" in condition.marks else condition.name


def stopped_by(piece: Piece) -> str | None:
    """The condition that keeps the piece from doing anything."""
    return next((each.name for each in piece.conditions if each.stops_action), None)


def gain(play: Play, name: str, condition: Condition, rule: str, turn_word: str, remark: str = "") -> bool:
    """Gives the piece the condition, unless it has a namesake that is worse or lasts longer."""
    piece = play[name]
    condition = as_known(piece, condition)
    if any(_weight(play, had) > _weight(play, condition) for had in called(piece, condition.name)):
        return False
    text = f"{name}: {describe(condition, turn_word)}{f', {remark}' if remark else ''}."
    play.record(ConditionGained(name, condition, text=text, rule=rule))
    return True


def _weight(play: Play, condition: Condition) -> tuple[bool, int, float]:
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


def describe(condition: Condition, turn_word: str) -> str:
    """As a card or the log gives it: `blessed (+1 attack, to the end of turn 3)`."""
    parts = [condition.cause] if condition.cause and "felled" in condition.marks else []
    if condition.points and not condition.burn:
        parts.append(f"{condition.points} lost")
    parts += [f"{value:+d} {word}" for figure, word in _FIGURE_WORDS.items() if (value := getattr(condition, figure))]
    for value, against in ((condition.ac, ""), (condition.melee_ac, " in melee")):
        # A sign would mislead, as AC ascends in one game and descends in the other.
        if value:
            parts.append(f"AC {abs(value)} {'better' if value > 0 else 'worse'}{against}")
    if condition.speed_ft:
        parts.append(f"{condition.speed_ft:+d} ft speed")
    if condition.speed_percent != 100 and not (condition.stops_action and not condition.speed_percent):
        parts.append(f"{condition.speed_percent}% speed")
    if condition.stops_action:
        parts.append("cannot act")
    if condition.miss_chance:
        parts.append(f"{condition.miss_chance}% miss chance")
    parts += [_MARK_WORDS[mark] for mark in condition.marks if mark in _MARK_WORDS]
    if condition.ongoing:
        parts.append(f"{condition.ongoing} damage a {turn_word}")
    if condition.burn:
        parts.append(f"{condition.burn.times(max(1, condition.points))} fire each go")
    if condition.escape:
        parts.append("a new roll each go")
    if condition.goes is not None and condition.goes > _MOST_GOES_COUNTED:
        parts.append(f"for {math.ceil(condition.goes / 10)} minutes")
    elif condition.goes is not None:
        parts.append({0: "for this go", 1: "for its next go"}.get(condition.goes, f"for {condition.goes} goes"))
    if condition.until_turn is not None:
        parts.append(f"to the end of {turn_word} {condition.until_turn}")
    return f"{condition.name} ({', '.join(parts)})" if parts else condition.name
