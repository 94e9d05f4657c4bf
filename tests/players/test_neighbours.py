import random
from dataclasses import replace

import pytest

from game import open_battle
from game.board.pieces import Pieces
from game.geometry.shapes import Pose
from game.players import neighbours


@pytest.mark.parametrize("enemies", [0, 3, 150])
def test_the_index_finds_the_neighbours_that_looking_at_everyone_does(monkeypatch, enemies):
    board, rng = open_battle("ford").board, random.Random(enemies)
    model, (ours, theirs) = next(board.on_table()), board.field.teams
    crowd = [
        replace(
            model,
            name=f"unit {rng.random()}",
            side=theirs if number < enemies else ours,
            pose=Pose(rng.randrange(60), rng.randrange(40)),
            counter_in=rng.choice([0.5, 1, 4]),
            state=rng.choice(["steady", "steady", "steady", "destroyed"]),
        )
        for number in range(300)
    ]
    board = replace(board, pieces=Pieces(crowd))
    found = [neighbours.neighbours(board, piece, 6) for piece in crowd[::7]]
    monkeypatch.setattr(neighbours, "_SEARCH_FROM", 1000)
    assert found == [neighbours.neighbours(board, piece, 6) for piece in crowd[::7]]
    assert max(len(each.friends) for each in found) == 6
