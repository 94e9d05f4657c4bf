from dataclasses import replace

import pytest

from game.board.creature import Attack
from game.board.dice import Dice
from game.board.events import Attacked
from game.board.terrain import Terrain
from game.engine.orders import MakeAttack, Move, Use
from game.engine.refusal import Refusal
from game.files.creatures import creature_named
from game.rules import RULESETS
from tests.fields import battle, foe, give, piece, unit
from tests.rules.abilities.monsters import GUARD, WALL, singles, strike, units

ZOMBIE = replace(GUARD, traits=("single actions",))
LAKE = (Terrain("water", ((20, 20), (40, 20), (40, 50), (20, 50))),)


def test_a_creature_of_single_actions_attacks_after_a_move_only_by_charging():
    match = battle(unit("A", 30, 50, creature=ZOMBIE), foe("B", 30, 40, 180, WALL), reactions="never")
    give(match, Move("A", ((30, 44),)))
    with pytest.raises(Refusal, match="takes single actions"):
        match.give(MakeAttack("A", "B"))
    give(match, MakeAttack("A", "B", charge=True), 1)


def test_after_its_attack_it_can_only_step():
    match = units(ZOMBIE, WALL)
    strike(match, 1)
    assert match.rules.mobility(match.board, piece(match, "A")).allowance_in == 1


def test_ferocity_lengthens_a_singles_life_once():
    boar = creature_named("boar")
    match = singles(GUARD, GUARD)
    for rules in RULESETS.values():
        kind, old = list(rules.states)[-1], piece(match, "A")
        once = rules.enlist(match.board.field, kind, "X", old.side, boar, old.pose)
        again = rules.enlist(match.board.field, kind, "X", old.side, once.creature, old.pose)
        assert (once.max_hp, again.max_hp) == (25 + 9, 25 + 9)


def test_every_head_joins_an_attack_of_opportunity():
    match = battle(unit("A", 30, 40, creature=WALL), foe("B", 30, 34, 180, creature_named("five-headed hydra")))
    events = give(match, Move("A", ((30, 47),)), *[1] * 5)
    assert sum(isinstance(event, Attacked) for event in events) == 5


def test_a_giant_catches_rocks_but_not_arrows():
    def mean(name):
        missile = Attack(name, "ranged", 30, Dice(bonus=10), increment_ft=100)
        catcher = replace(WALL, ref=4, traits=("rock catching",), immune=("critical hits",))
        match = battle(
            unit("A", 30, 50, creature=replace(GUARD, routines=((missile,),))), foe("B", 30, 30, 180, catcher)
        )
        return strike(match, 10)

    assert (mean("rock"), mean("longbow")) == (50, 100)


@pytest.mark.parametrize(
    ("trait", "terrain", "added"),
    [("earth mastery", (), 1), ("earth mastery", LAKE, -4), ("water mastery", (), -4), ("water mastery", LAKE, 1)],
)
def test_mastery_of_an_element(trait, terrain, added):
    def damage(creature):
        creature = replace(creature, routines=((Attack("slam", "melee", 9, Dice(1, 6, 5)),),))
        match = battle(unit("A", 30, 40, creature=creature), foe("B", 30, 36, 180, WALL), terrain=terrain)
        return strike(match, 19, *[4] * 10)

    assert damage(replace(GUARD, traits=(trait,))) == damage(GUARD) + 10 * added


@pytest.mark.parametrize(("terrain", "caught"), [(LAKE, True), ((), False)])
def test_a_vortex_catches_only_those_in_the_water(terrain, caught):
    elemental = creature_named("large water elemental")
    match = battle(unit("A", 30, 40, creature=elemental), foe("B", 30, 35, 180, WALL), terrain=terrain)
    match.queue_dice([1] * 30)
    match.give(Use("A", "vortex"))
    assert (piece(match, "B").hp < piece(match, "B").max_hp) == caught


def test_a_grab_that_needs_two_hits():
    match = singles(creature_named("shambling mound"), WALL)
    strike(match, 15, 1, 1, count=1)
    assert not piece(match, "B").conditions
    match.queue_dice([15, *[1] * 9])
    match.give(MakeAttack("A", "B"))
    assert [each.name for each in piece(match, "B").conditions] == ["held"]
