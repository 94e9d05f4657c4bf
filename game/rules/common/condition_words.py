"""Conditions, and how long things last, in words for cards and the log."""

import math
from typing import Literal

from game.board.effects import Condition, Mark

Figure = Literal[
    "attack", "damage", "ac", "saves", "melee_attack", "melee_damage", "melee_ac", "fort", "ref", "will", "morale"
]

ROUNDS_IN_A_MINUTE = 10
_MOST_COUNTED = 20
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


def describe_condition(condition: Condition, turn_word: str, turn: int = 0) -> str:
    """As it stands in that turn: `blessed (+1 attack, for 3 more turns)`."""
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
    if condition.goes is not None:
        parts.append(goes_left(condition.goes, turn_word))
    if condition.until_turn is not None:
        parts.append(turns_left(condition.until_turn - turn, turn_word))
    return f"{condition.name} ({', '.join(parts)})" if parts else condition.name


def goes_left(goes: int, turn_word: str) -> str:
    """A go is a round, as the duration of a spell counts it."""
    if goes < 2:
        return "for its next go" if goes else "for this go"
    return _rounds(goes) if turn_word == "round" else f"for {goes} rounds"


def turns_left(turns: int, turn_word: str) -> str:
    """For what lasts so many turns after this one. A turn is a minute."""
    if turns < 2:
        return f"to the end of {'the next' if turns == 1 else 'this'} {turn_word}"
    if turn_word == "round":
        return _rounds(turns)
    return f"for {turns} more turns" if turns <= _MOST_COUNTED else _minutes(turns)


def _rounds(rounds: int) -> str:
    if rounds <= _MOST_COUNTED and rounds % ROUNDS_IN_A_MINUTE:
        return f"for {rounds} rounds"
    return _minutes(math.ceil(rounds / ROUNDS_IN_A_MINUTE))


def _minutes(minutes: int) -> str:
    if minutes >= 120:
        return f"for {round(minutes / 60)} hours"
    return "for a minute" if minutes == 1 else f"for {minutes} minutes"
