import random

import pytest
import shapely

from game.geometry.masses import Masses
from game.geometry.sight import Sight
from tests.geometry.tables import ANGLES, any_point, blot, box, thin_wall, turned


def sight_of(opaque, screens):
    return Sight(Masses(opaque, (48, 48)), Masses(screens, (48, 48)))


def looks(degrees, opaque):
    sight = sight_of([(name, [turned(at, degrees) for at in outline]) for name, outline in opaque.items()], [])
    return lambda start, end: sight.blocker(turned(start, degrees), turned(end, degrees))


@pytest.mark.parametrize("degrees", ANGLES)
def test_a_line_may_graze_a_wall_but_not_slip_through_a_seam(degrees):
    look = looks(degrees, {"west": box(10, 20, 20, 20.1), "east": box(20, 20, 30, 20.1)})
    assert look((15, 10), (15, 30)) == "west"
    assert look((20, 10), (20, 30)) in ("west", "east")
    assert look((5, 20), (35, 20)) is None
    assert look((10, 10), (10, 30)) is None
    assert look((25, 10), (25, 20)) is None


@pytest.mark.parametrize("degrees", ANGLES)
def test_walls_that_meet_at_a_corner_leave_no_chink(degrees):
    look = looks(degrees, {"one": box(10, 10, 20, 20), "other": box(20, 20, 30, 30)})
    assert look((15, 25), (25, 15)) in ("one", "other")
    assert look((5, 15), (15, 5)) is None


def test_the_nearest_wall_is_named():
    look = looks(0, {"far": box(0, 10, 40, 11), "near": box(0, 20, 40, 21)})
    assert (look((5, 30), (5, 5)), look((5, 5), (5, 30))) == ("near", "far")


def test_woods_hide_only_what_is_beyond_them():
    sight = sight_of([], [("woods", box(10, 10, 20, 20)), ("copse", box(30, 10, 34, 20))])
    assert sight.blocker((5, 15), (25, 15)) == "woods"
    assert sight.blocker((5, 15), (19, 15)) is None
    assert sight.blocker((11, 15), (25, 15)) is None
    assert sight.blocker((11, 15), (40, 15)) == "copse"
    assert sight.blocker((5, 10), (25, 10)) is None
    assert [sight.screen_at(at) for at in ((15, 15), (30, 12), (25, 15))] == ["woods", "copse", None]


@pytest.mark.parametrize("walls", [4, 70])
def test_lines_and_views_agree_with_shapely(walls):
    rng = random.Random(walls)
    opaque, screens = [thin_wall(rng) for _ in range(walls)] + [blot(rng, 6)], [blot(rng, 8) for _ in range(3)]
    sight = sight_of([("wall", each) for each in opaque], [("woods", each) for each in screens])
    solid, woods = (
        shapely.union_all([shapely.Polygon(each) for each in opaque]),
        shapely.union_all(list(map(shapely.Polygon, screens))),
    )
    woods = shapely.get_parts(woods)
    for _ in range(6):
        start = any_point(rng)
        if solid.contains(shapely.Point(start)):
            continue
        shade = sight.hidden(shapely.box(0, 0, 48, 48), [start], 80)
        for end in (any_point(rng) for _ in range(40)):
            line = shapely.LineString([start, end])
            hidden = solid.intersects(line) or any(w.intersects(line) and w.disjoint(line.boundary) for w in woods)
            assert (sight.blocker(start, end) is not None) == hidden
            if shade.contains(point := shapely.Point(end)) != hidden and not shade.boundary.dwithin(point, 0.02):
                assert hidden
                assert any(each.contains(point) for each in woods)
