from dataclasses import replace

import pytest

from game.board.creature import Attack, Reduction
from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect
from game.engine.orders import Cast, Damage, Heal
from tests.effects import dice_spell
from tests.fields import KNIGHT, OGRE, SWORD, battle, character, foe, give, lines, piece
from tests.rules.abilities.monsters import (
    GUARD,
    WALL,
    preview,
    singles,
    strike,
    units,
    with_attack,
)
from tests.rules.action_scene import scenes

FLAME = Attack("slam", "melee", 10, Dice(2, 6, 2), (DamageEffect(Dice(2, 6), "fire"),))
FIREBALL = Ability("Fireball", (DamageEffect(Dice(bonus=36), "fire"),), 400, "circle", 20, "ref")
CURE = dice_spell("Cure", Dice(bonus=9), heals=True)


@pytest.mark.parametrize(
    ("defences", "fire_dice", "damage"),
    [
        ({}, 20, 140),
        ({"subtypes": ("fire",)}, 0, 80),
        ({"immune": ("fire",)}, 0, 80),
        ({"resist": (("fire", 5),)}, 20, 90),
        ({"resist": (("cold", 5),)}, 20, 140),
        ({"subtypes": ("cold",)}, 20, 170),
    ],
)
def test_defences_apply_to_each_roll_of_their_kind(defences, fire_dice, damage):
    match = units(with_attack(FLAME), replace(WALL, **defences))
    assert strike(match, 15, *[3] * (20 + fire_dice)) == damage


def test_the_preview_names_an_immunity():
    plan, _ = preview(units(with_attack(FLAME), replace(WALL, subtypes=("fire",))))
    assert plan.swings[0].damage == "20d6+20 plus 20d6 fire (immune to fire)"
    assert plan.swings[0].mean_damage == pytest.approx(0.95 * 90)


@pytest.mark.parametrize(("face", "damage"), [(1, 162), (20, 81)])
def test_a_fireball_on_three_frost_giants(face, damage):
    giants = replace(OGRE, hp=133, subtypes=("cold",))
    match = battle(character("A", 30, 50), foe("B", 30, 30, creature=giants))
    give(match, Cast("A", FIREBALL, at=(30, 30)), face)
    assert 1330 - piece(match, "B").hp == damage


@pytest.mark.parametrize(("kind", "hp"), [("humanoid", 29), ("undead", 11), ("construct", 20)])
def test_a_cure_harms_the_undead_and_does_nothing_for_a_construct(kind, hp):
    for order in (Cast("A", CURE, "B"), Heal("B", 9, "spell")):
        match = singles(KNIGHT, replace(GUARD, type=kind, routines=()), hp=20)
        give(match, order)
        assert piece(match, "B").hp == hp


def test_the_undead_take_no_criticals():
    match = singles(with_attack(SWORD), replace(GUARD, type="undead"))
    assert strike(match, 20, 4) == 8


def test_an_immune_figure_does_not_even_lose_the_least_point():
    wight = replace(scenes.BRUTE, immune=("plain weapons",))
    match = scenes.declare(scenes.scene(scenes.hero(), scenes.foe(creature=wight)), Hero="stand attack")
    assert scenes.plan(match, "Hero", "Foe").swings[0].mean_damage == 0
    assert "Damage: 1d8+1 (immune to plain weapons) = 0." in lines(scenes.attack(match, "Foe", 20))
    assert piece(match, "Foe").hp == 40


@pytest.mark.parametrize(
    ("order", "dice", "damage"),
    [
        (Damage("B", 12, "fire"), (), 7),
        (Damage("B", Dice(2, 6), "Cold"), (), 0),
        (Damage("B", Dice(2, 6)), (3, 4), 7),
        (Damage("B", 12, "slashing"), (), 2),
        (Damage("B", 12, "silver slashing"), (), 12),
    ],
)
def test_the_game_masters_damage_takes_dice_and_a_kind(order, dice, damage):
    devil = replace(GUARD, resist=(("fire", 5),), immune=("cold",), reduction=Reduction(10, (("silver",),)))
    match = singles(KNIGHT, devil)
    give(match, order, *dice)
    assert 34 - piece(match, "B").hp == damage


@pytest.mark.parametrize(("face", "damage"), [(20, 0), (1, 36)])
def test_evasion_makes_a_save_for_half_a_save_for_none(face, damage):
    match = battle(character("A", 30, 50), character("B", 30, 30, replace(KNIGHT, traits=("evasion",)), "Horde"))
    give(match, Cast("A", FIREBALL, at=(30, 30)), face)
    assert 60 - piece(match, "B").hp == damage


@pytest.mark.parametrize(("dice", "damage"), [((10,), 0), ((11, 1), 36)])
def test_spell_resistance_needs_a_caster_level_check(dice, damage):
    match = battle(character("A", 30, 50), character("B", 30, 30, replace(KNIGHT, spell_resistance=18), "Horde"))
    order = Cast("A", replace(FIREBALL, level=7), at=(30, 30))
    assert match.rules.plan_aim(match.board, order).changes == (("B", pytest.approx(-0.5 * (0.7 * 36 + 0.3 * 18))),)
    give(match, order, *dice)
    assert 60 - piece(match, "B").hp == damage


def test_immunity_to_magic_always_resists():
    match = battle(character("A", 30, 50), character("B", 30, 30, replace(KNIGHT, immune=("magic",)), "Horde"))
    assert lines(give(match, Cast("A", FIREBALL, at=(30, 30))))[-1] == "B: no effect from Fireball (immune to magic)."
