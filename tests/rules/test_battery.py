"""What every game must bear: random play with random overrides, saves and undo, on every built-in battlefield
and with creatures and spells drawn from the whole bestiary.
"""

import random

import pytest

from game.board.battlefield import Seat
from game.engine import orders
from game.files.battles import open_battle
from game.files.saves import save_battle
from game.files.scenarios import built_in
from game.rules import RULESETS
from game.rules.common.secrets import known_board, known_decision
from tests.fields import box
from tests.rules.action_scene import scenes
from tests.rules.random_play import check_board, check_words, play_menagerie, state, step

FIELDS = sorted(built_in())


def opened(field, seed):
    """One side rolls real dice, so that play also halts in mid-roll."""
    match = open_battle(field, seed)
    match.give(orders.Begin())
    for number, side in enumerate(match.seats):
        match.reseat(side, Seat(real_dice=number == 0))
    return match


def playing(field, seed, steps):
    dice, match = random.Random(seed), opened(field, seed)
    for _ in range(steps):
        step(dice, match)
        yield match


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("field", FIELDS)
def test_random_play_keeps_the_board_sound(field, seed):
    for match in playing(field, seed, 250):
        check_board(match)
    check_words(match)


@pytest.mark.parametrize("field", FIELDS)
def test_undo_then_redo_is_the_identity(field):
    for match in playing(field, 2, 120):
        if match.can_undo:
            before = state(match), match.log
            match.undo()
            match.redo()
            assert (state(match), match.log) == before


@pytest.mark.parametrize("field", FIELDS)
def test_saving_and_loading_at_every_prompt_changes_nothing(field, tmp_path):
    path, dice, reloaded = tmp_path / "battle.json", random.Random(3), opened(field, 3)
    for unbroken in playing(field, 3, 60):
        step(dice, reloaded)
        save_battle(reloaded, path)
        reloaded = open_battle(path)
        assert (state(reloaded), reloaded.log, reloaded.warnings) == (state(unbroken), unbroken.log, [])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", RULESETS)
def test_a_menagerie(game, seed, tmp_path):
    assert play_menagerie(game, seed, 80, tmp_path).orders > 10


def test_the_computer_declares_as_before_only_up_to_an_unseen_enemy():
    party = scenes.hero("First", 2, on=1), scenes.hero("Last", 3, on=9)
    match = scenes.scene(*party, scenes.foe(x=38, on=5), terrain=[box("wall", 20, 0, 21, 20)], fog=True)
    scenes.declare(match)
    seen = known_decision(match.rules, known_board(match.board, "Party"), match.prompt)
    assert seen.offers[0].order == orders.Declare("First", "stand", "none")
