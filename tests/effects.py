"""Abilities for tests."""

from game.board.conditions import HELD
from game.board.dice import Dice
from game.board.effects import Ability, ConditionEffect, DamageEffect, Duration, HealingEffect


def dice_spell(name, dice, *figures, heals=False, **more):
    return Ability(name, (HealingEffect(dice) if heals else DamageEffect(dice),), *figures, **more)


def rider(name, *effects, **figures):
    return Ability(name, effects, **{"trigger": "hit", **figures})


def lasting(condition, rounds):
    return ConditionEffect(condition, Duration("round", rounds if isinstance(rounds, Dice) else Dice(bonus=rounds)))


def grab(grapple, **figures):
    hold = ConditionEffect(HELD, repeats_save=True)
    return rider("improved grab", hold, save="grapple", dc=10 + grapple, size_step=-1, **figures)


def names(match, name):
    return [condition.name for condition in match.board.pieces[name].conditions]
