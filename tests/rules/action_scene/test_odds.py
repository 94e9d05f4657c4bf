from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from game.board.creature import Attack
from game.board.dice import Dice
from game.engine.pending_order import PendingOrder
from game.engine.prompts import Roll
from tests.fields import piece
from tests.rules.action_scene.scenes import (
    BRUTE,
    FIGHTER,
    RULES,
    SWORD,
    declare,
    foe,
    hero,
    plan,
    scene,
)

KNIFE = Attack("knife", "melee", 3, Dice(1, 3, -1))
SHORT_CHARTS = {
    "critical": '[[row]]\nup_to = 1\ntext = "a"\nslays = true\n'
    '[[row]]\nup_to = 3\ntext = "b"\ntimes = 2\ndamage = "1d2"',
    "fumble": '[[row]]\nup_to = 1\ntext = "c"',
}


def every_course(board, order):
    """Plays the order out with every face of every die, and gives each last board with its chance."""
    courses = [((), 1.0)]
    while courses:
        answers, chance = courses.pop()
        flight = PendingOrder(RULES, board, order, 0, ())
        for answer in answers:
            flight.answer(answer)
        if not isinstance(roll := flight.prompt, Roll):
            yield flight.play.board, chance
        elif roll.dice.sides == 100:
            # No margin here is above 20, so the higher faces are all alike.
            courses += [((*answers, (face,)), chance * (0.01 if face < 21 else 0.8)) for face in range(1, 22)]
        elif "deflect" in roll.purpose:
            # The brute saves on 14.
            courses += [((*answers, (13,)), chance * 13 / 20), ((*answers, (14,)), chance * 7 / 20)]
        else:
            faces = list(product(range(1, roll.dice.sides + 1), repeat=roll.count))
            courses += [((*answers, each), chance / len(faces)) for each in faces]


@pytest.mark.parametrize(
    ("attacks", "target", "figures", "options"),
    [
        ((SWORD,), BRUTE, {"hp": 7}, {}),
        ((KNIFE, KNIFE), BRUTE, {"hp": 3}, {}),
        ((SWORD,), replace(BRUTE, armor_value=4), {"hp": 4, "player_character": True}, {"armor_value": True}),
        (
            (replace(KNIFE, bonus=-3, damage=Dice(1, 2)),) * 2,
            replace(BRUTE, mastery=(("spear", 3),)),
            {"hp": 3},
            {"mastery": True},
        ),
        ((KNIFE,), BRUTE, {"hp": 4}, {"criticals": "charts", "charts": SHORT_CHARTS}),
    ],
)
def test_the_odds_are_those_of_playing_every_roll(attacks, target, figures, options):
    match = scene(hero(creature=replace(FIGHTER, routines=(attacks,))), foe(creature=target, **figures), **options)
    board, chosen = declare(match, Hero="stand attack").board, plan(match, "Hero", "Foe")
    lost, hit, states = 0, 0, Counter()
    for after, chance in every_course(board, chosen.order):
        lost += chance * (figures["hp"] - after.pieces["Foe"].hp)
        hit += chance * (after.pieces["Foe"].hp < figures["hp"])
        states[after.pieces["Foe"].state] += chance
    del states["steady"]
    odds = RULES.odds(board, board.pieces["Hero"], chosen)
    assert (odds.hit, odds.damage, dict(odds.outcomes)) == (
        pytest.approx(hit),
        pytest.approx(lost),
        pytest.approx(states),
    )


@pytest.mark.parametrize("criticals", ["simple", "charts", "off"])
def test_the_quick_mean_is_exact_against_a_target_that_cannot_fall(criticals):
    wall = replace(BRUTE, hp=500, armor_value=4)
    charts = {"critical": SHORT_CHARTS["critical"].replace("slays = true", "")}
    match = scene(hero(), foe(creature=wall), armor_value=True, criticals=criticals, charts=charts)
    chosen = plan(match, "Hero", "Foe")
    assert chosen.mean_damage == pytest.approx(RULES.odds(match.board, piece(match, "Hero"), chosen).damage)
