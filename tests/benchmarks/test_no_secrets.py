"""Whole battles with no hidden piece and no fog, against the same with the code for secrets taken out."""

import time

import pytest

from game import open_battle
from game.players import battles, registry
from game.players.battles import Matchup
from game.rules.action_scene.figures import morale
from game.rules.action_scene.rounds import phases
from game.rules.common import hiding
from game.rules.mass_battle import initiative

ROUNDS = 7


def without_secrets(patch):
    patch.setattr(hiding.Witness, "join", lambda play, order: None)
    patch.setattr(battles, "choose", lambda player, *rest: registry.PLAYERS[player](*rest))
    for module in (morale, phases, initiative):
        patch.setattr(module, "out_of_view", lambda board: frozenset())


def timed(matchup):
    began = time.process_time()
    logs = [matchup.play(seed).log for seed in range(3)]
    return time.process_time() - began, logs


@pytest.mark.parametrize("stem", ["first", "ogre"])
def test_a_battle_with_no_secrets_pays_nothing(stem):
    match = open_battle(stem)
    # The rusher thinks least, which leaves the largest share to anything else.
    matchup = Matchup(match.rules, match.board, dict.fromkeys(match.seats, "rusher"))
    whole, bare = [], []
    for _ in range(ROUNDS):
        whole.append(timed(matchup))
        with pytest.MonkeyPatch.context() as patch:
            without_secrets(patch)
            bare.append(timed(matchup))
    assert whole[0][1] == bare[0][1]
    ratio = min(whole)[0] / min(bare)[0]
    print(f"\n{stem}: {1000 * min(whole)[0]:.0f} ms against {1000 * min(bare)[0]:.0f} ms, ratio {ratio:.3f}")
    assert ratio <= 1.05
