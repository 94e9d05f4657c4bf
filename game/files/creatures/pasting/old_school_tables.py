"""The old game's tables, for the figures that a stat block leaves to them."""

import bisect

from game.board.effects import SaveKind

SAVE_KINDS: tuple[SaveKind, ...] = ("death", "wands", "paralysis", "breath", "spells")

# By class: the highest level of each row, and its five saves.
_SAVES = {
    "fighter": {
        0: (14, 15, 16, 17, 18),
        3: (12, 13, 14, 15, 16),
        6: (10, 11, 12, 13, 14),
        9: (8, 9, 10, 10, 12),
        12: (6, 7, 8, 8, 10),
        15: (4, 5, 6, 5, 8),
        18: (2, 3, 4, 3, 6),
        21: (2, 2, 2, 2, 4),
        22: (2, 2, 2, 2, 2),
    },
    "cleric": {4: (11, 12, 14, 16, 15), 8: (9, 10, 12, 14, 12), 12: (6, 7, 9, 11, 9), 13: (3, 5, 7, 8, 7)},
    "magic-user": {5: (13, 14, 13, 16, 15), 10: (11, 12, 11, 14, 12), 11: (8, 9, 8, 11, 8)},
    "thief": {4: (13, 14, 13, 16, 15), 8: (12, 13, 11, 14, 13), 12: (10, 11, 9, 12, 10), 13: (8, 9, 7, 10, 8)},
    "dwarf": {3: (8, 9, 10, 13, 12), 6: (6, 7, 8, 10, 10), 9: (4, 5, 6, 7, 8), 10: (2, 3, 4, 4, 6)},
    "elf": {3: (12, 13, 13, 15, 15), 6: (10, 11, 11, 13, 12), 9: (8, 9, 9, 10, 10), 10: (6, 7, 8, 8, 8)},
}
_CLASS_BY_INITIAL = {"c": "cleric", "m": "magic-user", "w": "magic-user", "t": "thief", "e": "elf"}
_CLASS_BY_INITIAL |= {"d": "dwarf", "h": "dwarf"}
# The most Hit Dice for each step of one.
_THAC0_STEPS = (1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 17, 19, 21)
_BONUS_STEPS = (0, 1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 19, 23, 27, 31)


def saves_of(class_name: str, level: int) -> tuple[int, ...]:
    """The class may be abbreviated. A monster saves as a fighter, and level 0 is a normal human."""
    rows = _SAVES["cleric" if class_name.startswith("dr") else _CLASS_BY_INITIAL.get(class_name[:1], "fighter")]
    return next((saves for most, saves in rows.items() if level <= most), rows[max(rows)])


def monster_thac0(hit_dice: int) -> int:
    """Added hit points, as in 3+1, count as one more die."""
    return 19 - bisect.bisect_left(_THAC0_STEPS, hit_dice)


def monster_bonus(hit_dice: int) -> int:
    """The attack bonus in the games whose AC ascends."""
    return bisect.bisect_left(_BONUS_STEPS, hit_dice)
