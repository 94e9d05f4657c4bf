"""A figure's base and its numbers."""

from collections.abc import Mapping

from game.board.battlefield import FEET_PER_INCH, Battlefield
from game.board.creature import BASE_THAC0, Attack, Creature, Mode, Size
from game.board.piece import Kind, Piece
from game.geometry.shapes import Pose
from game.rules.common.conditions import stopped_by
from game.rules.common.editions import BASE_DEATH_SAVE, UNSHAKABLE, old_school
from game.rules.common.ferocity import as_a_single
from game.rules.common.modes import speed_ft

ENGAGED_IN = 5 / FEET_PER_INCH

_BASE_FT: Mapping[Size, int] = {"large": 10, "huge": 15, "gargantuan": 20, "colossal": 30}
_MORALE = 8
_BANDS = (("short range", 1), ("medium range", 0), ("long range", -1))


def feet(length_in: float) -> str:
    return f"{round(length_in * FEET_PER_INCH, 1) + 0:g} ft"


def enlist(field: Battlefield, kind: Kind, name: str, side: str, creature: Creature, pose: Pose) -> Piece:
    creature = as_a_single(creature)
    hp = creature.hp
    return Piece(name, side, kind, old_school(creature), pose, _base_in(creature), hp, hp, spells=creature.spells)


def converted(creature: Creature) -> dict[str, float]:
    move_in = next(iter(creature.speeds_ft.values())) / FEET_PER_INCH
    return {"counter": _base_in(creature), "hp": creature.hp, "move": move_in, "reach": ENGAGED_IN}


def thac0(creature: Creature) -> int:
    return BASE_THAC0 if creature.thac0 is None else creature.thac0


def morale(creature: Creature) -> int:
    return creature.morale or (UNSHAKABLE if creature.fearless else _MORALE)


def death_save(creature: Creature) -> int:
    return creature.death_save or max(2, BASE_DEATH_SAVE - creature.fort)


def dexterity(creature: Creature) -> int:
    return creature.initiative if creature.dexterity is None else creature.dexterity


def speed_in(piece: Piece, mode: Mode | None = None) -> float:
    """With no mode, in its fastest."""
    return speed_ft(piece, mode) / FEET_PER_INCH


def able(piece: Piece) -> bool:
    """Whether it can do anything at all."""
    return piece.fighting and not stopped_by(piece)


def weapons(piece: Piece, kind: str) -> list[Attack]:
    return [attack for routine in piece.creature.routines for attack in routine if attack.kind == kind]


def bands(attack: Attack) -> list[tuple[float, str, int]]:
    """The limit in inches, the name and the modifier of each range band, nearest first."""
    limit_ft = attack.max_range_ft
    if attack.bands_ft:
        limits_ft = list(attack.bands_ft)
    elif step_ft := attack.increment_ft:
        limits_ft = sorted({min(step_ft * steps, limit_ft or step_ft * steps) for steps in (1, 2, 3)})
    else:
        return [((limit_ft or 0) / FEET_PER_INCH, "range", 0)]
    return [(each / FEET_PER_INCH, *band) for each, band in zip(limits_ft, _BANDS, strict=False)]


def range_in(piece: Piece) -> float:
    """The range of its longest missile; 0 if it has none."""
    return max((bands(attack)[-1][0] for attack in weapons(piece, "ranged")), default=0)


def _base_in(creature: Creature) -> float:
    return _BASE_FT.get(creature.size, 5) / FEET_PER_INCH
