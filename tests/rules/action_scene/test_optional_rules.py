from dataclasses import replace

import pytest

from game.board.dice import Dice
from game.engine.orders import (
    Cast,
    Declare,
    Heal,
)
from game.engine.refusal import Refusal
from tests.effects import dice_spell, names
from tests.fields import end, give, lines, piece
from tests.rules.action_scene.scenes import (
    ARCHER,
    BRUTE,
    FIGHTER,
    GOBLIN,
    RULES,
    SPEAR,
    SWORD,
    armed,
    asked,
    attack,
    declare,
    duel,
    foe,
    hero,
    move,
    needs,
    offered,
    plan,
    scene,
)

MASTER = replace(FIGHTER, mastery=(("sword", 3),))


def notes(match, name):
    return RULES.card(match.board, piece(match, name)).notes


def test_all_are_off_by_default():
    match = duel(hero(creature=MASTER), foe(creature=replace(BRUTE, armor_value=3)))
    assert [each.label for each in RULES.plan_attacks(match.board, piece(match, "Hero"), piece(match, "Foe"))] == [
        "sword"
    ]
    attack(match, "Foe", 12, 8)
    assert (piece(match, "Foe").hp, names(match, "Foe")) == (31, [])
    with pytest.raises(Refusal, match="optional rule"):
        match.give(Declare("Foe", "stand", "attack", "smash"))


# Pain. The brute's threshold is 15% of 40, which is 6.


@pytest.mark.parametrize(
    ("dice", "wounds"), [([12, 5], []), ([12, 6, 7], ["weapon arm wound"]), ([20, 1, 1], ["leg wound"])]
)
def test_a_hit_above_the_threshold_or_a_critical_wounds(dice, wounds):
    match = duel(pain=True)
    attack(match, "Foe", *dice)
    assert names(match, "Foe") == wounds


def test_the_threshold_is_the_creatures_own_and_at_least_1():
    match = scene(hero(creature=replace(FIGHTER, pain_threshold=50)), foe(creature=GOBLIN), pain=True)
    assert "Pain threshold 10 (50%)" in notes(match, "Hero") and "Pain threshold 1 (15%)" in notes(match, "Foe")


def test_wounds_add_up_on_the_card_in_the_odds_and_in_the_log_until_healed():
    match = scene(hero(), foe(), pain=True)
    for _ in range(2):
        attack(declare(match, Hero="stand attack"), "Foe", 12, 6, 7)
    assert "weapon arm wound 2 (-2 attack), until healed" in notes(match, "Foe")
    assert plan(match, "Foe", "Hero").swings[0].hit_chance == 0.1
    said = lines(attack(declare(match, Foe="stand attack"), "Hero", 18))[0]
    assert "needing 19 (THAC0 19; AC 4; -2 weapon arm wound, -2 weapon arm wound 2)" in said
    give(match, Heal("Foe", 1))
    assert names(match, "Foe") == []


def test_the_dead_roll_no_wound():
    match = duel(hero(), foe(hp=7), pain=True)
    attack(match, "Foe", 12, 8)
    assert match.board.winner == "Party"


# Armor value


@pytest.mark.parametrize(("dice", "lost"), [([12, 6], 4), ([12, 1], 1), ([20, 6], 11)])
def test_armor_value_comes_off_each_hit_after_doubling_and_leaves_1(dice, lost):
    match = duel(hero(), foe(creature=replace(BRUTE, armor_value=3)), armor_value=True)
    attack(match, "Foe", *dice)
    assert piece(match, "Foe").hp == 40 - lost


def test_armor_stops_no_spell_and_pain_counts_what_gets_through():
    mage = replace(FIGHTER, spells=(dice_spell("Bolt", Dice(1, 6), 60),))
    match = duel(hero(creature=mage), foe(creature=replace(BRUTE, armor_value=3)), armor_value=True, pain=True)
    attack(match, "Foe", 12, 8)
    give(declare(match, Hero="stand spell"), Cast("Hero", "Bolt", "Foe"), 4)
    assert (piece(match, "Foe").hp, names(match, "Foe")) == (30, [])


# Unarmed combat


@pytest.mark.parametrize(("save", "left"), [(14, []), (13, ["stunned"])])
def test_a_strike_deals_1_plus_strength_and_may_stun(save, left):
    match = duel(hero(creature=replace(FIGHTER, strength=2)), foe(), unarmed=True)
    attack(match, "Foe", 13, save, weapon="strike")
    assert (piece(match, "Foe").hp, names(match, "Foe")) == (37, left)
    assert names(declare(match), "Foe") == []


