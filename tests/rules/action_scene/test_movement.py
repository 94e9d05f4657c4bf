import pytest

from game.engine.orders import (
    Hold,
    Move,
    Strike,
)
from game.engine.refusal import Refusal
from tests.fields import box, give, lines, piece
from tests.rules.action_scene.scenes import ARCHER, RULES, asked, declare, foe, hero, move, scene


def moving(*entries, **settings):
    return declare(scene(*entries, **settings), Hero="move attack", Foe="stand attack")


def test_a_move_is_up_to_the_speed_in_true_feet():
    match = moving(hero(), foe(x=30))
    with pytest.raises(Refusal, match=r"costs 30\.1 ft, and Hero can move 30 ft"):
        move(match, (13.01, 10))
    assert lines(move(match, (13, 10)))[0] == "Hero moved 30 ft of 30 ft."


def test_a_mover_stops_on_becoming_engaged():
    match = moving(hero(), foe(x=12))
    move(match, (13, 10), facing=90)
    assert piece(match, "Hero").pose == pytest.approx((11, 10, 90))
    assert asked(match) == (1, "combat", "Hero")


@pytest.mark.parametrize(("y", "x"), [(11, 11.5), (11.01, 13)])
def test_passing_within_5_ft_is_becoming_engaged(y, x):
    match = moving(hero(), foe(x=12, y=y))
    move(match, (13, 10))
    assert piece(match, "Hero").at == pytest.approx((x, 10))


def test_friends_are_passed_but_not_ended_on():
    match = moving(hero(), hero("Friend", 11), foe(x=30))
    assert RULES.plan_move(match.board, Move("Hero", ((12, 10),))).path[-1].at == (12, 10)
    assert RULES.plan_move(match.board, Move("Hero", ((11.2, 10),))).path[-1].at == pytest.approx((10.5, 10))


def test_an_engaged_enemy_still_blocks():
    match = moving(hero(), foe())
    move(match, (12, 10))
    assert piece(match, "Hero").at == pytest.approx((10.5, 10))


def test_a_wall_keeps_two_from_engaging():
    match = moving(hero(), foe(x=11.5, y=10.8), terrain=[box("wall", 9, 10.3, 14, 10.5)])
    move(match, (13, 10))
    assert piece(match, "Hero").at == (13, 10)


def test_rough_ground_costs_double():
    match = moving(hero(), foe(x=30), terrain=[box("rough", 11, 0, 20, 20)])
    assert RULES.plan_move(match.board, Move("Hero", ((13, 10),))).path[-1].at == pytest.approx((12, 10))


@pytest.mark.parametrize("withdraw", [True, False])
def test_half_speed_is_a_withdrawal_which_draws_nothing(withdraw):
    match = moving(hero(creature=ARCHER), foe())
    assert lines(move(match, (8.5, 10), withdraw=withdraw))[0].startswith("Hero withdrew 15 ft")
    assert asked(match) == (1, "combat", "Hero")


def test_an_order_to_withdraw_goes_no_farther():
    with pytest.raises(Refusal, match="can move 15 ft"):
        move(moving(hero(), foe()), (8.49, 10), withdraw=True)


def test_a_foe_spends_its_attack_on_a_runner_at_plus_2():
    match = moving(hero(creature=ARCHER), hero("Other", 12, on=1), foe())
    assert [each.by for each in RULES.plan_move(match.board, Move("Hero", ((7, 10),))).provocations] == ["Foe"]
    move(match, (7, 10))
    assert (match.prompt.piece, match.prompt.reaction) == ("Foe", True)
    give(match, Strike("Foe"), 13, 4)
    assert (piece(match, "Hero").hp, piece(match, "Hero").at) == (16, (7, 10))
    assert asked(match) == (2, "declarations", "Other"), "neither the runner nor the foe has an attack left"


def test_a_foe_that_holds_keeps_its_attack():
    match = moving(hero(), hero("Other", 12, on=1), foe())
    move(match, (7, 10))
    give(match, Hold("Foe"))
    assert asked(match) == (1, "combat", "Foe")


def test_a_runner_that_is_felled_gets_nowhere():
    match = moving(hero(hp=1), foe())
    move(match, (7, 10))
    give(match, Strike("Foe"), 13, 4, 12)
    assert (piece(match, "Hero").state, piece(match, "Hero").at) == ("unconscious", (10, 10))


def test_a_foe_that_declared_no_attack_has_no_blow():
    match = declare(scene(hero(), foe()), Hero="move none")
    move(match, (7, 10))
    assert asked(match) == (2, "declarations", "Foe")
