"""Fits what each aim adds to the weights for a rout."""

import math

from game.rules import RULESETS
from game.skirmish.advantage import AIMS_FILE, ROUT, advantages
from tests.benchmarks.fitting.advantage import columns_of, fitted, sides_of, write
from tests.benchmarks.fitting.battles import read

# The aims of a group are alike enough to learn from each other's battles. They differ only in these weights.
GROUPS = (("centre", "sites"), ("leader",))
BY_AIM = (ROUT, "pace", "traits", "forces", "troops")


def result_of(battle):
    """Who won, and by how much, which tells more than the winner alone. It is on about the scale of a margin."""
    if battle["aim"] == "leader":
        return (battle["won"] + battle["margin"] + 2 * battle["leaders"]) / 5
    lead = math.tanh(battle["lead"] * (2 if battle["aim"] == "centre" else 1))
    return (battle["won"] + 2 * battle["margin"] + 2.5 * lead) / 6


def row_of(rules, battle):
    row = columns_of(rules, battle) | {ROUT: advantages(*sides_of(rules, battle | {"aim": ROUT}))[0]}
    return row | {f"{name} by aim:{battle['aim']}": row[name] for name in BY_AIM}


def fit(*files):
    tables = {}
    for game, rules in RULESETS.items():
        for group in GROUPS:
            battles = [each for each in read(files, game) if each["aim"] in group]
            rows = [row_of(rules, battle) for battle in battles]
            weights = fitted(f"{game}, {' and '.join(group)}", rows, [result_of(battle) for battle in battles])
            for aim in group:
                shared = {name: each for name, each in weights.items() if " by aim:" not in name}
                table = shared | {name: shared[name] + weights[f"{name} by aim:{aim}"] for name in BY_AIM}
                # A family that the battles give no evidence for is left out.
                tables[f"{game}.{aim}"] = {name: each for name, each in table.items() if abs(each).max() >= 5e-4}
    write(AIMS_FILE, tables)
