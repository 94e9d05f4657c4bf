from dataclasses import replace

import pytest

from game.players.battles import Matchup
from tests.fields import box
from tests.rules.action_scene.scenes import BRUTE, FIGHTER, RULES, foe, hero, table


@pytest.mark.parametrize("player", ["tactician", "rusher"])
@pytest.mark.parametrize(
    ("xs", "terrain"), [((1, 39), []), ((19, 21), [box("wall", 19.9, 0, 20.1, 18)])], ids=["open", "round a wall"]
)
def test_slow_figures_that_are_still_closing_get_to_fight(player, xs, terrain):
    slow = hero(x=xs[0], y=1, creature=replace(FIGHTER, speed_ft=10))
    slower = foe(x=xs[1], y=1, creature=replace(BRUTE, speed_ft=10, hp=1))
    board = table(slow, slower, terrain=terrain)
    end = Matchup(RULES, board, dict.fromkeys(("Party", "Monsters"), player)).play(1).board
    assert end.winner == "Party"
    assert end.turn > 15
