import random

import pytest
import shapely

from game.geometry.shapes import Square, bearing, gap, heading, overlaps, within
from tests.geometry.tables import ANGLES, any_square, medium, outline, turned_square


def test_facing_runs_clockwise_from_up():
    assert [heading(facing) for facing in (0, 90, -180, 630)] == [(0, -1), (1, 0), (0, 1), (-1, 0)]
    assert bearing((5, 5), (4, 4)) == 315
    assert Square(10, 10, 90, 2).corners == ((11, 9), (11, 11), (9, 11), (9, 9))


@pytest.mark.parametrize(
    ("at", "reached"), [((20, 25), True), ((20, 24.99), False), ((24.6, 25.2), True), ((24.8, 25.2), False)]
)
def test_reach_is_from_edge_to_edge_and_round_at_the_corners(at, reached):
    assert within(medium(20, 30), medium(*at), 1) is reached


@pytest.mark.parametrize("degrees", ANGLES)
def test_limits_are_exact_at_every_angle(degrees):
    one = turned_square(20, 30, degrees)
    assert not overlaps(one, turned_square(21, 26, degrees))
    assert overlaps(one, turned_square(21, 26.00001, degrees))
    assert within(one, turned_square(21, 26, degrees), 0)
    assert within(one, turned_square(21, 25, degrees), 1)
    assert not within(one, turned_square(21, 24.99999, degrees), 1)


def test_gaps_and_overlaps_agree_with_shapely():
    rng, overlapping = random.Random(1), 0
    for _ in range(600):
        one = any_square(rng)
        other = any_square(rng).moved((one.x + rng.uniform(-7, 7), one.y + rng.uniform(-7, 7)))
        true_in = shapely.distance(outline(one), outline(other))
        assert gap(one, other) == pytest.approx(true_in, abs=1e-9)
        assert within(one, other, 1.5) == (true_in <= 1.5)
        assert overlaps(one, other) == (true_in == 0)
        overlapping += true_in == 0
    assert overlapping > 50
