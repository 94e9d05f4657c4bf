"""Terrain that changes in play, and the geometry that follows it."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import pytest
import shapely

from game.board.events import TerrainChanged
from game.board.terrain import BLOCKS_SIGHT
from game.geometry.index import Index
from game.geometry.reachable import Reach
from game.geometry.shapes import Square
from game.geometry.sweep import Course
from game.planning.threats import threatened
from game.players.long_routes import long_routes_of
from game.players.tactician.profile_cache import profiles_of
from game.rules import DEFAULT
from tests.fields import box, foe, table, unit

WALL, WOODS = box("wall", 0, 20, 120, 21), box("woods", 40, 40, 50, 50)


class Area(NamedTuple):
    name: str
    outline: tuple
    cost: int = 1
    sight_in: float | None = None


def walled():
    return table(unit("Orcs", 10, 26), foe("Foes", 10, 16), terrain=[WALL, WOODS])


def test_an_event_replaces_adds_or_removes_terrain():
    pond = box("water", 1, 1, 2, 2)
    changes = (TerrainChanged(0, pond), TerrainChanged(2, pond), TerrainChanged(0, None))
    assert [each.apply(walled()).field.terrain for each in changes] == [(pond, WOODS), (WALL, WOODS, pond), (WOODS,)]


def test_sight_routes_and_threats_follow_the_terrain():
    def seen(board):
        orcs, foes = board.pieces["Orcs"], board.pieces["Foes"]
        return (
            board.geometry.sight.blocker(orcs.at, foes.at) is None,
            long_routes_of(board).between(orcs.square, foes.square) is not None,
            threatened(DEFAULT, board, "Crown").melee.intersects(shapely.Point(16, 24)),
        )

    assert seen(walled()) == (False, False, False)
    assert seen(TerrainChanged(0, None).apply(walled())) == (True, True, True)


def test_only_what_a_change_touches_is_built_again():
    before = walled()
    after = TerrainChanged(0, None).apply(before)
    assert after.geometry.sight.screens is before.geometry.sight.screens
    assert profiles_of(after.field) is profiles_of(before.field)
    assert TerrainChanged(0, WALL).apply(TerrainChanged(0, WOODS).apply(before)).geometry is before.geometry


def test_each_thread_has_shapes_of_its_own():
    geometry = walled().geometry
    with ThreadPoolExecutor(1) as pool:
        first, second = (pool.submit(lambda: geometry.walls).result() for _ in range(2))
    assert first is second
    assert first is not geometry.walls


def test_a_board_whose_geometry_is_built_can_be_pickled():
    board = walled()
    assert board.geometry.sight.blocker((5, 5), (5, 30)) == "the wall"
    assert pickle.loads(pickle.dumps(board)).geometry.sight.blocker((5, 5), (5, 30)) == "the wall"


def test_the_kinds_that_block_and_slow_can_be_chosen():
    climbing = walled().geometry.scenery_for(frozenset(), BLOCKS_SIGHT)
    assert (climbing.parts, climbing.cost_in((45, 10), (45, 60))) == ([], pytest.approx(51))


def test_the_dearest_of_overlapping_areas_sets_the_cost():
    bare = walled().geometry
    areas = (Area("web", box("", 44, 30, 46, 60).outline, 4), Area("vines", box("", 45, 30, 52, 60).outline, 2))
    scenery = bare.hindered(areas).scenery
    assert scenery.cost_in((38, 45), (54, 45)) == pytest.approx(2 + 2 * 4 + 4 * 2 + 2 * 6 + 2)
    assert scenery.affordable((38, 45), (54, 45), 14) == pytest.approx(7 / 16)
    reach = Reach(Course(scenery, Index({}), lambda name: True), Square(45, 45, 0, 0.5), 2).area()
    assert reach.area == pytest.approx(3.14 * 0.5**2, rel=0.1)
    assert scenery.parts is bare.scenery.parts
    assert bare.hindered(areas).scenery is scenery


def test_fog_hides_what_is_deeper_in_it_than_one_can_see_and_stops_no_blow():
    bare = walled().geometry
    foggy = bare.hindered((Area("the fog", box("", 60, 60, 64, 64).outline, sight_in=0.5),))
    assert [foggy.sight.blocker((55, 62), (x, 62)) for x in (60.5, 60.6, 70)] == [None, "the fog", "the fog"]
    assert [foggy.sight.blocker((62, 62), (x, 62)) for x in (62.5, 62.6)] == [None, "the fog"]
    assert foggy.walls is bare.walls
    assert foggy.scenery is bare.scenery
