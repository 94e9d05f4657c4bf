from dataclasses import replace

import pytest

from game.board.conditions import STANDARD
from game.board.dice import Dice
from game.engine.orders import (
    CallSave,
    Cast,
    Damage,
    Declare,
    Impose,
    Move,
    Surrender,
)
from game.engine.refusal import Refusal
from tests.effects import dice_spell
from tests.fields import box, end, give, piece
from tests.rules.action_scene.scenes import (
    ARCHER,
    BRUTE,
    GOBLIN,
    RULES,
    asked,
    declare,
    foe,
    hero,
    move,
    offered,
    plan,
    scene,
)


def warband(count=8):
    return scene(hero(), *(foe(f"G{number}", 20, 2 + number, GOBLIN, group="goblins") for number in range(count)))


def kill(match, *numbers):
    for number in numbers:
        give(match, Damage(f"G{number}", 3))


def states(match):
    return {each.state for each in match.board.pieces.values() if each.side == "Monsters" and each.state != "dead"}


def shaken(**slots):
    match = scene(hero(), foe(x=14.5, creature=replace(ARCHER, morale=7), state="shaken"))
    return declare(match, **slots)


@pytest.mark.parametrize(("dice", "state"), [((3, 4), "steady"), ((4, 4), "shaken")])
def test_a_group_checks_once_at_its_first_death(dice, state):
    match = warband()
    kill(match, 0)
    assert states(declare(match, *dice)) == {state}


@pytest.mark.parametrize(("sleepers", "dice", "state"), [(1, (), "steady"), (2, (4, 4), "shaken")])
def test_the_sleeping_count_towards_half_down(sleepers, dice, state):
    match = warband(4)
    for number in range(sleepers):
        give(match, Impose(f"G{3 - number}", STANDARD["felled"]))
    pieces = declare(match, *dice).board.pieces
    assert (pieces["G0"].state, pieces["G3"].state) == (state, "steady")


def test_the_second_and_third_deaths_call_for_no_check():
    match = warband()
    kill(match, 0)
    declare(match, 3, 4)
    kill(match, 1, 2)
    assert states(declare(match)) == {"steady"}


def test_the_shaken_cannot_advance():
    match = shaken(Foe="move attack")
    refusal = RULES.plan_move(match.board, Move("Foe", ((14.4, 10),))).refusal
    assert refusal.reason == "Foe is shaken, and cannot come nearer than 40 ft to Hero."
    for path in ([(14.4, 10)], [(14.4, 10), (15, 10)]):
        with pytest.raises(Refusal, match="shaken"):
            move(match, *path)
    move(match, (15, 10, 45), dice=(6, 6))
    assert piece(match, "Foe").at == (15, 10)


def test_backing_away_from_one_enemy_is_no_way_to_advance_on_another():
    match = scene(hero(), hero("Behind", 19.5), foe(x=14.5, creature=GOBLIN, state="shaken"))
    assert RULES.plan_move(match.board, Move("Foe", ((15, 10),))).refusal is None
    assert "40 ft to Behind" in RULES.plan_move(match.board, Move("Foe", ((15.1, 10),))).refusal.reason


def test_the_shaken_may_near_an_enemy_that_they_cannot_see():
    match = scene(hero(), foe(x=14.5, creature=GOBLIN, state="shaken"), terrain=[box("wall", 12, 5, 12.2, 15)])
    assert RULES.plan_move(match.board, Move("Foe", ((13, 10),))).refusal is None


def test_the_shaken_strike_only_engaged_foes():
    match = scene(
        hero(),
        hero("Far", 20),
        foe(creature=replace(ARCHER, morale=7, spells=(dice_spell("Dart", Dice(1, 4), 200),)), state="shaken"),
    )
    assert plan(match, "Foe", "Hero", "sword").refusal is None
    assert plan(match, "Foe", "Far", "short bow").refusal.rule == "shaken"
    assert RULES.plan_aim(match.board, Cast("Foe", "Dart", "Far")).refusal.rule == "shaken"


@pytest.mark.parametrize(
    ("dice", "state", "next_up"), [((6, 6), "shaken", (2, "declarations")), ((3, 4), "steady", (1, "combat"))]
)
def test_the_rally_step_comes_after_the_moves_and_before_combat(dice, state, next_up):
    match = shaken(Foe="move attack")
    end(match, *dice)
    assert (piece(match, "Foe").state, asked(match)[:2]) == (state, next_up)


