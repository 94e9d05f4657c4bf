"""Abilities for tests."""

from game.board.effects import Ability, damage_or_healing


def dice_spell(name, dice, *figures, heals=False, **more):
    return Ability(name, damage_or_healing(dice, heals), *figures, **more)
