import math
import random

import pytest
import shapely

from game.geometry.masses import Masses
from game.geometry.shapes import Square
from game.geometry.templates import circle, cone, covered, line
from tests.geometry.tables import ANGLES, any_point, blot, medium, thin_wall, turned, turned_square


def test_a_circle_covers_its_true_share():
    assert covered(circle((20, 30), 2), medium(20, 30)) == pytest.approx(math.pi / 4, rel=1e-4)
    assert covered(circle((20, 30), 3), medium(20, 30, 17)) == 1
    assert covered(circle((20, 26), 2), medium(20, 30)) == 0


def test_a_cone_is_a_quarter_circle():
    template = cone((18, 32), (30, 20), 3)
    assert covered(template, medium(20, 30)) == pytest.approx(math.pi * 9 / 4 / 16, rel=1e-4)
    assert covered(template, Square(17, 31, 0, 2)) == 0


@pytest.mark.parametrize("degrees", ANGLES)
def test_a_line_covers_an_exact_share_at_any_angle(degrees):
    template = line(turned((20, 40), degrees), turned((20, 39), degrees), 10, 2)
    assert covered(template, turned_square(20, 34, degrees)) == 0.5
    assert covered(template, turned_square(20, 30, degrees)) == 0.25


@pytest.mark.parametrize("seed", range(4))
def test_a_template_spreads_over_just_what_its_origin_sees(seed):
    rng = random.Random(seed)
    outlines = [thin_wall(rng) for _ in range(30)] + [blot(rng, 6)]
    walls = Masses([("wall", each) for each in outlines], (48, 48))
    solid = shapely.union_all([shapely.Polygon(each) for each in outlines])
    for origin in (any_point(rng) for _ in range(4)):
        if solid.contains(shapely.Point(origin)):
            continue
        whole = circle(origin, 25)
        reached = walls.spread(origin, whole)
        assert shapely.box(0, 0, 48, 48).buffer(1e-9).covers(reached)
        for end in (shapely.Point(any_point(rng)) for _ in range(60)):
            assert reached.contains(end) == (whole.contains(end) and solid.disjoint(shapely.LineString([origin, end])))
