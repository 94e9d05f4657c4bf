"""How far one army can expect to beat another: a weighted sum, with the weights fitted to simulated skirmishes.

Points price a creature against all comers. This also knows the opponent, the ground and the aim. The weights
for another aim are a multiple of those for a rout, plus that aim's own.
"""

import math
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board.piece import Kind
from game.engine.ruleset import Ruleset
from game.folders import ASSETS
from game.skirmish.forces import Army, ForceEntry, forces, forces_of, leader_of
from game.skirmish.points import exact_points, terms

ADVANTAGE_FILE = ASSETS / "advantage.toml"
AIMS_FILE = ASSETS / "advantage_by_aim.toml"
ROUT = "rout"

_USUAL_SPEED_FT = 30
_BRISK_SPEEDS_FT = (30, 40, 50)
# A few pieces are enough to take every area, so the fastest count for more than the mean does.
_FASTEST = 6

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


def advantages(engagement: Engagement, ours: ArmyFeatures, theirs: ArmyFeatures) -> Array:
    """For each of our armies and each of theirs, the share that ours can expect to have left, less the enemy's."""
    weights = _weights(engagement.rules.name, engagement.aim)
    first, second = (
        sum(rows @ weights[name] for name, rows in each.own.items() if name in weights) for each in (ours, theirs)
    )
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
        "forces": 2 * which,
        "combinations": means[:, upper[0]] * means[:, upper[1]],
        "size": both * np.clip(np.log2(engagement.points / 300), -1, 1),
        f"ground:{engagement.ground}": both,
    }
    if engagement.aim != ROUT:
        own["pace"] = np.array([_pace(army) for army in armies])
    if engagement.aim == "leader":
        leaders = [names.index(leader_of(army).creature.name) for army in armies]
        own["leader"] = np.column_stack([traits[leaders], costs[leaders] / totals])
        own["leading_troop"] = np.eye(len(troops))[leaders]
    return ArmyFeatures(own, {"traits_against": means, "forces_against": which})


def _pace(army: Army) -> list[float]:
    """How soon the army can be somewhere, and in how many places at once."""
    speeds_ft = sorted((max(troop.creature.speeds_ft.values()) for troop in army), reverse=True)
    paces = [math.log(each / _USUAL_SPEED_FT) for each in speeds_ft]
    fastest = (paces + paces[-1:] * _FASTEST)[:_FASTEST]
    counts = [
        len(army),
        *(sum(each >= least_ft for each in speeds_ft) for least_ft in _BRISK_SPEEDS_FT),
        sum(troop.creature.fly_ft > 0 for troop in army),
        sum(troop.creature.swim_ft > 0 for troop in army),
    ]
    return [*fastest[:3], fmean(fastest), fmean(paces), *map(math.log1p, counts)]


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
def _weights(game: str, aim: str) -> Mapping[str, Array]:
    for_rout = {name: np.array(each) for name, each in _read(ADVANTAGE_FILE)[game].items()}
    if aim == ROUT:
        return for_rout
    own = _read(AIMS_FILE)[game][aim]
    (multiple,) = own.pop(ROUT)
    return {name: multiple * for_rout.get(name, 0) + np.array(own.get(name, 0)) for name in for_rout | own}


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
