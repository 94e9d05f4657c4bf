"""The bottom bar and the notes say what can really be done."""

from dataclasses import replace

import pytest

from game.board.battlefield import Seat
from game.engine.orders import Declare
from game.render.overlay import Overlay
from tests.fields import FALCHION, HULK, battle, character, foe, unit
from tests.rules.action_scene import scenes
from tests.ui.battle.player import Player, at_table

SWORDSMEN = replace(HULK, routines=((FALCHION,),))


@pytest.mark.parametrize(("y", "advice"), [(25, "Drag it farther"), (18, "Turn it")])
def test_a_unit_with_nobody_to_attack_is_not_told_that_it_may(y, advice):
    p = at_table(unit("Orcs", 20, 30, creature=SWORDSMEN))
    p.march("Orcs", (20, y))
    assert f"has moved, and no enemy is in reach. {advice}, or press Enter." in p.texts()


def test_a_unit_that_can_go_farther_is_not_told_that_it_can_do_no_more():
    p = at_table(unit("Orcs", 20, 30), foe("Foes", 20, 16))
    p.roll(2)
    p.context.give(p.match.rules.plan_attacks(p.match.board, p.piece("Orcs"), p.piece("Foes"))[1].order)
    p.march("Orcs", (26, 30))
    assert "has moved. Drag it farther, or press Enter." in p.texts()


def test_a_spent_go_ends_after_the_computers_attack_of_opportunity():
    pieces = unit("Orcs", 20, 26, creature=SWORDSMEN), unit("Next", 40, 26), foe("Foes", 20, 22, 180, SWORDSMEN)
    match = battle(*pieces)
    match.reseat("Horde", Seat("computer"))
    p = Player(match, look_at=(22, 24))
    p.roll(2)
    p.march("Orcs", (20, 34))
    p.settle()
    assert p.shows("2 + 4") and p.piece("Orcs").at == pytest.approx((20, 34)) and p.asked == "Next"
    p.key("ctrl+z")
    assert p.piece("Orcs").at == (20, 26) and p.asked == "Orcs"


@pytest.mark.parametrize(("x", "told"), [(35, True), (40, False)])
def test_a_click_just_past_the_shaded_ground_says_why_nothing_moved(x, told):
    p = at_table(unit("Orcs", 20, 30))
    p.settle()
    p.tap((x, 30))
    assert p.match.orders == 1 and p.shows("Orcs cannot get there") == told


def test_a_click_that_the_counter_can_cover_goes_as_far_as_it_can():
    p = at_table(unit("Orcs", 20, 30))
    p.settle()
    p.tap((33, 30))
    assert p.piece("Orcs").at == pytest.approx((32, 30), abs=0.2)


def test_an_aim_chosen_by_key_shows_the_odds_for_what_is_already_under_the_pointer():
    p = at_table(character("First", 10, 30), character("Aldric", 20, 30), unit("Pikes", 25, 30, hp=20, state="shaken"))
    p.point_at("Pikes")
    p.key("enter")
    p.key("1")
    assert p.shows("45% to succeed")


def test_a_number_makes_the_same_declaration_for_every_figure():
    archer = scenes.hero("Archer", y=12, creature=scenes.ARCHER, on=2)
    p = Player(scenes.scene(scenes.hero(on=1), archer, scenes.foe(x=30)))
    p.key("4")
    p.key("4")
    assert p.orders[1:] == [Declare("Hero", "move", "spell"), Declare("Archer", "move", "spell")]


def test_the_chance_on_a_target_allows_for_its_deflection(monkeypatch):
    labels = []
    monkeypatch.setattr(Overlay, "label_beside", lambda pen, text, *rest, **style: labels.append(text))
    expert = scenes.foe(creature=replace(scenes.BRUTE, mastery=(("spear", 3),)))
    p = Player(scenes.declare(scenes.scene(scenes.hero(), expert, mastery=True), Hero="stand attack"))
    p.point_at("Foe")
    # It hits on 12, and the brute deflects on 14: 45% of 65%.
    assert p.shows("45% to hit (needs 12)") and p.shows("29% to hit at all")
    assert {label for label in labels if "%" in label} == {"29%"}
