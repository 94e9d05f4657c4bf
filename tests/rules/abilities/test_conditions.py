from dataclasses import replace

import pytest

from game.board.conditions import FELLED, STANDARD
from game.board.creature import Attack
from game.board.dice import Dice
from game.board.effects import Ability, Condition, ConditionEffect, DamageEffect
from game.engine.orders import Cast, Impose, Move
from game.engine.refusal import Refusal
from game.rules.common.condition_words import describe_condition
from tests.effects import dice_spell, lasting, names, rider
from tests.fields import KNIGHT, SWORD, end, give, lines, piece
from tests.rules.abilities.monsters import (
    GUARD,
    WALL,
    preview,
    singles,
    strike,
    units,
    with_attack,
)


def under(name, creature=KNIGHT):
    match = singles(creature, WALL)
    give(match, Impose("A", STANDARD[name]))
    return match


@pytest.mark.parametrize(("name", "attacks", "move_in"), [("hasted", 3, 12), ("slowed", 1, 3), ("nauseated", 0, 6)])
def test_attacks_and_speed(name, attacks, move_in):
    match = under(name)
    assert len(preview(match)[0].swings) == attacks
    assert match.rules.mobility(match.board, piece(match, "A")).allowance_in == move_in


def test_the_held_neither_move_nor_cast():
    match = under("held")
    for order in (Move("A", (), facing=90), Cast("A", dice_spell("Dart", Dice(1, 4), 100), "B")):
        with pytest.raises(Refusal, match="A is held, and cannot"):
            match.give(order)


def test_prone_counts_only_in_melee():
    both = replace(KNIGHT, routines=((SWORD,), (Attack("bow", "ranged", 10, Dice(1, 6), increment_ft=60),)))
    match = under("prone", both)
    plans = match.rules.plan_attacks(match.board, piece(match, "A"), piece(match, "B"))
    assert [sum(value for _, value in plan.swings[0].modifiers) for plan in plans] == [6, 10]


def test_a_unit_burns_by_the_burners_multiplier_until_its_next_activation_ends():
    burn = rider("burn", lasting(STANDARD["burning"], Dice(1, 4)), save="ref")
    match = units(with_attack(Attack("slam", "melee", 10), burn), WALL)
    strike(match, 15, 1)
    assert "B, burning: 10d6 = 20." in lines(end(match, *[2] * 10))
    end(match)
    assert (piece(match, "B").hp, names(match, "B")) == (9980, [])


def test_damage_wakes_a_sleeper():
    match = singles(KNIGHT, WALL)
    give(match, Impose("B", replace(FELLED, marks=("felled", "wakes"))))
    strike(match, 15, 1, count=1)
    assert names(match, "B") == []


def test_rage_begins_when_first_hurt():
    rage = Ability("rage", (ConditionEffect(STANDARD["raging"]),), trigger="hurt")
    match = singles(with_attack(SWORD), replace(WALL, abilities=(rage,)))
    assert names(match, "B") == []
    strike(match, 15, 1)
    assert names(match, "B") == ["raging"]


def test_a_hot_hide_burns_whoever_hits_it():
    heat = Ability("heat", (DamageEffect(Dice(1, 6), "fire"),), trigger="struck")
    match = singles(with_attack(SWORD), replace(WALL, abilities=(heat,)))
    strike(match, 15, 1, 5)
    assert piece(match, "A").hp == 29


def test_death_throes_catch_those_nearby_once():
    throes = Ability("death throes", (DamageEffect(Dice(bonus=20)),), 100, save="ref", trigger="death")
    match = singles(with_attack(SWORD), replace(GUARD, abilities=(throes,)), hp=1)
    strike(match, 15, 1, 20)
    end(match)
    assert piece(match, "A").hp == 24


@pytest.mark.parametrize(
    ("figures", "turn_word", "words"),
    [
        ({"until_turn": 1}, "turn", "to the end of this turn"),
        ({"until_turn": 2}, "round", "to the end of the next round"),
        ({"until_turn": 8}, "turn", "for 7 more turns"),
        ({"until_turn": 71}, "turn", "for 70 minutes"),
        ({"until_turn": 421}, "turn", "for 7 hours"),
        ({"until_turn": 301}, "round", "for 30 minutes"),
        ({"goes": 10}, "round", "for a minute"),
        ({"goes": 9}, "round", "for 9 rounds"),
        ({"goes": 10}, "turn", "for 10 rounds"),
    ],
)
def test_a_length_is_given_in_plain_words(figures, turn_word, words):
    assert describe_condition(Condition("odd", **figures), turn_word, 1) == f"odd ({words})"


def test_spells_that_are_left_to_the_game_master_stay_out_of_the_log():
    caster = replace(WALL, left_to_game_master=("other spells: knock", "telepathy", "other spell-like abilities"))
    assert [line for line in units(caster, WALL).log if "game master" in line] == [
        "Left to the game master: telepathy, of A."
    ]
