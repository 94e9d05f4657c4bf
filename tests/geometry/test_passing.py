import math
import random

import pytest

from game.geometry.arcs import arc
from game.geometry.passing import closest, stretch_in_rear, stretch_within
from game.geometry.shapes import between
from tests.geometry.tables import ANGLES, any_square, outline, turned, turned_square


def leg(start, end, degrees):
    """A Medium mover's leg past a Medium square at (20, 30)."""
    return turned_square(*start, degrees), turned(end, degrees), turned_square(20, 30, degrees)


def near(*fractions):
    return pytest.approx(fractions, abs=1e-7 / 12)


@pytest.mark.parametrize("degrees", ANGLES)
def test_passing_by(degrees):
    early = (2 - math.sqrt(0.75)) / 12
    assert stretch_within(*leg((14, 25.5), (26, 25.5), degrees), 1) == near(early, 1 - early)
    assert stretch_within(*leg((14, 25), (26, 25), degrees), 1) == near(1 / 6, 5 / 6)
    assert stretch_within(*leg((14, 26), (26, 26), degrees), 0) == near(1 / 6, 5 / 6)
    assert stretch_within(*leg((14, 24.99), (26, 24.99), degrees), 1) is None
    assert closest(*leg((14, 25.5), (26, 25.5), degrees)) == near(1 / 6, 0.5)
    assert closest(*leg((14, 26), (26, 26), degrees)) == near(1 / 6, 0)
    assert closest(*leg((18, 25.5), (26, 25.5), degrees)) == near(0, 0.5)


@pytest.mark.parametrize("degrees", ANGLES)
def test_closing_and_leaving(degrees):
    assert stretch_within(*leg((20, 18), (20, 26), degrees), 1) == near(7 / 8, 1)
    assert stretch_within(*leg((20, 26), (20, 18), degrees), 1) == near(0, 1 / 8)
    assert stretch_within(*leg((20, 25), (20, 18), degrees), 1) == near(0, 0)
    assert stretch_within(*leg((20, 18), (20, 25), degrees), 1) == near(1, 1)
    assert stretch_within(*leg((20, 26), (20, 25), degrees), 1) == (0, 1)
    assert closest(*leg((20, 18), (20, 26), degrees)) == near(1, 0)
    assert closest(*leg((20, 18), (20, 42), degrees)) == near(1 / 3, 0)


def test_standing_still():
    assert stretch_within(*leg((20, 25), (20, 25), 0), 1) == (0, 1)
    assert stretch_within(*leg((20, 24), (20, 24), 0), 1) is None
    assert closest(*leg((20, 24), (20, 24), 0)) == (0, 2)


@pytest.mark.parametrize("degrees", ANGLES)
def test_the_rear_is_open_at_its_diagonals(degrees):
    def rear(start, end):
        return stretch_in_rear(turned_square(20, 30, degrees), turned(start, degrees), turned(end, degrees))

    assert rear((14, 34.5), (26, 34.5)) == near(1.5 / 12, 10.5 / 12)
    assert rear((17, 34.5), (23, 34.5)) == (0, 1)
    assert rear((24, 34), (28, 38)) is None
    assert rear((30, 34), (24, 34)) is None
    assert rear((14, 30), (26, 30)) is None


def test_every_answer_agrees_with_samples_along_the_leg():
    rng, met = random.Random(4), 0
    for _ in range(120):
        other, limit_in = any_square(rng).moved((0, 0)), rng.choice([0, 1, 2])
        start, end = [(rng.uniform(-9, 9), rng.uniform(-9, 9)) for _ in range(2)]
        mover, standing = any_square(rng), outline(other)

        def gap_at(fraction, mover=mover, start=start, end=end, standing=standing):
            return outline(mover.moved(between(start, end, fraction))).distance(standing)

        stretch = stretch_within(mover.moved(start), end, other, limit_in)
        first, least_in = closest(mover.moved(start), end, other)
        rear = stretch_in_rear(other, start, end)
        assert gap_at(first) == pytest.approx(least_in, abs=1e-9)
        assert first < 0.001 or gap_at(first - 0.001) > least_in
        for fraction in (step / 12 for step in range(13)):
            gap_in = gap_at(fraction)
            assert gap_in >= least_in - 1e-9
            assert (gap_in <= limit_in) == bool(stretch and stretch[0] <= fraction <= stretch[1])
            assert (arc(other, between(start, end, fraction)) == "rear") == bool(
                rear and rear[0] <= fraction <= rear[1]
            )
        for fraction in set(stretch or ()) - {0, 1}:
            met += 1
            assert gap_at(fraction) == pytest.approx(limit_in, abs=1e-9)
    assert met > 50
