from dataclasses import replace

import pytest

from game.board.creature import Attack
from game.board.dice import Dice
from game.engine.orders import Assign, MakeAttack, Move
from game.players.standing_orders import next_order
from tests.fields import KNIGHT, battle, box, character, foe

BOWMAN = replace(KNIGHT, routines=((Attack("bow", "ranged", 3, Dice(1, 8), increment_ft=110),),))


@pytest.mark.parametrize(("ground", "orders"), [("rampart", [Move, MakeAttack]), ("road", [Assign])])
def test_a_bowman_sent_at_an_enemy_steps_up_to_the_parapet_if_there_is_one(ground, orders):
    terrain = [box("wall", 0, 20, 120, 21), box(ground, 0, 21, 60, 27)]
    match = battle(character("Bowman", 20, 23.3, BOWMAN), foe("Foe", 20, 5), terrain=terrain)
    match.give(Assign(("Bowman",), "attack", target="Foe"))
    for kind in orders:
        order = next_order(match.rules, match.board, match.prompt)
        assert isinstance(order, kind)
        match.give(order)
