from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from game.board.battlefield import Seat
from game.board.creature import Attack, Reduction
from game.board.dice import Dice
from game.board.effects import DamageEffect
from game.engine.match import Match
from game.engine.prompts import Roll
from game.rules import DEFAULT
from tests.fields import KNIGHT, OGRE, ORC, battle, character, foe, unit

JAB = Attack("jab", "melee", 4, Dice(1, 2, 1), threat=19)


def previewed(match):
    board = match.board
    plan = DEFAULT.plan_attacks(board, board.pieces["A"], board.pieces["B"])[0]
    return plan, DEFAULT.odds(board, board.pieces["A"], plan)


def enumerated(match, order):
    """Plays every way in which the dice can fall, and gives each ending's chance."""
    match.seats = dict.fromkeys(match.seats, Seat(real_dice=True))
    match.give(order)
    endings = Counter()

    def follow(entries, chance):
        branch = Match(DEFAULT, match.start, entries=entries, seats=match.seats)
        if not isinstance(roll := branch.prompt, Roll):
            endings[branch.board.pieces["B"].state, branch.board.pieces["B"].hp] += chance
            return
        # Faces that lead to the same log, but for their own numbers, need following only once.
        alike = {}
        for faces in product(range(1, roll.dice.sides + 1), repeat=roll.count):
            branch = Match(DEFAULT, match.start, entries=entries, seats=match.seats)
            branch.enter(faces)
            key = (branch.board.pieces["B"].state, branch.prompt, faces if roll.dice.sides < 20 else None)
            alike.setdefault(key, []).append(branch.entries)
        for same in alike.values():
            follow(same[0], chance * len(same) / roll.dice.sides**roll.count)

    follow(match.entries, 1)
    return endings


@pytest.mark.parametrize(
    ("attacker", "settings"),
    [
        (unit("A", 20, 30, creature=replace(ORC, routines=((JAB, JAB),)), hp=12), {}),
        (unit("A", 20, 30, creature=replace(ORC, routines=((JAB, JAB),)), hp=12), {"damage": "multiply"}),
        (
            character("A", 20, 28.5, creature=replace(KNIGHT, routines=((replace(JAB, threat=21),) * 2,))),
            {"limit_character_morale": True},
        ),
    ],
)
def test_odds_equal_enumeration(attacker, settings):
    target = foe("B", 20, 26, creature=replace(ORC, hp=2, will=5), hp=11, state="shaken")
    match = battle(attacker, target, foe("Rest", 60, 60), **settings)
    plan, odds = previewed(match)
    endings = enumerated(match, plan.order)
    assert odds.damage == pytest.approx(sum((11 - hp) * chance for (_, hp), chance in endings.items()))
    assert odds.hit == pytest.approx(1 - endings["shaken", 11])
    states = Counter()
    for (state, _), chance in endings.items():
        states[state] += chance * (state != "shaken")
    assert dict(odds.outcomes) == pytest.approx(dict(+states))


def test_criticals_reduction_and_extra_dice_by_hand():
    flaming = replace(JAB, extra=(DamageEffect(Dice(1, 4), "fire"),))
    tough = replace(ORC, hp=50, reduction=Reduction(3))
    plan, odds = previewed(
        battle(
            character("A", 20, 28.5, creature=replace(KNIGHT, routines=((flaming,),))), foe("B", 20, 26, creature=tough)
        )
    )
    # Hits 60% of the time for the fire's 2.5 alone; 10% x 60% are criticals, where 2d2+2 less 3 adds 2.
    assert [odds.damage, plan.mean_damage] == pytest.approx([0.6 * 2.5 + 0.06 * 2] * 2)


def test_odds_match_rolled_results():
    start = battle(unit("A", 20, 30), foe("B", 20, 25, creature=OGRE, hp=165), foe("Rest", 60, 60))
    plan, odds = previewed(start)
    results = []
    for seed in range(1500):
        match = start.branch(1, seed)
        match.give(plan.order)
        results.append(match.board.pieces["B"])
    assert sum(165 - each.hp for each in results) / 1500 == pytest.approx(odds.damage, abs=3)
    assert sum(each.state == "shaken" for each in results) / 1500 == pytest.approx(
        dict(odds.outcomes)["shaken"], abs=0.035
    )
