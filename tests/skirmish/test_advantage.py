from random import Random

import numpy as np
import pytest

from game.rules import RULESETS
from game.skirmish.advantage import Engagement, advantages, features
from game.skirmish.armies import matched_armies, random_army
from game.skirmish.forces import forces
from game.skirmish.generator import AIMS
from game.skirmish.ground import GROUNDS
from tests.benchmarks.fitting.advantage import columns_of, ridge

pytestmark = pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)


def advantage(engagement, keys, armies):
    sides = (features(engagement, key, [army]) for key, army in zip(keys, armies, strict=True))
    return advantages(engagement, *sides).item()


def drawn(rules, keys, budgets=(300, 300), seed=1):
    chance = Random(seed)
    return [random_army(forces(rules)[key], budget, chance) for key, budget in zip(keys, budgets, strict=True)]


def test_one_armys_advantage_is_the_others_handicap_on_every_ground_and_for_every_aim(rules):
    keys = ("crown", "undead")
    armies = drawn(rules, keys)
    for engagement in (Engagement(rules, 150, ground, aim) for ground in GROUNDS for aim in AIMS):
        ours = advantage(engagement, keys, armies)
        assert ours != 0
        assert advantage(engagement, keys[::-1], armies[::-1]) == pytest.approx(-ours)


def test_far_more_points_give_every_force_the_advantage(rules):
    engagement, keys = Engagement(rules, 300, "hills", "rout"), list(forces(rules))
    for pair in zip(keys, [*keys[1:], keys[0]], strict=True):
        assert advantage(engagement, pair, drawn(rules, pair, (375, 225))) > 0.1


@pytest.mark.parametrize("aim", AIMS)
def test_more_of_the_same_army_has_the_advantage_whatever_the_aim(rules, aim):
    for key in forces(rules):
        army, _ = drawn(rules, (key, key))
        assert advantage(Engagement(rules, 300, "hills", aim), (key, key), (army + army[-2:] * 2, army)) > 0


def test_a_slow_army_needs_more_to_hold_three_sites_than_to_rout_a_fast_one(rules):
    keys = ("deephold", "wildwood")
    armies = matched_armies(Engagement(rules, 300, "hills", "rout"), keys, Random(1))
    assert advantage(Engagement(rules, 300, "hills", "sites"), keys, armies) < -0.05


@pytest.mark.parametrize("aim", AIMS)
def test_the_matched_armies_are_far_more_even_than_any_two_of_the_same_budget(rules, aim):
    engagement, keys = Engagement(rules, 300, "river", aim), list(forces(rules))
    pairs = list(zip(keys, [*keys[4:], *keys[:4]], strict=True))
    matched = [abs(advantage(engagement, pair, matched_armies(engagement, pair, Random(1)))) for pair in pairs]
    unmatched = [abs(advantage(engagement, pair, drawn(rules, pair))) for pair in pairs]
    assert max(matched) < 0.05 < np.median(unmatched)


def test_fitting_to_the_estimates_own_figures_finds_them_again(rules):
    engagement, keys, rows, results = Engagement(rules, 300, "marsh", "leader"), ("horde", "abyss"), [], []
    for seed in range(150):
        armies = drawn(rules, keys, seed=seed)
        listed = [[(troop.creature.name, troop.kind) for troop in army] for army in armies]
        rows.append(columns_of(rules, engagement._asdict() | {"forces": keys, "armies": listed, "luck": {}}))
        results.append(advantage(engagement, keys, armies) + Random(seed).gauss(0, 0.005))
    names = list(rows[0])
    _, errors = ridge([np.array([row[name] for row in rows]) for name in names], names, np.array(results))
    assert errors.std() < 0.15 * np.std(results)
