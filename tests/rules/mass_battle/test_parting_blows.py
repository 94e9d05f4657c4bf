from dataclasses import replace

import pytest

from game.board.creature import Attack
from game.board.dice import Dice
from game.board.effects import Condition
from game.engine.orders import End, Hold, Impose, MakeAttack, Move, Set, Strike
from game.engine.refusal import Refusal
from game.players import choose
from game.rules import DEFAULT
from tests.fields import HULK, KNIGHT, battle, box, character, end, foe, give, lines, piece

CLAW, BITE = Attack("claw", "melee", 9, Dice(1, 6)), Attack("bite", "melee", 4, Dice(1, 8))
BEASTS = replace(HULK, routines=((CLAW, BITE),))
STEP = Move("Hero", ((20, 24),))
MISSES = (1,) * 10


def after_a_hit(facing=180, creature=BEASTS, hit=(12, 3), **settings):
    """The hero stands half an inch inside the unit's reach, and has struck once."""
    match = battle(character("Hero", 20, 23), foe("Foe", 20, 20, facing, creature, acts_on=1), **settings)
    give(match, MakeAttack("Hero", "Foe", count=1), *hit)
    return match


def test_a_step_out_of_reach_draws_the_whole_routine():
    match = after_a_hit()
    plan = DEFAULT.plan_move(match.board, STEP)
    assert [(each.by, each.whole_routine) for each in plan.provocations] == [("Foe", True)]
    assert plan.provocations[0].pose.at == pytest.approx((20, 23.5), abs=1e-5)
    assert plan.notes == ("Parting blows from Foe: 10 attacks, for about 14 damage",)
    give(match, STEP, *(19, 6) * 5, *(19, 2) * 5)
    assert (piece(match, "Hero").hp, piece(match, "Hero").at) == (20, (20, 24))


@pytest.mark.parametrize(("facing", "turned"), [(0, 180), (100, 190), (270, 180)])
def test_the_unit_first_turns_by_right_angles(facing, turned):
    match = after_a_hit(facing)
    assert "Foe turned to face Hero." in lines(give(match, STEP, *MISSES))
    assert piece(match, "Foe").pose.facing == turned


def test_they_come_after_the_attack_of_opportunity_and_a_withdrawal_escapes_only_that():
    match = after_a_hit()
    end(match)
    away = Move("Hero", ((20, 26),))
    for order, drawn in ((away, [False, True]), (replace(away, withdraw=True), [True])):
        assert [each.whole_routine for each in DEFAULT.plan_move(match.board, order).provocations] == drawn
    give(match, away, 1, *MISSES)


def test_they_are_made_once_between_two_activations():
    match = after_a_hit()
    give(match, STEP, *MISSES)
    end(match)
    give(match, Move("Hero", ((20, 23),)))
    give(match, MakeAttack("Hero", "Foe", count=1), 12, 3)
    end(match)
    give(match, STEP)


def test_none_follow_a_miss_or_a_move_within_reach():
    give(after_a_hit(hit=(1,)), STEP)
    give(after_a_hit(), Move("Hero", ((20.5, 23.5),)))


@pytest.mark.parametrize("order", [Set("Foe", state="broken"), Impose("Foe", Condition("held", stops_action=True))])
def test_a_unit_that_is_broken_or_cannot_act_makes_none(order):
    match = after_a_hit()
    give(match, order)
    give(match, STEP)


def test_the_units_activation_clears_what_it_owes():
    match = after_a_hit()
    assert (
        "Parting blows for Hero, if it leaves this unit's reach" in DEFAULT.card(match.board, piece(match, "Foe")).notes
    )
    while match.board.turn == 1:
        end(match)
    give(match, STEP)


def test_the_side_is_asked_and_may_hold():
    match = after_a_hit(0, reactions="ask")
    give(match, STEP)
    assert [offer.order for offer in match.prompt.offers] == [Strike("Foe"), Hold("Foe")]
    give(match, Hold("Foe"))
    assert (piece(match, "Foe").pose.facing, piece(match, "Hero").at) == (0, (20, 24))


def test_attacks_of_shorter_reach_are_made_too():
    match = after_a_hit(creature=replace(HULK, routines=((CLAW, replace(BITE, reach_ft=7.5)),)))
    give(match, Move("Hero", ((20, 24.5),)), 1, *MISSES)


def test_a_character_that_falls_goes_no_farther():
    match = after_a_hit()
    give(match, Set("Hero", hp=6))
    give(match, STEP, 19, 6)
    assert piece(match, "Hero").state == "down"


def test_the_computer_does_not_step_into_them():
    match = after_a_hit(creature=replace(BEASTS, routines=((CLAW,) * 4,)))
    give(match, MakeAttack("Hero", "Foe"), 1)
    order = choose("tactician", DEFAULT, match.board, match.prompt)
    assert order == End("Hero") or not DEFAULT.plan_move(match.board, order).provocations


def runner(**settings):
    return battle(character("Hero", 20, 60, replace(KNIGHT, speed_ft=40)), foe("Foe", 100, 20, acts_on=1), **settings)


def test_a_character_covers_no_more_ground_in_a_turn_than_a_unit():
    match = runner()
    for y in (52, 44):
        give(match, Move("Hero", ((20, y),)))
        end(match)
    assert match.prompt.movers == ()
    with pytest.raises(Refusal, match='at most 16" in a turn'):
        match.give(Move("Hero", ((20, 43.9),)))
    while match.board.turn == 1:
        end(match)
    give(match, Move("Hero", ((20, 36),)))


def test_slow_ground_counts_double_and_the_preview_says_what_is_left():
    match = runner(terrain=[box("rough", 0, 0, 40, 100)])
    for y in (56, 53.5):
        give(match, Move("Hero", ((20, y),)))
        end(match)
    able = DEFAULT.mobility(match.board, piece(match, "Hero"))
    assert (able.allowance_in, able.attack_allowance_in, able.turn_allowance_in) == pytest.approx((3, 3, 16))
    assert (
        '1" of its 16" for this turn will be left' in DEFAULT.plan_move(match.board, Move("Hero", ((20, 52.5),))).notes
    )
