from dataclasses import replace

import pytest

from game.board.effects import Condition
from game.engine.orders import Cast, End
from game.files.creatures.spells import built_in_spell
from tests.effects import names
from tests.fields import KNIGHT, battle, character, foe, give, lines, piece, unit
from tests.rules.abilities.monsters import GHOUL, GUARD
from tests.rules.action_scene import scenes
from tests.rules.spells.casters import ORCS, SKELETON, cast, facing, go_to, preview


def enemy(name, x, y, creature):
    return character(name, x, y, creature, "Horde")


def test_sleep_on_orcs():
    match = facing("sleep", 1, foe("Orcs", 30, 30, creature=ORCS))
    assert preview(match, at=(30, 30)).changes == (("Orcs", pytest.approx(-4 * 5 * 0.6)),)
    events = cast(match, 1, 2, 3, 20, at=(30, 30))
    assert "Orcs: 3 felled x 5 hit points each = 15." in lines(events)
    assert piece(match, "Orcs").hp == 35


def test_sleep_takes_the_weakest_first_and_damage_wakes_them():
    strong, weak, other = (replace(ORCS, hit_dice=count) for count in (3, 2, 2))
    match = facing("sleep", 1, enemy("Big", 30, 30, strong), enemy("A", 31, 30, weak), enemy("B", 29, 30, other))
    assert dict(preview(match, at=(30, 30)).caught)["Big"] == "the spell is spent on others"
    cast(match, 1, 1, at=(30, 30))
    assert [names(match, each) for each in ("Big", "A", "B")] == [[], ["asleep"], ["asleep"]]


def test_the_undead_use_up_none_of_a_sleep():
    match = facing("sleep", 1, enemy("Bones", 30, 30, SKELETON), enemy("A", 31, 30, replace(ORCS, hit_dice=4)))
    cast(match, 1, at=(30, 30))
    assert (names(match, "Bones"), names(match, "A")) == ([], ["asleep"])


@pytest.mark.parametrize(("level", "hasted"), [(5, ["hasted"]), (4, [])])
def test_haste_must_reach_half_of_a_unit(level, hasted):
    match = facing("haste", level, unit("Guard", 30, 35.5, creature=GUARD), foe("Orcs", 30, 31.5))
    cast(match, at=(30, 36))
    assert (names(match, "Guard"), names(match, "Orcs")) == (hasted, [])


def test_bless_takes_every_friend_in_range_for_a_turn_a_level():
    match = facing("bless", 2, unit("Guard", 30, 34, creature=GUARD), foe("Orcs", 36, 40))
    cast(match)
    assert [names(match, each) for each in ("Mage", "Guard", "Orcs", "Friend")] == [["blessed"], ["blessed"], [], []]
    assert piece(match, "Guard").conditions[0].until_turn == 3


def test_hold_person_fells_one_creature_of_a_unit_and_no_giant():
    match = facing(
        "hold person", 3, foe("Orcs", 30, 30, creature=ORCS), enemy("Giant", 35, 35, replace(ORCS, type="giant"))
    )
    assert preview(match, target="Giant").caught == (("Giant", "not humanoid"),)
    cast(match, 1, target="Orcs")
    assert piece(match, "Orcs").hp == 45


def test_a_held_person_saves_again_each_go():
    match = facing("hold person", 9, enemy("Knight", 30, 35, KNIGHT))
    cast(match, 1, target="Knight")
    assert names(match, "Knight") == ["felled"]
    give(match, End("Mage"), 20)
    assert (match.prompt.piece, names(match, "Knight")) == ("Knight", [])


def test_a_cleric_of_level_9_turns_skeletons():
    match = facing("turn undead", 9, foe("Bones", 30, 35, creature=SKELETON), foe("Orcs", 35, 40))
    assert preview(match).changes == (("Bones", pytest.approx(-30)),)
    events = cast(match, 3, 4)
    assert "Bones: 5 felled x 6 hit points each = 30." in lines(events)
    assert (piece(match, "Bones").hp, piece(match, "Orcs").hp) == (30, 50)


def test_turning_destroys_the_weak_routs_the_middling_and_spares_the_strong():
    wight, wraith = replace(SKELETON, hit_dice=4), replace(SKELETON, hit_dice=4, turn_resistance=2)
    match = facing(
        "turn undead",
        5,
        enemy("Bones", 28, 40, SKELETON),
        enemy("Wight", 30, 37, wight),
        enemy("Wraith", 33, 40, wraith),
    )
    cast(match, 1, 1)
    assert (piece(match, "Bones").state, names(match, "Wight"), names(match, "Wraith")) == ("down", ["turned"], [])
    events = give(match, End("Mage"))
    assert 'Wight fled 3" from Mage.' in lines(events)
    assert (piece(match, "Wight").at, match.prompt.piece) == (pytest.approx((30, 34)), "Wraith")


