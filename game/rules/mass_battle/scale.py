"""From one creature's figures in feet to a counter's in inches."""

import math
from collections.abc import Mapping
from functools import lru_cache

from game.board.battlefield import FEET_PER_INCH, Battlefield
from game.board.board import Board
from game.board.creature import Attack, Creature, Mode, Size
from game.board.piece import Kind, Piece
from game.geometry.arcs import Arc
from game.geometry.shapes import Point, Pose, within
from game.rules.common.editions import third_edition
from game.rules.common.ferocity import as_a_single
from game.rules.common.modes import speed_ft

COUNTER_IN: Mapping[Size, float] = {
    "fine": 0.5,
    "diminutive": 1,
    "tiny": 2,
    "small": 3,
    "medium": 4,
    "large": 6,
    "huge": 8,
    "gargantuan": 10,
    "colossal": 20,
}
CHARACTER_IN = 1
STEP_IN = 1
HP_MULTIPLIER = 10

_FULL = (10, 5, 2)
_TO_THE_SIDE = (5, 2, 1)
_FEET_PER_INCH_MOVED = 2.5
_FEET_PER_INCH_OF_RANGE = 2.5
_FEET_PER_INCH_OF_REACH = 5


@lru_cache(maxsize=1024)
def inches(length_in: float) -> str:
    return f'{round(length_in, 2) + 0:g}"'


def enlist(field: Battlefield, kind: Kind, name: str, side: str, creature: Creature, pose: Pose) -> Piece:
    creature = third_edition(creature)
    if kind == "character":
        creature = as_a_single(creature)
        hp, leadership = creature.hp, creature.leadership
        return Piece(
            name, side, kind, creature, pose, CHARACTER_IN, hp, hp, leadership=leadership, spells=creature.spells
        )
    hp = creature.hp * int(field.options.get("hp_multiplier", HP_MULTIPLIER))
    return Piece(name, side, kind, creature, pose, COUNTER_IN[creature.size], hp, hp, spells=creature.spells)


def converted(creature: Creature) -> dict[str, float]:
    return {
        "counter": COUNTER_IN[creature.size],
        "hp": creature.hp * HP_MULTIPLIER,
        "move": next(iter(creature.speeds_ft.values())) / _FEET_PER_INCH_MOVED,
        "reach": to_reach_in(creature.reach_ft),
    }


def multiplier(piece: Piece, sector: Arc = "front") -> int:
    """How many creatures one of its attacks stands for."""
    if piece.kind != "unit":
        return 1
    weakened = (2 * piece.hp <= piece.max_hp) + (4 * piece.hp <= piece.max_hp)
    return (_FULL if sector == "front" else _TO_THE_SIDE)[weakened]


def move_in(piece: Piece, mode: Mode | None = None) -> float:
    """A unit's whole move, or what a character can move and still act. With no mode, in its fastest."""
    return to_move_in(piece, speed_ft(piece, mode))


def to_move_in(piece: Piece, feet: float) -> float:
    return feet / (_FEET_PER_INCH_MOVED if piece.kind == "unit" else FEET_PER_INCH)


def turn_move_in(piece: Piece, mode: Mode | None = None) -> float:
    """The most ground that it covers in a turn: a unit's move, which limits a character too."""
    return speed_ft(piece, mode) / _FEET_PER_INCH_MOVED


def to_reach_in(reach_ft: float) -> float:
    return reach_ft / _FEET_PER_INCH_OF_REACH


def attack_reach_in(creature: Creature, attack: Attack) -> float:
    return to_reach_in(creature.reach_ft if attack.reach_ft is None else attack.reach_ft)


def attacks_of(creature: Creature, kind: str) -> list[Attack]:
    return [attack for routine in creature.routines for attack in routine if attack.kind == kind]


def reach_in(creature: Creature) -> float:
    """The reach of its longest melee attack, or its natural reach if it has none."""
    reaches = [
        attack_reach_in(creature, each) for routine in creature.routines for each in routine if each.kind == "melee"
    ]
    return max(reaches) if reaches else to_reach_in(creature.reach_ft)


def reaches(piece: Piece, other: Piece) -> bool:
    return within(piece.square, other.square, reach_in(piece.creature))


def near_enough_to_reach(board: Board, piece: Piece, to: Point | None = None) -> list[Piece]:
    """At least all that have the piece in reach, or that it has, as it stands or goes `to` a point."""
    return board.near(piece, to_reach_in(board.pieces.longest_reach_ft), to)


def increments(attack: Attack) -> tuple[int, int]:
    """The range increment in inches, and how many of them the attack carries; none if no range is known."""
    increment_ft, limit_ft = attack.increment_ft, attack.max_range_ft
    if attack.bands_ft and not increment_ft:
        increment_ft, limit_ft = attack.bands_ft[0], attack.bands_ft[-1]
    if not (increment_ft := increment_ft or limit_ft):
        return 0, 0
    increment_in = max(1, math.floor(increment_ft / _FEET_PER_INCH_OF_RANGE + 0.5))
    if limit_ft:
        return increment_in, max(1, round(limit_ft / increment_ft))
    return increment_in, 5 if attack.thrown else 10


def range_in(attack: Attack) -> int:
    return math.prod(increments(attack))
