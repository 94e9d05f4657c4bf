"""What a team sees under fog, and what it remembers."""

import random
from dataclasses import replace

import pytest
import shapely

from game.board.events import Moved, TerrainChanged
from game.board.pieces import Pieces
from game.board.terrain import Terrain
from game.engine.orders import Move, Remove
from game.engine.play import Play
from game.geometry.shapes import Pose, Square
from game.rules import DEFAULT
from game.rules.common import fog
from game.rules.common.secrets import known_board
from game.rules.common.seen_terrain import as_seen
from tests.fields import battle, box, character, foe, give, table, unit
from tests.geometry.tables import any_point, blot, thin_wall

DOOR = replace(box("door", 18, 20, 22, 21), name="the door")
WALLED = (box("wall", 0, 20, 48, 21), DOOR)


def walled():
    entries = (character("Scout", 20, 25), foe("Near", 40, 30), foe("Behind", 20, 10))
    play = Play(battle(*entries, terrain=WALLED, size=(48, 48), fog=True).board)
    fog.remember(play)
    return play


def swing(play, is_open):
    play.record(TerrainChanged(1, replace(DOOR, open=is_open)))
    fog.remember(play)


def step(play, name, x, y):
    play.record(Moved(name, (play[name].pose, Pose(x, y))))
    fog.remember(play)


def test_a_door_opens_a_room_to_view_and_the_room_is_remembered():
    play, beyond = walled(), shapely.Point(20, 5)
    assert fog.in_sight(play.board, "Crown") == {"Near"}
    assert not fog.explored(play.board, "Crown").intersects(beyond)
    swing(play, True)
    assert fog.in_sight(play.board, "Crown") == {"Near", "Behind"}
    swing(play, False)
    assert fog.explored(play.board, "Crown").contains(beyond)
    assert not fog.view(play.board, "Crown").intersects(beyond)
    assert not fog.explored(play.board, "Crown").intersects(shapely.Point(2, 18))


def test_a_mark_stays_where_an_enemy_was_last_seen():
    play = walled()
    swing(play, True)
    step(play, "Behind", 20, 12)
    step(play, "Behind", 4, 12)
    known = replace(play.board, pieces=Pieces([play["Scout"], play["Near"]]))
    assert [(mark.name, mark.pose.at) for mark in fog.last_seen(known, "Crown")] == [("Behind", (20, 12))]


def test_a_door_that_opens_out_of_sight_is_known_as_it_was():
    entries = (character("Scout", 20, 40), foe("Behind", 20, 10))
    play = Play(battle(*entries, terrain=(*WALLED, box("wall", 10, 30, 30, 31)), size=(48, 48), fog=True).board)
    fog.remember(play)
    swing(play, True)
    assert [fog.known_field(play.board, team).terrain[1].open for team in ("Crown", "Horde")] == [False, True]
    step(play, "Scout", 20, 27)
    assert fog.known_field(play.board, "Crown") is play.board.field


def test_ground_that_was_seen_before_is_not_stored_again():
    play = walled()
    for x in (21, 25, 20, 30):
        step(play, "Scout", x, 26)
    assert [name for name in play.board.chits if name.startswith("explored") and "Crown" in name] == [
        "explored 0 Crown"
    ]


def test_nothing_is_remembered_without_fog_or_while_deploying():
    for board in (battle(unit("Orcs", 20, 30)).board, table(unit("Orcs", 20, 30), fog=True)):
        fog.remember(play := Play(board))
        assert play.events == []


@pytest.mark.parametrize("seed", range(5))
def test_the_view_is_the_ground_that_the_rules_lines_reach(seed):
    rng = random.Random(seed)
    woods = [shapely.Polygon(blot(rng, 9)).convex_hull.exterior.coords[:-1] for _ in range(2)]
    at = any_point(rng)
    terrain = [Terrain("wall", tuple(thin_wall(rng))) for _ in range(8)]
    terrain += [
        Terrain("woods", tuple(each)) for each in woods[: 1 if shapely.intersects(*map(shapely.Polygon, woods)) else 2]
    ]
    terrain += [
        box("rampart", at[0] - 1, at[1] - 1, at[0] + 1, at[1] + 1),
        box("wall", at[0] - 9, at[1] + 1, at[0] + 9, at[1] + 3),
    ]
    board = table(character("Scout", *at), terrain=terrain, size=(48, 48), fog=True)
    view, eye, seen = fog.view(board, "Crown"), board.pieces["Scout"].square, 0
    for point in (any_point(rng) for _ in range(150)):
        if not view.boundary.dwithin(shapely.Point(point), 0.1):
            seen += (sees := board.geometry.hiding(eye, Square(*point, 0, 0)) is None)
            assert view.contains(shapely.Point(point)) == sees
    assert 0 < seen < 150


def test_an_enemy_that_falls_out_of_sight_is_not_known_to_have_fallen():
    match = battle(
        character("Scout", 20, 25),
        foe("Near", 40, 30),
        foe("Behind", 20, 10),
        foe("Far", 4, 4),
        terrain=WALLED,
        size=(48, 48),
        fog=True,
    )
    for name in ("Near", "Behind"):
        give(match, Remove(name))
    assert list(known_board(match.board, "Crown").pieces) == ["Scout", "Near"]


def test_an_enemy_at_arms_length_is_known_though_no_line_reaches_it():
    board = table(unit("Orcs", 20, 24), foe("Foe", 24, 20), terrain=[box("wall", 18, 18, 22, 22)], fog=True)
    round_the_corner = board.with_piece(board.pieces["Foe"].moved_to(Pose(24, 19.5)))
    assert round_the_corner.geometry.hiding(board.pieces["Orcs"].square, round_the_corner.pieces["Foe"].square)
    assert fog.in_sight(round_the_corner, "Crown") == {"Foe"}


def test_no_preview_or_refusal_tells_of_terrain_in_the_dark():
    """The way round the end of a wall leads into ground that the scout has never seen."""
    screen, order = box("wall", 0, 20, 21, 21), Move("Scout", ((22, 22), (22, 19.4), (20, 19.4)))
    plans, ends = [], []
    for beyond in (), (box("wall", 20, 10, 20.5, 20),), (box("rough", 10, 15, 21.2, 20),):
        match = battle(character("Scout", 20.7, 22), terrain=(screen, *beyond), size=(48, 48), fog=True)
        plans.append(match.rules.plan_move(as_seen(known_board(match.board, "Crown")), order))
        give(match, order)
        ends.append(match.board.pieces["Scout"].at)
    assert plans == [plans[0]] * 3
    assert plans[0].refusal is None
    assert ends[:2] == [(20, 19.4), (21, 19.4)]
    assert 20 < ends[2][0] < 21.5


def test_a_wall_that_has_been_seen_still_stops_a_preview():
    seen = as_seen(known_board(walled().board, "Crown"))
    assert DEFAULT.plan_move(seen, Move("Scout", ((20, 20),))).stopped_by == "the door"
    assert DEFAULT.plan_move(seen, Move("Scout", ((17, 20),))).stopped_by == "the wall"
