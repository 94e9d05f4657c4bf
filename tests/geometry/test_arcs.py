import math

import pytest
import shapely

from game.geometry.arcs import arc, arc_zones, reach_zone
from tests.geometry.tables import ANGLES, medium, turned, turned_square


@pytest.mark.parametrize("degrees", ANGLES)
def test_a_diagonal_counts_as_the_better_arc(degrees):
    points = [(24.5, 25.5), (15.5, 25.5), (24.51, 25.5), (25, 30), (24.5, 34.5), (15.5, 34.5), (24.49, 34.5), (20, 35)]
    found = [arc(turned_square(20, 30, degrees), turned(point, degrees)) for point in points]
    assert found == ["front", "front", "side", "side", "side", "side", "rear", "rear"]


def test_the_zones_share_out_the_band_of_reach():
    square = medium(20, 30, 30)
    zones = arc_zones(square, 1)
    assert reach_zone(square, 1).area == pytest.approx(32 + math.pi, abs=0.01)
    quarter = 4 + math.pi / 4
    assert [zones[name].area for name in ("front", "side", "rear")] == pytest.approx(
        [quarter, 2 * quarter, quarter], abs=0.01
    )
    for name, zone in zones.items():
        assert {arc(square, part.centroid.coords[0]) for part in shapely.get_parts(zone)} == {name}


def test_no_reach_has_no_zones():
    assert sum(zone.area for zone in arc_zones(medium(20, 30, 30), 0).values()) == pytest.approx(0)
