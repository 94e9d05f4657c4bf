"""Fits the weights in assets/points.toml to simulated battles. `python -m tests.benchmarks.fit_points` takes:

    simulate mass-battle 0 1500 >> battles.jsonl    # seeds 0 to 1499
    fit battles.jsonl                               # rewrites assets/points.toml
    test mass-battle 100000 100200                  # how often the dearer army wins
    fairness mass-battle 200000 200020 100          # 20 skirmishes, 100 battles each

A battle's result is its margin: the share of its points that one army has left, less the other's share. The model is
margin = tanh(sharpness * log(ratio of the armies' costs)). Each weight is drawn toward a prior, and each creature has a
small correction of its own, so that the quirks of a few do not bend the formula for all.
"""

import json
import math
import statistics
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from game.board.creature import SIZES
from game.files.creatures import all_creatures, find_built_in, is_hero, old_school_creatures
from game.files.scenarios import draft
from game.players.battles import Matchup
from game.rules import RULESETS
from game.skirmish.forces import ForceEntry, cost, forces
from game.skirmish.generator import Recipe, skirmish
from game.skirmish.points import WEIGHTS_FILE, exact_points, points, side_points, terms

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
FROM_THE_FORCES = 0.7


def pool(rules):
    """All that can fight on land and fit a skirmish table."""
    kind = next(iter(rules.states))
    creatures = old_school_creatures() if kind == "figure" else all_creatures()
    return [
        ForceEntry(each, kind, points(each, kind))
        for each in creatures
        if each.routines and max(each.speed_ft, each.fly_ft) >= 15 and not is_hero(each)
        if SIZES.index("tiny") <= SIZES.index(each.size) <= SIZES.index("huge")
    ]


def random_armies(rules, troops, chance, spread):
    """Two small armies, the logarithms of whose costs differ by about `spread`."""
    listed = [troop for force in forces(rules).values() for troop in force.troops]
    heroes = [each for each in listed if each.kind == "character"]
    source = [each for each in listed if each.kind != "character"] if chance.random() < FROM_THE_FORCES else troops
    budget = chance.choice(source).cost * chance.uniform(2, 4)

    def army(wanted):
        fitting = [each for each in source if wanted / 6 <= each.cost <= wanted * 0.7] or source
        affordable = [each for each in heroes if each.cost <= wanted / 2]
        made = [chance.choice(affordable)] if affordable and chance.random() < 0.35 else []
        kinds = chance.choices(fitting, k=2)
        made.append(kinds[0])
        while len(made) < 7 and cost(made) + (troop := chance.choice(kinds)).cost / 2 < wanted:
            made.append(troop)
        return tuple(made)

    first = army(budget)
    return first, army(cost(first) * math.exp(chance.gauss(0, spread)))


def fight(rules, armies, seed):
    """The match, on open hills and to a short turn limit."""
    board = draft(skirmish(Recipe(rules, seed, ground="hills", aim="rout", armies=armies))).board
    board = replace(board, field=replace(board.field, turn_limit=board.field.turn_limit * 2 // 3))
    return Matchup(rules, board, {}).play(seed)


def simulate(game, first, last):
    rules = RULESETS[game]
    troops = pool(rules)
    for seed in range(int(first), int(last)):
        armies = random_armies(rules, troops, Random(seed), 0.15)
        match = fight(rules, armies, seed)
        before, after = side_points(match.start), side_points(match.board)
        south, north = (after[side.name] / before[side.name] for side in match.board.field.sides)
        listed = [[[troop.creature.name, troop.kind] for troop in army] for army in armies]
        print(json.dumps({"game": game, "seed": seed, "armies": listed, "margin": round(south - north, 3)}), flush=True)


def fit_game(rules, battles):
    """Each kind's weights, and each troop's correction."""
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
    tables = {kind: dict(zip(names, values[number * len(names) :], strict=False)) for number, kind in enumerate(kinds)}
    for kind in kinds:
        own = (row for row, troop in enumerate(troops) if troop in listed and troop[1] == kind)
        tables[f"{kind}_corrections"] = {json.dumps(troops[row][0]): values[weights + row] for row in own}
    return tables


def fit(*files):
    battles = [json.loads(line) for file in files for line in Path(file).read_text("utf-8").splitlines()]
    lines = ["# Written by tests/benchmarks/fit_points.py. game/skirmish/points.py has the terms that these weigh."]
    for game, rules in RULESETS.items():
        for name, table in fit_game(rules, [battle for battle in battles if battle["game"] == game]).items():
            lines += ["", f"[{name}]", *(f"{key} = {value:.3f}" for key, value in table.items())]
    WEIGHTS_FILE.write_text("\n".join(lines) + "\n", "utf-8")


def test(game, first, last):
    rules, wins, fought = RULESETS[game], Counter(), Counter()
    troops = pool(rules)
    for seed in range(int(first), int(last)):
        armies = random_armies(rules, troops, Random(seed), 0.4)
        board = fight(rules, armies, seed).board
        south, north = (sum(exact_points(each.creature, each.kind) for each in army) for army in armies)
        ratio = max(south, north) / min(south, north)
        band = "by under 20%" if ratio < 1.2 else "by 20% to 50%" if ratio < 1.5 else "by 50% or more"
        for key in (band, "in all"):
            fought[key] += 1
            wins[key] += board.winner == board.field.sides[north > south].team
    for key in sorted(fought):
        print(
            f"{game}: the army that is dearer {key} wins {wins[key]} of {fought[key]} ({wins[key] / fought[key]:.0%})"
        )


def fairness(game, first, last, battles):
    rules, shares = RULESETS[game], []
    for seed in range(int(first), int(last)):
        scenario = skirmish(Recipe(rules, seed))
        matchup = Matchup(rules, draft(scenario).board, {})
        winners = Counter(matchup.play(number).board.winner for number in range(int(battles)))
        shares.append(max(winners[side.name] for side in scenario.sides) / int(battles))
        print(f"{scenario.description} {dict(winners)}", flush=True)
    fair = sum(share <= 0.7 for share in shares)
    print(f"The favourite wins at most 70% in {fair} of {len(shares)}; the median is {statistics.median(shares):.0%}.")


if __name__ == "__main__":
    {"simulate": simulate, "fit": fit, "test": test, "fairness": fairness}[sys.argv[1]](*sys.argv[2:])
