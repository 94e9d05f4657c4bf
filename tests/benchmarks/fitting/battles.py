"""Battles to fit to, tactician against tactician, each written as a line of JSON.

A battle's result is its margin: the share of its points that the first army has left, less the other's share.
"""

import json
import math
from dataclasses import replace
from pathlib import Path
from random import Random

from game.board.battlefield import Seat
from game.board.creature import SIZES
from game.board.progress import score
from game.engine.match import Match
from game.engine.orders import Begin
from game.engine.prompts import Roll
from game.files.creatures import all_creatures, is_hero, old_school_creatures
from game.files.scenarios import draft
from game.players.registry import DEFAULT_PLAYER, choose
from game.rules import RULESETS
from game.skirmish.forces import ForceEntry, cost
from game.skirmish.generator import AIMS, USUAL_AIM, Recipe, settled, skirmish
from game.skirmish.points import points, side_points
from tests.benchmarks.fitting.luck import EvenDice

BUDGETS = {150: 14, 300: 80, 600: 6}
OTHER_AIMS = [aim for aim in AIMS if aim != USUAL_AIM]
# The armies' budgets differ by about this share, which shows how much a point is worth.
BUDGET_SPREAD = 0.07


def skirmishes(game, first, last):
    for seed in range(int(first), int(last)):
        recipe = settled(Recipe(RULESETS[game], seed, *Random(seed).choices(list(BUDGETS), BUDGETS.values())))
        print(json.dumps(fought(recipe) | {"forces": recipe.forces}), flush=True)


def aims(game, first, last):
    for seed in range(int(first), int(last)):
        chance = Random(seed)
        (budget,), extra = chance.choices(list(BUDGETS), BUDGETS.values()), chance.gauss(0, BUDGET_SPREAD)
        recipe = Recipe(RULESETS[game], seed, budget, aim=OTHER_AIMS[seed % len(OTHER_AIMS)])
        south, north = (settled(replace(recipe, points=round(budget * (1 + each)))) for each in (extra, -extra))
        recipe = replace(south, points=budget, armies=(south.armies[0], north.armies[1]))
        if north.forces == south.forces:
            print(json.dumps(fought(recipe) | {"forces": recipe.forces}), flush=True)


def bestiary(game, first, last):
    for seed in range(int(first), int(last)):
        print(json.dumps(fought(bestiary_recipe(RULESETS[game], seed, 0.15))), flush=True)


def bestiary_recipe(rules, seed, spread):
    """Two small armies of any creatures that fight on land. The logarithms of their costs differ by about `spread`."""
    chance, kind = Random(seed), next(iter(rules.states))
    troops = [
        ForceEntry(each, kind, points(each, kind))
        for each in (old_school_creatures() if kind == "figure" else all_creatures())
        if each.routines and max(each.speed_ft, each.fly_ft) >= 15 and not is_hero(each)
        if SIZES.index("tiny") <= SIZES.index(each.size) <= SIZES.index("huge")
    ]

    def army(wanted):
        kinds = chance.choices([each for each in troops if wanted / 6 <= each.cost <= wanted * 0.7] or troops, k=2)
        made = [kinds[0]]
        while len(made) < 7 and cost(made) + (troop := chance.choice(kinds)).cost / 2 < wanted:
            made.append(troop)
        return tuple(made)

    first = army(chance.choice(troops).cost * chance.uniform(2, 4))
    armies = (first, army(cost(first) * math.exp(chance.gauss(0, spread))))
    return Recipe(rules, seed, cost(first), "hills", "rout", armies=armies)


def fought(recipe):
    board = draft(skirmish(recipe)).board
    sides, dice = board.field.sides, EvenDice(board, recipe.seed, recipe.points)
    match = Match(recipe.rules, board, seats={side.name: Seat("computer", real_dice=True) for side in sides})
    match.give(Begin())
    while prompt := match.prompt:
        if isinstance(prompt, Roll):
            match.enter(dice.roll(match.board, prompt))
        else:
            match.give(choose(DEFAULT_PLAYER, recipe.rules, match.board, prompt, recipe.seed))
    before, after = side_points(board), side_points(match.board)
    south, north = (after[side.name] / before[side.name] for side in sides)
    scores = score(match.board)
    hunted = [match.board.pieces[each.target] for each in board.field.objectives if each.target]
    return {
        "game": recipe.rules.name,
        "seed": recipe.seed,
        "points": recipe.points,
        "ground": recipe.ground,
        "aim": recipe.aim,
        "armies": [[[troop.creature.name, troop.kind] for troop in army] for army in recipe.armies],
        "margin": round(south - north, 3),
        "won": (match.board.winner == sides[0].team) - (match.board.winner == sides[1].team),
        "lead": (scores[sides[0].team] - scores[sides[1].team]) / board.field.turn_limit,
        "leaders": sum((1 if each.side == sides[0].name else -1) * max(each.hp, 0) / each.max_hp for each in hunted),
        "luck": {sort: round(amount, 4) for sort, amount in dice.luck.items()},
    }


def read(files, game):
    lines = (line for file in files for line in Path(file).read_text("utf-8").splitlines())
    return [battle for battle in map(json.loads, lines) if battle["game"] == game]
