from dataclasses import replace

from game.rules import DEFAULT
from game.rules.common.editions import old_school, third_edition
from game.rules.mass_battle.scale import increments, range_in
from tests.fields import JAVELIN, OGRE, ORC, character, table, unit


def test_the_nine_counter_sizes():
    sizes = ["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
    sides = [table(unit("A", 30, 30, creature=replace(ORC, size=size))).pieces["A"].counter_in for size in sizes]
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
    assert (pieces["A"].max_hp, pieces["C"].max_hp, pieces["C"].counter_in) == (125, 60, 1)


def test_a_creature_with_a_thac0_forms_a_unit():
    old = replace(ORC, thac0=17, ac=6, fort=0, initiative=0, morale=12, death_save=11, dexterity=2)
    new = table(unit("A", 30, 30, creature=old)).pieces["A"].creature
    assert (new.thac0, new.ac, new.fearless, new.fort, new.initiative) == (None, 13, True, 3, 2)
    assert new.routines[0][0].bonus == ORC.routines[0][0].bonus + 2


def test_the_two_conversions_undo_each_other():
    assert third_edition(old_school(replace(OGRE, touch_ac=8))) == replace(OGRE, touch_ac=8)
