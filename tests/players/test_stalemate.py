from dataclasses import replace

import pytest

from game.files.creatures import creature_named
from game.players.battles import Matchup
from game.rules import DEFAULT
from tests.fields import box, character, unit
from tests.fields import table as battlefield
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


def test_trolls_under_a_lone_archers_fire_run_it_down():
    ranger = character("Ranger", 24, 28, creature_named("ranger"))
    trolls = unit("Trolls", 24, 8, 180, creature_named("troll"), "Horde")
    end = Matchup(DEFAULT, battlefield(ranger, trolls, size=(48, 36)), {}).play(1).board
    assert (end.winner, end.turn) == ("Horde", 2)
