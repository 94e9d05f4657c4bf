import heapq
import math
import random
from itertools import pairwise

import pytest
import shapely

from game.geometry.paths import path_cost_in, path_to_edge, shortest_path, way_off
from game.geometry.shapes import Square
from game.geometry.sweep import Course
from tests.geometry.tables import ANGLES, Table, any_point, any_table, box, medium, outline, turned, turned_square

PEN = {
    "north": box(10, 10, 20, 11),
    "south": box(10, 19, 20, 20),
    "west": box(10, 10, 11, 20),
    "east": box(19, 10, 20, 20),
}


def assert_walkable(table, square, path):
    for start, end in pairwise((square.at, *path)):
        assert table.course.sweep(square.moved(start), end) is None
        assert table.is_clear(square.moved(start), end)


def test_it_goes_straight_when_it_can_and_else_by_the_nearer_corners():
    course = Table({"foe": medium(21, 22)}).course
    assert shortest_path(course, medium(20, 30), (30, 30)) == ((30, 30),)
    assert shortest_path(course, medium(20, 30), (20, 30)) == ()
    assert shortest_path(course, medium(20, 30), (20, 14)) == ((17, 26), (17, 18), (20, 14))
    assert shortest_path(course, medium(20, 30), (20, 14), limit_in=18) is not None
    assert shortest_path(course, medium(20, 30), (20, 14), limit_in=17.99) is None
    assert shortest_path(course, medium(20, 30), (20, 22)) is None


@pytest.mark.parametrize("degrees", ANGLES)
def test_it_threads_an_exact_gap(degrees):
    table = Table({"left": turned_square(16, 22, degrees), "right": turned_square(24, 22, degrees)})
    mover = turned_square(17, 30, degrees)
    path = shortest_path(table.course, mover, turned((23, 14), degrees))
    assert path_cost_in(table.course, mover.at, path) == pytest.approx(18)
    assert_walkable(table, mover, path)


def test_it_skirts_slow_ground_where_that_is_cheaper():
    assert shortest_path(Table(slow=[box(18, 10, 30, 20)]).course, medium(20, 24), (20, 6)) == (
        (18, 20),
        (18, 10),
        (20, 6),
    )


def test_it_crosses_slow_ground_at_the_cheapest_angle():
    course = Table(slow=[box(-5, 20, 55, 26)]).course
    path = shortest_path(course, medium(6, 32), (36, 14))
    # The open stretches are alike, so the best path has one unknown: how far east it goes while on the slow ground.
    best_in = min(2 * math.hypot(n / 1000, 6) + math.hypot(30 - n / 1000, 12) for n in range(8000))
    assert path_cost_in(course, (6, 32), path) == pytest.approx(best_in, abs=0.005)


def test_there_is_no_way_into_or_out_of_a_pen():
    course = Table(walls=PEN).course
    assert shortest_path(course, medium(15, 15), (30, 30)) is None
    assert shortest_path(course, medium(30, 30), (15, 15)) is None
    assert path_to_edge(course, medium(15, 15), "north") is None


