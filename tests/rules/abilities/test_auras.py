from dataclasses import replace

import pytest

from game.board.conditions import AFRAID
from game.board.dice import Dice
from game.board.effects import Ability, SlayEffect
from tests.effects import lasting, names
from tests.fields import ORC, battle, box, end, foe, piece, unit
from tests.rules.abilities.monsters import (
    GUARD,
)
from tests.rules.action_scene import scenes

GAZE = Ability("petrifying gaze", (SlayEffect("petrification"),), 30, save="fort", trigger="gaze")
PRESENCE = Ability("frightful presence", (lasting(AFRAID, Dice(4, 6)),), 180, save="will", dc=24, trigger="aura")
MEDUSA = replace(GUARD, abilities=(GAZE,))
DRAGON = replace(GUARD, name="dragon", hit_dice=22, abilities=(PRESENCE,))


def facing(monster, target, gap, *dice, **settings):
    """The target's go opens first."""
    return battle(unit("A", 30, 40, creature=target), foe("B", 30, 36 - gap, 180, monster), dice=dice, **settings)


def test_a_medusas_gaze_on_orcs_works_in_every_go():
    match = facing(MEDUSA, ORC, 3, *[1] * 5, 20)
    assert piece(match, "A").hp == 25
    assert [line for line in match.log if "morale" in line] == [
        "A, Will save for morale: 20 - 2 = 18 against DC 15: passed."
    ]
    end(match), end(match, 20, 20, 20)


def test_a_gaze_needs_range_and_sight():
    assert piece(facing(MEDUSA, ORC, 3.01), "A").hp == 50
    assert piece(facing(MEDUSA, ORC, 3, terrain=[box("wall", 20, 36, 40, 37)]), "A").hp == 50


@pytest.mark.parametrize(("dice", "state"), [((19,), "steady"), ((18, 20), "shaken")])
def test_a_dragons_presence_is_saved_against_once(dice, state):
    match = facing(DRAGON, GUARD, 18, *dice)
    assert (piece(match, "A").state, names(match, "A")) == (state, [])
    end(match), end(match, *dice[1:])
    assert sum("frightful presence" in line for line in match.log) == 1


@pytest.mark.parametrize("figures", [{"type": "dragon"}, {"fearless": True}, {"hit_dice": 22}])
def test_whom_frightful_presence_spares(figures):
    assert piece(facing(DRAGON, replace(GUARD, **figures), 5), "A").state == "steady"


@pytest.mark.parametrize(("player", "state"), [(True, "steady"), (False, "shaken")])
def test_fear_leaves_a_figure_afraid_and_a_monster_shaken_too(player, state):
    match = scenes.scene(scenes.hero(player_character=player), scenes.foe(x=15, creature=DRAGON), dice=(1, 1, 1, 1, 1))
    assert (piece(match, "Hero").state, names(match, "Hero")) == (state, ["afraid"])
