from dataclasses import replace

import pytest

from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect
from game.engine.orders import MakeAttack, Use
from game.engine.refusal import Refusal
from tests.fields import ORC, battle, character, end, give, lines, piece, unit
from tests.rules.abilities.monsters import (
    GUARD,
    WALL,
    singles,
    strike,
    units,
)
from tests.rules.action_scene import scenes

FIRE = Ability(
    "breath weapon", (DamageEffect(Dice(2, 6), "fire"),), 0, "cone", 10, "ref", 13, trigger="use", recharge=Dice(2, 4)
)
HOUND = replace(GUARD, abilities=(FIRE,))


def test_hell_hounds_breathe_on_orcs():
    match = units(HOUND, replace(ORC, fearless=True))
    events = give(match, Use("A", "Breath Weapon", at=(99, 99)), 3, 4, *[1] * 6, *[20] * 4, 1, 1)
    assert "B: 6 failed x 5 + 4 passed x 3 (one creature's hit points) = 42." in lines(events)
    assert piece(match, "B").hp == 8


def test_a_units_breath_is_a_strip_as_wide_as_its_counter():
    match = battle(
        unit("A", 30, 40, creature=HOUND),
        character("In", 31.9, 37.4, side="Horde"),
        character("Beside", 33, 37.4, side="Horde"),
        character("Beyond", 30, 36.4, side="Horde"),
    )
    assert match.rules.plan_aim(match.board, Use("A", "breath weapon")).caught == (("In", "caught"),)


def test_breath_replaces_the_routine_and_provokes_nothing():
    match = singles(HOUND, WALL)
    give(match, Use("A", "breath", "B"), 3, 4, 1, 1, 1)
    assert piece(match, "B").hp == 993
    with pytest.raises(Refusal, match="No attack is left"):
        match.give(MakeAttack("A", "B"))
    match = singles(HOUND, WALL)
    strike(match, 1)
    with pytest.raises(Refusal, match="whole routine"):
        match.give(Use("A", "breath weapon", "B"))


def test_recharge_counts_goes():
    match = singles(HOUND, WALL)
    give(match, Use("A", "breath weapon", "B"), 3, 4, 1, 1, 1)
    end(match), end(match)
    assert [(offer.label, offer.hint) for offer in match.prompt.not_ready] == [
        ("Breath weapon", "Ready in its next go")
    ]
    with pytest.raises(Refusal, match="ready in its next go"):
        match.give(Use("A", "breath weapon", "B"))
    end(match), end(match)
    assert "Breath weapon" in [offer.label for offer in match.prompt.offers]


def test_a_figure_breathes_on_a_foe_that_it_cannot_reach():
    hound = replace(scenes.BRUTE, abilities=(replace(FIRE, size_ft=30),))
    match = scenes.declare(scenes.scene(scenes.hero(), scenes.foe(x=12, creature=hound)), Foe="stand attack")
    events = give(match, Use("Foe", "breath weapon", "Hero"), 3, 4, 12, 1, 1)
    assert "Hero, save against breath (breath weapon): rolled 12, needing 12: passed." in lines(events)
    assert piece(match, "Hero").hp == 17
