from dataclasses import replace

import pytest

from game.board.creature import Attack
from game.board.effects import Condition
from game.engine.orders import (
    Hold,
    Strike,
)
from game.engine.refusal import Refusal
from tests.effects import names
from tests.fields import box, give, lines, piece
from tests.rules.action_scene.scenes import (
    ARCHER,
    BOW,
    FIGHTER,
    armed,
    asked,
    attack,
    declare,
    foe,
    hero,
    move,
    needs,
    plan,
    scene,
)

NET = Attack("net", "ranged", bands_ft=(10, 15, 20))
TRIP_LINE = Attack("trip line", "ranged", increment_ft=10)
OIL = Attack("flask of oil", "ranged", bands_ft=(10, 30, 50))


def ambushed(creature=ARCHER, x=17, to=(14, 10), *others, **settings):
    """The foe has the higher initiative, and has set out."""
    match = scene(hero(creature=creature, on=1), foe(x=x), *others, **settings)
    declare(match, Hero="wait attack", Second="wait none", Foe="move attack")
    move(match, to)
    return match


def test_an_archer_who_waits_shoots_twice():
    match = ambushed()
    give(match, Strike("Hero"), 10, 2)
    assert asked(match) == (1, "combat", "Hero")
    attack(match, "Foe", 10, 3)
    assert (piece(match, "Foe").hp, piece(match, "Foe").at, match.board.turn) == (35, (14, 10), 2)


def test_an_archer_who_moves_shoots_once():
    match = declare(scene(hero(creature=ARCHER), foe(x=17)), Hero="move attack", Foe="move none")
    move(match, (11, 10))
    move(match, (15, 10))
    attack(match, "Foe", 10, 3)
    assert (piece(match, "Foe").hp, match.board.turn) == (37, 2)


@pytest.mark.parametrize(("x", "needed"), [(15.6, 11), (15.5, 10)])
def test_the_waiting_player_picks_the_point(x, needed):
    match = ambushed()
    assert match.prompt.stretches == (((17, 10), (14, 10)),)
    assert f"needing {needed}" in lines(give(match, Strike("Hero", (x, 10.1)), 2))[1]


def test_a_mover_that_is_killed_stops_at_that_point():
    match = declare(scene(hero(creature=ARCHER), foe(x=17, hp=1)), Hero="wait none", Foe="move none")
    move(match, (14, 10))
    give(match, Strike("Hero", (16, 10)), 11, 1)
    assert (piece(match, "Foe").state, piece(match, "Foe").at) == ("dead", (16, 10))


def test_only_visible_points_are_offered_or_taken():
    match = ambushed(ARCHER, 14, (14, 13), terrain=[box("wall", 12, 10.5, 12.1, 11)])
    assert [(round(stretch[0][1], 1), round(stretch[-1][1], 1)) for stretch in match.prompt.stretches] == [
        (10, 10.9),
        (12, 13),
    ]
    with pytest.raises(Refusal, match="cannot see"):
        match.give(Strike("Hero", (14, 11.5)))
    with pytest.raises(Refusal, match="not on the path"):
        match.give(Strike("Hero", (20, 10)))


def test_a_held_shot_comes_at_the_opportunity_fire_step():
    match = ambushed()
    give(match, Hold("Hero"))
    assert asked(match) == (1, "opportunity fire", "Hero")
    give(match, Strike("Hero"), 10, 2)
    assert (asked(match), piece(match, "Foe").hp) == ((1, "combat", "Hero"), 38)


def test_the_step_takes_an_attack_order_for_one_shot_only():
    twice = replace(ARCHER, routines=((BOW, BOW),))
    match = declare(scene(hero(creature=twice), foe(x=14)), Hero="wait attack")
    attack(match, "Foe", 10, 2)
    attack(match, "Foe", 10, 2, 10, 2)
    assert piece(match, "Foe").hp == 34


def test_no_shot_while_engaged():
    match = ambushed(ARCHER, 13, (10, 10))
    assert match.prompt.stretches[0][-1] == pytest.approx((11.1, 10))
    give(match, Hold("Hero"))
    assert asked(match) == (1, "combat", "Foe")
    assert asked(ambushed(ARCHER, 17, (14, 10), foe("Near", 9))) == (1, "combat", "Hero")


