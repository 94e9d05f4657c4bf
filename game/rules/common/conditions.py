"""What conditions do to a piece, and when they end."""

import math
import re
import unicodedata
from dataclasses import replace
from typing import Literal

from game.board.events import ConditionEnded
from game.board.piece import Condition, Piece
from game.engine.plans import Modifier
from game.engine.play import Play

Figure = Literal["attack", "damage", "ac", "saves"]


def called(piece: Piece, name: str) -> list[Condition]:
    """The piece's conditions of that name, whatever their letter case, spacing or hyphens."""
    return [each for each in piece.conditions if _key(each.name) == _key(name)]


def as_known(piece: Piece, condition: Condition) -> Condition:
    """`condition` under the spelling that the piece already has, so that it replaces that one and does not stack."""
    had = called(piece, condition.name)
    return replace(condition, name=had[0].name) if had else condition


def _key(name: str) -> str:
    return re.sub(r"\s|(?<=\w)[-_\u2010-\u2015](?=[^\W\d])", "", unicodedata.normalize("NFKC", name).casefold())


def modifiers(piece: Piece, figure: Figure) -> tuple[Modifier, ...]:
    if not piece.conditions:
        return ()
    return tuple(Modifier(each.name, value) for each in piece.conditions if (value := getattr(each, figure)))


def total(listed: tuple[Modifier, ...]) -> int:
    return sum(modifier.value for modifier in listed)


def speed_ft(piece: Piece) -> float:
    return piece.creature.speed_ft * math.prod(each.speed_percent / 100 for each in piece.conditions)


def stopped_by(piece: Piece) -> str | None:
    """The condition that keeps the piece from doing anything."""
    return next((each.name for each in piece.conditions if each.stops_action), None)


def wear_off(play: Play) -> None:
    """Ends the conditions whose last turn this is."""
    for piece in play.board.pieces.values():
        for each in piece.conditions:
            if each.until_turn is not None and each.until_turn <= play.board.turn:
                text = f"{piece.name}: {each.name} wore off." if piece.on_table else ""
                play.record(ConditionEnded(piece.name, each.name, text=text, rule="conditions"))


def describe(condition: Condition, turn_word: str) -> str:
    """As a card or the log gives it: `blessed (+1 attack, to the end of turn 3)`."""
    figures = {"attack": condition.attack, "damage": condition.damage, "saves": condition.saves}
    parts = [f"{value:+d} {name}" for name, value in figures.items() if value]
    if condition.ac:
        # A sign would mislead, as AC ascends in one game and descends in the other.
        parts.append(f"AC {abs(condition.ac)} {'better' if condition.ac > 0 else 'worse'}")
    if condition.speed_percent != 100:
        parts.append(f"{condition.speed_percent}% speed")
    if condition.stops_action:
        parts.append("cannot act")
    if condition.ongoing:
        parts.append(f"{condition.ongoing} damage a {turn_word}")
    if condition.until_turn is not None:
        parts.append(f"to the end of {turn_word} {condition.until_turn}")
    return f"{condition.name} ({', '.join(parts)})" if parts else condition.name
