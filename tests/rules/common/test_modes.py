"""Flying, swimming, burrowing and climbing, and the incorporeal."""

from dataclasses import replace

import pytest
import shapely

from game import planning
from game.engine.orders import Move, Place, Set
from game.engine.refusal import Refusal
from game.geometry.shapes import Pose
from tests.fields import DEFAULT, HULK, OGRE, ORC, battle, box, end, foe, give, lines, piece, table, unit
from tests.rules.action_scene import scenes

FLIER = replace(HULK, fly_ft=60)
NEWT = replace(HULK, swim_ft=60)
SHARK = replace(HULK, speed_ft=0, swim_ft=60)
MOLE = replace(HULK, burrow_ft=40)
APE = replace(HULK, climb_ft=20)
GHOST = replace(HULK, subtypes=("incorporeal",))
RIVER, WALL = box("water", 0, 44, 120, 54), box("wall", 0, 54, 120, 55)


def planned(creature, *path, start=(60, 60), terrain=(), others=(), mode=None, **options):
    board = table(unit("It", *start, creature=creature), *others, terrain=terrain, **options)
    return DEFAULT.plan_move(board, Move("It", path, mode=mode))


@pytest.mark.parametrize(
    ("creature", "terrain", "to_y", "mode", "used_in", "end_y", "stopped_by"),
    [
        (FLIER, (), 50, "walk", 10, 50, None),
        (FLIER, (), 40, "fly", 20, 40, None),
        (FLIER, [box("woods", 0, 0, 120, 120)], 50, "fly", 10, 50, None),
        (FLIER, [RIVER], 49, "fly", 11, 49, None),
        (FLIER, [WALL], 50, "fly", 10, 50, None),
        (FLIER, [WALL], 54, "walk", 3, 57, "the wall"),
        (MOLE, [WALL], 50, "burrow", 10, 50, None),
        (MOLE, [RIVER], 50, "walk", 4, 56, "the water"),
        # 6" of land at half its swimming speed, and 9" of water.
        (NEWT, [RIVER], 45, "swim", 21, 45, None),
        # 9" of land, and the wall at half of 20 ft where it walks at 30.
        (APE, [WALL], 50, "climb", 12, 50, None),
        (GHOST, [WALL], 50, "walk", 10, 50, None),
        (GHOST, [WALL], 54, "walk", 3, 57, "the wall"),
        (GHOST, [RIVER], 50, "walk", 4, 56, "the water"),
    ],
)
def test_a_move_takes_the_first_mode_that_goes_the_whole_way(creature, terrain, to_y, mode, used_in, end_y, stopped_by):
    plan = planned(creature, (60, to_y), terrain=terrain)
    assert (plan.mode, plan.stopped_by, plan.refusal) == (mode, stopped_by, None)
    assert (plan.used_in, plan.path[-1].y) == pytest.approx((used_in, end_y))


def test_failing_that_it_takes_the_one_that_gets_farthest():
    plan = planned(FLIER, (60, 30))
    assert (plan.mode, plan.too_far, plan.path[-1].y) == ("fly", True, 36)


def test_an_order_can_name_the_mode():
    assert planned(FLIER, (60, 50), mode="fly").mode == "fly"
    assert planned(FLIER, (60, 40), mode="walk").too_far
    assert planned(FLIER, (60, 50), mode="swim").refusal.reason == "It cannot swim, only walk or fly."


@pytest.mark.parametrize(("creature", "end_y"), [(FLIER, 57), (APE, 57), (MOLE, 50), (replace(GHOST, fly_ft=60), 50)])
def test_indoors_walls_stop_fliers_and_climbers(creature, end_y):
    assert planned(creature, (60, 50), terrain=[WALL], indoors=True).path[-1].y == pytest.approx(end_y)


def test_one_that_only_swims_keeps_its_centre_in_the_water():
    plan = planned(SHARK, (70, 50), (70, 40), start=(60, 50), terrain=[RIVER])
    assert (plan.path[-1].at, plan.used_in, plan.stopped_by, plan.refusal) == ((70, 44), 16, "dry land", None)
    assert planned(SHARK, (60, 58), terrain=[RIVER]).path[-1].at == (60, 60)


def test_a_flier_crosses_pieces_but_ends_on_none_and_provokes_only_on_taking_off():
    below, beside = foe("Below", 60, 50, 180, OGRE), foe("Beside", 64, 60, 270)
    plan = planned(FLIER, (60, 40), others=[below, beside])
    assert (plan.path[-1].y, [(each.by, each.why) for each in plan.provocations]) == (40, [("Beside", "taking off")])
    landing = planned(FLIER, (60, 50), others=[below], mode="fly")
    assert (landing.path[-1].y, landing.stopped_by, landing.provocations) == (pytest.approx(55), "Below", ())
    assert planned(FLIER, (60, 59), others=[beside], mode="fly").provocations == ()


def test_the_log_says_how_it_went_and_a_flier_can_be_set_down_over_water():
    match = battle(unit("It", 60, 60, creature=FLIER), unit("Orcs", 20, 60), terrain=[RIVER])
    assert lines(give(match, Move("It", ((60, 49),)))) == ['It flew 11" of 24".']
    give(match, Place({"It": Pose(30, 49)}))
    with pytest.raises(Refusal, match="would overlap the water"):
        give(match, Place({"Orcs": Pose(50, 49)}))


@pytest.mark.parametrize(("creature", "end_y"), [(FLIER, 64), (NEWT, 57), (HULK, 40)])
def test_a_broken_unit_retreats_in_its_best_mode(creature, end_y):
    match = battle(unit("First", 10, 10), unit("It", 60, 40, creature=creature), terrain=[RIVER])
    give(match, Set("It", state="broken"))
    while not any(line.startswith(("It retreated", "It found no way")) for line in match.log):
        end(match)
    assert piece(match, "It").at == pytest.approx((60, end_y))


@pytest.mark.parametrize("creature", [FLIER, NEWT, MOLE, APE, SHARK], ids=["fly", "swim", "burrow", "climb", "shark"])
def test_the_shaded_ground_is_where_routes_go(creature):
    start = (60, 50) if creature is SHARK else (60, 58)
    terrain = [RIVER, box("wall", 50, 62, 70, 63)]
    board = table(unit("It", *start, creature=creature), foe("Foe", 67, 58, 270, ORC), terrain=terrain)
    mover = board.pieces["It"]
    area = planning.ground(DEFAULT, board, mover).reachable
    shaded = 0
    for point in ((x + 0.3, y + 0.3) for x in range(32, 90, 5) for y in range(32, 86, 3)):
        found = planning.route(DEFAULT, board, mover, point)
        shaded += (inside := bool(shapely.contains_xy(area, *point)))
        assert inside == bool(found) or (found and area.dwithin(shapely.Point(point), 0.8)), point
    assert shaded >= 8


def test_a_flier_threatens_the_far_bank():
    for creature, struck in ((FLIER, True), (HULK, False)):
        board = table(unit("Ours", 20, 80), foe("It", 60, 40, creature=creature), terrain=[RIVER])
        assert shapely.contains_xy(planning.threatened(DEFAULT, board, "Crown").melee, 60, 62) == struck


def test_a_flying_figure_passes_over_a_foe_without_being_engaged():
    match = scenes.scene(scenes.hero(creature=replace(scenes.FIGHTER, fly_ft=60)), scenes.foe(x=12))
    scenes.declare(match, Hero="move attack")
    assert "Hero flew 50 ft of 60 ft." in lines(scenes.move(match, (15, 10)))