@pytest.mark.parametrize(("start", "goal"), [((30, 30), (15, 15)), ((15, 15), (30, 30)), ((6, 15), (24, 15))])
def test_far_counters_are_never_looked_at(start, goal):
    crowd = {f"far {n}": medium(70 + n % 40 * 9, 5 + n // 40 * 9) for n in range(400)}
    table, asked = Table(crowd, PEN, size=(440, 100)), []
    course = Course(table.scenery, table.course.index, lambda name: not asked.append(name))
    assert (shortest_path(course, medium(*start), goal) is None) == ((15, 15) in (start, goal))
    assert asked == []


def test_a_boxed_in_goal_is_given_up_without_searching_the_crowd():
    rng = random.Random(1)
    crowd = {
        f"unit {n}": Square(24 + n % 30 * 3 + rng.random(), 2 + n // 30 * 3 + rng.random(), 0, 0.5) for n in range(900)
    }
    table, asked = Table(crowd, PEN, size=(120, 100)), set()
    course = Course(table.scenery, table.course.index, lambda name: not asked.add(name))
    assert shortest_path(course, Square(118, 98, 0, 0.5), (15, 15)) is None
    assert len(asked) < 300


@pytest.mark.parametrize(
    ("edge", "end"), [("north", (20, 2)), ("south", (20, 46)), ("west", (2, 30)), ("east", (46, 30))]
)
def test_an_open_way_to_an_edge_is_straight(edge, end):
    assert path_to_edge(Table().course, medium(20, 30), edge) == (end,)
    assert path_to_edge(Table().course, medium(*end), edge) == ()


def test_a_retreat_steers_round_and_takes_the_first_touch_of_the_edge():
    assert path_to_edge(Table({"foe": medium(21, 22)}).course, medium(20, 30), "north") == ((17, 26), (17, 2))
    slope = Table(walls={"cliff": [(10, -4), (48, -4), (48, 34)]})
    assert path_to_edge(slope.course, medium(20, 30), "north") == (pytest.approx((12, 2)),)


def exhaustive_cost_in(table, square, goal):
    """Dijkstra's search on the whole visibility graph of the free ground, as Shapely builds it."""
    offsets = shapely.get_coordinates(outline(square.moved((0, 0))))[:4]
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(table.solid))
    sums = [
        shapely.multipoints((shapely.get_coordinates(each)[:, None] + offsets).reshape(-1, 2)) for each in triangles
    ]
    low = offsets.max()
    free = shapely.box(low, low, 48 - low, 48 - low) - shapely.union_all(shapely.convex_hull(sums))
    loose = free.buffer(1e-6, join_style="mitre")
    shapely.prepare(loose)
    waiting, queue = {square.at, goal, *map(tuple, shapely.get_coordinates(free.simplify(1e-9)))}, [(0, square.at)]
    while queue:
        cost_in, at = heapq.heappop(queue)
        if at == goal:
            return cost_in
        if at in waiting:
            waiting.remove(at)
            ends = list(waiting)
            for end, clear in zip(
                ends, shapely.covers(loose, shapely.linestrings([[at, end] for end in ends])), strict=True
            ):
                if clear:
                    heapq.heappush(queue, (cost_in + math.dist(at, end), end))
    return None


@pytest.mark.parametrize("seed", range(12))
def test_the_lazy_search_finds_what_an_exhaustive_one_does(seed):
    rng = random.Random(seed)
    table = any_table(rng)
    for _ in range(3):
        mover, goal = table.free_square(rng), any_point(rng)
        path, best_in = shortest_path(table.course, mover, goal), exhaustive_cost_in(table, mover, goal)
        assert (path and path_cost_in(table.course, mover.at, path)) == pytest.approx(best_in)
        assert_walkable(table, mover, path or ())


@pytest.mark.parametrize("seed", range(10))
def test_a_retreat_is_as_cheap_as_the_way_to_any_point_of_the_edge(seed):
    rng = random.Random(seed)
    table = any_table(rng, slow=seed % 2 * 3)
    mover = table.free_square(rng)
    path = path_to_edge(table.course, mover, "west")
    others = [shortest_path(table.course, mover, (mover.extent_in, y)) for y in range(2, 48, 4)]
    costs = [table.cost_in([mover.at, *other]) for other in others if other]
    assert path or not costs
    if path:
        assert_walkable(table, mover, path)
        assert path[-1][0] == pytest.approx(mover.extent_in)
        assert table.cost_in([mover.at, *path]) <= min(costs, default=math.inf) + (0.1 if table.slow else 1e-6)


def followed(table, square, legs):
    """Where the square ends, once every leg has been found clear."""
    for leg in legs:
        assert table.is_clear(square._replace(facing=leg.facing), leg.at)
        square = square.placed(leg)
    return square


def test_the_way_off_faces_the_edge_where_it_can():
    assert way_off(Table().course, medium(24, 24, 30), "west") == ((2, 24, 270),)


@pytest.mark.parametrize(("width_in", "passed"), [(4.1, True), (3.9, False)])
def test_the_way_off_turns_to_fit_a_slanting_gap(width_in, passed):
    halves = {"west": box(-20, 20, 22, 24), "east": box(22 + width_in, 20, 68, 24)}
    table = Table(walls={name: [turned(at, 25) for at in half] for name, half in halves.items()})
    legs = way_off(table.course, medium(30, 40), "north")
    assert (legs is not None) is passed
    if passed:
        assert followed(table, medium(30, 40), legs).polygon.bounds[1] == pytest.approx(0)


def test_the_way_off_steps_away_from_a_friend_to_find_room_to_turn():
    walls = {"west": box(0, 20, 22, 24), "east": box(26.1, 20, 48, 24)}
    wedged = medium(10, 24 + 2 * math.sqrt(2), 45)
    table = Table({"friend": medium(10 + 2 * math.sqrt(2), 24 + 4 * math.sqrt(2), 45)}, walls)
    assert followed(table, wedged, way_off(table.course, wedged, "north")).y == pytest.approx(2)
