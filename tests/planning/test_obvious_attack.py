from dataclasses import replace

import pytest

from game.board.creature import Attack
from game.board.dice import Dice
from game.planning.targets import Targets
from game.rules import DEFAULT
from tests.fields import ORC, foe, table, unit

BOW = Attack("bow", "ranged", 6, Dice(1, 8), increment_ft=100)


@pytest.mark.parametrize(("name", "asks"), [("bow", False), ("sling", True)])
def test_the_same_weapon_at_a_lower_bonus_is_no_choice(name, asks):
    archers = replace(ORC, routines=((replace(BOW, name=name, bonus=4),), (BOW,)))
    board = table(unit("Bows", 20, 30, creature=archers), foe("Foe", 20, 15))
    targets, enemy = Targets(DEFAULT, board, board.pieces["Bows"]), board.pieces["Foe"]
    best, _ = targets.open_plans(enemy)
    assert targets.obvious(enemy) == (None if asks else best)
