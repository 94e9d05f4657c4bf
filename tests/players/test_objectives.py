from dataclasses import replace

import pytest

from game.board.objectives import Objective
from game.players.battles import Matchup
from game.rules import DEFAULT
from tests.fields import HULK, box, foe, table, unit
from tests.players.armies import SWORDS
from tests.rules.action_scene import scenes

CORNER = box("hill", 2, 2, 12, 12).outline
STATUE = replace(HULK, speed_ft=0, routines=HULK.routines[:1])


def ended(board, *objectives, rules=DEFAULT):
    return Matchup(rules, replace(board, field=replace(board.field, objectives=objectives)), {}).play(1).board


def test_it_walks_round_a_wall_to_hold_ground_and_stays():
    board = table(
        unit("A", 30, 8, creature=SWORDS),
        foe("B", 55, 40, creature=STATUE),
        terrain=[box("wall", 20, 0, 21, 16)],
        size=(60, 48),
    )
    end = ended(board, Objective("hold", side="Crown", outline=CORNER, count=12))
    assert (end.winner, end.turn) == ("Crown", 14)


def test_it_leaves_by_the_way_out_rather_than_fight():
    board = table(
        unit("A", 30, 30, creature=SWORDS),
        unit("C", 36, 30, creature=SWORDS),
        foe("B", 55, 40, creature=STATUE),
        size=(60, 48),
    )
    end = ended(board, Objective("escape", side="Crown", outline=CORNER))
    assert (end.winner, end.turn, end.pieces["B"].hp) == ("Crown", 3, 5000)


def test_it_sends_a_piece_to_deny_the_enemys_ground():
    board = table(
        unit("A", 20, 20, creature=replace(SWORDS, hp=500)),
        foe("B", 4, 4, creature=STATUE),
        size=(60, 48),
        turn_limit=4,
    )
    end = ended(board, Objective("hold", side="Horde", outline=CORNER, count=3), Objective("survive", side="Crown"))
    assert end.winner == "Crown"


def test_it_strikes_the_piece_that_it_must_slay():
    foes = (foe(name, x, 20, creature=replace(STATUE, hp=5)) for name, x in (("Near", 25), ("Chief", 35)))
    end = ended(
        table(unit("A", 30, 20, creature=replace(SWORDS, hp=500)), *foes),
        Objective("slay", side="Crown", target="Chief"),
    )
    assert (end.winner, end.pieces["Near"].hp) == ("Crown", 50)


@pytest.mark.parametrize("kind", ["hold", "escape"])
def test_a_figure_plays_for_an_area_while_the_enemy_is_still_in_reserve(kind):
    board = scenes.table(scenes.hero(x=20), scenes.foe(x=35, state="reserve", arrives=30))
    end = ended(board, Objective(kind, side="Party", outline=CORNER), rules=scenes.RULES)
    assert (end.winner, end.turn) == ("Party", 3)
