from dataclasses import replace

import pytest

from game.geometry.shapes import Pose
from tests.fields import OGRE, ORC, piece
from tests.rules.action_scene.scenes import (
    RULES,
    foe,
    hero,
    needs,
    plan,
    scene,
    table,
)


def test_a_third_edition_creature_is_converted():
    match = scene(hero(), foe(creature=replace(OGRE, fort=6, initiative=-1), x=11.25))
    figures = dict(RULES.card(match.board, piece(match, "Foe")).figures)
    assert figures == {
        "AC": "3",
        "THAC0": "19",
        "Speed": "30 ft",
        "Initiative": "5",
        "Dexterity": "-1",
        "Death save": "8",
        "Morale": "8",
    }
    assert piece(match, "Foe").counter_in == 1
    assert needs(match, "Foe", "Hero") == 19 - 4 - 8


def test_the_fearless_have_morale_12_and_no_death_save_is_under_2():
    match = scene(hero(), foe(creature=replace(ORC, fearless=True, fort=20)))
    figures = dict(RULES.card(match.board, piece(match, "Foe")).figures)
    assert (figures["Morale"], figures["Death save"]) == ("12", "2")


def test_a_converted_creature_is_not_converted_again():
    board = table(hero(), foe(creature=ORC))
    once = board.pieces["Foe"].creature
    assert RULES.enlist(board.field, "figure", "Twin", "Monsters", once, Pose(1, 1)).creature == once


def test_an_increment_gives_three_bands():
    board = table(hero(), foe(creature=ORC))
    zones = RULES.zones(board, board.pieces["Foe"])
    assert [zone.label for zone in zones] == ["5 ft", "javelin +1", "javelin +0", "javelin -1"]
    assert [round(zone.shape.bounds[2] - 11.25, 6) for zone in zones] == [0.5, 3, 6, 9]


def test_reach_is_5_ft_whatever_the_stat_block_says():
    match = scene(hero(), foe(creature=OGRE, x=11.26))
    assert plan(match, "Foe", "Hero").refusal.reason == "Not engaged: Hero is 5.1 ft away, and melee needs 5 ft."


@pytest.mark.parametrize(("size", "counter_in"), [("tiny", 0.5), ("medium", 0.5), ("huge", 1.5), ("colossal", 3)])
def test_bases(size, counter_in):
    assert RULES.converted(replace(ORC, size=size))["counter"] == counter_in
