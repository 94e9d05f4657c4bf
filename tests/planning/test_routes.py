"""The shaded ground, routes and approaches, each judged by the rules that resolve a move."""

import math
from dataclasses import replace
from itertools import pairwise

import pytest
import shapely

from game.engine.orders import Move
from game.geometry.arcs import arc
from game.planning import ReachableGround, approach, ground, route
from game.rules import DEFAULT, RULESETS
from game.rules.action_scene.chits import ACTION, MOVE
from tests.fields import ORC, battle, box, character, foe, give, piece, table, unit
from tests.rules.common.skirmishes import BLUR_IN, bare, blows, check_ground, enlisted, marked, points_round, skirmish

each_game = pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)


@each_game
@pytest.mark.parametrize("seed", range(7))
def test_the_shading_is_where_routes_go_and_the_mark_where_they_draw_an_attack(rules, seed):
    assert not check_ground(rules, *skirmish(rules, seed), seed).reachable.is_empty


@each_game
@pytest.mark.parametrize("seed", [0, 9])
def test_so_it_is_for_a_withdrawal(rules, seed):
    check_ground(rules, *skirmish(rules, seed), seed, Move("Mover", withdraw=True))


@each_game
@pytest.mark.parametrize("seed", range(13, 16))
def test_so_it_is_for_a_shaken_piece(rules, seed):
    check_ground(rules, *skirmish(rules, seed, "shaken"), seed)


@each_game
@pytest.mark.parametrize("seed", range(3, 8))
def test_what_one_straight_drag_reaches_is_shaded_and_unmarked_if_it_is_safe(rules, seed):
    board, mover = skirmish(rules, seed, "shaken" if seed > 5 else "steady")
    shaded = ground(rules, board, mover)
    deep_in_danger = shaded.risky.buffer(-BLUR_IN)
    for at in points_round(mover, rules.mobility(board, mover).allowance_in, 150, seed):
        plan = rules.plan_move(board, Move("Mover", (at,)))
        if not (plan.refusal or plan.stopped_by):
            assert shaded.reachable.dwithin(shapely.Point(at), BLUR_IN)
            assert plan.provocations or not deep_in_danger.contains(shapely.Point(at))


@each_game
@pytest.mark.parametrize("seed", range(6))
def test_an_approach_ends_in_a_blow_and_is_found_wherever_a_route_would_do(rules, seed):
    board, mover = skirmish(rules, seed)
    allowance_in = rules.mobility(board, mover).attack_allowance_in
    for target in board.enemies_of(mover):
        if order := approach(rules, board, mover, target):
            plan = rules.plan_move(board, order)
            moved = mover.moved_to(plan.path[-1])
            assert plan.refusal is None
            assert plan.used_in <= allowance_in + 1e-6
            assert arc(moved.square, target.at) == "front"
            assert blows(rules, board, moved, target)
            continue
        near_in = (mover.counter_in + target.counter_in) * 0.7 + rules.reach_in(board, mover)
        for at in points_round(target, near_in, 25, seed):
            if (order := route(rules, board, mover, at)) and (plan := rules.plan_move(board, order)):
                turns = (plan.path[-1]._replace(facing=plan.path[-1].facing + 90 * turn) for turn in range(4))
                struck = any(blows(rules, board, mover.moved_to(pose), target) for pose in turns)
                assert not struck or plan.used_in > allowance_in - BLUR_IN


def shaded_and_routes(*entries, **settings):
    board = table(*entries, **settings)
    mover = board.pieces["Orcs"]

    def plan_to(*at):
        order = route(DEFAULT, board, mover, at)
        return order and DEFAULT.plan_move(board, order)

    return ground(DEFAULT, board, mover), plan_to


def test_open_ground_is_a_disc_with_no_mark():
    shaded, plan_to = shaded_and_routes(unit("Orcs", 30, 30))
    assert shaded.reachable.area == pytest.approx(math.pi * 144, rel=0.002)
    assert shaded.risky.is_empty
    assert plan_to(30, 18).used_in == 12
    assert plan_to(30, 17.99) is None


