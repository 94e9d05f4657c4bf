import random

import pytest
import shapely

from game.geometry.convex import grown_corners, reach_outline
from game.geometry.shapes import gap_line
from tests.geometry.tables import any_square, blot, medium, outline


def hull_of_sums(corners, mover):
    return shapely.multipoints([(x + u, y + v) for x, y in corners for u, v in mover.moved((0, 0)).corners]).convex_hull


def test_a_grown_outline_is_the_hull_of_the_sums_of_corners():
    rng = random.Random(1)
    for _ in range(60):
        corners = shapely.orient_polygons(shapely.Polygon(blot(rng, 6)).convex_hull).exterior.coords[:-1]
        mover = any_square(rng)
        assert (shapely.Polygon(grown_corners(corners, mover)) ^ hull_of_sums(corners, mover)).area < 1e-9


def test_a_halo_holds_all_of_the_reach_and_little_more():
    rng = random.Random(2)
    for square in (any_square(rng) for _ in range(20)):
        shape = shapely.Polygon(reach_outline(square, 2).corners)
        assert shape.covers(outline(square).buffer(2 - 1e-9))
        assert outline(square).buffer(2.08).covers(shape)


def test_a_gap_line_is_a_shortest_line_and_keeps_to_the_middle_of_parallel_sides():
    assert gap_line(medium(20, 30), medium(22, 25)) == ((21, 28), (21, 27))
    rng = random.Random(3)
    for one, other in ((any_square(rng), any_square(rng)) for _ in range(100)):
        if gap_in := outline(one).distance(outline(other)):
            start, end = shapely.points(gap_line(one, other))
            ends_off = (outline(one).distance(start), outline(other).distance(end))
            assert (start.distance(end), *ends_off) == pytest.approx((gap_in, 0, 0), abs=1e-9)
