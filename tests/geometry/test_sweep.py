import math
import random

import pytest

from game.geometry.shapes import Square, between
from game.geometry.sweep import EDGE, Course
from tests.geometry.tables import (
    ANGLES,
    Table,
    any_point,
    any_square,
    any_table,
    box,
    medium,
    outline,
    turned,
    turned_square,
)


def pair(x=16, degrees=0):
    return Table({"left": turned_square(x, 22, degrees), "right": turned_square(40 - x, 22, degrees)})


@pytest.mark.parametrize(
    ("table", "facing", "y", "by"),
    [
        (Table({"friend": medium(20, 20)}), 0, 24, "friend"),
        (Table(walls={"wall": box(10, 23.9, 30, 24)}), 0, 26, "wall"),
        (pair(16.05), 0, 26, "left"),
        (Table({"left": medium(16, 22)}), 45, 22 + 2 * math.sqrt(2), "left"),
    ],
)
def test_it_stops_in_contact(table, facing, y, by):
    stop = table.course.sweep(medium(20, 30, facing), (20, 18))
    assert stop == (pytest.approx((30 - y) / 12), pytest.approx((20, y), abs=1e-12), by)


@pytest.mark.parametrize("degrees", ANGLES)
def test_an_exact_gap_is_passed_and_a_narrower_one_is_not(degrees):
    mover, to = turned_square(20, 30, degrees), turned((20, 14), degrees)
    assert pair(16, degrees).course.sweep(mover, to) is None
    assert pair(16.00001, degrees).course.sweep(mover, to).at == pytest.approx(turned((20, 26), degrees), abs=1e-9)


@pytest.mark.parametrize("degrees", ANGLES)
def test_after_a_bump_it_can_slide_or_leave_but_not_push(degrees):
    course = Table(walls={"wall": [turned(at, degrees) for at in box(10, 23.99, 38, 24)]}).course
    mover = turned_square(18, 30, degrees)
    bumped = mover.moved(course.sweep(mover, turned((22, 22), degrees)).at)
    assert bumped.at == pytest.approx(turned((20, 26), degrees))
    assert course.blocker(bumped) is None
    assert course.blocker(bumped._replace(facing=degrees + 90)) is None
    assert course.blocker(bumped._replace(facing=degrees + 45)) == "wall"
    assert course.sweep(bumped, turned((30, 26), degrees)) is None
    assert course.sweep(bumped, turned((21, 30), degrees)) is None
    assert course.sweep(bumped, turned((20, 15), degrees)).at == pytest.approx(bumped.at, abs=1e-9)


def test_many_tiny_pushes_do_not_creep_into_a_wall():
    course, mover = Table(walls={"wall": box(10, 23.99, 38, 24)}).course, medium(20, 26)
    for _ in range(200):
        to = (mover.x, mover.y - 6e-8)
        mover = mover.moved(stop.at if (stop := course.sweep(mover, to)) else to)
    assert mover.y > 26 - 2e-7


def test_the_table_edge_blocks_and_can_be_followed():
    course = Table().course
    assert course.sweep(medium(10, 10), (10, -6)) == (0.5, (10, 2), EDGE)
    assert course.sweep(medium(40, 10, 45), (60, 10)).at == pytest.approx((48 - math.sqrt(8), 10))
    assert course.sweep(medium(10, 2), (46, 2)) is None
    assert course.blocker(medium(46, 46)) is None
    assert course.blocker(medium(46, 46, 1)) == EDGE


def test_it_enters_the_hollow_of_a_concave_outline():
    horseshoe = [(10, 10), (22, 10), (22, 30), (18, 30), (18, 14), (14, 14), (14, 30), (10, 30)]
    for corners in (horseshoe, horseshoe[::-1], [*horseshoe, horseshoe[0]]):
        assert Table(walls={"keep": corners}).course.sweep(medium(16, 40), (16, 4)).at == pytest.approx((16, 16))


def test_those_that_it_may_pass_do_not_block():
    table = Table({"friend": medium(20, 24), "foe": medium(20, 12)})
    course = Course(table.scenery, table.course.index, lambda name: name == "foe")
    assert course.sweep(medium(20, 30), (20, 10)) == (0.7, (20, 16), "foe")
    assert course.blocker(medium(20, 24)) is None


def test_one_that_overlaps_already_stays_where_it_is():
    assert Table({"foe": medium(20, 28)}).course.sweep(medium(20, 30), (20, 40)) == (0, (20, 30), "foe")
    assert Table().course.sweep(medium(1, 30), (20, 30)) == (0, (1, 30), EDGE)


def test_last_clear_backs_off_everything_in_a_row():
    course = Table({"first": medium(20, 24), "second": medium(20, 18)}).course
    assert course.last_clear(medium(20, 30), (20, 10)) == 1
    assert course.last_clear(medium(20, 30), (20, 20)) == pytest.approx(0.2)
    assert course.last_clear(medium(20, 28), (20, 20)) == 0
    assert course.last_clear(medium(20, 25), (20, 20)) == -1
    assert course.last_clear(medium(20, 25), (20, 25)) == -1
    assert course.last_clear(medium(20, 10), (20, -6)) == 0.5


@pytest.mark.parametrize("seed", range(8))
def test_a_wanderer_never_passes_through_anything_and_stops_only_in_contact(seed):
    rng = random.Random(seed)
    table = any_table(rng)
    mover = table.free_square(rng)
    for _ in range(50):
        to = (rng.uniform(-4, 52), rng.uniform(-4, 52))
        stop = table.course.sweep(mover, to)
        assert table.is_clear(mover, stop.at if stop else to)
        assert stop is None or not table.is_clear(mover, to)
        mover = mover.moved(stop.at if stop else to)
        assert table.course.blocker(mover) is None
        if stop and stop.by != EDGE:
            assert table.shapes[stop.by].distance(outline(mover)) < 1e-9


@pytest.mark.parametrize("seed", range(4))
def test_blocker_and_last_clear_agree_with_shapely(seed):
    rng = random.Random(seed)
    table = any_table(rng)
    for _ in range(30):
        mover, to = any_square(rng), any_point(rng)
        assert (table.course.blocker(mover) is None) == table.is_clear(mover)
        last = table.course.last_clear(mover, to)
        assert last == -1 or table.is_clear(mover.moved(between(mover.at, to, last)))
        later = [step / 10 for step in range(11) if step / 10 > last]
        assert not any(table.is_clear(mover.moved(between(mover.at, to, each))) for each in later)


def test_a_map_of_many_thin_walls_blocks_like_one_of_few():
    course = Table(walls={f"wall {n}": box(n / 4, 10, n / 4 + 0.01, 20) for n in range(80, 160)}).course
    assert course.sweep(Square(2, 15, 0, 0.5), (46, 15))[1:] == ((19.75, 15), "wall 80")
    assert course.blocker(Square(20.1, 9.8, 0, 0.5)) == "wall 80"
