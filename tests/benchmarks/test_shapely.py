"""Our own arithmetic against the nearest thing that Shapely has, on shapes that are new at each call."""

import random
import time

import pytest
import shapely

from game.geometry.convex import grown_corners
from game.geometry.scenery import SlowPatch
from game.geometry.shapes import gap, overlaps
from tests.geometry.tables import any_point, any_square
from tests.geometry.test_convex import hull_of_sums

WOOD = shapely.Point(24, 24).buffer(12, quad_segs=8)


def squares(rng):
    return any_square(rng), any_square(rng)


CASES = {
    "gap": (squares, gap, lambda one, other: one.polygon.distance(other.polygon)),
    "overlap": (squares, overlaps, lambda one, other: one.polygon.intersects(other.polygon)),
    "grown outline": (lambda rng: (any_square(rng).corners, any_square(rng)), grown_corners, hull_of_sums),
    "slow stretches": (
        lambda rng: (any_point(rng), any_point(rng)),
        SlowPatch(WOOD).stretches,
        lambda *leg: shapely.get_coordinates(WOOD & shapely.linestrings(leg)).tolist(),
    ),
}


def seconds(work, inputs):
    start = time.process_time()
    for arguments in inputs:
        work(*arguments)
    return time.process_time() - start


@pytest.mark.parametrize("name", CASES)
def test_our_arithmetic_is_quicker_than_shapely(name):
    make, ours, theirs = CASES[name]
    rng = random.Random(name)
    inputs = [make(rng) for _ in range(5000)]
    ratio = seconds(theirs, inputs) / seconds(ours, inputs)
    print(f"{name}: Shapely takes {ratio:.1f} times as long")
    assert ratio > 1
