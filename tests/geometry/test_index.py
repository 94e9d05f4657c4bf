import os
import pickle
import random
import subprocess
import sys

import shapely

from game.geometry.index import Index
from game.geometry.shapes import Square
from tests.geometry.tables import any_point, any_square, medium, outline


def test_a_change_leaves_the_old_index_as_it_was():
    old = Index({"orcs": medium(10, 10), "elves": medium(11, 14)})
    new = old.placed("orcs", medium(40, 40)).without("elves").without("nobody")
    assert (dict(old), len(old)) == ({"elves": medium(11, 14), "orcs": medium(10, 10)}, 2)
    assert (dict(new), len(new)) == ({"orcs": medium(40, 40)}, 1)
    assert old.near((10, 10), (10, 10), 3) == ["elves", "orcs"]
    assert new.near((10, 10), (10, 10), 3) == []


def test_near_misses_nothing_and_does_not_depend_on_history():
    rng = random.Random(2)
    squares = {"titan": Square(24, 24, 30, 20)}
    index = Index(squares)
    for _ in range(250):
        name = f"unit {rng.randrange(30)}"
        if rng.random() < 0.2:
            squares.pop(name, None)
            index = index.without(name)
        else:
            squares[name] = any_square(rng)
            index = index.placed(name, squares[name])
        start, end, margin_in = any_point(rng), any_point(rng), rng.choice([0, 1, 5, 400])
        found = index.near(start, end, margin_in)
        leg = shapely.LineString([start, end])
        assert {name for name, square in squares.items() if leg.dwithin(square.polygon, margin_in)} <= set(found)
        assert found == Index(squares).near(start, end, margin_in)


def test_near_leaves_out_what_is_far():
    index = Index({"near": medium(10, 13), "far": medium(10, 20)})
    assert outline(index["near"]).distance(shapely.Point(10, 10)) == 1
    assert index.near((0, 10), (30, 10), 1) == ["near"]
    assert index.near((0, 10), (30, 10), float("inf")) == ["far", "near"]


def test_it_can_be_sent_to_a_process_that_hashes_names_differently():
    sent = pickle.dumps(Index({f"unit {n}": medium(n * 5, 2) for n in range(9)}))
    code = "import pickle, sys; i = pickle.load(sys.stdin.buffer); print(sum(i[f'unit {n}'].x for n in range(9)))"
    env = os.environ | {"PYTHONHASHSEED": "7"}
    assert subprocess.run([sys.executable, "-c", code], input=sent, env=env, capture_output=True).stdout.split() == [
        b"180"
    ]
