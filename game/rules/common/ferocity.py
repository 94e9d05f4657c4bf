"""Ferocity: a creature that fights on until it is at -10 hit points."""

from dataclasses import replace

from game.board.creature import Creature

EXTRA_HP = 9


def as_a_single(creature: Creature) -> Creature:
    """The hit points below 0 are added to its own, once, so that the odds and the log need no exception."""
    if "ferocity" not in creature.traits:
        return creature
    return replace(
        creature,
        hp=creature.hp + EXTRA_HP,
        hit_dice=creature.levels,
        traits=tuple(each for each in creature.traits if each != "ferocity"),
        notes=(*creature.notes, f"ferocity, counted as {EXTRA_HP} more hit points"),
    )
