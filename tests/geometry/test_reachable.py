import math
import random

import pytest
import shapely

from game.geometry.paths import shortest_path
from game.geometry.reachable import Reach
from tests.geometry.tables import ANGLES, Table, any_point, any_table, box, medium, turned, turned_square


def reachable(course, square, allowance_in):
    return Reach(course, square, allowance_in).area()


def test_open_ground_is_a_disc_cut_by_the_table_edge():
    assert reachable(Table().course, medium(24, 24), 12).area == pytest.approx(math.pi * 144, rel=0.002)
    assert reachable(Table().course, medium(2, 2), 12).area == pytest.approx(math.pi * 36, rel=0.002)


def test_slow_ground_halves_it():
    area = reachable(Table(slow=[box(0, 0, 48, 48)]).course, medium(24, 24), 12)
    assert area.area == pytest.approx(math.pi * 36, rel=0.01)


def test_with_no_allowance_or_no_room_there_is_none():
    assert reachable(Table().course, medium(24, 24), 0).is_empty
    assert reachable(Table(walls={"rock": box(20, 20, 28, 28)}).course, medium(24, 24), 12).is_empty


@pytest.mark.parametrize("degrees", ANGLES)
@pytest.mark.parametrize(("width_in", "passed"), [(4, True), (3.999, False)])
def test_it_spreads_beyond_an_exact_gap_only(degrees, width_in, passed):
    halves = {"west": box(-20, 23, 22, 24), "east": box(22 + width_in, 23, 68, 24)}
    table = Table(walls={name: [turned(at, degrees) for at in half] for name, half in halves.items()})
    area = reachable(table.course, turned_square(23, 28, degrees), 12)
    assert area.contains(shapely.Point(turned((26, 19), degrees))) is passed


@pytest.mark.parametrize("seed", range(10))
def test_it_claims_only_what_a_path_reaches_and_leaves_out_little(seed):
    rng = random.Random(seed)
    table = any_table(rng, slow=seed % 2 * 4)
    mover = table.free_square(rng)
    area = reachable(table.course, mover, 16)
    rim = [tuple(point) for point in shapely.get_coordinates(area.segmentize(0.5)).tolist()]
    for goal in rng.sample(rim, min(30, len(rim))):
        assert table.cost_in([mover.at, *shortest_path(table.course, mover, goal, 16)]) <= 16 + 1e-4
    for goal in (any_point(rng) for _ in range(60)):
        if area.contains(shapely.Point(goal)):
            assert shortest_path(table.course, mover, goal, 16)
        elif not area.dwithin(shapely.Point(goal), 0.3 if table.slow else 0.02):
            assert shortest_path(table.course, mover, goal, 16) is None
