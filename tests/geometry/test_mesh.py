"""Among many obstacles a search goes by a mesh, and must find what the plain search finds."""

import math
import random

import pytest
import shapely

from game.geometry import mesh, paths, reachable
from game.geometry.cancellation import Cancelled, cancellable
from game.geometry.facings import useful_facings
from game.geometry.outlines import convex_parts, envelope
from game.geometry.paths import path_cost_in, path_to_edge, shortest_path
from game.geometry.reachable import Reach
from game.geometry.shapes import Square
from tests.benchmarks.growing import ring
from tests.geometry.tables import ANGLES, Table, any_point, any_table, box, medium, turned, turned_square


def search_by(monkeypatch, how):
    for module in (paths, reachable):
        monkeypatch.setattr(module, "MESH_FROM_CORNERS", math.inf if how == "plain" else -1)
    monkeypatch.setattr(mesh, "_TILE_CORNERS", 5 if how == "tiles" else 1000)
    mesh.mesh_of.cache_clear()


def jagged(corners, seed=1):
    rng = random.Random(seed)
    return [tuple(corner) for corner in ring(24, 24, [6 - rng.random() for _ in range(corners)])]


@pytest.mark.parametrize("seed", range(12))
def test_ways_by_the_mesh_cost_what_plain_ones_do(monkeypatch, seed):
    rng = random.Random(seed)
    table = any_table(rng)
    square, goals = table.free_square(rng), [any_point(rng) for _ in range(6)]
    costs = {}
    for how in ("plain", "mesh", "tiles"):
        search_by(monkeypatch, how)
        reach = Reach(table.course, square, 25)
        ways = [shortest_path(table.course, square, goal) for goal in goals]
        ways += [path_to_edge(table.course, square, edge) for edge in ("north", "east")]
        costs[how] = [-1 if way is None else path_cost_in(table.course, square.at, way) for way in ways]
        costs[how] += [(reach.way_to(goal) or [-1])[0] for goal in goals]
    assert costs["mesh"] == pytest.approx(costs["plain"])
    assert costs["tiles"] == pytest.approx(costs["plain"])


@pytest.mark.parametrize("degrees", ANGLES)
def test_the_mesh_threads_an_exact_gap_and_no_narrower_one(monkeypatch, degrees):
    search_by(monkeypatch, "mesh")
    start, goal = turned_square(15, 30, degrees), turned((25, 14), degrees)
    for narrower_in, cost_in in ((0, 2 * math.hypot(5, 4) + 8), (0.001, math.hypot(3, 4) + 8 + math.hypot(13, 4))):
        squares = {"left": turned_square(16, 22, degrees), "right": turned_square(24 - narrower_in, 22, degrees)}
        course = Table(squares).course
        assert path_cost_in(course, start.at, shortest_path(course, start, goal)) == pytest.approx(cost_in, abs=0.01)


def test_the_way_round_a_jagged_lake_is_clear_and_hugs_it():
    table, square = Table(walls={"lake": jagged(600)}), medium(24, 40)
    way = shortest_path(table.course, square, (24, 8))
    assert all(table.is_clear(square.moved(start), end) for start, end in zip((square.at, *way), way, strict=False))
    assert 36 < path_cost_in(table.course, square.at, way) < 38


def test_a_slanting_gate_is_found_behind_a_jagged_lake():
    posts = {"one": box(20, 4, 22, 6), "other": box(26, 4, 28, 6)}
    walls = {name: [turned(corner, 30, (24, 5)) for corner in post] for name, post in posts.items()}
    assert useful_facings(Table(walls=walls | {"lake": jagged(600)}).course, medium(24, 40), 48) == [0, 30]


def test_a_round_lake_is_cut_into_small_parts_that_make_it_up():
    lake = shapely.Polygon(ring(24, 24, [6] * 1200))
    parts = [shapely.Polygon(part) for part in convex_parts(lake)]
    assert max(len(part.exterior.coords) - 1 for part in parts) <= 32
    assert sum(part.area for part in parts) == pytest.approx(lake.area)
    assert (shapely.union_all(parts) ^ lake).area == pytest.approx(0)


def test_an_envelope_covers_its_shape_with_few_corners():
    wood, plain = shapely.Polygon(jagged(3000)), shapely.Polygon(jagged(60))
    assert envelope(plain) == plain
    assert shapely.count_coordinates(envelope(wood)) < 400
    assert envelope(wood).buffer(0.006).covers(wood)
    assert wood.convex_hull.buffer(1e-9).covers(envelope(wood))


def test_a_search_stops_at_the_step_at_which_it_is_cancelled():
    course, answers = Table({"foe": medium(21, 22)}).course, iter([False, False, True])
    with pytest.raises(Cancelled), cancellable(lambda: next(answers)):
        shortest_path(course, Square(20, 30, 0, 4), (20, 14))
    assert shortest_path(course, Square(20, 30, 0, 4), (20, 14)) == ((17, 26), (17, 18), (20, 14))
