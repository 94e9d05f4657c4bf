"""Converts a creature between third-edition figures and old-school ones, which have a THAC0 and a descending AC."""

from dataclasses import replace

from game.board.creature import BASE_THAC0, Creature

BASE_DEATH_SAVE = 14
"""The roll that stands for a Fortitude of +0."""
UNSHAKABLE = 12
"""The morale that never checks."""

_AC_SUM = 19
"""An ascending AC and its descending twin add up to this."""


def old_school(creature: Creature) -> Creature:
    return (
        creature if creature.thac0 is not None else replace(_with_other_ac(creature), thac0=BASE_THAC0, converted=True)
    )


def third_edition(creature: Creature) -> Creature:
    """Each attack needs the same roll as before. A third-edition figure that the creature already has stays."""
    if creature.thac0 is None:
        return creature
    bonus = BASE_THAC0 - creature.thac0
    return replace(
        _with_other_ac(creature),
        thac0=None,
        converted=False,
        routines=tuple(tuple(replace(a, bonus=a.bonus + bonus) for a in routine) for routine in creature.routines),
        rakes=tuple(replace(rake, bonus=rake.bonus + bonus) for rake in creature.rakes),
        fearless=creature.fearless if creature.morale is None else creature.morale == UNSHAKABLE,
        fort=creature.fort or BASE_DEATH_SAVE - (creature.death_save or BASE_DEATH_SAVE),
        initiative=creature.initiative or creature.dexterity or 0,
    )


def _with_other_ac(creature: Creature) -> Creature:
    touch_ac = None if creature.touch_ac is None else _AC_SUM - creature.touch_ac
    return replace(creature, ac=_AC_SUM - creature.ac, touch_ac=touch_ac)
