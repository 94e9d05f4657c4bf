from dataclasses import replace

import pytest

from game.engine.orders import MakeAttack, Move, Strike
from game.geometry.arcs import arc
from game.geometry.shapes import gap
from tests.fields import HULK, OGRE, ORC, battle, box, foe, piece, unit
from tests.players.armies import BOWS, SWORDS
from tests.players.goes import go, order_of


def test_it_makes_its_whole_move_straight_at_the_nearest_enemy():
    match = battle(unit("Swords", 20, 80, creature=SWORDS), foe("Near", 20, 40), foe("Far", 70, 80))
    go(match, "rusher")
    assert piece(match, "Swords").at == pytest.approx((20, 68))


def test_it_closes_and_strikes_with_its_front():
    match = battle(unit("Swords", 20, 40, creature=SWORDS), foe("Hulk", 32, 41, creature=HULK))
    move, attack, _ = go(match, "rusher")
    swords, hulk = piece(match, "Swords"), piece(match, "Hulk")
    assert isinstance(move, Move)
    assert attack == MakeAttack("Swords", "Hulk", "sword", charge=True)
    assert gap(swords.square, hulk.square) == pytest.approx(1, abs=0.001)
    assert arc(swords.square, hulk.at) == "front"


def test_it_charges_rather_than_throw_a_weaker_javelin():
    match = battle(unit("Orcs", 20, 40), foe("Hulk", 20, 28, creature=HULK))
    assert go(match, "rusher")[1] == MakeAttack("Orcs", "Hulk", "falchion", charge=True)


def test_it_shoots_and_still_advances():
    match = battle(unit("Bows", 20, 70, creature=BOWS), foe("Hulk", 20, 40, creature=HULK))
    assert go(match, "rusher")[0] == MakeAttack("Bows", "Hulk", "longbow")
    assert piece(match, "Bows").at == pytest.approx((20, 58))


def test_nearest_is_by_the_way_there():
    river = box("water", 0, 30, 100, 32)
    match = battle(unit("Swords", 20, 40, creature=SWORDS), foe("Over", 20, 22), foe("Along", 60, 40), terrain=[river])
    go(match, "rusher")
    assert piece(match, "Swords").at == pytest.approx((32, 40))


def test_it_goes_round_a_friend():
    match = battle(unit("Swords", 20, 80, creature=SWORDS), unit("Friend", 20, 75), foe("Hulk", 20, 20))
    go(match, "rusher")
    assert piece(match, "Swords").pose.y < 72


def test_it_takes_an_attack_of_opportunity():
    match = battle(unit("Orcs", 20, 18), foe("Ogres", 20, 30, creature=OGRE), reactions="ask")
    match.give(Move("Orcs", ((20, 25),)))
    assert order_of(match, "rusher") == Strike("Ogres")


def test_a_piece_that_cannot_move_or_fight_passes():
    statue = replace(ORC, speed_ft=0, routines=())
    match = battle(unit("Statues", 20, 80, creature=statue), foe("Orcs", 20, 20))
    assert [order.do for order in go(match, "rusher")] == ["end"]