def test_turning_goes_to_the_nearest_until_its_hit_dice_run_out():
    wight = replace(SKELETON, hit_dice=4)
    match = facing("turn undead", 4, enemy("Yonder", 30, 35, wight), enemy("Near", 30, 38, wight))
    chances = {name: chance for name, _, chance in preview(match).conditions}
    assert chances == {"Near": pytest.approx(1), "Yonder": pytest.approx(33 / 36)}
    cast(match, 1, 2)
    assert (names(match, "Near"), names(match, "Yonder")) == (["turned"], [])


def old_school(spell, level, *foes):
    caster = replace(scenes.FIGHTER, spells=(built_in_spell(spell, level, old_school=True),))
    return scenes.declare(scenes.scene(scenes.hero(creature=caster), *foes, scenes.foe("Far", 35)), Hero="stand spell")


def test_the_old_sleep_allows_no_save():
    sizes = {"A": 1, "B": 4, "C": 4, "Giant": 5}
    foes = [
        scenes.foe(name, 15, 9 + place / 2, replace(scenes.BRUTE, hit_dice=count))
        for place, (name, count) in enumerate(sizes.items())
    ]
    match = old_school("sleep", 1, *foes)
    give(match, Cast("Hero", "Sleep", at=(15, 9.5)), 4, 4)
    assert [name for name in sizes if names(match, name) == ["asleep"]] == ["A", "B"]


UNDEAD = {
    "skeleton": replace(scenes.BRUTE, type="undead", hit_dice=1),
    "zombie": replace(scenes.BRUTE, type="undead", hit_dice=2),
    "ghoul": replace(scenes.BRUTE, type="undead", hit_dice=2, abilities=GHOUL.abilities),
    "wight": replace(scenes.BRUTE, type="undead", hit_dice=3),
}


@pytest.mark.parametrize(
    ("level", "creature", "dice", "fate"),
    [
        (1, "skeleton", (3, 4, 1, 1), "turned"),
        (1, "skeleton", (3, 3), "steady"),
        (1, "zombie", (4, 5, 1, 1), "turned"),
        (1, "zombie", (4, 4), "steady"),
        (1, "ghoul", (5, 6, 1, 1), "turned"),
        (1, "ghoul", (5, 5), "steady"),
        (1, "wight", (), "steady"),
        (3, "skeleton", (1, 1), "turned"),
        (4, "skeleton", (1, 1), "dead"),
        (5, "wight", (1, 1), "turned"),
    ],
)
def test_the_old_turning(level, creature, dice, fate):
    match = old_school("turning", level, scenes.foe("Undead", 13, creature=UNDEAD[creature]))
    give(match, Cast("Hero", "Turn undead"), *dice)
    assert (names(match, "Undead") or [piece(match, "Undead").state]) == [fate]


def test_a_ray_must_hit_the_touch_ac():
    target = enemy("Knight", 30, 37, replace(KNIGHT, touch_ac=14))
    match = facing("scorching ray", 3, target)
    assert preview(match, target="Knight").changes == (("Knight", pytest.approx(-14 * 0.85)),)
    assert "Scorching ray at Knight: 3 + 10 = 13 against touch AC 14: a miss." in lines(cast(match, 3, target="Knight"))
    match = facing("scorching ray", 7, target)
    cast(match, 4, *[2] * 8, target="Knight")
    assert piece(match, "Knight").hp == 44


def test_searing_light_is_doubled_for_the_undead():
    match = facing("searing light", 5, enemy("Bones", 30, 35, replace(SKELETON, hp=50)))
    cast(match, 20, 3, 4, target="Bones")
    assert piece(match, "Bones").hp == 36


def test_a_unit_casts_in_place_of_its_routine():
    witches = replace(GUARD, spells=(built_in_spell("hold person", 5, uses=1),))
    match = battle(unit("Witches", 30, 40, creature=witches), foe("Orcs", 30, 30, creature=ORCS))
    assert "Hold person" in [offer.label for offer in match.prompt.offers]
    give(match, Cast("Witches", "hold person", "Orcs"), 1, 1, 1, 20, 20)
    assert (piece(match, "Orcs").hp, match.prompt.attackers) == (35, ())
    go_to(match, "Orcs")
    go_to(match, "Witches")
    assert "Hold person" not in [offer.label for offer in match.prompt.offers]


def test_the_poison_spell_calls_for_its_second_save():
    match = facing("Poison", 7, character("Victim", 30, 39, replace(KNIGHT, hit_dice=1), "Horde"))
    cast(match, 1, 20, 20, target="Victim")
    assert names(match, "Victim") == ["poison's second save"]
    while "Victim: poison's second save is due." not in match.log and match.board.turn < 3:
        match.give(End(match.prompt.piece))
    assert sum("Victim, Fortitude save" in line for line in match.log) == 2
    assert "poison's second save" not in names(match, "Victim")


def test_a_count_that_is_shared_only_with_foes_who_cannot_act_is_no_tie():
    turned = {"conditions": (Condition("turned", stops_action=True),)}
    friends = scenes.hero(), scenes.hero("Friend", 10, 15)
    for figures, is_tie in ({}, True), (turned, False):
        match = scenes.scene(*friends, scenes.foe(x=30, on=9, **figures))
        scenes.declare(match, Hero="move none", Friend="move none")
        assert any(line.startswith("A tie") for line in match.log) == is_tie
