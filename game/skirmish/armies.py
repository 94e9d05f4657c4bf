"""Two even armies, drawn from their forces to a budget."""

import math
from random import Random

import numpy as np

from game.skirmish.advantage import ROUT, Array, Engagement, advantages, features
from game.skirmish.forces import MOST_PIECES, Army, ThemedForce, cost, forces

_DRAWS = 300
_FULL_SHARE = 0.93
_MOST_HERO_SHARE = 0.35
_HERO_CHANCE = 0.7
_MOST_KINDS = 5
# Half of the armies stop short of the budget by up to this share, so that a force which is strong for its points can be
# matched too. Points say less about who takes ground or slays a leader.
_SPREAD, _SPREAD_FOR_OBJECTIVES = 0.15, 0.3
# What each fault counts for, against an advantage of 1. The estimate is least to be trusted between unlike armies,
# and for those that lean on one troop.
_UNLIKENESS = 0.02
_COMPARED = ("traits", "pace", "leader")
_SAMENESS = 0.1
_SHORTFALL = 0.3
_COST_GAP = 0.1


def matched_armies(engagement: Engagement, keys: tuple[str, str], chance: Random) -> tuple[Army, Army]:
    """The most even pair of many that are drawn. Raises ValueError if a force can afford nothing."""
    both = [forces(engagement.rules)[key] for key in keys]
    # Neither side may spend more than the other can, with only so many pieces.
    dearest = (max(troop.cost for troop in force.troops if troop.kind != "character") for force in both)
    budget = min(engagement.points, MOST_PIECES * min(dearest))
    spread = _SPREAD if engagement.aim == ROUT else _SPREAD_FOR_OBJECTIVES
    drawn = [[random_army(force, budget, chance, spread) for _ in range(_DRAWS)] for force in both]
    south, north = (features(engagement, key, armies) for key, armies in zip(keys, drawn, strict=True))
    spent = [np.array([cost(army) for army in armies]) / budget for armies in drawn]
    mismatch = (
        abs(advantages(engagement, south, north))
        + _UNLIKENESS * sum(_distances(south.own[name], north.own[name]) for name in _COMPARED if name in south.own)
        + _SAMENESS * np.add.outer(*((each.own["troops"] ** 2).sum(axis=1) for each in (south, north)))
        + _SHORTFALL * np.maximum(0, _FULL_SHARE - np.minimum.outer(*spent))
        + _COST_GAP * abs(np.subtract.outer(*spent))
    )
    # Rounding keeps a seed's armies the same where arithmetic differs in its last digits.
    first, second = divmod(int(mismatch.round(9).argmin()), _DRAWS)
    return drawn[0][first], drawn[1][second]


def _distances(ours: Array, theirs: Array) -> Array:
    distances: Array = np.linalg.norm(ours[:, None] - theirs, axis=2)
    return distances


def random_army(force: ThemedForce, budget: int, chance: Random, spread: float = _SPREAD) -> Army:
    """A hero, perhaps, and then a few kinds of troop for as long as the points last."""
    if (cheapest := force.troops[0].cost) > budget:
        raise ValueError(f"{force.name} has nothing for {budget} points: its cheapest piece costs {cheapest}.")
    heroes = [each for each in force.troops if each.kind == "character" and each.cost <= _MOST_HERO_SHARE * budget]
    army = [chance.choice(heroes)] if heroes and chance.random() < _HERO_CHANCE else []
    troops = [each for each in force.troops if each.kind != "character"]
    # Very cheap troops would swamp a large army, and very dear ones would be all of a small one.
    fitting = [each for each in troops if budget / MOST_PIECES <= each.cost <= budget / 2.5]
    fitting = fitting or [min(troops, key=lambda each: abs(math.log(each.cost * 8 / budget)))]
    kinds = chance.sample(fitting, min(len(fitting), chance.randint(_MOST_KINDS - 1, _MOST_KINDS)))
    budget = max(cheapest, round(budget * min(1, chance.uniform(1 - spread, 1 + spread))))
    for pool in (kinds, troops):
        while len(army) < MOST_PIECES and (affordable := [each for each in pool if each.cost <= budget - cost(army)]):
            if pool is troops and cost(army) >= _FULL_SHARE * budget:
                break
            army += chance.choices(affordable, [math.sqrt(each.cost) for each in affordable])
    return tuple(sorted(army, key=lambda each: (-each.cost, each.creature.name)))
