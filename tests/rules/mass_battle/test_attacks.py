from dataclasses import replace

import pytest

from game.board.creature import Attack, Reduction
from game.board.dice import Dice
from game.board.effects import DamageEffect
from game.engine.orders import MakeAttack, Move
from game.engine.refusal import Refusal
from game.geometry.arcs import arc
from game.geometry.shapes import Square
from game.rules.mass_battle.scale import multiplier
from tests.fields import FALCHION, HULK, OGRE, ORC, attack_plan, battle, box, foe, give, lines, piece, table, unit

STRIKE = MakeAttack("Orcs", "Foe", "falchion")
THROW = MakeAttack("Orcs", "Foe", "javelin")
CLAW = Attack("claw", "melee", 5, Dice(0, 0, 1))
CLAWED = replace(ORC, routines=((CLAW, CLAW, Attack("bite", "melee", 0, Dice(0, 0, 3))), (FALCHION,)))


def armed(**figures):
    return replace(ORC, routines=((replace(FALCHION, **figures),),))


def lost(match, name="Foe"):
    return piece(match, name).max_hp - piece(match, name).hp


@pytest.mark.parametrize(
    ("at", "reaches"), [((20, 25), True), ((20, 24.99), False), ((24.6, 25.2), True), ((24.8, 25.2), False)]
)
def test_reach_is_the_gap(at, reaches):
    assert (attack_plan(unit("Orcs", 20, 30), foe("Foe", *at)).refusal is None) == reaches


def test_arcs():
    points = [(24.5, 25.5), (25, 30), (24.5, 34.5), (20, 35)]
    assert [arc(Square(20, 30, 0, 4), point) for point in points] == ["front", "side", "side", "rear"]


def test_no_melee_to_the_rear():
    with pytest.raises(Refusal, match="rear"):
        battle(unit("Orcs", 20, 30), foe("Foe", 20, 34)).give(STRIKE)


def test_the_marks_are_inclusive():
    ogres = (table(unit("O", 20, 30, creature=OGRE, hp=hp)).pieces["O"] for hp in (146, 145, 73, 72))
    assert [multiplier(each) for each in ogres] == [10, 5, 5, 2]


