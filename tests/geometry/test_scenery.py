import pickle
import random

import pytest
import shapely

from game.geometry.index import Index
from game.geometry.outlines import Finder, area_of, convex_parts
from game.geometry.scenery import Scenery
from game.geometry.shapes import Square, between
from game.geometry.sweep import Course
from tests.geometry.tables import ANGLES, Table, any_point, any_table, blot, box, thin_wall, turned


def test_slow_ground_costs_double_and_overlaps_do_not_stack():
    scenery = Table(slow=[box(10, 0, 14, 20), box(12, 0, 16, 20)]).scenery
    assert scenery.cost_in((8, 5), (20, 5)) == pytest.approx(18)
    assert scenery.cost_in((11, 5), (11, 8)) == 6
    assert scenery.cost_in((11, 5), (11, 5)) == 0
    assert pickle.loads(pickle.dumps(scenery)).cost_in((11, 5), (11, 8)) == 6


@pytest.mark.parametrize(
    ("allowance_in", "x"), [(-1, 8), (0, 8), (1, 9), (6, 12), (14, 16), (15, 17), (18, 20), (99, 20)]
)
def test_what_an_allowance_pays_for(allowance_in, x):
    scenery = Table(slow=[box(10, 0, 16, 20)]).scenery
    assert scenery.affordable((8, 5), (20, 5), allowance_in) == pytest.approx((x - 8) / 12)


def test_an_exact_allowance_pays_for_the_whole_leg():
    assert Table().scenery.affordable((20, 30), (27.2, 20.4), 12) == 1
    assert Table().scenery.affordable((20, 30), (27.2, 20.3), 12) < 1


@pytest.mark.parametrize("degrees", ANGLES)
def test_the_rim_is_open_ground_but_a_seam_is_not(degrees):
    halves = [[turned(at, degrees) for at in half] for half in (box(10, 10, 20, 20), box(20, 10, 30, 17))]
    scenery = Table(slow=halves).scenery
    assert scenery.cost_in(turned((10, 5), degrees), turned((10, 25), degrees)) == pytest.approx(20)
    assert scenery.cost_in(turned((20, 5), degrees), turned((20, 25), degrees)) == pytest.approx(27)


@pytest.mark.parametrize("seed", range(4))
def test_costs_agree_with_shapely(seed):
    rng = random.Random(seed)
    table = any_table(rng, slow=6)
    for _ in range(40):
        start, end = any_point(rng), any_point(rng)
        cost_in = table.scenery.cost_in(start, end)
        assert cost_in == pytest.approx(table.cost_in([start, end]), abs=1e-3)
        allowance_in = rng.uniform(0, cost_in)
        stop = between(start, end, table.scenery.affordable(start, end, allowance_in))
        assert table.scenery.cost_in(start, stop) == pytest.approx(allowance_in)


def test_convex_parts_make_up_the_outline():
    rng = random.Random(3)
    for _ in range(40):
        area = area_of(blot(rng, 8))
        parts = [shapely.Polygon(part) for part in convex_parts(area)]
        assert [part.area for part in parts] == pytest.approx([part.convex_hull.area for part in parts])
        assert sum(part.area for part in parts) == pytest.approx(area.area)
        assert shapely.union_all(parts).symmetric_difference(area).area < 1e-9


@pytest.mark.parametrize(
    "outline",
    [
        [(10, 20), (30, 20), (20, 20)],
        [(10, 20), (10, 20), (30, 20), (30, 10), (10, 10)],
        [(10, 20), (30, 20), (10, 9), (30, 9)],
    ],
    ids=["a bare line", "a repeated corner", "a bow tie"],
)
def test_a_badly_drawn_outline_still_blocks(outline):
    course = Course(Scenery((48, 48), [("wall", outline)], []), Index({}), lambda name: True)
    assert course.sweep(Square(15, 30, 0, 2), (15, 2)).at == pytest.approx((15, 21), abs=1e-4)


@pytest.mark.parametrize("count", [30, 400], ids=["by boxes", "by tree"])
def test_the_finder_misses_nothing_near_a_leg(count):
    rng = random.Random(count)
    shapes = [shapely.Polygon(thin_wall(rng)) for _ in range(count)]
    finder = Finder(shapes)
    for _ in range(100):
        start, margin_in = any_point(rng), rng.choice([0, 2])
        end = rng.choice([start, any_point(rng)])
        leg = shapely.MultiPoint([start, end]).convex_hull
        found = finder.near(start, end, margin_in)
        assert set(found) >= set(shapely.dwithin(shapes, leg, margin_in).nonzero()[0].tolist())
        assert len(found) < count
