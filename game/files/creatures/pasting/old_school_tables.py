"""The old game's tables, for the figures that a stat block leaves to them."""

import bisect

from game.board.effects import SaveKind
from game.files.creatures.heroes import class_tables

SAVE_KINDS: tuple[SaveKind, ...] = ("death", "wands", "paralysis", "breath", "spells")

_NORMAL_HUMAN = (14, 15, 16, 17, 18)
# A monster saves as a fighter, and may have more Hit Dice than a fighter has levels. Each row is for three more.
_PAST_THE_FIGHTERS = ((2, 3, 4, 3, 6), (2, 2, 2, 2, 4), (2, 2, 2, 2, 2))
_CLASS_BY_START = {"c": "Cleric", "dr": "Cleric", "m": "Magic-user", "w": "Magic-user", "t": "Thief", "e": "Elf"}
_CLASS_BY_START |= {"d": "Dwarf", "h": "Halfling"}
# The most Hit Dice for each step of one.
_THAC0_STEPS = (1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 17, 19, 21)
_BONUS_STEPS = (0, 1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 19, 23, 27, 31)


def saves_of(class_name: str, level: int) -> tuple[int, ...]:
    """The class may be abbreviated. A monster saves as a fighter, and level 0 is a normal human."""
    name = next((name for start, name in _CLASS_BY_START.items() if class_name.startswith(start)), "Fighter")
    rules = class_tables()["old-school"][name]
    rows = [*rules["saves"], *(_PAST_THE_FIGHTERS if name == "Fighter" else ())]
    return tuple(rows[min((level - 1) // rules["band"], len(rows) - 1)]) if level else _NORMAL_HUMAN


def monster_thac0(hit_dice: int) -> int:
    """Added hit points, as in 3+1, count as one more die."""
    return 19 - bisect.bisect_left(_THAC0_STEPS, hit_dice)


def monster_bonus(hit_dice: int) -> int:
    """The attack bonus in the games whose AC ascends."""
    return bisect.bisect_left(_BONUS_STEPS, hit_dice)
