"""Shares of hit points, the names of conditions, and spells that deal nothing or call for a save against death."""

from dataclasses import replace

import pytest

from game.board.dice import Dice
from game.board.effects import Condition
from game.engine.orders import Add, Cast, Damage, Impose, Lift, Remove, Set
from game.geometry.shapes import Pose
from game.rules import DEFAULT
from tests.effects import dice_spell
from tests.fields import HULK, OGRE, battle, character, end, foe, give, lines, piece, unit
from tests.rules.action_scene import scenes


def last_line(match):
    while not match.board.winner:
        end(match)
    return match.log[-1]


def ogres(*more):
    return battle(unit("Van", 10, 40, creature=OGRE), *more, foe("Foe", 60, 8, creature=OGRE), turn_limit=1)


def test_a_piece_that_is_brought_on_counts_once_toward_its_sides_share():
    match = ogres(unit("Reserve", 20, 40, creature=OGRE, state="fled"))
    back = Set("Reserve", state="steady")
    for order in (Set("Reserve", initiative=3), back, Remove("Reserve"), back, Damage("Van", 100)):
        give(match, order)
    assert last_line(match).endswith("Crown 82.8%, Horde 100.0%.")
    assert match.board.winner == "Horde"


@pytest.mark.parametrize(("comes", "share"), [(True, "82.8%"), (False, "65.5%")])
def test_a_piece_that_is_added_off_the_table_counts_only_if_it_comes_on(comes, share):
    match = ogres()
    give(match, Add(replace(piece(match, "Van"), name="Late", pose=Pose(20, 40), state="fled")))
    give(match, Damage("Van", 100))
    if comes:
        give(match, Set("Late", state="steady"))
    assert f"Crown {share}" in last_line(match)


@pytest.mark.parametrize("spelling", ["war blessed", "WAR  BLESSED ", "war-blessed", "War–blessed"])
def test_a_condition_is_one_however_it_is_typed(spelling):
    match = ogres()
    give(match, Impose("Van", Condition("War blessed", attack=1)))
    give(match, Impose("Van", Condition(spelling, attack=2)))
    assert piece(match, "Van").conditions == (Condition("War blessed", attack=2),)
    give(match, Lift("Van", spelling))
    assert piece(match, "Van").conditions == ()


def test_a_sign_tells_conditions_apart():
    match = ogres()
    for name in ("luck-1", "luck 1"):
        give(match, Impose("Van", Condition(name)))
    assert len(piece(match, "Van").conditions) == 2


def test_lifting_ends_every_spelling_that_an_old_save_holds():
    match = battle(unit("Van", 10, 40, conditions=(Condition("Blessed"), Condition("blessed"))))
    give(match, Lift("Van", "blessed"))
    assert piece(match, "Van").conditions == ()


@pytest.mark.parametrize("heals", [False, True])
@pytest.mark.parametrize("shape", [{}, {"template": "circle", "size_ft": 20}])
def test_a_spell_of_no_dice_changes_no_hit_points(shape, heals):
    match = battle(character("Hero", 20, 30), foe("Foe", 20, 20, hp=40))
    order = Cast("Hero", dice_spell("Dud", Dice(), 200, heals=heals, save="ref", **shape), "Foe")
    assert DEFAULT.plan_aim(match.board, order).changes == (("Foe", 0),)
    assert lines(give(match, order)) == ["Hero cast Dud on Foe: 0 = 0."]
    assert piece(match, "Foe").hp == 40


def test_dice_still_deal_at_least_one():
    match = battle(character("Hero", 20, 30), foe("Foe", 20, 20))
    give(match, Cast("Hero", dice_spell("Spark", Dice(1, 4, -2), 200), "Foe"), 1)
    assert piece(match, "Foe").hp == 49


def test_ongoing_damage_of_no_dice_does_nothing_in_either_game():
    itch = (Condition("itch", ongoing=Dice()),)
    match = battle(unit("Van", 10, 40, conditions=itch), turn_limit=1)
    last_line(match)
    scene = scenes.declare(scenes.scene(scenes.hero(conditions=itch), scenes.foe()))
    assert (piece(match, "Van").hp, scene.board.turn, piece(scene, "Hero").hp) == (50, 2, 20)


@pytest.mark.parametrize(("face", "damage"), [(10, 4), (9, 9)])
def test_a_save_against_death_is_fortitude_in_a_mass_battle(face, damage):
    doom = dice_spell("Doom", Dice(bonus=9), 200, save="death", dc=13)
    match = battle(character("Hero", 20, 30, spells=(doom,)), foe("Foe", 20, 20, creature=replace(HULK, fort=3)))
    plan = DEFAULT.plan_aim(match.board, Cast("Hero", "Doom", "Foe"))
    assert plan.lines == ('Doom: 9 damage, range 20", Fortitude save DC 13 for half',)
    assert plan.changes == (("Foe", pytest.approx(-(0.55 * 4 + 0.45 * 9))),)
    give(match, Cast("Hero", "Doom", "Foe"), face)
    assert piece(match, "Foe").hp == 5000 - damage
