"""Doors and terrain with the mouse."""

from dataclasses import replace

import pytest

from game import open_battle
from game.board.battlefield import Seat
from game.engine.orders import Begin, Declare, MakeAttack, Move, Open
from game.files.creatures.spells import built_in_spell
from tests.fields import box, character, foe, unit
from tests.rules.action_scene import scenes
from tests.ui.battle.player import Player, at_table

WALL = box("wall", 0, 20, 120, 21)


def before_the_gate(y=24, **keys):
    gate = replace(box("door", 17, 20, 23, 21), name="the gate", **keys)
    return at_table(unit("Orcs", 20, y), foe("Foe", 32, 14, 180), terrain=[WALL, gate])


def terrain(p):
    return p.match.board.field.terrain


def test_a_click_opens_a_door_and_the_ground_beyond_can_be_reached_at_once():
    p = before_the_gate()
    p.point_at((18, 20.5))
    assert p.shows("Click: open it")
    p.tap((18, 20.5))
    p.settle()
    p.tap((20, 15))
    assert [type(order) for order in p.orders[1:]] == [Open, Move] and p.piece("Orcs").at == pytest.approx((20, 15))


def test_a_click_on_a_far_door_moves_up_and_opens_it():
    p = before_the_gate(y=32)
    p.tap((18, 20.5))
    assert terrain(p)[1].open and p.piece("Orcs").at == pytest.approx((20, 23), abs=0.02)


def test_a_click_on_a_locked_door_says_so():
    p = before_the_gate(locked=True)
    p.tap((18, 20.5))
    assert p.shows("The gate is locked.") and len(p.orders) == 1


def test_a_held_gate_is_attacked_with_a_click():
    p = before_the_gate(y=32, held_by="Horde", hp=500)
    p.tap((18, 20.5))
    p.click_like("and attack it: expect 90.0 damage")
    assert MakeAttack("Orcs", "the gate", "falchion") in p.orders and 380 <= terrain(p)[1].hp <= 440


def test_a_figure_walks_up_to_a_hairline_door_and_opens_it():
    cell = (box("wall", 12, 0, 12.001, 20), replace(box("door", 12, 9.75, 12.001, 10.25), name="the door"))
    match = scenes.declare(scenes.scene(scenes.hero(), scenes.foe(x=14), terrain=cell), Hero="move attack")
    p = Player(match)
    p.tap((12, 10))
    assert terrain(p)[1].open


@pytest.fixture
def hand():
    p = before_the_gate(locked=True)
    p.key("g")
    return p


def test_the_hand_opens_a_locked_door_and_changes_it(hand):
    hand.tap((18, 20.5))
    assert terrain(hand)[1].open
    hand.tap((18, 20.5), button=3)
    hand.click("Change the gate…")
    hand.fill("Hit points", "30")
    hand.click("Change")
    assert (terrain(hand)[1].hp, terrain(hand)[1].locked) == (30, True)


def test_the_hand_moves_and_removes_terrain_and_that_undoes(hand):
    hand.tap((30, 20.5))
    hand.click("Move it")
    hand.tap((30, 18.5))
    assert terrain(hand)[0].outline[0] == (0, 18)
    hand.tap((30, 18.5))
    hand.click("Remove it")
    assert [each.kind for each in terrain(hand)] == ["door"]
    hand.key("ctrl+z")
    hand.key("ctrl+z")
    assert terrain(hand)[0] == WALL


def test_the_hand_draws_terrain_and_a_road_across_water_gets_its_bridge(hand):
    hand.click("Add terrain…")
    hand.click("Water")
    hand.click("Box")
    hand.march((25, 27), (30, 28), (40, 29))
    hand.click("Add terrain…")
    hand.click("Road")
    hand.march((32, 24), (32, 28), (32, 33))
    hand.click("Add terrain…")
    hand.click("Door")
    hand.tap((32, 20.5))
    assert [each.label for each in terrain(hand)[2:]] == ["the water", "the bridge", "the road", "door 1"]


def test_a_blow_at_a_door_floats_its_damage():
    gate = replace(box("door", 17, 20, 23, 21), name="the gate", hp=500, locked=True)
    p = at_table(unit("Orcs", 20, 24), foe("Foe", 32, 14), terrain=[WALL, gate], animate=True)
    p.roll(*[1] * 20)
    p.context.give(MakeAttack("Orcs", "the gate"))
    for _ in range(4):
        p.frame(0.1)
    assert [label.event.change for label in p.context.playback.labels] == [-60]


def test_the_view_widens_for_the_enemies_that_a_door_reveals():
    match = open_battle("crypt", seed=1)
    match.reseat("Dead", Seat("computer"))
    match.give(Begin())
    while (match.board.phase, match.prompt.side) != ("movement", "Party"):
        match.give(Declare(match.prompt.piece, "move" if match.prompt.side == "Party" else "stand"))
    p = Player(match)
    assert p.context.camera.visible[1] > p.piece("Skeleton K").at[1]
    p.tap((6.5, 7.6))
    p.frame()
    assert p.context.camera.viewport.collidepoint(p.pixel("Skeleton K"))


def through_the_door(foe_x, declared):
    """The hero walks east through an open door, and stops beside it."""
    door = replace(box("door", 12, 9.5, 12.1, 10.5), name="the door", open=True)
    match = scenes.scene(scenes.hero(), scenes.foe(x=foe_x), terrain=(box("wall", 12, 0, 12.1, 20), door))
    p = Player(scenes.declare(match, Hero=declared))
    p.context.give(Move("Hero", ((12.6, 10),)))
    p.frame()
    return p


@pytest.mark.parametrize("declared", ["move none", "move attack"])
def test_an_open_door_does_not_hold_up_a_figure_that_goes_toward_the_enemy(declared):
    p = through_the_door(18, declared)
    assert scenes.asked(p.match)[:2] == (2, "declarations")
    p.key("ctrl+z")
    assert (scenes.asked(p.match), p.piece("Hero").at) == ((1, "movement", "Hero"), (10, 10))


def test_a_figure_that_flees_through_a_door_may_shut_it():
    p = through_the_door(6, "move none")
    p.click("Close the door")
    assert not terrain(p)[1].open


def test_a_suggested_blow_at_a_door_is_shown(monkeypatch):
    p = before_the_gate(held_by="Horde", hp=500)
    monkeypatch.setattr(p.context.control, "advice", lambda _: MakeAttack("Orcs", "the gate"))
    p.key("s")
    p.frame()
    assert p.shows("The computer would attack the gate.")


def test_a_spell_is_aimed_at_a_door_with_a_click():
    gate = replace(box("door", 17, 20, 23, 21), name="the gate", hp=100)
    mage = character("Mage", 20, 26, spells=(built_in_spell("Acid arrow", 3),))
    p = at_table(mage, foe("Foe", 32, 14, 180), terrain=[WALL, gate])
    p.click_like("Acid arrow")
    p.point_at((18, 20.5))
    assert p.shows("The gate: about 10 damage, 0% to break")
    p.roll(1, 2, 3, 4)
    p.tap((18, 20.5))
    assert terrain(p)[1].hp == 90
