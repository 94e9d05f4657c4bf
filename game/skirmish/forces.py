"""The themed forces, and armies drawn from them to a budget."""

import math
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from game.board.creature import Creature
from game.board.piece import Kind
from game.engine.ruleset import Ruleset
from game.files.creatures import find_built_in
from game.files.creatures.names import OLD_SCHOOL
from game.folders import ASSETS
from game.skirmish.points import exact_points, fitted, points, terms

MOST_PIECES = 60
"""In one army."""

_DRAWS = 120
_FULL_SHARE = 0.93
_MOST_HERO_SHARE = 0.35
_HERO_CHANCE = 0.7
_MOST_KINDS = 5
# Points are least to be trusted between armies of different shapes.
_COUNT_MISMATCH = 0.1
_STYLE_MISMATCH = 0.1
_STYLE_TERMS = ("missiles", "reduction", "speed")
_SHORTFALL = 0.6


class ForceEntry(NamedTuple):
    """One entry of a force's list."""

    creature: Creature
    kind: Kind
    cost: int

    @property
    def strength(self) -> float:
        """Its cost, unrounded and corrected by what it was seen to do in skirmishes."""
        correction = fitted()[f"{self.kind}_corrections"].get(self.creature.name, 0)
        return exact_points(self.creature, self.kind) * math.exp(correction)


Army = tuple[ForceEntry, ...]


class ThemedForce(NamedTuple):
    name: str
    troops: tuple[ForceEntry, ...]
    """Cheapest first, with any heroes last."""


def forces(rules: Ruleset) -> Mapping[str, ThemedForce]:
    """By their keys, such as `crown`."""
    return _forces(tuple(rules.states))


@cache
def _forces(kinds: tuple[Kind, ...]) -> Mapping[str, ThemedForce]:
    lists: dict[Kind, str] = {"unit": "units", "character": "heroes", "figure": "figures"}
    found = {}
    for key, table in tomllib.loads((ASSETS / "forces.toml").read_text(encoding="utf-8")).items():
        troops = (_troop(name, kind) for kind in kinds for name in table[lists[kind]])
        found[key] = ThemedForce(
            table["name"], tuple(sorted(troops, key=lambda each: (each.kind == "character", each.cost)))
        )
    return found


def cost(army: Sequence[ForceEntry]) -> int:
    return sum(troop.cost for troop in army)


def matched_armies(one: ThemedForce, other: ThemedForce, budget: int, chance: Random) -> tuple[Army, Army]:
    """The most even pair of many that are drawn within the budget. Raises ValueError if a force can afford nothing."""
    # Neither side may spend more than the other can, with only so many pieces.
    dearest = (max(troop.cost for troop in force.troops if troop.kind != "character") for force in (one, other))
    budget = min(budget, MOST_PIECES * min(dearest))
    pairs = product(_drawn(one, budget, chance), _drawn(other, budget, chance))
    first, second = min(pairs, key=lambda pair: _mismatch(pair[0], pair[1], budget))
    return first.army, second.army


class _Drawn(NamedTuple):
    army: Army
    cost: int
    log_strength: float
    style: list[float]
    """The share of its points that is in heroes, and its mean of each of `_STYLE_TERMS`."""


def _troop(name: str, kind: Kind) -> ForceEntry:
    creature = find_built_in(OLD_SCHOOL + name if kind == "figure" else name)
    assert creature, name
    return ForceEntry(creature, kind, points(creature, kind))


def _drawn(force: ThemedForce, budget: int, chance: Random) -> list[_Drawn]:
    if (cheapest := force.troops[0].cost) > budget:
        raise ValueError(f"{force.name} has nothing for {budget} points: its cheapest piece costs {cheapest}.")
    armies = [_army(force, budget, chance) for _ in range(_DRAWS)]
    styles = {
        each: [each.kind == "character", *map(terms(each.creature).__getitem__, _STYLE_TERMS)] for each in force.troops
    }
    return [
        _Drawn(
            army,
            cost(army),
            math.log(sum(troop.strength for troop in army)),
            np.average([styles[troop] for troop in army], axis=0, weights=[troop.cost for troop in army]).tolist(),
        )
        for army in armies
    ]


def _army(force: ThemedForce, budget: int, chance: Random) -> Army:
    """A hero, perhaps, and then a few kinds of troop for as long as the points last."""
    heroes = [each for each in force.troops if each.kind == "character" and each.cost <= _MOST_HERO_SHARE * budget]
    army = [chance.choice(heroes)] if heroes and chance.random() < _HERO_CHANCE else []
    troops = [each for each in force.troops if each.kind != "character"]
    # Very cheap troops would swamp a large army, and very dear ones would be all of a small one.
    fitting = [each for each in troops if budget / MOST_PIECES <= each.cost <= budget / 2.5]
    fitting = fitting or [min(troops, key=lambda each: abs(math.log(each.cost * 8 / budget)))]
    kinds = chance.sample(fitting, min(len(fitting), chance.randint(_MOST_KINDS - 1, _MOST_KINDS)))
    for pool in (kinds, troops):
        while len(army) < MOST_PIECES and (affordable := [each for each in pool if each.cost <= budget - cost(army)]):
            if pool is troops and cost(army) >= _FULL_SHARE * budget:
                break
            army += chance.choices(affordable, [math.sqrt(each.cost) for each in affordable])
    return tuple(sorted(army, key=lambda each: (-each.cost, each.creature.name)))


def _mismatch(one: _Drawn, other: _Drawn, budget: int) -> float:
    counts = abs(math.log(len(one.army) / len(other.army)))
    unspent = max(0, _FULL_SHARE - min(one.cost, other.cost) / budget)
    shapes = _COUNT_MISMATCH * counts + _STYLE_MISMATCH * math.dist(one.style, other.style)
    return abs(one.log_strength - other.log_strength) + shapes + _SHORTFALL * unspent
