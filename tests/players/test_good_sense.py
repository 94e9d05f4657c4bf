"""Things that a player would call stupid, which the tactician does not do."""

from dataclasses import replace

import pytest
from shapely import Point

from game.board.creature import Attack
from game.board.dice import Dice
from game.board.terrain import Terrain
from game.board.zones import SpellZone
from game.engine.match import Match
from game.engine.orders import Begin, Cast
from game.files.creatures import creature_named
from game.files.creatures.spells import built_in_spell
from tests.fields import DEFAULT, KNIGHT, OGRE, battle, box, character, piece, table, unit
from tests.players.armies import BOWS, GUARD, SWORDS
from tests.players.goes import go
from tests.players.test_tactician import CURE, DUMMY, WIZARD, enemy, gap_in, swords


def turns(match, count):
    orders = []
    while match.prompt and match.board.turn <= count:
        orders += go(match)
    return orders


def with_zone(spell, area, *entries):
    zone = SpellZone(1, built_in_spell(spell, 9), box("", *area).outline, by=entries[0][1])
    match = Match(DEFAULT, replace(table(*entries), zones=(zone,)))
    match.give(Begin())
    return match, zone


def test_a_hero_who_has_shot_takes_no_idle_step():
    bow = Attack("bow", "ranged", 10, Dice(1, 8), increment_ft=100)
    hero = replace(KNIGHT, routines=(*KNIGHT.routines, (bow, bow)), leadership=None)
    match = battle(character("Hero", 60, 80, hero), enemy("Foe", 60, 45, GUARD))
    assert [order.do for order in go(match)] == ["attack", "end"]


def test_a_healer_goes_round_a_web_to_a_friend():
    hurt = unit("Hurt", 60, 50, creature=replace(SWORDS, speed_ft=0), hp=10)
    cleric = character("Cleric", 60, 60, WIZARD, spells=(CURE,))
    match, _ = with_zone("web", (58, 55, 62, 59), cleric, hurt, enemy("Foe", 60, 5, DUMMY))
    assert Cast("Cleric", "Cure", "Hurt") in turns(match, 1)
    assert not any("entered the web" in line for line in match.log)


def test_a_unit_goes_round_a_web_to_its_enemy():
    match, _ = with_zone("web", (56, 45, 64, 55), swords("It", 60, 60), enemy("Foe", 60, 35, DUMMY))
    assert "attack" in [order.do for order in turns(match, 3)]
    assert not any("entered the web" in line for line in match.log)


def test_it_leaves_a_cloud_that_would_harm_it_in_every_go():
    entries = (character("It", 60, 60, replace(BOWS, hp=200)), enemy("Foe", 60, 40, DUMMY))
    match, cloud = with_zone("cloudkill", (58, 58, 62, 62), *entries)
    go(match)
    assert not cloud.holds(piece(match, "It").at)


@pytest.mark.parametrize("ogre", [OGRE, replace(OGRE, speed_ft=0, burrow_ft=20)], ids=["walking", "burrowing"])
def test_it_does_not_queue_behind_friends_who_are_fighting(ogre):
    front = [unit(f"Front {x}", x, 50, creature=replace(SWORDS, speed_ft=0)) for x in (52, 56, 60, 64, 68)]
    match = battle(unit("Ogres", 60, 55, creature=ogre), *front, enemy("Foe", 60, 45, replace(DUMMY, hp=500)))
    assert ("Ogres", "attack") in [(order.piece, order.do) for order in turns(match, 5)]


def held_up_beside_a_pond(friend_y):
    """The places in the foe's reach that look nearest lie behind the friend, who plugs a gap between two ponds."""
    ponds = [Terrain("water", tuple(Point(x, 50).buffer(6, 6).exterior.coords[:-1])) for x in (51.5, 68.5)]
    friend = unit("Friend", 60, friend_y, creature=replace(SWORDS, speed_ft=0, routines=()))
    return table(swords("It", 60, friend_y + 4), friend, enemy("Foe", 60, 44, replace(DUMMY, hp=500)), terrain=ponds)


@pytest.mark.parametrize("friend_y", [48, 51], ids=["who is engaged", "who is not"])
def test_it_goes_round_a_pond_when_a_friend_plugs_the_gap(friend_y):
    match = Match(DEFAULT, held_up_beside_a_pond(friend_y))
    match.give(Begin())
    assert ("It", "attack") in [(order.piece, order.do) for order in turns(match, 10)]


def test_a_flier_walks_where_taking_off_would_draw_an_attack():
    shadow = replace(GUARD, speed_ft=0, reach_ft=10, subtypes=("incorporeal",))
    flier = replace(SWORDS, hp=40, fly_ft=60, reach_ft=10)
    match = battle(unit("It", 60, 60, creature=flier), enemy("Shadow", 60, 54, shadow), enemy("Swords", 64, 52.5))
    move, attack, _ = go(match)
    assert (move.mode, attack.target) == ("walk", "Swords")
    assert not any("attack of opportunity" in line for line in match.log)


@pytest.mark.parametrize(("creature", "leaves"), [("medusa", True), ("mummy", False)])
def test_archers_step_out_of_a_gaze_but_not_of_a_dread_that_they_have_faced(creature, leaves):
    gazer = replace(creature_named(creature), speed_ft=0, routines=())
    match = Match(DEFAULT, table(unit("Bows", 60, 56.5, creature=BOWS), enemy("Gazer", 60, 50, gazer)))
    match.queue_dice([20] * 5)
    match.give(Begin())
    go(match)
    assert (gap_in(match, "Bows", "Gazer") > 3) == leaves
