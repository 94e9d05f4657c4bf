from dataclasses import replace

import pytest

from game.board.creature import Attack
from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect
from game.engine.orders import Damage, End, MakeAttack, Move, Use
from game.engine.refusal import Refusal
from tests.effects import grab, names
from tests.fields import KNIGHT, battle, character, end, give, lines, piece, unit
from tests.rules.abilities.monsters import (
    WALL,
    preview,
    singles,
    strike,
    units,
    with_attack,
)
from tests.rules.spells.casters import go_to

PAW = Attack("claw", "melee", 9, Dice(bonus=1))
CAPTAIN = replace(KNIGHT, ac=10, grapple=9, hp=200)
CONSTRICT = Ability("constrict", (DamageEffect(Dice(1, 4, 1)),), trigger="hold")
SWALLOW = Ability("swallow whole", (DamageEffect(Dice(bonus=6), "acid"),), trigger="swallow", way_out=(10, 12))


def owlbear(*abilities, **figures):
    return with_attack(PAW, grab(14), *abilities, **{"size": "large", "grapple": 14, "hp": 100, **figures})


@pytest.mark.parametrize(("face", "conditions"), [(15, []), (14, ["held"])])
def test_an_owlbear_grabs_a_captain(face, conditions):
    match = singles(owlbear(), CAPTAIN)
    assert dict(preview(match)[1].conditions) == {"held": pytest.approx(0.95 * 0.7)}
    strike(match, 15, face)
    assert names(match, "B") == conditions


def test_a_target_of_the_same_size_is_not_seized():
    match = singles(owlbear(), replace(CAPTAIN, size="large"))
    strike(match, 15)
    assert names(match, "B") == []


@pytest.mark.parametrize("ending", ["escape", "move", "fall"])
def test_how_a_hold_ends(ending):
    match = singles(owlbear(), CAPTAIN)
    strike(match, 15, 1)
    give(match, *{"escape": (End("A"), 15), "move": (Move("A", ((30, 40.5),)),), "fall": (Damage("A", 100),)}[ending])
    assert names(match, "B") == []


def test_constriction_and_rakes_follow_at_once_and_in_each_go():
    rake = Attack("rake", "melee", 5, Dice(bonus=7))
    match = singles(owlbear(CONSTRICT, rakes=(rake, rake)), CAPTAIN)
    assert strike(match, 15, 1, 3, 15, 1) == 1 + 4 + 7
    end(match, 1)
    end(match, 2, 1, 1)
    assert piece(match, "B").hp == 200 - 12 - 3


def test_a_units_constriction_uses_the_multiplier():
    assert strike(units(owlbear(CONSTRICT), WALL), 15, 1, *[3] * 10) == 10 + 40


def test_a_mover_that_is_seized_goes_no_farther():
    match = singles(CAPTAIN, owlbear())
    give(match, Move("A", ((30, 45),)), 15, 1)
    assert (piece(match, "A").at, names(match, "A")) == ((30, pytest.approx(41)), ["held"])


def test_a_swallowed_single_is_digested_until_it_cuts_its_way_out():
    match = singles(owlbear(SWALLOW, ac=30), CAPTAIN)
    with pytest.raises(Refusal, match="needs a piece in its hold"):
        match.give(Use("A", "swallow whole", "B"))
    strike(match, 15, 1)
    end(match, 1), end(match)
    give(match, Use("A", "swallow whole", "B"), 14)
    give(match, Move("A", ((32, 40),)))
    assert (names(match, "B"), piece(match, "B").at) == (["swallowed"], (32, 39))
    assert preview(match)[0].refusal
    end(match)
    assert piece(match, "B").hp == 200 - 1 - 6
    give(match, MakeAttack("B", "A"), 2, 1, 7, 1)
    assert (piece(match, "A").hp, names(match, "B")) == (90, [])


def test_swallowing_fells_a_units_creatures():
    match = units(owlbear(SWALLOW), replace(WALL, hp=100, grapple=9))
    strike(match, 15, 1)
    end(match, 1), end(match)
    give(match, Use("A", "swallow whole", "B"), 14, 14, 15, 15, 15)
    assert piece(match, "B").hp == 1000 - 10 - 200


def test_a_unit_seizes_a_character_once_and_its_later_rolls_count_the_hold():
    match = battle(
        unit("A", 30, 40, creature=owlbear(CONSTRICT)), character("B", 30, 36.5, CAPTAIN, "Horde", acts_on=1)
    )
    go_to(match, "A")
    told = lines(give(match, MakeAttack("A", "B"), 15, 1, 1, *[2] * 4))
    assert sum("grapple check" in line for line in told) == 1
    assert sum("AC 8 (-2 held)" in line for line in told) == 4
