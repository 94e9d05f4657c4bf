"""The old-school bestiary's abilities in play."""

import pytest

from game.engine.orders import Use
from game.files.creatures import creature_named, old_school_creatures
from game.players import simulate
from tests.fields import give, piece
from tests.rules.action_scene.scenes import RULES, attack, declare, foe, hero, scene, table

FIGHTER = creature_named("old-school fighter 5")


def facing(monster, x=10.6, **figures):
    """The monster is about to attack a fighter of level 5: AC 2, 26 hit points, saves 10, 11, 12, 13 and 14."""
    beast = foe(x=x, creature=creature_named(f"old-school {monster}"), on=9, **figures)
    match = scene(hero(creature=FIGHTER, on=1), hero("Friend", 1, 1, on=1), beast)
    return declare(match, Foe="stand attack", Hero="stand attack")


@pytest.mark.parametrize(("save", "conditions"), [(12, []), (11, ["felled"])])
def test_a_ghouls_claw_calls_for_a_save_against_paralysis(save, conditions):
    attack(match := facing("ghoul"), "Hero", 19, 1, save, count=1)
    assert [each.name for each in piece(match, "Hero").conditions] == conditions


@pytest.mark.parametrize(("save", "fighting"), [(10, True), (9, False)])
def test_a_vipers_poison_kills_on_a_failed_save_against_death(save, fighting):
    attack(match := facing("pit viper"), "Hero", 19, 1, save)
    assert piece(match, "Hero").fighting == fighting


def test_a_wight_drains_a_level_and_ignores_a_plain_sword():
    attack(match := facing("wight"), "Hero", 19)
    assert piece(match, "Hero").hp == 21
    assert RULES.card(match.board, piece(match, "Foe")).defences[-1] == "Immune to plain weapons"


@pytest.mark.parametrize(("hp", "save", "left"), [(20, 12, 6), (20, 13, 16), (7, 12, 19)])
def test_a_dragon_breathes_for_its_present_hit_points(hp, save, left):
    give(match := facing("black dragon", 12, hp=hp), Use("Foe", "breath", "Hero"), save)
    assert piece(match, "Hero").hp == left


@pytest.mark.parametrize("first", range(4))
def test_every_monster_with_an_ability_fights_to_the_end(first):
    kinds = {(each.abilities[:1] and each.abilities[0].name, each.immune): each for each in old_school_creatures()}
    for creature in list(kinds.values())[first::4]:
        board = table(hero(creature=FIGHTER), foe(x=13, creature=creature), turn_limit=4)
        assert simulate(RULES, board, 1, jobs=1).battles == 1
