from dataclasses import replace

import pytest

from game.rules import DEFAULT
from game.rules.mass_battle.scale import increments, range_in
from tests.fields import JAVELIN, OGRE, ORC, character, table, unit


def test_the_nine_counter_sizes():
    sizes = ["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
    sides = [table(unit("A", 30, 30, creature=replace(ORC, size=size))).pieces["A"].side_in for size in sizes]
    assert sides == [0.5, 1, 2, 3, 4, 6, 8, 10, 20]


def test_speed_becomes_move():
    assert [DEFAULT.converted(replace(ORC, speed_ft=feet))["move"] for feet in (15, 20, 30, 40)] == [6, 8, 12, 16]


def test_increments_go_to_the_nearest_inch():
    assert [increments(replace(JAVELIN, increment_ft=feet))[0] for feet in (10, 12, 30, 100)] == [4, 5, 12, 40]


def test_how_far_a_weapon_carries():
    assert range_in(JAVELIN) == 60
    assert range_in(replace(JAVELIN, thrown=False)) == 120
    assert increments(replace(JAVELIN, increment_ft=None, max_range_ft=180)) == (72, 1)


def test_ogres_convert():
    assert DEFAULT.converted(OGRE) == {"counter": 6, "hp": 290, "move": 12, "reach": 2}


def test_the_multiplier_is_an_option_and_leaves_characters_alone():
    pieces = table(unit("A", 30, 30), character("C", 10, 10), hp_multiplier=25).pieces
    assert (pieces["A"].max_hp, pieces["C"].max_hp, pieces["C"].side_in) == (125, 60, 1)


def test_a_creature_of_the_other_game_is_refused():
    with pytest.raises(ValueError, match="THAC0"):
        table(unit("A", 30, 30, creature=replace(ORC, thac0=19)))