@pytest.mark.parametrize(
    ("at", "hp", "damage"),
    [
        ((20, 26), 50, 80),
        ((20, 26), 25, 40),
        ((20, 26), 12, 16),
        ((24, 30), 50, 40),
        ((24, 30), 25, 16),
        ((24, 30), 12, 8),
    ],
)
def test_strength_multiplies_the_dice(at, hp, damage):
    match = battle(unit("Orcs", 20, 30, hp=hp), foe("Foe", *at, creature=HULK))
    give(match, STRIKE, 15, *[2] * (damage // 4))
    assert lost(match) == damage


def test_the_log_shows_the_arithmetic():
    match = battle(unit("Orcs", 20, 30), foe("Foe", 20, 25, creature=OGRE))
    assert lines(give(match, STRIKE, 17, *[3] * 13, *[2] * 7)) == [
        "Orcs attacked Foe with falchion (to its front, x10): 17 + 4 = 21 against AC 16: hit. 20d4+40 = 93.",
        "Foe took 93: 197 of 290 hit points left.",
    ]


@pytest.mark.parametrize(("bonus", "face", "hits"), [(4, 9, True), (4, 8, False), (-30, 20, True), (30, 1, False)])
def test_to_hit_and_no_criticals_for_units(bonus, face, hits):
    match = battle(unit("Orcs", 20, 30, creature=armed(bonus=bonus)), foe("Foe", 20, 26, creature=HULK))
    give(match, STRIKE, face, *[1] * 20 * hits)
    assert lost(match) == 60 * hits


def test_each_roll_deals_at_least_one():
    match = battle(unit("Orcs", 20, 30, creature=armed(damage=Dice(1, 4, -2))), foe("Foe", 20, 26, creature=HULK))
    give(match, STRIKE, 15, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4)
    assert lost(match) == 12


def test_the_multiply_option_rolls_once():
    match = battle(unit("Orcs", 20, 30), foe("Foe", 20, 26, creature=HULK), damage="multiply")
    assert lines(give(match, STRIKE, 15, 1, 4))[0].endswith("(2d4+4) x10 = 90.")


@pytest.mark.parametrize(("gap_in", "penalty"), [(12, 0), (12.1, -2), (24, -2), (60, -8)])
def test_range_penalties(gap_in, penalty):
    (swing,) = attack_plan(unit("Orcs", 20, 100), foe("Foe", 20, 96 - gap_in), routine=1).swings
    assert sum(modifier.value for modifier in swing.modifiers) == 1 + penalty


def test_a_thrown_weapon_carries_five_increments():
    with pytest.raises(Refusal, match="Out of range"):
        battle(unit("Orcs", 20, 100), foe("Foe", 20, 96 - 60.1)).give(THROW)


def test_shooting_is_at_full_strength_to_the_rear():
    match = battle(unit("Orcs", 20, 30), foe("Foe", 20, 40, creature=HULK))
    give(match, MakeAttack("Orcs", "Foe"), 15, *[1] * 10)
    assert lost(match) == 40


@pytest.mark.parametrize(("friend", "target", "penalised"), [(ORC, ORC, False), (OGRE, ORC, True), (ORC, OGRE, True)])
def test_shooting_into_melee_goes_by_either_reach(friend, target, penalised):
    x = 20 + (4 + 2 * (friend is OGRE) + 4 + 2 * (target is OGRE)) / 2 + 2
    entries = unit("Orcs", 20, 30), foe("Foe", 20, 20, creature=target), unit("Friend", x, 20, creature=friend)
    assert (("into melee", -4) in attack_plan(*entries, routine=1).swings[0].modifiers) == penalised


@pytest.mark.parametrize(
    ("kind", "seen"), [("wall", False), ("building", False), ("woods", False), ("water", True), ("hill", True)]
)
def test_what_blocks_sight(kind, seen):
    refusal = attack_plan(
        unit("Orcs", 20, 30), foe("Foe", 20, 16), terrain=[box(kind, 10, 22, 30, 24)], routine=1
    ).refusal
    assert (refusal is None) == seen


def test_woods_give_cover_from_shots_only():
    woods = [box("woods", 10, 10, 30, 26)]
    assert attack_plan(unit("Orcs", 20, 30), foe("Foe", 20, 26), terrain=woods).swings[0].against == "AC 13"
    match = battle(unit("Orcs", 20, 30), foe("Foe", 20, 20), terrain=woods)
    assert lines(give(match, THROW, 15))[0].endswith("15 + 1 = 16 against AC 17 (+4 cover in the woods): miss.")


def test_no_melee_through_a_wall_but_round_its_end():
    entries = unit("Orcs", 20, 30), foe("Foe", 20, 25)
    assert attack_plan(*entries, terrain=[box("wall", 10, 27.4, 30, 27.6)]).refusal.rule == "walls"
    assert attack_plan(*entries, terrain=[box("wall", 10, 27.4, 19, 27.6)]).refusal is None


def test_each_attack_may_have_its_own_target():
    match = battle(
        unit("Orcs", 20, 30, creature=CLAWED), foe("Foe", 20, 26, creature=HULK), foe("Other", 24, 30, creature=HULK)
    )
    give(match, MakeAttack("Orcs", "Foe", "Claws", 1), 15)
    with pytest.raises(Refusal, match="one routine"):
        match.give(STRIKE)
    give(match, MakeAttack("Orcs", "Other"), 15, 15)
    assert (lost(match), lost(match, "Other")) == (10, 20)
    with pytest.raises(Refusal, match="No attack is left"):
        match.give(MakeAttack("Orcs", "Foe"))


def test_attacks_that_a_fallen_target_did_not_need_are_kept():
    match = battle(unit("Orcs", 20, 30, creature=CLAWED), foe("Foe", 20, 26, hp=5), foe("Other", 24, 30, creature=HULK))
    give(match, MakeAttack("Orcs", "Foe"), 15)
    assert piece(match, "Foe").state == "destroyed"
    assert match.prompt.text == 'Orcs may move up to 12" and attack again (2 left).'


def test_a_move_may_follow_the_attack_and_ends_the_routine():
    match = battle(unit("Orcs", 20, 30, creature=CLAWED), foe("Foe", 20, 26, creature=HULK))
    give(match, MakeAttack("Orcs", "Foe", count=1), 2)
    give(match, Move("Orcs", ((20, 30.5),)))
    assert match.prompt.attackers == ()


def test_reach_zero_strikes_in_contact_only():
    small = replace(ORC, reach_ft=0)
    assert attack_plan(unit("Orcs", 20, 30, creature=small), foe("Foe", 20, 26)).refusal is None
    assert "needs contact" in attack_plan(unit("Orcs", 20, 30, creature=small), foe("Foe", 20, 25.9)).refusal.reason


def test_a_reach_weapon_reaches_farther():
    assert attack_plan(unit("Orcs", 20, 30, creature=armed(reach_ft=10)), foe("Foe", 20, 24)).refusal is None


def test_a_swarm_needs_no_roll():
    match = battle(unit("Orcs", 20, 30, creature=armed(automatic=True)), foe("Foe", 20, 26, creature=HULK))
    give(match, STRIKE, *[1] * 20)
    assert lost(match) == 60


def test_a_touch_attack_goes_against_touch_ac():
    entries = unit("Orcs", 20, 30, creature=armed(touch=True)), foe("Foe", 20, 26, creature=replace(ORC, touch_ac=9))
    assert attack_plan(*entries).swings[0].against == "touch AC 9"


@pytest.mark.parametrize(("qualities", "damage"), [((), 10 * (1 + 2)), (("silver",), 10 * (6 + 2))])
def test_damage_reduction_comes_off_each_roll_but_not_off_extra_dice(qualities, damage):
    flaming = armed(qualities=qualities, extra=(DamageEffect(Dice(1, 6), "fire"),))
    tough = replace(HULK, reduction=Reduction(5, (("silver",),)))
    match = battle(unit("Orcs", 20, 30, creature=flaming), foe("Foe", 20, 26, creature=tough))
    give(match, STRIKE, 15, *[1] * 20, *[2] * 10)
    assert lost(match) == damage


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (MakeAttack("Orcs", "Friend"), "same team"),
        (MakeAttack("Orcs", "Nobody"), "no piece called"),
        (MakeAttack("Orcs", "Foe", "axe"), "only with falchion or javelin"),
        (MakeAttack("Orcs", "Foe", count=2), "from 1 to 1"),
        (MakeAttack("Foe", "Orcs"), "belongs to Orcs"),
    ],
)
def test_refusals(order, reason):
    with pytest.raises(Refusal, match=reason):
        battle(unit("Orcs", 20, 30), foe("Foe", 20, 26), unit("Friend", 24, 30)).give(order)