def wrestle(match, name, other, *dice):
    attack(declare(match, **{name: "stand attack"}), other, *dice, weapon="wrestle")
    return names(match, "Foe")


def test_wrestling_goes_a_step_at_a_time():
    match = scene(hero(creature=replace(FIGHTER, wrestling=2)), foe(), unarmed=True)
    assert plan(match, "Hero", "Foe", "wrestle").swings[0].hit_chance == 229 / 400
    steps = [wrestle(match, "Hero", "Foe", mine, 10) for mine in (7, 9, 8, 9, 7, 9, 9, 9)]
    assert [step and step[0] for step in steps] == [
        [],
        "grabbed",
        "grabbed",
        "taken down",
        "grabbed",
        "taken down",
        "pinned",
        "pinned",
    ]
    assert plan(match, "Foe", "Hero", "spear").refusal.reason == "Foe is pinned, and can only wrestle."
    assert wrestle(match, "Foe", "Hero", 13, 10) == ["taken down"]
    assert wrestle(match, "Foe", "Hero", 11, 10) == ["pinned"]


def test_the_held_cannot_move_until_the_holder_leaves():
    match = scene(hero(), foe(), unarmed=True)
    wrestle(match, "Hero", "Foe", 11, 10)
    assert asked(declare(match, Foe="move none"))[0] == 3
    move(declare(match, Hero="move none"), (9, 10))
    assert names(match, "Foe") == []


def test_tied_wrestlers_may_each_get_a_hold():
    match = declare(scene(hero(on=5), foe(), unarmed=True), Hero="stand attack", Foe="stand attack")
    attack(match, "Foe", 11, 10, weapon="wrestle")
    attack(match, "Hero", 11, 10, weapon="wrestle")
    assert names(match, "Hero") == names(match, "Foe") == ["grabbed"]


# Maneuvers


@pytest.mark.parametrize(
    ("x", "expected"),
    [
        (11, {"Parry", "Smash", "Disarm"}),
        (12.9, {"Set spear", "Parry", "Smash", "Disarm"}),
        (13, {"Charge", "Set spear", "Parry", "Smash", "Disarm"}),
        (20, set()),
    ],
)
def test_maneuvers_are_offered_only_where_they_are_possible(x, expected):
    match = scene(hero(), foe(x=x), maneuvers=True)
    assert {label for label, order in offered(match).items() if order.maneuver} == expected


def test_a_sword_cannot_be_set_and_a_claw_cannot_be_knocked_away():
    match = scene(hero(on=1), foe(x=13, creature=armed(BRUTE, replace(SPEAR, name="claw"))), maneuvers=True)
    assert {label for label, order in offered(match).items() if order.maneuver} == {"Charge", "Parry", "Smash"}
    with pytest.raises(Refusal, match="Hero cannot set spear: that needs a spear"):
        match.give(Declare("Hero", "stand", "attack", "set spear"))


@pytest.mark.parametrize(("path", "needed"), [([(12, 10)], (10, 14)), ([(11, 9), (12, 10)], (12, 15))])
def test_a_charge_is_20_ft_straight(path, needed):
    match = duel(hero(), foe(x=13), action="move attack charge", maneuvers=True)
    move(match, *path)
    assert (needs(match, "Hero", "Foe"), needs(match, "Foe", "Hero")) == needed
    end(match)
    assert (needs(match, "Hero", "Foe"), needs(match, "Foe", "Hero")) == (12, 15)


def test_a_set_spear_strikes_a_charger_first_for_double():
    match = declare(scene(hero(), foe(x=13), maneuvers=True), Hero="move attack charge", Foe="stand attack set spear")
    move(match, (13, 10))
    assert match.prompt.piece == "Foe"
    attack(match, "Hero", 14, 4)
    assert (piece(match, "Hero").hp, match.prompt.piece) == (12, "Hero")


def test_a_set_spear_is_a_plain_attack_on_one_who_walks_up():
    match = declare(scene(hero(), foe(x=13), maneuvers=True), Hero="move attack", Foe="stand attack set spear")
    move(match, (13, 10))
    end(match)
    attack(match, "Hero", 15, 4)
    assert piece(match, "Hero").hp == 16


def test_a_parry_gives_up_the_attack_for_minus_4_in_melee():
    match = scene(hero(), foe(), foe("Bow", 14, creature=ARCHER), maneuvers=True)
    declare(match, Hero="stand attack parry", Foe="stand attack")
    assert (match.prompt.piece, needs(match, "Foe", "Hero"), needs(match, "Bow", "Hero", "short bow")) == (
        "Foe",
        19,
        12,
    )


