"""Random play over the whole bestiary and spell list. The suite plays only the first few of these battles."""

import pytest

from game.rules import RULESETS
from tests.rules.random_play import play_menagerie


@pytest.mark.parametrize("seed", range(300))
@pytest.mark.parametrize("game", RULESETS)
def test_a_menagerie(game, seed, tmp_path):
    assert play_menagerie(game, seed, 160, tmp_path).orders > 10
