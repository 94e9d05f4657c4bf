from dataclasses import replace

import pytest

from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect
from tests.fields import KNIGHT, battle, character, end, foe, unit
from tests.rules.abilities.monsters import (
    TROLL,
    WALL,
    preview,
    strike,
    units,
)
from tests.rules.action_scene import scenes

ROGUE = replace(KNIGHT, abilities=(Ability("sneak attack", (DamageEffect(Dice(2, 6)),), trigger="sneak"),))


def test_trolls_rend_with_their_second_hit():
    match = units(TROLL, WALL)
    assert preview(match)[1].damage == pytest.approx(2 * 0.95 * 95 + 0.95**2 * 160)
    assert strike(match, 15, *[3] * 10, count=1) == 90
    assert strike(match, 15, *[3] * 30) == 90 + 150


def test_no_rend_after_a_miss_or_from_an_earlier_go():
    match = units(TROLL, WALL)
    assert strike(match, 1, 15, *[3] * 10) == 90
    end(match), end(match)
    assert strike(match, 15, *[3] * 10, 1) == 90


@pytest.mark.parametrize(
    ("friend", "bonus"), [((20, 16, 180), 2), ((24, 20, 270), 0), ((20, 16, 0), 0), ((20, 14.9, 180), 0)]
)
def test_flanking(friend, bonus):
    match = battle(unit("A", 20, 24), unit("Friend", *friend), foe("B", 20, 20))
    assert dict(preview(match)[0].swings[0].modifiers).get("flanking", 0) == bonus


@pytest.mark.parametrize(
    ("friend_y", "kind", "damage"), [(19, "", "1d8+4 plus 2d6 sneak attack"), (10, "", "1d8+4"), (19, "ooze", "1d8+4")]
)
def test_a_sneak_attack_needs_a_flanked_target_with_vitals(friend_y, kind, damage):
    target = character("B", 20, 20, replace(WALL, type=kind), "Horde")
    match = battle(character("A", 20, 21, ROGUE), character("Friend", 20, friend_y), target)
    assert preview(match)[0].swings[0].damage == damage


def test_flanking_in_a_scene_gives_no_bonus_but_allows_a_sneak_attack():
    thief = replace(scenes.FIGHTER, abilities=ROGUE.abilities)
    match = scenes.scene(scenes.hero(creature=thief), scenes.hero("Friend", 12), scenes.foe())
    swing = scenes.plan(match, "Hero", "Foe").swings[0]
    assert (swing.against, swing.damage) == ("needs 12", "1d8+1 plus 2d6 sneak attack")