def test_a_smash_comes_last_at_minus_5_for_double():
    match = declare(scene(hero(), foe(), maneuvers=True), Hero="stand attack smash", Foe="stand attack")
    assert match.prompt.piece == "Foe"
    end(match)
    assert needs(match, "Hero", "Foe") == 17
    attack(match, "Foe", 17, 4)
    assert piece(match, "Foe").hp == 30


@pytest.mark.parametrize(("save", "left"), [(14, []), (13, ["dropped spear"])])
def test_a_disarm_deals_nothing(save, left):
    match = duel(action="stand attack disarm", maneuvers=True)
    attack(match, "Foe", 20, save)
    assert (piece(match, "Foe").hp, names(match, "Foe")) == (40, left)


# Weapon mastery


@pytest.mark.parametrize(("rank", "to_hit", "damage"), [(1, 0, 0), (2, 2, 1), (3, 4, 2), (4, 6, 3), (5, 8, 4)])
def test_each_rank_adds_to_hit_and_damage(rank, to_hit, damage):
    match = duel(hero(creature=replace(FIGHTER, mastery=(("sword", rank), ("spear", 5)))), foe(), mastery=True)
    assert needs(match, "Hero", "Foe") == 12 - to_hit
    attack(match, "Foe", 12, 4)
    assert piece(match, "Foe").hp == 35 - damage


@pytest.mark.parametrize(("first", "hp"), [([15, 12], 17), ([15, 11, 2], 15)])
def test_an_expert_tries_to_deflect_one_melee_hit_a_round(first, hp):
    match = scene(hero(creature=MASTER), foe(), foe("Second", 9), mastery=True)
    attack(declare(match, Foe="stand attack", Second="stand attack"), "Hero", *first)
    attack(match, "Hero", 15, 3)
    attack(declare(match, Foe="stand attack"), "Hero", 15, 12)
    assert piece(match, "Hero").hp == hp


@pytest.mark.parametrize(("rank", "x", "creature"), [(2, 11, BRUTE), (5, 14, ARCHER)])
def test_the_second_rank_deflects_nothing_and_no_rank_a_shot(rank, x, creature):
    match = scene(
        hero(creature=replace(FIGHTER, mastery=(("sword", rank),))), foe(x=x, creature=creature), mastery=True
    )
    attack(declare(match, Foe="stand attack"), "Hero", 15, 3)
    assert piece(match, "Hero").hp == 17


def test_in_a_tie_the_master_watches_the_hardest_hitter():
    match = scene(
        hero(creature=MASTER, on=5), foe("Light"), foe("Heavy", 9, creature=armed(BRUTE, SWORD)), mastery=True
    )
    attack(declare(match, Light="stand attack", Heavy="stand attack"), "Hero", 15, 3)
    attack(match, "Hero", 15, 12)
    assert piece(match, "Hero").hp == 17


def test_a_rank_finds_its_weapon_under_a_longer_name_and_the_card_tells_when_it_finds_none():
    creature = armed(FIGHTER, replace(SWORD, name="+1 long sword"), mastery=(("sword", 2), ("axe", 3)))
    match = scene(hero(creature=creature), foe(), mastery=True)
    assert needs(match, "Hero", "Foe") == 10
    assert "Expert with the axe: not carried" in notes(match, "Hero")


def test_the_numbers_can_be_replaced():
    own = "rank = [" + ", ".join(['{ name = "adept", attack = 7 }'] * 5) + "]"
    assert needs(duel(hero(creature=MASTER), foe(), mastery=True, charts={"mastery": own}), "Hero", "Foe") == 5


def test_all_together_with_a_chart_critical():
    switches = dict.fromkeys(("pain", "armor_value", "unarmed", "maneuvers", "mastery"), True)
    brute = replace(BRUTE, armor_value=2, mastery=(("spear", 3),))
    match = duel(
        hero(creature=MASTER), foe(creature=brute), action="stand attack smash", criticals="charts", **switches
    )
    # The d20, the d100, the save to deflect, the damage, the chart and the wound.
    said = lines(attack(match, "Foe", 18, 5, 13, 2, 16, 10))
    assert "Damage: 1d8+3 (+2 expert) = 5, x2 (smash), x2 (critical), less 2 (armor value): 18." in said
    assert (piece(match, "Foe").hp, names(match, "Foe")) == (22, ["lamed", "head wound"])