def half_down_after(rally):
    match = warband()
    kill(match, 0)
    declare(match, 4, 4)
    kill(match, 1, 2, 3)
    return declare(match, *rally, 4, 4)


@pytest.mark.parametrize(("answer", "state"), [("All flee", "fled"), ("All surrender", "surrendered")])
def test_a_failure_at_the_fourth_death_while_shaken_ends_the_fight(answer, state):
    match = half_down_after(rally=(6, 6))
    give(match, offered(match)[answer])
    assert (states(match), match.board.winner) == ({state}, "Party")


def test_a_group_flees_as_one_though_another_that_breaks_is_listed_among_it():
    match = scene(hero(), *(foe(f"G{n}", 20, 2 + n, GOBLIN, group=("even", "odd")[n % 2]) for n in range(8)))
    kill(match, 4, 5)
    declare(match, 4, 4, 4, 4)
    kill(match, 6, 7)
    declare(match, 6, 6, 6, 6, 4, 4, 4, 4)
    give(match, offered(match)["All flee"])
    assert [piece(match, f"G{n}").state for n in range(4)] == ["fled", "shaken", "fled", "shaken"]
    give(match, offered(match)["All surrender"])
    assert [piece(match, f"G{n}").state for n in range(4)] == ["fled", "surrendered", "fled", "surrendered"]


def test_the_same_failure_after_a_rally_only_shakes():
    assert states(half_down_after(rally=(3, 4))) == {"shaken"}


def test_each_may_choose_for_itself_and_an_end_is_flight():
    match = half_down_after(rally=(6, 6))
    with pytest.raises(Refusal, match="flee or surrender"):
        match.give(Declare("G4"))
    give(match, Surrender("G6"))
    end(match)
    assert [piece(match, f"G{number}").state for number in range(4, 8)] == ["fled", "shaken", "surrendered", "shaken"]


def test_with_no_way_out_it_surrenders_unasked():
    pen = [box("wall", 13, 9, 16, 9.7), box("wall", 13, 10.3, 16, 11), box("wall", 15, 9, 16, 11)]
    match = scene(hero(x=13.3), foe(x=14.5, creature=GOBLIN, state="shaken"), terrain=pen)
    give(match, CallSave("Foe", "morale"), 4, 4)
    assert piece(match, "Foe").state == "surrendered"


def test_a_lone_monster_checks_when_first_hurt_and_at_a_quarter():
    match = scene(hero(), foe(creature=replace(BRUTE, morale=9)))
    for damage, dice in ((1, (4, 5)), (28, ()), (1, (4, 5)), (1, ())):
        give(match, Damage("Foe", damage))
        declare(match, *dice)
    assert [line for line in match.log if "morale" in line] == [
        "Foe, morale when first hurt: rolled 9 against 9: passed.",
        "Foe, morale at a quarter of its hit points: rolled 9 against 9: passed.",
    ]


def test_morale_12_and_player_characters_never_check():
    match = scene(hero(), foe())
    for name in ("Hero", "Foe"):
        give(match, Damage(name, 19))
        give(match, CallSave(name, "morale"))
    assert {each.state for each in declare(match).board.pieces.values()} == {"steady"}


def test_one_roll_is_held_against_each_members_own_score():
    match = scene(
        hero(),
        foe("Chief", 20, creature=replace(GOBLIN, morale=9), group="band"),
        foe("Runt", 22, creature=GOBLIN, group="band"),
    )
    give(match, CallSave("Chief", "morale"), 4, 4)
    assert (piece(match, "Chief").state, piece(match, "Runt").state) == ("steady", "shaken")


def test_a_shaken_figure_cannot_leave_one_enemy_to_engage_another():
    entries = hero(x=10, y=10), hero("Other", x=10, y=12.5), foe(x=11, y=10, state="shaken", creature=GOBLIN)
    match = declare(scene(*entries), Foe="move attack")
    with pytest.raises(Refusal, match="cannot move to engage Other"):
        move(match, (11, 12.5))
    move(match, (11, 11.4), dice=(6, 6))
    assert piece(match, "Foe").at == (11, 11.4)


def test_a_shaken_figure_cannot_blunder_into_an_enemy_that_it_does_not_see():
    entries = hero(x=10, y=10), foe(x=11.2, y=9, state="shaken", creature=GOBLIN)
    match = declare(scene(*entries, terrain=[box("wall", 10.5, 5, 10.6, 9.7)]), Foe="move attack")
    with pytest.raises(Refusal, match="cannot move to engage Hero"):
        move(match, (11.2, 10), (10.8, 10))
