"""The tactician where ground is held for points."""

from dataclasses import replace

import pytest

from game.board.objectives import Objective, is_inside
from game.board.progress import POINTS, score
from game.engine.match import Match
from game.engine.orders import Begin
from game.players.battles import Matchup
from game.players.tactician.missions import mission_of
from game.players.tactician.scoring import scoring_of
from game.rules import DEFAULT
from tests.fields import HULK, OGRE, box, foe, give, table, unit
from tests.players.armies import SWORDS
from tests.players.goes import go
from tests.rules.action_scene import scenes

STATUE = replace(HULK, speed_ft=0, routines=HULK.routines[:1])


def site(name, x, y=30, **keys):
    return Objective("hold", name, outline=box("hill", x - 4, y - 4, x + 4, y + 4).outline, points=1, **keys)


WEST, CENTRE, EAST = site("west", 8), site("centre", 60), site("east", 112)
LINE = (
    unit("Left", 30, 50, creature=SWORDS),
    unit("Ogres", 60, 50, creature=OGRE),
    unit("Right", 88, 50, creature=SWORDS),
)
HOST = tuple(foe(f"Host {x}", x, 18, 180, OGRE) for x in (52, 60, 68))


def field(*entries, objectives=(WEST, CENTRE, EAST), turn=1, **points):
    board = table(*entries, size=(120, 60), turn_limit=8)
    chits = {f"{POINTS} {team}": each for team, each in points.items()}
    return replace(board, field=replace(board.field, objectives=objectives), turn=turn, chits=chits)


def sent(board):
    missions = {name: mission_of(DEFAULT, board, each) for name, each in board.pieces.items() if each.side == "Crown"}
    return {name: mission.objective.name for name, mission in missions.items() if mission}


@pytest.mark.parametrize(
    ("points", "expected"),
    [({"Crown": 3}, {}), ({}, {"Left": "west"}), ({"Horde": 6}, {"Left": "west", "Right": "east"})],
)
def test_it_sends_off_only_as_many_as_it_needs_to_finish_ahead(points, expected):
    assert sent(field(*LINE, *HOST, **points)) == expected


def test_it_counts_what_the_enemy_will_score_for_the_ground_that_it_stands_on():
    holder = foe("Holder", 60, 30, 180, OGRE)
    assert sent(field(*LINE, *HOST, holder, Crown=3)) == {"Left": "west", "Right": "east"}


@pytest.mark.parametrize("points", [1, None], ids=["for points", "for the win"])
@pytest.mark.parametrize(("barrier", "expected"), [("water", "Fliers"), ("door", "Left")])
def test_one_that_is_cut_off_from_an_area_leaves_it_to_one_that_can_get_there(points, barrier, expected):
    fliers = unit("Fliers", 60, 50, creature=replace(OGRE, fly_ft=30))
    board = field(LINE[0], fliers, *HOST, objectives=(replace(WEST, points=points),))
    assert sent(replace(board, field=replace(board.field, terrain=(box(barrier, 16, 0, 17, 60),)))) == {
        expected: "west"
    }


def test_it_spares_the_weaker_of_two_that_are_as_near():
    pair = (unit("Ogres", 26, 35, creature=OGRE), unit("Swords", 26, 25, creature=SWORDS))
    assert sent(field(*pair, *HOST)) == {"Swords": "west"}


@pytest.mark.parametrize(("turn", "sends"), [(1, 0), (6, 1)])
def test_nobody_goes_ahead_to_meet_the_enemys_main_body_until_time_is_short(turn, sends):
    assert len(sent(field(*LINE, *HOST, objectives=(CENTRE,), turn=turn))) == sends


@pytest.mark.parametrize(("turn", "expected"), [(1, {"Far": "west"}), (8, {"Near": "west"})])
def test_a_piece_leaves_a_melee_for_points_only_in_the_last_turn(turn, expected):
    pair = (unit("Near", 18, 30, creature=SWORDS), unit("Far", 30, 50, creature=SWORDS))
    assert sent(field(*pair, foe("Orcs", 22, 30), *HOST, objectives=(WEST,), turn=turn)) == expected


def test_nobody_is_sent_where_it_cannot_arrive_in_time():
    assert sent(field(*LINE, *HOST, objectives=(WEST, EAST), turn=8)) == {}


@pytest.mark.parametrize(("inside", "expected"), [((), {}), ((foe("Holder", 8, 30),), {"Left": "west"})])
def test_ground_that_only_the_enemy_scores_for_is_contested_only_while_it_is_held(inside, expected):
    assert sent(field(*LINE, *HOST, *inside, objectives=(replace(WEST, side="Horde"),))) == expected


def test_a_point_for_surviving_counts_towards_the_lead():
    lasting = Objective("survive", side="Crown", points=3)
    assert sent(field(*LINE, *HOST, objectives=(WEST, lasting))) == {}


def test_one_piece_in_an_area_frees_the_others_and_a_lead_that_cannot_be_caught_frees_all():
    def posts(name, **keys):
        board = field(*LINE, unit("Guard", 8, 30), *HOST, **keys)
        return [post.outline for post in scoring_of(DEFAULT, board, board.pieces[name]).posts]

    assert posts("Guard") == [WEST.outline, CENTRE.outline, EAST.outline]
    assert posts("Left") == [CENTRE.outline, EAST.outline]
    assert (len(posts("Guard", turn=8, Crown=3)), posts("Guard", turn=8, Crown=4)) == (3, [])


def test_it_strikes_from_inside_an_area_though_a_place_outside_is_nearer():
    board = field(unit("A", 68, 39, creature=SWORDS), foe("B", 67, 30, 180, SWORDS), objectives=(CENTRE,), turn=0)
    match = Match(DEFAULT, board, 1)
    give(match, Begin())
    assert [order.do for order in go(match)[:2]] == ["move", "attack"]
    assert is_inside(match.board.pieces["A"].at, CENTRE.outline)


def test_it_wins_on_points_against_an_enemy_that_it_cannot_beat():
    board = field(unit("A", 30, 50, creature=SWORDS), foe("B", 60, 5, creature=STATUE), objectives=(WEST,), turn=0)
    end = Matchup(DEFAULT, board, {}).play(1).board
    assert (end.winner, end.turn, score(end)["Horde"]) == ("Crown", 8, 0)


def test_a_figure_takes_ground_for_points_while_the_enemy_is_still_in_reserve():
    board = scenes.table(scenes.hero(x=20), scenes.foe(x=35, state="reserve", arrives=30))
    board = replace(board, field=replace(board.field, objectives=(site("corner", 7, 7),), turn_limit=6))
    assert list(score(Matchup(scenes.RULES, board, {}).play(1).board).values()) == [4, 0]
