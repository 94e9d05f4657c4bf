from dataclasses import replace

import pytest

from game import choose
from game.board.conditions import STANDARD
from game.engine.orders import Cast
from game.files.creatures.spells import built_in_spell
from tests.fields import KNIGHT, OGRE, battle, box, character, foe, unit
from tests.rules.abilities.monsters import GUARD
from tests.rules.spells.casters import ORCS, SKELETON

MAGE = replace(KNIGHT, routines=(), leadership=None, speed_ft=0)


def chosen(spell, *others, level=9, terrain=()):
    mage = character("Mage", 30, 40, MAGE, spells=(built_in_spell(spell, level, uses=1),))
    match = battle(mage, *others, terrain=terrain)
    order = choose("tactician", match.rules, match.board, match.prompt)
    return match.rules.plan_aim(match.board, order) if isinstance(order, Cast) else None


def caught(plan):
    return plan and [name for name, _ in plan.caught]


@pytest.mark.parametrize("spell", ["bless", "haste"])
def test_it_helps_friends_who_are_about_to_fight_and_only_once(spell):
    guard, near, far = unit("Guard", 30, 36, creature=GUARD), foe("Orcs", 30, 28), foe("Orcs", 100, 5)
    assert "Guard" in caught(chosen(spell, guard, near))
    assert chosen(spell, guard, far) is None
    had = (STANDARD["blessed"], STANDARD["hasted"])
    match = battle(
        character("Mage", 30, 40, MAGE, spells=(built_in_spell(spell, 9, uses=1),), conditions=had),
        unit("Guard", 30, 36, creature=GUARD, conditions=had),
        near,
    )
    assert not isinstance(choose("tactician", match.rules, match.board, match.prompt), Cast)


@pytest.mark.parametrize("spell", ["sleep", "web", "entangle", "wall of fire", "stinking cloud"])
def test_it_hinders_an_enemy_and_spares_its_friend(spell):
    plan = chosen(spell, foe("Orcs", 30, 33, creature=ORCS), unit("Guard", 38, 40, creature=replace(GUARD, hp=5, ac=5)))
    assert caught(plan) == ["Orcs"]


@pytest.mark.parametrize(("held_by", "harmed"), [("Horde", ["the gate"]), ("Crown", [])])
def test_it_spares_a_gate_that_its_own_side_holds(held_by, harmed):
    gate = replace(box("door", 27, 29.5, 33, 30.5), name="the gate", hp=20, held_by=held_by)
    plan = chosen("fireball", foe("Orcs", 30, 32.5, creature=ORCS), terrain=[gate])
    assert [name for name, _ in (plan.doors if plan else ())] == harmed


def test_it_turns_the_undead_and_wastes_no_sleep_on_them():
    bones = foe("Bones", 30, 35, creature=replace(SKELETON, routines=OGRE.routines))
    assert (caught(chosen("turn undead", bones)), chosen("sleep", bones)) == (["Bones"], None)
    assert chosen("turn undead", foe("Orcs", 30, 35)) is None


def test_it_gives_no_cure_to_an_undead_friend():
    friend = character("Bones", 31, 40, replace(SKELETON, hp=40, routines=OGRE.routines), hp=5)
    assert chosen("cure light wounds", friend, foe("Orcs", 30, 20)) is None
    assert caught(chosen("inflict light wounds", friend, foe("Orcs", 30, 20))) == ["Bones"]


def test_a_healer_goes_to_a_fallen_friend_and_gets_her_up():
    cure = built_in_spell("cure critical wounds", 7, uses=1)
    match = battle(
        character("Cleric", 30, 40, KNIGHT, spells=(cure,)),
        character("Wizard", 24, 44, hp=-9, state="down", player_character=True),
        foe("Orcs", 100, 5, creature=replace(ORCS, speed_ft=0)),
    )
    while match.board.turn == 1:
        match.give(choose("tactician", match.rules, match.board, match.prompt))
    assert Cast("Cleric", "Cure critical wounds", "Wizard") in [entry.order for entry in match.entries]
    assert match.board.pieces["Wizard"].state == "steady"
