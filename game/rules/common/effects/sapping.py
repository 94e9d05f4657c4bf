"""Ability damage and energy drain. On a single piece the points add up in one condition for each score."""

from typing import Literal

from game.board.effects import Condition, Score
from game.board.piece import Piece
from game.rules.common.conditions import TO_COME, called

Sapped = Score | Literal["levels"]

SCORE_NAMES: dict[Sapped, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
    "levels": "levels",
}
_HP_PER_LEVEL = 5


def points_lost(piece: Piece, score: Sapped) -> int:
    name = _name(score)
    waiting = (each.condition for each in piece.chits.get(TO_COME, ()) if each.condition.name == name)
    return max((each.points for each in (*called(piece, name), *waiting)), default=0)


def is_spent(piece: Piece, score: Sapped, points: int) -> bool:
    """Whether losing `points` more leaves a single piece none."""
    return points_lost(piece, score) + points >= _whole(piece, score)


def kills(piece: Piece, score: Sapped, points: int) -> bool:
    return score in ("con", "levels") and is_spent(piece, score, points)


def loss(piece: Piece, score: Sapped, points: int) -> int:
    """The hit points that `points` cost one creature of a unit, or a single piece."""
    if piece.kind == "unit":
        whole = _whole(piece, score)
        return piece.creature.hp * min(points, whole) // whole
    if kills(piece, score, points):
        return piece.hp_to_lose
    if score == "con":
        before = points_lost(piece, score)
        return ((before + points) // 2 - before // 2) * piece.creature.levels
    return _HP_PER_LEVEL * points if score == "levels" else 0


def condition_after(piece: Piece, score: Sapped, points: int) -> Condition:
    name, points = _name(score), min(points_lost(piece, score) + points, _whole(piece, score))
    penalty = -(points // 2)
    match score:
        case "levels":
            return Condition(name, attack=-points, saves=-points, points=points)
        case "str":
            return Condition(name, melee_attack=penalty, melee_damage=penalty, points=points)
        case "dex":
            return Condition(name, ac=penalty, ref=penalty, points=points)
        case "con":
            return Condition(name, fort=penalty, points=points)
    return Condition(name, will=penalty, points=points)


def _name(score: Sapped) -> str:
    return "drained" if score == "levels" else f"{SCORE_NAMES[score]} damage"


def _whole(piece: Piece, score: Sapped) -> int:
    return piece.creature.levels if score == "levels" else piece.creature.score(score)
