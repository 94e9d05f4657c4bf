import pygame
import pytest

from game.geometry.shapes import Square
from game.geometry.sweep import Course
from game.render.camera import Camera
from game.ui.table.carry import Carry
from game.ui.table.picking import piece_at, pieces_in
from game.ui.table.ruler import Ruler
from game.ui.table.snapping import snapped_facing, snapped_place, stepped_facing
from game.ui.table.view import View, wheel_turn
from tests.fields import box, table, unit

BOARD = table(unit("A", 20, 20), unit("B", 30, 20, 45), terrain=[box("wall", 10, 40, 30, 41)])
COURSE = Course(BOARD.geometry.scenery, BOARD.pieces.index, lambda name: True)


@pytest.mark.parametrize(("facing", "angles", "snapped"), [(52, [], 45), (358, [], 0), (100, [7], 97), (120, [7], 120)])
def test_a_facing_snaps_to_a_neighbours_angle_or_a_round_one(facing, angles, snapped):
    assert snapped_facing(facing, angles) == snapped


@pytest.mark.parametrize(
    ("facing", "degrees", "angles", "turned"), [(0, -15, [], 345), (7, 15, [], 15), (0, 15, [97], 7), (0, -1, [], 359)]
)
def test_a_step_stops_at_the_next_useful_angle(facing, degrees, angles, turned):
    assert stepped_facing(facing, degrees, angles) == turned


@pytest.mark.parametrize(
    ("held", "put"), [((20.2, 24.2), (20, 24)), ((20.1, 23.9), (20, 24)), ((15, 37.8), (15, 38)), ((15, 33), (15, 33))]
)
def test_a_place_snaps_into_line_and_contact(held, put):
    assert snapped_place(COURSE, Square(*held, 0, 4), 0.3) == pytest.approx(put)


def test_picking_follows_the_turned_square_with_some_slack():
    assert piece_at(BOARD, (32.7, 20)).name == "B"
    assert piece_at(BOARD, (31.9, 21.9)) is None
    assert piece_at(BOARD, (22.1, 20), 0.2).name == "A"
    assert pieces_in(BOARD, (25, 25), (0, 0)) == ["A"]


def test_a_carried_piece_knows_what_it_overlaps():
    carry = Carry(BOARD, [BOARD.pieces["A"]], (21, 20))
    carry.move((21, 39))
    assert carry.poses == {"A": (20, 39, 0)} and carry.blocked == {"A": "the wall"} and carry.distance_in == 19


def test_the_ruler_measures_the_gap_between_pieces():
    ruler = Ruler()
    ruler.start((19, 19))
    ruler.stretch((30, 20))
    assert ruler.reading(BOARD)[2] == '5.2" (52 ft) edge to edge'


def test_a_sideways_scroll_with_shift_turns_as_it_does_on_macos():
    assert wheel_turn(pygame.Event(pygame.MOUSEWHEEL, x=1, y=0), pygame.KMOD_LSHIFT) == 15


def test_arrows_pan_and_a_drag_creeps_only_toward_more_table():
    view = View(Camera((0, 0, 800, 600), (120, 120)))
    assert not view.pan_at_edge(0.05, (900, 300))
    view.camera.zoom_to(20)
    assert view.tick(0.05, {"right"}) and view.camera.centre == pytest.approx((61.5, 60))
    assert view.pan_at_edge(0.05, (400, -5)) and view.camera.centre == pytest.approx((61.5, 59.25))
