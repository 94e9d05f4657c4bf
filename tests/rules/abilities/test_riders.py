from dataclasses import replace

import pytest

from game.board.conditions import FELLED
from game.board.creature import Attack, Reduction
from game.board.dice import Dice
from game.board.effects import SapEffect
from game.board.events import LeftToGameMaster
from game.engine.orders import Impose, MakeAttack
from tests.effects import lasting, names, rider
from tests.fields import OGRE, battle, character, end, give, lines, piece
from tests.rules.abilities.monsters import (
    BITE,
    GHOUL,
    GUARD,
    PARALYSIS,
    preview,
    singles,
    strike,
    units,
    with_attack,
)
from tests.rules.action_scene import scenes

TOUCH = Attack("touch", "melee", 10)
POISON = rider("poison", SapEffect("con", Dice(1, 8)), save="fort", dc=17, later=(SapEffect("con", Dice(1, 8)),))
FANG = Attack("fang", "melee", 10, Dice(bonus=1), rider="poison")


def test_ghouls_fell_two_of_the_guard_once_in_a_go():
    match = units(GHOUL, GUARD)
    assert strike(match, 15, *[1] * 10, 3, 5, 6, 12, 20, count=1) == 20 + 68
    assert "B: 2 felled x 34 hit points each = 68." in match.log
    assert strike(match, 15, *[1] * 10) == 10


def test_the_rule_of_half_counts_survivors_before_the_blow():
    match = units(GHOUL, replace(GUARD, fearless=True), hp=100)
    assert strike(match, 15, *[6] * 10, 20, 20, count=1) == 70


def test_a_rider_and_its_blow_force_one_morale_save():
    match = units(GHOUL, GUARD)
    strike(match, 15, *[1] * 10, *[1] * 5, 1, count=1)
    assert (piece(match, "B").hp, piece(match, "B").state) == (150, "shaken")


@pytest.mark.parametrize(
    ("effect", "dice", "loss"), [(SapEffect("str", Dice(1, 6)), (4,), 65), (SapEffect("levels", Dice(bonus=1)), (), 30)]
)
def test_sapping_a_unit(effect, dice, loss):
    assert strike(units(with_attack(TOUCH, rider("chill", effect)), GUARD), 15, *dice) == loss


def test_an_ogre_loses_seven_constitution_and_saves_again_a_minute_later():
    match = singles(with_attack(FANG, POISON), replace(OGRE, hit_dice=4, scores=(("con", 15),)))
    assert strike(match, 15, 2, 7) == 1 + 12
    assert [(each.name, each.fort) for each in piece(match, "B").conditions] == [
        ("Constitution damage", -3),
        ("poison's second save", 0),
    ]
    goes = 0
    while goes < 4 or match.prompt.piece != "A":
        goes += match.prompt.piece == "B"
        end(match)
    assert "B had no Constitution left." in lines(end(match, 2, 8))
    assert piece(match, "B").state == "down"


def test_strength_damage_adds_up_and_fells_at_none():
    match = singles(
        replace(with_attack(TOUCH, rider("chill", SapEffect("str", Dice(1, 6)))), routines=((TOUCH,) * 3,)), GUARD
    )
    strike(match, 15, 3, 15, 2, count=2)
    assert [(each.points, each.melee_attack, each.melee_damage) for each in piece(match, "B").conditions] == [
        (5, -2, -2)
    ]
    strike(match, 15, 5)
    assert names(match, "B") == ["Strength damage", "felled"]


def test_as_many_drained_levels_as_hit_dice_kill():
    wight = replace(with_attack(TOUCH, rider("drain", SapEffect("levels", Dice(bonus=1)))), routines=((TOUCH,) * 2,))
    match = singles(wight, replace(GUARD, hit_dice=2))
    assert strike(match, 15, count=1) == 5
    assert [(each.attack, each.saves) for each in piece(match, "B").conditions] == [(-1, -1)]
    assert strike(match, 15) == 29


def test_no_rider_when_reduction_stops_all_the_damage():
    assert strike(singles(with_attack(FANG, POISON), replace(GUARD, reduction=Reduction(5))), 15) == 0


@pytest.mark.parametrize("kind", ["undead", "construct", "ooze", "plant", "elemental"])
def test_those_without_vitals_ignore_poison_and_paralysis(kind):
    match = singles(with_attack(replace(FANG, rider="poison, paralysis"), POISON, PARALYSIS), replace(GUARD, type=kind))
    assert (strike(match, 15), names(match, "B")) == (1, [])


def test_paralysis_lasts_its_goes_on_a_single():
    match = singles(GHOUL, GUARD)
    assert dict(preview(match)[1].conditions) == {"felled": pytest.approx(1 - (1 - 0.65 * 0.25) * (1 - 0.55 * 0.25))}
    strike(match, 15, 1, 2, 1, count=1)
    end(match)
    assert (match.prompt.piece, names(match, "B")) == ("A", ["felled"])
    end(match)
    assert (match.prompt.piece, names(match, "B")) == ("A", [])
    assert match.log.count("B could not act: felled.") == 2


def test_a_side_of_felled_pieces_is_beaten_unless_they_get_up_in_time():
    for rounds, winner in ((10, None), (11, "Crown")):
        ghoul = with_attack(BITE, replace(PARALYSIS, effects=(lasting(FELLED, rounds),)))
        match = battle(character("A", 30, 40, ghoul), character("B", 30, 39, GUARD, "Horde"))
        strike(match, 15, 1, 2)
        assert match.board.winner == winner


def test_a_felled_figure_engages_nobody_and_is_hit_with_no_roll():
    match = scenes.scene(scenes.hero(), scenes.foe(x=10.5), scenes.foe("Far", 30))
    give(match, Impose("Foe", FELLED))
    scenes.declare(match, Hero="move attack")
    scenes.move(match, (11.2, 10))
    assert piece(match, "Hero").at == (11.2, 10)
    scenes.attack(match, "Foe", 4)
    assert piece(match, "Foe").hp == 35


def test_an_old_school_figure_uses_the_fitting_save():
    fighter = replace(scenes.FIGHTER, old_saves=(("paralysis", 14),))
    for face, conditions in ((13, ["felled"]), (14, [])):
        match = scenes.scene(scenes.hero(creature=fighter), scenes.hero("Friend", 2), scenes.foe(creature=GHOUL))
        scenes.declare(match, Foe="stand attack")
        scenes.attack(match, "Hero", 19, 1, face, *[4] * len(conditions), count=1)
        assert names(match, "Hero") == conditions


def test_disease_is_only_logged_and_an_unknown_rider_is_marked():
    attack = replace(FANG, rider="disease, lycanthropy")
    match = singles(with_attack(attack, rider("disease", save="fort")), GUARD)
    events = give(match, MakeAttack("A", "B"), 15)
    assert [(each.target, each.what) for each in events if isinstance(each, LeftToGameMaster)] == [("B", "lycanthropy")]
    assert lines(events)[-1] == "B was exposed to disease, which is too slow to matter in this fight."
