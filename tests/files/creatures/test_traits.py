"""Each trait that is applied by rule, in a fight between creatures of the bestiary."""

from dataclasses import replace

import pytest

from game.board.creature import Reduction
from game.board.events import Attacked
from game.engine.orders import MakeAttack, Move
from game.files.creatures import creature_named
from game.rules import DEFAULT
from tests.fields import HULK, battle, end, foe, give, piece, unit


def facing(attacker, target, gap_in=0):
    """`Us` at (60, 90), about to act, with `Them` straight ahead across that gap."""
    ours, theirs = (creature_named(each) if isinstance(each, str) else each for each in (attacker, target))
    apart_in = gap_in + (DEFAULT.converted(ours)["counter"] + DEFAULT.converted(theirs)["counter"]) / 2
    return battle(unit("Us", 60, 90, creature=ours), foe("Them", 60, 90 - apart_in, 180, theirs), reactions="never")


def lost(match, *dice, weapon=None):
    before = piece(match, "Them").hp
    give(match, MakeAttack("Us", "Them", weapon, count=1), *dice)
    return before - piece(match, "Them").hp


def can_attack(match):
    return [not plan.refusal for plan in DEFAULT.plan_attacks(match.board, piece(match, "Us"), piece(match, "Them"))]


def test_the_fearless_make_no_morale_save():
    hit = (19, *[4] * 20)
    assert lost(match := facing("orc", "ghoul"), *hit) == 120
    assert piece(match, "Them").state == "steady"
    assert lost(match := facing("orc", "wolf"), *hit, 2) == 120
    assert piece(match, "Them").state == "shaken"


def test_a_reach_weapon_strikes_across_a_wider_gap():
    assert [can_attack(facing("pikemen", HULK, gap_in)) for gap_in in (2, 2.01)] == [[True], [False]]
    assert can_attack(facing("veteran swordsmen", HULK, 2)) == [False]


def test_a_missile_reaches_its_last_increment():
    assert [can_attack(facing("orc", HULK, gap_in))[1] for gap_in in (60, 60.1)] == [True, False]
    assert [can_attack(facing("lantern archon", HULK, gap_in)) for gap_in in (12, 12.1)] == [[True], [False]]


def test_a_swarm_hits_without_a_roll():
    assert lost(facing("bat swarm", replace(HULK, type="construct", reduction=Reduction(5))), *[6] * 10) == 10


def test_a_touch_attack_ignores_armor_and_damage_reduction():
    golem = replace(creature_named("iron golem"), fearless=True, abilities=())
    archon = replace(creature_named("lantern archon"), abilities=())
    assert (golem.ac, golem.touch_ac, str(golem.reduction)) == (30, 8, "15/adamantine")
    assert lost(facing(archon, golem, 4), 6, *[3] * 10) == 30
    assert lost(facing(archon, golem, 4), 5) == 0


def test_extra_dice_are_rolled_with_each_damage_roll():
    assert lost(facing("fire mephit", HULK), 19, *[2] * 20) == 10 * (2 + 2)


@pytest.mark.parametrize(
    ("attacker", "target", "dice", "each"),
    [
        ("orc", "troll skeleton", 20, 2 + 2 + 4 - 5),
        ("ogre", "troll skeleton", 20, 2 + 2 + 7),
        ("ogre", "gargoyle", 20, 2 + 2 + 7 - 10),
        ("orc", "gargoyle", 20, 0),
        ("knight", "gargoyle", 10, 2 + 7),
        ("gargoyle", "gargoyle", 10, 2 + 2),
    ],
)
def test_damage_reduction_comes_off_each_roll_unless_it_is_bypassed(attacker, target, dice, each):
    assert lost(facing(attacker, target), 19, *[2] * dice) == 10 * each


@pytest.mark.parametrize(("guard", "strikes"), [("veteran pikemen", [1, 1, 0]), ("pikemen", [1, 0, 0])])
def test_combat_reflexes_gives_more_attacks_of_opportunity(guard, strikes):
    places = {"Left": (55.5, 54.5), "Middle": (60, 54.5), "Right": (64.5, 54.5)}
    runners = [foe(name, *at) for name, at in places.items()]
    match = battle(*runners, unit("Guard", 60, 60, creature=creature_named(guard)))
    for (name, (x, y)), misses in zip(places.items(), strikes, strict=True):
        events = give(match, Move(name, ((x, y - 8),)), *[1] * misses)
        assert sum(isinstance(event, Attacked) for event in events) == misses
        end(match)


def test_all_else_is_named_on_the_card():
    match = facing("troll", "rust monster")
    troll, rust = (" ".join(DEFAULT.card(match.board, piece(match, name)).notes) for name in ("Us", "Them"))
    assert "Left to the game master" not in troll
    assert "Left to the game master: rust" in rust
