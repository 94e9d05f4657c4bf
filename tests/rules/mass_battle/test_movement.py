import math
from itertools import pairwise

import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st

from game.board.terrain import Terrain
from game.engine.orders import Move
from game.engine.refusal import Refusal
from game.geometry.shapes import Square, overlaps
from game.rules import DEFAULT
from tests.fields import battle, box, character, end, foe, give, lines, piece, unit

NORTH = Move("Orcs", ((20, 18),))


def ends_at(order, *others, **settings):
    match = battle(unit("Orcs", 20, 30), *others, **settings)
    give(match, order)
    return pytest.approx(piece(match, "Orcs").at, abs=1e-5)


def test_the_allowance_is_spent_by_the_centre():
    assert ends_at(Move("Orcs", ((27.2, 20.4),))) == (27.2, 20.4)


@pytest.mark.parametrize("path", [((27.2, 20.3),), ((20, 23), (26, 23))])
def test_too_far(path):
    match = battle(unit("Orcs", 20, 30))
    with pytest.raises(Refusal, match="Too far"):
        match.give(Move("Orcs", path))
    assert piece(match, "Orcs").at == (20, 30)


def test_a_preview_cuts_a_long_path_at_the_allowance():
    plan = DEFAULT.plan_move(battle(unit("Orcs", 20, 30)).board, Move("Orcs", ((20, 23), (26, 23))))
    assert (plan.too_far, plan.used_in, plan.path[-1].at) == (True, 12, (25, 23))


def test_a_friend_blocks():
    match = battle(unit("Orcs", 20, 30), unit("Friend", 20, 20))
    assert lines(give(match, NORTH)) == ['Orcs moved 6" of 12", stopped by Friend.']
    assert piece(match, "Orcs").at == pytest.approx((20, 24))


@pytest.mark.parametrize("kind", ["wall", "building", "water"])
def test_thin_terrain_blocks(kind):
    assert ends_at(NORTH, terrain=[box(kind, 10, 23.9, 30, 24)]) == (20, 26)


def test_an_exact_gap_can_be_passed():
    assert ends_at(NORTH, unit("L", 16, 22), unit("R", 24, 22)) == (20, 18)


def test_a_narrow_gap_halts():
    assert ends_at(NORTH, unit("L", 16.05, 22), unit("R", 23.95, 22)) == (20, 26)


def test_a_turned_counter_is_too_wide_for_the_gap():
    assert ends_at(Move("Orcs", ((20, 18, 45),)), unit("L", 16, 22), unit("R", 24, 22)) == (20, 24.82843)


def test_in_contact_a_right_angle_fits_and_half_of_one_does_not():
    match = battle(unit("Orcs", 20, 30), unit("Ahead", 20, 26))
    with pytest.raises(Refusal, match=r"No room to turn.*Ahead"):
        match.give(Move("Orcs", facing=45))
    assert lines(give(match, Move("Orcs", facing=90))) == ["Orcs turned to face 90°."]
    assert piece(match, "Orcs").pose == (20, 30, 90)


def test_a_move_that_is_stopped_drops_a_last_turn_that_does_not_fit():
    match = battle(unit("Orcs", 20, 30), unit("Friend", 20, 20))
    give(match, Move("Orcs", ((20, 18),), facing=45))
    assert piece(match, "Orcs").pose == pytest.approx((20, 24, 0))


def test_the_table_edge_blocks():
    assert ends_at(Move("Orcs", ((20, 40),)), size=(60, 36)) == (20, 34)


def test_there_is_one_move():
    match = battle(unit("Orcs", 20, 30))
    give(match, Move("Orcs", ((20, 29),)))
    with pytest.raises(Refusal, match="already moved"):
        match.give(Move("Orcs", ((20, 28),)))


@pytest.mark.parametrize(("kind", "cost_in"), [("woods", 12), ("rough", 12), ("road", 8), ("hill", 8)])
def test_cost_follows_the_centre(kind, cost_in):
    board = battle(unit("Orcs", 20, 30), terrain=[box(kind, 10, 22, 30, 26)]).board
    assert DEFAULT.plan_move(board, Move("Orcs", ((20, 22),))).used_in == pytest.approx(cost_in)


def test_slow_ground_is_in_the_log():
    match = battle(unit("Orcs", 20, 30), terrain=[box("woods", 10, 22, 30, 26)])
    assert lines(give(match, Move("Orcs", ((20, 22),)))) == ['Orcs moved 8" (costing 12" over slow ground) of 12".']


def test_a_counter_goes_into_the_bay_of_a_concave_wall():
    bay = Terrain("wall", ((16, 26), (16, 18), (24, 18), (24, 26), (22, 26), (22, 20), (18, 20), (18, 26)))
    assert ends_at(NORTH, terrain=[bay]) == (20, 22)


@pytest.mark.parametrize(("side", "y", "stop"), [("Crown", 24, 18), ("Crown", 18, 20.5), ("Horde", 24, 26.5)])
def test_a_unit_passes_friendly_characters_only_and_never_ends_on_one(side, y, stop):
    match = battle(unit("Orcs", 20, 30, acts_on=20), character("Hero", 20, y, side=side))
    end(match)
    give(match, NORTH)
    assert piece(match, "Orcs").at == pytest.approx((20, stop))


spots = st.tuples(st.floats(8, 32), st.floats(8, 32), st.floats(0, 360))


@given(start=spots, others=st.lists(spots, min_size=1, max_size=5), path=st.lists(spots, min_size=1, max_size=3))
def test_no_move_ends_in_or_passes_through_an_overlap(start, others, path):
    others = [other for other in others if not overlaps(Square(*start, 4), Square(*other, 4))]
    assume(others)
    board = battle(unit("Orcs", *start), *(foe(str(n), *other) for n, other in enumerate(others))).board
    plan = DEFAULT.plan_move(board, Move("Orcs", tuple(path)))
    assert sum(math.dist(a.at, b.at) for a, b in pairwise(plan.path)) <= 12 + 1e-6
    for a, b in pairwise(plan.path):
        swept = shapely.MultiPoint(Square(*a.at, b.facing, 4).corners + Square(*b, 4).corners).convex_hull
        assert max(swept.intersection(Square(*other, 4).polygon).area for other in others) < 1e-5
