"""The odds against what is really rolled, over every course that the dice can take."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from game.board.conditions import AFRAID, FELLED, STANDARD
from game.board.creature import Attack, Reduction
from game.board.dice import Dice
from game.board.effects import Ability, Condition, DamageEffect, SapEffect
from game.engine.orders import Cast, MakeAttack, Use
from game.engine.play import Play
from game.rules.action_scene.combat import hits as scene_hits
from game.rules.common import timing
from game.rules.mass_battle import blows as battle_blows
from tests.effects import grab, lasting, rider
from tests.fields import piece
from tests.rules.abilities.monsters import GUARD, preview, singles, units, with_attack
from tests.rules.action_scene import scenes

SURE = Attack("claw", "melee", 0, Dice(1, 3), automatic=True)
TARGET = replace(GUARD, hp=9, fort=0, fearless=True, routines=())
PARALYSIS = rider("paralysis", lasting(FELLED, 3), save="fort", dc=11)
REND = Ability("rend", (DamageEffect(Dice(1, 2)),), trigger="rend")
CONSTRICT = Ability("constrict", (DamageEffect(Dice(1, 2)),), trigger="hold")
MIXED = (DamageEffect(Dice(1, 2, 2), "fire"), DamageEffect(Dice(1, 2), "cold", "none"))


def courses(match, order, answers=()):
    """The chance of each way in which the order can end, with the target as it then is."""
    play = Play(match.board)
    steps = carried_out(match.rules, play, order)
    try:
        prompt = next(steps)
        for answer in answers:
            prompt = steps.send(answer)
    except StopIteration:
        yield 1, play["B"]
        return
    faces = list(product(range(1, prompt.dice.sides + 1), repeat=prompt.count))
    for each in faces:
        yield from ((chance / len(faces), end) for chance, end in courses(match, order, (*answers, each)))


def carried_out(rules, play, order):
    """The order and the rakes that it brings on."""
    yield from rules.take(play, order)
    free_attack = (scene_hits if rules is scenes.RULES else battle_blows).free_attack
    yield from timing.settle(play, rules.consequences, free_attack)


def mean_loss(match, order):
    return sum(chance * (piece(match, "B").hp - end.hp) for chance, end in courses(match, order))


def in_a_scene(attacker, target):
    match = scenes.scene(scenes.hero("A", creature=attacker), scenes.foe("B", creature=target), criticals="simple")
    return scenes.declare(match, A="stand attack")


@pytest.mark.parametrize("fight", [singles, in_a_scene])
@pytest.mark.parametrize(
    ("attacker", "figures"),
    [
        (with_attack(SURE, rider("poison", SapEffect("con", Dice(1, 4)), save="fort")), {"hit_dice": 2}),
        (
            with_attack(SURE, rider("drain", SapEffect("levels", Dice(1, 2)))),
            {"hit_dice": 2, "reduction": Reduction(1)},
        ),
        (replace(with_attack(SURE, REND), routines=((SURE, SURE),)), {}),
        (with_attack(SURE, grab(3), CONSTRICT, size="large"), {}),
        (with_attack(replace(SURE, qualities=("energy", "fire"), automatic=False)), {"resist": (("fire", 2),)}),
        (with_attack(SURE), {"miss_chance": 20}),
    ],
)
def test_an_attack_on_a_single(fight, attacker, figures):
    match = fight(attacker, replace(TARGET, **figures))
    assert preview(match)[1].damage == pytest.approx(mean_loss(match, MakeAttack("A", "B")))


def test_riders_touch_fewer_of_a_unit_that_the_first_blow_has_thinned():
    plain, bite = (
        replace(SURE, name="slam", damage=Dice(1, 2, 3)),
        replace(SURE, damage=Dice(bonus=1), rider="paralysis"),
    )
    ghouls = replace(with_attack(SURE, PARALYSIS), routines=((plain, bite),))
    match = units(ghouls, TARGET, own={"hp": 1}, hp=27)
    assert preview(match)[1].damage == pytest.approx(mean_loss(match, MakeAttack("A", "B")))


@pytest.mark.parametrize("figures", [{"subtypes": ("cold",)}, {"resist": (("fire", 2),)}, {"traits": ("evasion",)}])
def test_a_units_breath(figures):
    breath = Ability("breath", MIXED, 0, "cone", 10, "ref", trigger="use")
    match = units(with_attack(SURE, breath), replace(TARGET, hp=5, **figures), own={"hp": 1})
    order = Use("A", "breath")
    assert match.rules.plan_aim(match.board, order).changes == (("B", pytest.approx(-mean_loss(match, order))),)


def test_a_spell_against_resistance():
    match = singles(GUARD, replace(TARGET, hp=5, spell_resistance=15))
    order = Cast("A", Ability("Storm", MIXED, 100, save="ref"), "B")
    assert match.rules.plan_aim(match.board, order).changes == (("B", pytest.approx(-mean_loss(match, order))),)


ROLLED = Attack("bite", "melee", 0, Dice(bonus=2))
FLAT = replace(SURE, damage=Dice(bonus=1))
TRIP = rider("trip", lasting(STANDARD["prone"], 1), save="ref", dc=11, attacks=("claw",))
DRAIN = Ability("blood drain", (SapEffect("con", Dice(1, 4)),), trigger="hold")
ASLEEP = Condition("asleep", ac=-4, stops_action=True, marks=("felled", "wakes"))


def two_attacks(*abilities, **figures):
    return replace(with_attack(FLAT, *abilities, **figures), routines=((FLAT, ROLLED),))


def thinned_units(attacker, target):
    return units(attacker, target, own={"hp": 1}, hp=12)


def check_odds(match):
    ends, odds = list(courses(match, MakeAttack("A", "B"))), preview(match)[1]
    states, stays = Counter(), sum(chance for chance, end in ends if end.fighting)
    for chance, end in ends:
        states[end.state] += chance
    del states["steady"]
    assert odds.damage == pytest.approx(sum(chance * (piece(match, "B").hp - end.hp) for chance, end in ends))
    assert dict(odds.outcomes) == pytest.approx(states)
    for name, shown in odds.conditions:
        had = sum(chance for chance, end in ends if end.fighting and name in [each.name for each in end.conditions])
        assert name == "Constitution damage" or shown == pytest.approx(had / stays)


@pytest.mark.parametrize("fight", [singles, in_a_scene, thinned_units])
@pytest.mark.parametrize(
    "attacker",
    [
        two_attacks(TRIP),
        two_attacks(grab(3, attacks=("claw",)), size="large"),
        with_attack(FLAT, grab(3), size="large", rakes=(replace(ROLLED, name="rake"),)),
        with_attack(FLAT, grab(3), DRAIN, size="large"),
    ],
    ids=["trip", "grab", "rake", "drain"],
)
def test_the_odds_follow_what_one_hit_does_for_the_next(fight, attacker):
    check_odds(fight(attacker, replace(TARGET, hp=3, hit_dice=1, ac=12, immune=("critical hits",))))


def test_the_first_hit_wakes_a_sleeper():
    check_odds(singles(two_attacks(), replace(TARGET, hp=3), conditions=(ASLEEP,)))


def test_fear_that_a_hit_carries_shakes_a_unit():
    howl = rider("fear", lasting(AFRAID, 1), save="will")
    check_odds(thinned_units(with_attack(FLAT, howl), replace(TARGET, hp=1, fearless=False)))


def test_a_hero_may_be_killed_outright_and_is_not_struck_again_once_down():
    heavy = replace(SURE, damage=Dice(1, 20))
    match = singles(replace(GUARD, routines=((heavy, heavy),)), replace(TARGET, hp=1), player_character=True)
    assert dict(preview(match)[1].outcomes) == pytest.approx({"down": 0.5, "dead": 0.5})
    check_odds(match)


def test_the_odds_say_what_they_leave_out():
    sapping = two_attacks(rider("poison", SapEffect("dex", Dice(1, 4))))
    barbed = replace(TARGET, abilities=(Ability("barbs", (DamageEffect(Dice(1, 4)),), trigger="struck"),))
    for fight in (singles, in_a_scene):
        assert preview(fight(sapping, barbed))[0].notes[-1] == (
            "The odds leave out the effect of poison and barbs on the later attacks"
        )
        assert not any("leave out" in note for note in preview(fight(two_attacks(TRIP), TARGET))[0].notes)
