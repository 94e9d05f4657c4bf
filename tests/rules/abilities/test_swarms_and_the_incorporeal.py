from dataclasses import replace

import pytest

from game.board.creature import Attack, Creature
from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect
from game.engine.orders import Cast
from tests.effects import dice_spell
from tests.fields import KNIGHT, battle, character, foe, give, piece
from tests.rules.abilities.monsters import (
    WALL,
    preview,
    singles,
    strike,
    units,
    with_attack,
)

SHADOWS = replace(WALL, subtypes=("incorporeal",))
BLADE = Attack("sword", "melee", 10, Dice(bonus=9), qualities=("slashing",))
MAGIC = replace(BLADE, qualities=("magic", "slashing"))


@pytest.mark.parametrize(("attack", "damage"), [(BLADE, 0), (MAGIC, 45)])
def test_a_multiplied_blow_on_shadows(attack, damage):
    assert strike(units(with_attack(attack), SHADOWS), 15) == damage


@pytest.mark.parametrize(("face", "damage"), [(50, 0), (51, 9)])
def test_a_single_blow_rolls_the_miss_chance(face, damage):
    match = singles(with_attack(MAGIC), SHADOWS)
    assert preview(match)[1].hit == pytest.approx(0.475)
    assert strike(match, 15, face) == damage


def test_the_incorporeal_touch_each_other():
    assert strike(units(with_attack(BLADE, subtypes=("incorporeal",)), SHADOWS), 15) == 90


@pytest.mark.parametrize(("kind", "damage"), [("fire", 10), ("force", 20)])
def test_a_template_loses_half_unless_it_is_force(kind, damage):
    match = singles(KNIGHT, replace(SHADOWS, routines=()))
    give(match, Cast("A", Ability("Blast", (DamageEffect(Dice(bonus=20), kind),), 0, "cone", 30), at=(30, 30)))
    assert 1000 - piece(match, "B").hp == damage


def test_a_fireball_covers_centipede_swarms():
    swarms = Creature("centipede swarm", "diminutive", 31, 18, 20, subtypes=("swarm",), fearless=True)
    match = battle(character("A", 30, 50), foe("B", 30, 30, creature=swarms))
    give(match, Cast("A", dice_spell("Fireball", Dice(bonus=12), 400, "circle", 20, "ref"), at=(30, 30)), 1)
    assert 310 - piece(match, "B").hp == 180


@pytest.mark.parametrize(
    ("size", "attack", "damage"),
    [
        ("diminutive", MAGIC, 0),
        ("diminutive", replace(BLADE, extra=(DamageEffect(Dice(bonus=2), "fire"),)), 20),
        ("tiny", BLADE, 40),
        ("tiny", replace(BLADE, qualities=("bludgeoning",)), 90),
    ],
)
def test_weapons_on_a_swarm(size, attack, damage):
    assert strike(units(with_attack(attack), replace(WALL, size=size, subtypes=("swarm",))), 15) == damage


def test_a_spell_for_one_target_fails_on_a_swarm():
    match = battle(character("A", 30, 50), foe("B", 30, 30, creature=replace(WALL, subtypes=("swarm",))))
    give(match, Cast("A", dice_spell("Dart", Dice(bonus=12), 400), "B"))
    assert piece(match, "B").hp == 10_000
