"""The odds against what is really rolled, over every course that the dice can take."""

from dataclasses import replace

import pytest

from game.board.conditions import FELLED
from game.board.creature import Attack, Reduction
from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect, SapEffect
from game.engine.orders import Cast, MakeAttack, Use
from game.engine.play import Play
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
    steps = match.rules.take(play, order)
    try:
        prompt = next(steps)
        for answer in answers:
            prompt = steps.send(answer)
    except StopIteration:
        yield 1, play["B"]
        return
    faces = [()]
    for _ in range(prompt.count):
        faces = [(*each, face) for each in faces for face in range(1, prompt.dice.sides + 1)]
    for each in faces:
        yield from ((chance / len(faces), end) for chance, end in courses(match, order, (*answers, each)))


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
