"""Enter takes the gold choice, the gold choice is the best, and one Enter too many costs nothing."""

from dataclasses import replace

import pytest

from game.engine.orders import Declare, End, MakeAttack
from tests.fields import FALCHION, HULK, OGRE, foe, unit
from tests.rules.action_scene import scenes
from tests.ui.battle.player import Player, at_table

SWORDSMEN = replace(HULK, routines=((FALCHION,),))


def gold(p):
    return [action.label for action in p.app.screen.mode.actions() if action.primary]


def two_units(y):
    p = at_table(
        unit("Orcs", 20, y, creature=SWORDSMEN),
        unit("Next", 40, 30, creature=SWORDSMEN),
        foe("Foes", 20, 22, 180, HULK),
    )
    p.roll(1)
    return p


@pytest.mark.parametrize("y", [26, 32], ids=["an attack alone", "a move and an attack"])
def test_an_attack_and_then_enter_always_leave_the_next_unit_its_go(y):
    p = two_units(y)
    p.tap("Foes")
    if p.app.modal:
        p.key("enter")
    p.key("enter")
    assert p.asked == "Next" and p.shows("Orcs had already finished") == (y == 32)
    p.key("enter")
    assert p.asked == "Foes"


def test_the_next_unit_can_still_be_passed_at_once_by_its_own_key():
    p = two_units(32)
    p.tap("Foes")
    p.key("enter")
    assert gold(p) == []
    p.key("p")
    assert p.asked == "Foes"


def test_enter_makes_the_best_attack_before_it_ends_the_go():
    weak = foe("Weak", 24, 26, 270, replace(HULK, ac=25))
    p = at_table(unit("Orcs", 20, 26, creature=HULK), weak, foe("Foes", 20, 22, 180, HULK))
    assert gold(p) == ["Attack Foes"]
    p.roll(1)
    p.key("enter")
    p.key("enter")
    assert p.orders[1:] == [MakeAttack("Orcs", "Foes", "falchion"), End("Orcs")]


def test_an_attack_that_draws_one_is_never_made_by_enter():
    p = at_table(unit("Orcs", 20, 30, creature=HULK), foe("Ogres", 20, 23.5, 180, replace(OGRE, reach_ft=15)))
    assert p.shows("click a marked enemy") and gold(p) == ["End activation"]


def test_enter_shoots_after_the_moves_as_it_does_during_them():
    archer = scenes.hero("Archer", creature=scenes.ARCHER)
    p = Player(scenes.declare(scenes.scene(archer, scenes.foe(x=14)), Archer="wait none"))
    p.roll(1)
    p.key("enter")
    assert p.orders[-1].do == "attack"


def test_closing_in_is_gold_when_the_blow_is_worth_more_than_the_javelin():
    p = at_table(unit("Orcs", 20, 30, creature=HULK), foe("Foes", 20, 20, 180, HULK))
    p.tap("Foes")
    assert len(p.labels()) == 4 and all("to hit, expect" in label for label in p.labels())
    p.roll(1)
    p.key("enter")
    assert [getattr(order, "weapon", None) for order in p.orders[1:3]] == [None, "falchion"]


def test_the_javelin_is_gold_when_closing_in_would_cost_more_than_it_gains():
    giants = foe("Giants", 20, 18, 180, replace(OGRE, reach_ft=15, ac=25))
    p = at_table(unit("Orcs", 20, 30, creature=HULK), giants)
    p.tap("Giants")
    assert p.shows("draws an attack")
    p.roll(1)
    p.key("enter")
    assert p.orders[1].weapon == "javelin"


def test_each_part_of_a_routine_has_its_own_odds():
    twice = replace(HULK, routines=((FALCHION, FALCHION),))
    p = at_table(unit("Orcs", 20, 26, creature=twice), foe("Foes", 20, 22, 180, HULK), foe("More", 24, 26, 270, HULK))
    p.tap("Foes")
    assert p.shows("84% to hit, expect 108.0 damage") and p.shows("of its 2 attacks: 60% to hit, expect 54.0 damage")


def test_suggest_stays_in_a_full_bar():
    p = Player(scenes.scene(scenes.hero(creature=scenes.ARCHER, on=1), scenes.foe(x=14), maneuvers=True), (800, 600))
    assert {"More", "Suggest"} <= set(p.labels())


def test_key_1_declares_in_the_first_round():
    p = Player(scenes.scene(scenes.hero(on=1), scenes.foe(x=30)))
    p.key("1")
    assert p.orders[1:] == [Declare("Hero", "move", "attack")]
