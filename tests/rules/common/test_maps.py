"""Finding the way among the walls of real imported maps."""

import random

import pytest

from game.board.terrain import Terrain
from game.files.maps import read_map
from game.rules import RULESETS
from game.rules.common.moves import course
from tests.fields import ORC, battle, end, foe, lines, piece, unit
from tests.files.creatures.outside import DATA, needs_data
from tests.rules.common.skirmishes import bare, check_ground, enlisted

MAPS = DATA / "maps"
TOWER, QUARTERS = "Red Tower - Base.dd2vtt", "headmasters-quarters.dd2vtt"

pytestmark = needs_data


def imported(name, square_in, doors=lambda door: False):
    """The table's size and its walls, with those doors closed for which `doors` is true."""
    found = read_map(MAPS / name, square_in * 10)
    return found.size_in, [Terrain(each.kind, each.outline) for each in found.terrain if not each.name or doors(each)]


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
@pytest.mark.parametrize("name", [TOWER, QUARTERS])
def test_the_shading_is_where_routes_go(rules, name):
    rng, board = random.Random(name), bare(rules, *imported(name, 1.2 * rules.converted(ORC)["counter"]))
    while len(board.pieces) < 4:
        pose = (*(rng.uniform(0, counter_in) for counter_in in board.field.size), rng.choice([0, 30]))
        new = enlisted(rules, board, f"Piece {len(board.pieces)}", ["Crown", "Horde"][len(board.pieces) % 2], pose)
        board = board if course(board, new).blocker(new.square) else board.with_piece(new)
    for seed, mover in enumerate(list(board.pieces.values())[:2]):
        check_ground(rules, board, mover, seed)


def retreat(broken, steady, other, size, terrain):
    """The log, once the broken unit has fled or twelve turns have gone by."""
    match = battle(broken, steady, other, size=size, terrain=terrain, reactions="never")
    log = []
    while piece(match, "Orcs").on_table and match.board.turn < 12:
        log += lines(end(match))
    return piece(match, "Orcs"), log


def test_a_broken_unit_leaves_a_cell_and_the_tower():
    ours = (unit("Orcs", 25, 8, state="broken"), unit("Friends", 5, 66))
    orcs, _ = retreat(*ours, foe("Foe", 55, 66), *imported(TOWER, 6))
    assert orcs.state == "fled"
    assert 24 < orcs.at[0] < 36


def test_a_broken_unit_behind_a_closed_door_stays():
    ours = (unit("Orcs", 25, 8, state="broken"), unit("Friends", 5, 66))
    orcs, log = retreat(*ours, foe("Foe", 55, 66), *imported(TOWER, 6, lambda door: True))
    assert orcs.state == "broken"
    assert "Orcs found no way to retreat, and stayed." in log


def test_a_broken_unit_turns_to_pass_a_slanting_door():
    _, terrain = imported(QUARTERS, 6, lambda door: max(y for _, y in door.outline) < 7)
    # The doors are at the map's very edge, so it is laid on a wider table.
    terrain = [Terrain(each.kind, tuple((x + 10, y) for x, y in each.outline)) for each in terrain]
    theirs = (foe("Orcs", 40, 30, state="broken"), foe("Friends", 40, 55))
    orcs, _ = retreat(*theirs, unit("Foe", 55, 50), (80, 60), terrain)
    assert orcs.state == "fled"