def test_a_route_backs_out_of_a_bay_and_round_it():
    bay = [box("wall", 27, 27, 33, 27.5), box("wall", 27, 27, 27.5, 31), box("wall", 32.5, 27, 33, 31)]
    shaded, plan_to = shaded_and_routes(unit("Orcs", 30, 30), terrain=bay)
    assert plan_to(35, 30).used_in == pytest.approx(math.hypot(0.5, 3) + 4.5 + 3)
    assert shaded.reachable.contains(shapely.Point(35.2, 30))
    assert plan_to(30, 24) is None


def test_a_route_skirts_slow_ground():
    _, plan_to = shaded_and_routes(unit("Orcs", 30, 30), terrain=[box("woods", 29, 22, 32, 28)])
    assert plan_to(30, 20).used_in == pytest.approx(6 + 2 * math.sqrt(5))


def test_a_turned_counter_squares_up_to_a_gap():
    walls = [box("wall", 0, 24, 28, 25), box("wall", 32.2, 24, 120, 25)]
    shaded, plan_to = shaded_and_routes(unit("Orcs", 30, 30, 30), terrain=walls)
    assert shaded.reachable.contains(shapely.Point(30, 20))
    assert plan_to(30, 20).path[-1].facing == 0


def test_a_longer_way_is_taken_to_keep_out_of_reach():
    entries = (unit("Orcs", 30, 30), foe("Foe", 34.5, 24.5, 270))
    assert DEFAULT.plan_move(table(*entries), Move("Orcs", ((30, 19),))).provocations
    shaded, plan_to = shaded_and_routes(*entries)
    assert plan_to(30, 19).provocations == ()
    assert not shaded.risky.contains(shapely.Point(30, 19))


def test_from_contact_only_a_step_is_unmarked():
    shaded, plan_to = shaded_and_routes(unit("Orcs", 30, 30), foe("Foe", 30, 26, 180))
    assert [shaded.risky.contains(shapely.Point(30, y)) for y in (30.9, 31.1, 41)] == [False, True, True]
    assert [each.by for each in plan_to(30, 41).provocations] == ["Foe"]


def test_a_friendly_character_can_be_passed_but_not_stood_on():
    shaded, plan_to = shaded_and_routes(unit("Orcs", 30, 30), character("Hero", 30, 24))
    assert len(plan_to(30, 19).path) == 2
    assert not shaded.reachable.contains(shapely.Point(30, 24))
    assert plan_to(30, 24) is None


def test_a_piece_that_has_moved_has_no_ground():
    match = battle(unit("Orcs", 30, 30))
    give(match, Move("Orcs", ((30, 28),)))
    assert ground(DEFAULT, match.board, piece(match, "Orcs")).reachable.is_empty
    assert route(DEFAULT, match.board, piece(match, "Orcs"), (30, 27)) is None


def approached(*entries, **settings):
    board = table(*entries, **settings)
    order = approach(DEFAULT, board, board.pieces["Orcs"], board.pieces["Foe"])
    return order and DEFAULT.plan_move(board, order)


def test_an_approach_goes_no_farther_than_reach_needs():
    assert approached(unit("Orcs", 30, 30), foe("Foe", 30, 20, 180)).path[-1] == pytest.approx((30, 25, 0))


def test_an_approach_to_a_foe_at_the_back_is_a_turn_on_the_spot():
    plan = approached(unit("Orcs", 30, 30), foe("Foe", 30, 34))
    assert (plan.used_in, plan.path[-1].facing) == (0, 180)


@pytest.mark.parametrize(("y", "found"), [(13, True), (12.3, True), (12.1, False)])
def test_at_the_very_limit_an_approach_leads_with_a_corner(y, found):
    assert bool(approached(unit("Orcs", 30, 30), foe("Foe", 30, y, 180))) is found


def test_an_approach_goes_round_a_friend_in_the_way():
    plan = approached(unit("Orcs", 30, 30), unit("Friend", 30, 24), foe("Foe", 30, 20, 180))
    assert sum(math.dist(a.at, b.at) for a, b in pairwise(plan.path)) < 12
    assert abs(plan.path[-1].x - 30) >= 4 - 1e-6