def test_a_weapon_that_reloads_gives_no_second_shot():
    match = ambushed(armed(FIGHTER, replace(BOW, name="crossbow", reloads=True)))
    give(match, Strike("Hero"), 2)
    assert asked(match) == (2, "declarations", "Hero")
    assert needs(match, "Hero", "Foe") == 10


def test_waiting_needs_a_missile():
    with pytest.raises(Refusal, match="no missile or trap"):
        declare(scene(hero(), foe()), Hero="wait attack")


def test_shots_fall_in_the_order_of_the_path_and_an_idle_one_is_kept():
    match = ambushed(ARCHER, 17, (14, 10), hero("Second", y=12, creature=ARCHER), foe("Far", 20, 18))
    give(match, Strike("Hero", (14.5, 10)))
    assert match.prompt.piece == "Second"
    said = lines(give(match, Strike("Second", (16, 10)), 2, 3))
    assert [line.split()[0] for line in said if " shot at " in line] == ["Second", "Hero"]


@pytest.mark.parametrize(("trap", "condition"), [(NET, "netted"), (TRIP_LINE, "prone")])
def test_a_trap_that_hits_ends_the_move_and_leaves_a_condition(trap, condition):
    match = ambushed(armed(FIGHTER, trap), 14, (11, 10))
    give(match, Strike("Hero", (12, 10)), 19)
    assert (piece(match, "Foe").at, piece(match, "Foe").hp, names(match, "Foe")) == ((12, 10), 40, [condition])


def test_a_net_is_thrown_once_in_a_round():
    match = ambushed(armed(FIGHTER, NET), 14, (12, 10))
    give(match, Strike("Hero"), 2)
    assert asked(match) == (2, "declarations", "Hero")


def test_a_trap_that_misses_does_nothing():
    match = ambushed(armed(FIGHTER, NET), 14, (11, 10))
    give(match, Strike("Hero", (12, 10)), 2)
    assert (piece(match, "Foe").at, names(match, "Foe")) == ((11, 10), [])


def test_a_trip_line_is_no_attack():
    assert plan(scene(hero(creature=armed(FIGHTER, TRIP_LINE)), foe(x=12)), "Hero", "Foe").refusal.rule == "traps"


@pytest.mark.parametrize("action", ["attack", "other"])
def test_oil_is_thrown_and_lit_in_one_round_and_burns_again_in_the_next(action):
    match = declare(scene(hero(creature=armed(FIGHTER, OIL), fire=True), foe(x=13)), Hero=f"wait {action}")
    attack(match, "Foe", 13)
    assert (piece(match, "Foe").hp, names(match, "Foe")) == (40, ["oiled"])
    attack(match, "Foe", 5)
    assert (piece(match, "Foe").hp, names(match, "Foe"), match.board.turn) == (35, ["burning"], 2)
    declare(match, 8)
    assert (piece(match, "Foe").hp, names(match, "Foe")) == (27, [])


def test_a_second_flask_is_kept_when_the_first_has_hit():
    thrower = armed(FIGHTER, OIL)
    match = ambushed(thrower, 14, (12, 10), hero("Second", y=11, creature=thrower, on=1))
    give(match, Strike("Hero", (12.5, 10)))
    assert "Second kept the shot: Foe is already drenched in oil." in lines(give(match, Strike("Second", (12, 10)), 19))


@pytest.mark.parametrize("fire", [True, False])
def test_only_a_figure_that_holds_fire_lights_oil(fire):
    match = declare(scene(hero(fire=fire), foe(conditions=(Condition("Oiled"),))), Hero="stand attack")
    if fire:
        attack(match, "Foe", 5, weapon="light the oil")
        assert (piece(match, "Foe").hp, names(match, "Foe")) == (35, ["burning"])
    else:
        with pytest.raises(Refusal, match="Hero holds no fire"):
            attack(match, "Foe", weapon="light the oil")
