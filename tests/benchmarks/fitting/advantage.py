"""Fits the weights of game/skirmish/advantage.py, and measures how fair the skirmishes are that they draw."""

import statistics
import textwrap
from collections import Counter

import numpy as np

from game.files.scenarios import draft
from game.players.battles import Matchup
from game.rules import RULESETS
from game.skirmish.advantage import ADVANTAGE_FILE, ROUT, Engagement, features
from game.skirmish.forces import forces
from game.skirmish.generator import Recipe, skirmish
from tests.benchmarks.fitting.battles import read

ROUNDS = 25


def sides_of(rules, battle):
    """The engagement, and the features of each army."""
    engagement = Engagement(rules, battle["points"], battle["ground"], battle["aim"])
    sides = []
    for key, army in zip(battle["forces"], battle["armies"], strict=True):
        listed = {troop.creature.name: troop for troop in forces(rules)[key].troops}
        sides.append(features(engagement, key, [tuple(listed[name] for name, _ in army)]))
    return engagement, *sides


def columns_of(rules, battle):
    """The battle's row of the regression, by the name of the weights that each part multiplies."""
    _, south, north = sides_of(rules, battle)
    row = {name: (south.own[name] - north.own[name])[0] for name in south.own}
    for name in south.paired:
        products = np.outer(south.paired[name], north.paired[name])
        row[name] = (products - products.T)[np.triu_indices(len(products), 1)]
    return row | {f"luck:{sort}": np.array([amount]) for sort, amount in battle["luck"].items()}


def ridge(blocks, families, results):
    """Least squares, with each family of weights drawn toward 0 by as much as the evidence calls for (MacKay, 1992).

    Returns the weights, and each result's error when it is left out of the fit.
    """
    design = np.hstack(blocks)
    family = np.repeat(np.unique(families, return_inverse=True)[1], [block.shape[1] for block in blocks])
    gram, pull = design.T @ design, design.T @ results
    variances, noise = 0.01 * len(results) / np.bincount(family, np.diag(gram) + 1e-9), 0.1
    for _ in range(ROUNDS):
        covariance = np.linalg.inv(gram / noise + np.diag(1 / variances[family]))
        weights = covariance @ pull / noise
        known = 1 - np.diag(covariance) / variances[family]
        variances = np.maximum(np.bincount(family, weights**2) / np.maximum(np.bincount(family, known), 1e-9), 1e-9)
        errors = results - design @ weights
        noise = errors @ errors / (len(results) - known.sum())
    leverage = (design @ covariance * design).sum(axis=1) / noise
    return np.split(weights, np.cumsum([block.shape[1] for block in blocks[:-1]])), errors / (1 - leverage)


def fitted(title, rows, results):
    """The weights by name. Those whose names are the same up to a colon are one family."""
    widths = dict(sorted({name: len(part) for row in rows for name, part in row.items()}.items()))
    blocks = {name: np.array([row.get(name, np.zeros(width)) for row in rows]) for name, width in widths.items()}
    # Luck is fitted only so that it is not taken for strength. Its sorts share a family, so they need one scale.
    blocks |= {name: block / (block.std() or 1) for name, block in blocks.items() if name.startswith("luck:")}
    weights, errors = ridge(list(blocks.values()), [name.split(":")[0] for name in blocks], np.array(results))
    print(f"{title}: {len(rows)} skirmishes, spread {np.std(results):.3f}, error left out {errors.std():.3f}")
    return {name: each for name, each in zip(blocks, weights, strict=True) if not name.startswith("luck:")}


def write(path, tables):
    lines = ["# Written by tests/benchmarks/fitting. game/skirmish/advantage.py has the features that these weigh."]
    for title, table in tables.items():
        lines += ["", f"[{title}]"]
        for name, weights in table.items():
            lines += textwrap.wrap(f'"{name}" = {(weights.round(4) + 0).tolist()}', 120, subsequent_indent="    ")
    path.write_text("\n".join(lines) + "\n", "utf-8")


def fit(*files):
    tables = {}
    for game, rules in RULESETS.items():
        battles = [each for each in read(files, game) if "forces" in each and each["aim"] == ROUT]
        rows = [columns_of(rules, battle) for battle in battles]
        tables[game] = fitted(game, rows, [battle["margin"] for battle in battles])
    write(ADVANTAGE_FILE, tables)


def fairness(game, first, last, battles, aim="rout"):
    rules, shares = RULESETS[game], []
    for seed in range(int(first), int(last)):
        scenario = skirmish(Recipe(rules, seed, aim=aim))
        matchup = Matchup(rules, draft(scenario).board, {})
        winners = Counter(matchup.play(seed * 1000 + number).board.winner for number in range(int(battles)))
        shares.append(max(winners[side.name] for side in scenario.sides) / int(battles))
        print(f"{scenario.description} {dict(winners)}", flush=True)
    fair = sum(share <= 0.7 for share in shares)
    print(f"The favourite wins at most 70% in {fair} of {len(shares)}; the median is {statistics.median(shares):.0%}.")
