"""Fits the weights of game/skirmish/points.py, and measures how often the dearer army wins.

The model is margin = tanh(sharpness * log(ratio of the armies' costs)). Each weight is drawn toward a prior, and each
creature has a small correction of its own, so that the quirks of a few do not bend the formula for all.
"""

import math
from collections import Counter

import numpy as np

from game.files.creatures import find_built_in
from game.files.scenarios import draft
from game.players.battles import Matchup
from game.rules import RULESETS
from game.skirmish.forces import forces
from game.skirmish.generator import skirmish
from game.skirmish.points import WEIGHTS_FILE, exact_points, terms
from tests.benchmarks.fitting.battles import bestiary_recipe, read

PRIOR = {
    "base": 3.1,
    "hit_points": 0.6,
    "armour": 0.5,
    "damage": 0.45,
    "accuracy": 0.15,
    "missiles": 0.25,
    "speed": 0.15,
    "flight": 0.05,
    "reach": 0.15,
    "smallness": 0.03,
    "initiative": 0.05,
    "nerve": 0.2,
    "reduction": 0.5,
    "recovery": 0.25,
    "elusiveness": 0.9,
    "ability_damage": 0.35,
    "disabling": 0.4,
}
# How far each may stray from its prior, and how much one battle's margin varies, as standard deviations.
WEIGHT_SPREAD = {"unit": 0.15, "character": 0.05, "figure": 0.15}
CORRECTION_SPREAD = 0.15
MARGIN_SPREAD = 0.4
# The geometric mean of the forces' troops, which sets the scale of the points.
TYPICAL_COST = {"unit": 42, "figure": 36}


def fit_game(rules, battles):
    """Each kind's weights."""
    kinds, names = list(rules.states), list(PRIOR)
    listed = {(each.creature.name, each.kind) for force in forces(rules).values() for each in force.troops}
    troops = sorted(listed | {tuple(troop) for battle in battles for army in battle["armies"] for troop in army})
    weights = len(kinds) * len(names)
    design = np.hstack([np.zeros((len(troops), weights)), np.eye(len(troops))])
    for row, (name, kind) in enumerate(troops):
        start = kinds.index(kind) * len(names)
        design[row, start : start + len(names)] = [terms(find_built_in(name))[term] for term in names]
    counts = np.zeros((2, len(battles), len(troops)))
    for number, battle in enumerate(battles):
        for side, army in enumerate(battle["armies"]):
            for troop, count in Counter(map(tuple, army)).items():
                counts[side, number, troops.index(troop)] = count
    margins = np.array([battle["margin"] for battle in battles])
    prior = np.array([*(PRIOR[name] for _ in kinds for name in names), *[0] * len(troops), 1.0])
    spreads = [1 if name == "base" else WEIGHT_SPREAD[kind] for kind in kinds for name in names]
    stiffness = (MARGIN_SPREAD / np.array([*spreads, *[CORRECTION_SPREAD] * len(troops), 2])) ** 2
    values = prior.copy()
    for _ in range(200):
        costs = counts * np.exp(design @ values[:-1])
        totals = costs.sum(axis=2)
        lead, shares = np.log(totals[0] / totals[1]), costs / totals[..., None]
        expected = np.tanh(values[-1] * lead)
        slopes = (1 - expected**2)[:, None] * np.column_stack([values[-1] * (shares[0] - shares[1]) @ design, lead])
        pull = slopes.T @ (margins - expected) - stiffness * (values - prior)
        values += 0.3 * np.linalg.solve(slopes.T @ slopes + np.diag(stiffness), pull)
        # No figure may make a creature cheaper by being better.
        values[:weights] = np.maximum(values[:weights], 0)
    print(f"{rules.name}: {len(battles)} battles, sharpness {values[-1]:.2f}, error {(margins - expected).std():.3f}")
    usual = [row for row, troop in enumerate(troops) if troop in listed and troop[1] == kinds[0]]
    values[: weights : len(names)] += (
        math.log(TYPICAL_COST[kinds[0]]) - (design[usual, :weights] @ values[:weights]).mean()
    )
    return {kind: dict(zip(names, values[number * len(names) :], strict=False)) for number, kind in enumerate(kinds)}


def fit(*files):
    lines = ["# Written by tests/benchmarks/fitting. game/skirmish/points.py has the terms that these weigh."]
    for game, rules in RULESETS.items():
        for name, table in fit_game(rules, [each for each in read(files, game) if each["aim"] == "rout"]).items():
            lines += ["", f"[{name}]", *(f"{key} = {value:.3f}" for key, value in table.items())]
    WEIGHTS_FILE.write_text("\n".join(lines) + "\n", "utf-8")


def dearer(game, first, last):
    rules, wins, fought = RULESETS[game], Counter(), Counter()
    for seed in range(int(first), int(last)):
        recipe = bestiary_recipe(rules, seed, 0.4)
        board = Matchup(rules, draft(skirmish(recipe)).board, {}).play(seed).board
        south, north = (sum(exact_points(each.creature, each.kind) for each in army) for army in recipe.armies)
        ratio = max(south, north) / min(south, north)
        band = "by under 20%" if ratio < 1.2 else "by 20% to 50%" if ratio < 1.5 else "by 50% or more"
        for key in (band, "in all"):
            fought[key] += 1
            wins[key] += board.winner == board.field.sides[north > south].team
    for key in sorted(fought):
        print(
            f"{game}: the army that is dearer {key} wins {wins[key]} of {fought[key]} ({wins[key] / fought[key]:.0%})"
        )
