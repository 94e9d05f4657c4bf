"""How far one army can expect to beat another: a weighted sum, with the weights fitted to simulated skirmishes.

Points price a creature against all comers. This also knows the opponent, the ground and the aim.
"""

import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board.piece import Kind
from game.engine.ruleset import Ruleset
from game.folders import ASSETS
from game.skirmish.forces import Army, ForceEntry, forces, forces_of, leader_of
from game.skirmish.points import exact_points, terms

ADVANTAGE_FILE = ASSETS / "advantage.toml"

Array = NDArray[np.float64]


class Engagement(NamedTuple):
    """All that a skirmish's armies are matched for."""

    rules: Ruleset
    points: int
    ground: str
    aim: str


class ArmyFeatures(NamedTuple):
    """Some armies of one force, with a row for each."""

    own: Mapping[str, Array]
    """What counts whoever the enemy is, by the name of its weights."""
    paired: Mapping[str, Array]
    """What counts by its products with the enemy's."""


def advantages(rules: Ruleset, ours: ArmyFeatures, theirs: ArmyFeatures) -> Array:
    """For each of our armies and each of theirs, the share that ours can expect to have left, less the enemy's."""
    weights = _weights()[rules.name]
    first, second = (sum(rows @ weights[name] for name, rows in each.own.items()) for each in (ours, theirs))
    total: Array = np.subtract.outer(first, second)
    for name, rows in ours.paired.items():
        size = rows.shape[1]
        upper = np.zeros((size, size))
        upper[np.triu_indices(size, 1)] = weights[name]
        total += rows @ (upper - upper.T) @ theirs.paired[name].T
    return total


def features(engagement: Engagement, force: str, armies: Sequence[Army]) -> ArmyFeatures:
    """An army's traits are the mean of its troops', each counted by its share of the points."""
    troops, costs, traits = _listed(tuple(engagement.rules.states))
    names = [troop.creature.name for troop in troops]
    tallies = (Counter(troop.creature.name for troop in army) for army in armies)
    counts = np.array([[tally[name] for name in names] for tally in tallies])
    totals = counts @ costs
    shares = counts * costs / totals[:, None]
    means = shares @ traits
    which = np.array([[key == force for key in forces(engagement.rules)]] * len(armies), dtype=float)
    upper = np.triu_indices(traits.shape[1])
    hit_points = counts @ [troop.creature.hp for troop in troops]
    shape = [np.log(counts.sum(axis=1)), np.log(hit_points), (shares**2).sum(axis=1), shares.max(axis=1)]
    both = np.hstack([means, 2 * which])
    own = {
        "cost": np.log(totals)[:, None],
        "shape": np.column_stack(shape),
        "troops": shares,
        "traits": means,
        "combinations": means[:, upper[0]] * means[:, upper[1]],
        "size": both * np.clip(np.log2(engagement.points / 300), -1, 1),
        f"ground:{engagement.ground}": both,
        f"aim:{engagement.aim}": both,
    }
    if engagement.aim == "leader":
        own["leader"] = traits[[names.index(leader_of(army).creature.name) for army in armies]]
    return ArmyFeatures(own, {"traits_against": means, "forces_against": which})


@cache
def _listed(kinds: tuple[Kind, ...]) -> tuple[list[ForceEntry], Array, Array]:
    """Every troop of the forces, its exact cost, and its traits in standard deviations from the list's mean."""
    troops = sorted(
        {troop for force in forces_of(kinds).values() for troop in force.troops}, key=lambda each: each.creature.name
    )
    traits = np.array([[*terms(troop.creature).values(), troop.kind == "character"] for troop in troops])
    traits = traits[:, np.ptp(traits, axis=0) > 0]
    costs = np.array([exact_points(troop.creature, troop.kind) for troop in troops])
    return troops, costs, (traits - traits.mean(axis=0)) / traits.std(axis=0)


@cache
def _weights() -> Mapping[str, Mapping[str, list[float]]]:
    return tomllib.loads(ADVANTAGE_FILE.read_text(encoding="utf-8"))
