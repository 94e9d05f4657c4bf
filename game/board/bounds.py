"""The range of each figure, stated once for scenarios, orders, saves and forms.

A field that is annotated with one, as in `dc: Annotated[int, bounds.DC]`, is held to it when a save is opened.
"""

from typing import NamedTuple


class Bounds(NamedTuple):
    """Both ends are allowed."""

    least: int
    most: int


ANY_NUMBER = Bounds(-1_000_000_000, 1_000_000_000)
"""For a number that has no range of its own."""
MODIFIER = Bounds(-1_000, 1_000)
FEET = Bounds(0, 100_000)
WEAPON_FEET = Bounds(0, 10 * FEET.most)
"""A weapon's reach or range may be worked out as a multiple of a stated length."""

DICE_COUNT = Bounds(0, 100)
DIE_SIDES = Bounds(0, 1_000)
DICE_BONUS = Bounds(-10_000, 10_000)
THREAT = Bounds(1, 20)
CRITICAL = Bounds(1, 100)

CREATURE_HP = Bounds(1, 1_000_000)
OPPORTUNITIES = Bounds(0, 100)
MORALE = Bounds(2, 12)
DEATH_SAVE = Bounds(1, 30)
PAIN_THRESHOLD = Bounds(0, 100)
ARMOR_VALUE = Bounds(0, 1_000)
MASTERY_RANK = Bounds(1, 5)

DC = Bounds(0, 1_000)
USES = Bounds(0, 10_000)
SPEED_PERCENT = Bounds(0, 1_000)
TURN = Bounds(0, ANY_NUMBER.most)
OBJECTIVE_COUNT = Bounds(1, 100_000)
OBJECTIVE_POINTS = Bounds(1, 1_000_000)
PERCENT = Bounds(0, 100)
LEVEL = Bounds(1, 1_000)
"""A caster level, or Hit Dice."""
SCORE = Bounds(0, 1_000)
DEFENCE = Bounds(0, 10_000)
"""A resistance, or the hit points regained in a go."""

DOOR_HP = Bounds(0, 1_000_000)
ZONE_COST = Bounds(1, 10)