def test_there_is_no_approach_through_a_wall():
    assert approached(unit("Orcs", 30, 30), foe("Foe", 30, 22, 180), terrain=[box("wall", 0, 24.2, 120, 24.4)]) is None


SCENE = RULESETS["action-scene"]
ATTACKING, WAITING = {ACTION: "attack"}, {MOVE: "wait"}


@pytest.mark.parametrize(
    ("seed", "chits"), [(0, ATTACKING), (1, ATTACKING), (9, ATTACKING), (5, WAITING), (7, WAITING)]
)
def test_the_mark_is_right_for_a_figure_among_foes_who_have_declared(seed, chits):
    board, mover = skirmish(SCENE, seed)
    board = board.with_piece(replace(board.pieces["Horde 0"], chits=chits))
    assert not check_ground(SCENE, board, mover, seed).risky.is_empty


def scene(foe_at, chits=None, state="steady", terrain=(), creature=ORC):
    """A figure at (10, 10) with a move of 3 inches, and one foe."""
    board = bare(SCENE, (20, 20), terrain)
    mover = replace(enlisted(SCENE, board, "Mover", "Crown", (10, 10)), state=state)
    other = replace(enlisted(SCENE, board, "Foe", "Horde", foe_at, creature), chits=chits or {})
    return board.with_piece(mover).with_piece(other), mover


@pytest.mark.parametrize("creature", [ORC, replace(ORC, routines=())], ids=["armed", "unarmed"])
def test_a_figure_goes_round_the_ground_where_it_would_become_engaged(creature):
    board, mover = scene((10.9, 8.7), creature=creature)
    assert SCENE.plan_move(board, Move("Mover", ((10, 7.3),))).stopped_by == "Foe"
    assert marked(ground(SCENE, board, mover).reachable, (10, 7.3), (10.2, 8.7)) == [True, False]
    assert SCENE.plan_move(board, route(SCENE, board, mover, (10, 7.3))).stopped_by is None


def test_an_engaged_figure_may_circle_its_foe_and_is_marked_where_it_would_have_to_run():
    shaded = ground(SCENE, *scene((10, 9.5), ATTACKING))
    assert marked(shaded.reachable, (10.6, 9.5), (10, 12.9)) == [True, True]
    assert marked(shaded.risky, (10.6, 9.5), (10, 11.4), (10, 11.6)) == [False, False, True]


def test_a_foe_behind_a_wall_engages_nobody():
    shaded = ground(SCENE, *scene((10, 9.3), ATTACKING, terrain=[box("wall", 0, 9.6, 20, 9.65)]))
    assert marked(shaded.reachable, (10.3, 10), (12.9, 10), (10, 12.9)) == [True, True, True]
    assert shaded.risky.is_empty


def test_a_shaken_figure_may_edge_round_an_enemy_but_come_no_nearer():
    board, mover = scene((10, 8), state="shaken")
    points = ((10, 12.9), (12.2, 8.6), (10, 9.8), (11, 9.3))
    assert marked(ground(SCENE, board, mover).reachable, *points) == [True, True, False, False]
    assert [bool(route(SCENE, board, mover, at)) for at in points] == [True, True, False, False]


def test_ground_in_sight_of_a_waiting_shooter_is_marked():
    shaded = ground(SCENE, *scene((10, 6), WAITING, terrain=[box("wall", 9, 7.9, 11, 8)]))
    assert marked(shaded.risky, (11.8, 10), (12.2, 10), (10, 12.9)) == [False, True, False]


def test_slivers_are_left_out_of_the_shading():
    room, hair = shapely.box(0, 0, 4, 4), shapely.box(4, 2, 9, 2.05)
    risky = shapely.box(0, 0, 1, 4) | shapely.box(3, 0, 3.05, 4)
    shaded = ReachableGround(room | hair, risky).without_slivers(0.16)
    assert shaded.reachable.bounds == pytest.approx((0, 0, 4, 4), abs=0.01)
    assert shaded.risky.bounds == pytest.approx((0, 0, 1, 4), abs=0.01)
