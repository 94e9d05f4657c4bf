"""The ground that the enemy can strike next, judged by moving the enemy and asking the rules."""

from dataclasses import replace

import pytest
import shapely

from game.board.creature import Attack
from game.board.dice import Dice
from game.geometry.shapes import Pose
from game.planning import approach, threatened
from game.rules import DEFAULT, RULESETS
from tests.fields import OGRE, ORC, box, foe, table, unit
from tests.rules.common.skirmishes import marked, points_round, skirmish

TOWER = replace(ORC, speed_ft=0, routines=((Attack("bow", "ranged", 1, Dice(1, 8), increment_ft=10),),))


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
@pytest.mark.parametrize("seed", range(8))
def test_whoever_an_enemy_can_strike_stands_on_marked_ground(rules, seed):
    board, mover = skirmish(rules, seed)
    threat = threatened(rules, board, "Crown")
    for enemy in board.enemies_of(mover):
        for target in board.enemies_of(enemy):
            if approach(rules, board, enemy, target):
                assert threat.melee.dwithin(target.square.polygon, 0.02)
            if any(plan.ranged and not plan.refusal for plan in rules.plan_attacks(board, enemy, target)):
                assert threat.missiles.dwithin(target.square.polygon, 0.02)


@pytest.mark.parametrize("seed", range(8))
def test_the_fire_of_one_that_cannot_move_is_where_it_has_sight(seed):
    board, mover = skirmish(DEFAULT, seed)
    board = table(foe("Tower", *mover.at, creature=TOWER), terrain=board.field.terrain)
    missiles, sight = threatened(DEFAULT, board, "Crown").missiles, board.geometry.sight
    for at in points_round(mover, 14, 200, seed):
        if not (sight.screen_at(at) or missiles.boundary.dwithin(shapely.Point(at), 0.02)):
            assert marked(missiles, at) == [sight.blocker(mover.at, at) is None]


def test_melee_covers_the_move_half_a_diagonal_and_the_reach():
    threat = threatened(DEFAULT, table(foe("Ogres", 50, 50, creature=OGRE)), "Crown")
    assert marked(threat.melee, (50, 68.2), (50, 68.3)) == [True, False]
    assert threat.missiles.is_empty


def test_a_wall_shelters_from_blows_and_shots_but_water_only_from_blows():
    terrain = [box("wall", 0, 40, 120, 40.2), box("water", 0, 56, 120, 61)]
    threat = threatened(DEFAULT, table(foe("Orcs", 50, 50), terrain=terrain), "Crown")
    assert marked(threat.melee, (50, 41), (50, 39.5), (50, 62)) == [True, False, False]
    assert marked(threat.missiles, (50, 41), (50, 39.5), (50, 62)) == [True, False, True]


@pytest.mark.parametrize(("side", "beyond"), [("Crown", False), ("Horde", True)])
def test_our_own_unit_holds_a_gap_and_the_enemys_may_make_way(side, beyond):
    walls = [box("wall", 0, 42, 48, 46), box("wall", 52, 42, 120, 46)]
    plug = unit("Plug", 50, 44, side=side, creature=replace(ORC, speed_ft=0))
    threat = threatened(DEFAULT, table(foe("Orcs", 50, 50), plug, terrain=walls), "Crown")
    assert marked(threat.melee, (50, 36)) == [beyond]


def test_the_mark_follows_a_change_on_the_table():
    walls = [box("wall", 0, 42, 48, 46), box("wall", 52, 42, 120, 46)]
    board = table(foe("Orcs", 50, 50), unit("Plug", 50, 44), terrain=walls)
    opened = board.with_piece(board.pieces["Plug"].moved_to(Pose(10, 10)))
    assert [marked(threatened(DEFAULT, each, "Crown").melee, (50, 36)) for each in (board, opened)] == [[False], [True]]


def test_allies_and_the_fallen_are_no_threat():
    entries = (unit("Ours", 10, 10), unit("Allies", 50, 50, side="Elves"), foe("Gone", 80, 80, state="destroyed"))
    threat = threatened(DEFAULT, table(*entries, teams={"Elves": "Crown"}), "Crown")
    assert threat.melee.is_empty
    assert threat.missiles.is_empty
