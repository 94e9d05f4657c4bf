import math

import pygame
import pytest

from game.engine.orders import Move
from tests.fields import HULK, OGRE, box, foe, unit
from tests.ui.battle.player import at_table


def orcs(*others, **settings):
    return at_table(unit("Orcs", 20, 30, creature=HULK), *others, **settings)


def test_the_preview_comes_before_the_drop_and_changes_nothing():
    p = orcs()
    p.pull("Orcs", (20, 25))
    assert p.shows('5" used, 7" left')
    assert p.piece("Orcs").at == (20, 30)
    p.release()
    assert p.piece("Orcs").pose == (20, 25, 0)


def test_the_grab_offset_is_kept():
    p = orcs()
    p.march((21.5, 31), (21.5, 25))
    assert p.piece("Orcs").at == (20, 24)


def test_a_long_drag_is_clamped_at_the_allowance():
    p = orcs()
    p.pull("Orcs", (20, 12))
    assert p.shows('12" used, 0" left') and p.shows("as far as it can go")
    p.release()
    assert p.piece("Orcs").at == pytest.approx((20, 18))


@pytest.mark.parametrize(
    ("others", "terrain", "by", "y"),
    [([unit("Friends", 20, 20)], [], "Friends", 24), ([], [box("wall", 10, 23.9, 30, 24)], "the wall", 26)],
)
def test_it_says_what_will_stop_the_unit(others, terrain, by, y):
    p = orcs(*others, terrain=terrain)
    p.pull("Orcs", (20, 18))
    assert p.shows(f"Stopped by {by}")
    p.release()
    assert p.piece("Orcs").at == pytest.approx((20, y))


def test_slow_ground_is_in_the_preview():
    p = orcs(terrain=[box("woods", 10, 20, 30, 28)])
    p.pull("Orcs", (20, 25))
    assert p.shows('8" used, 4" left')


def test_waypoints_are_added_and_removed():
    p = orcs()
    p.pull("Orcs", (20, 25))
    p.key("space")
    p.point_at((24, 25))
    assert p.shows('9" used')
    p.key("backspace")
    assert p.shows('6.4" used')
    p.point_at((24, 30))
    p.click(p.app.pointer, button=3)
    p.point_at((24, 27))
    p.release()
    assert p.orders[-1].path == ((24, 30, 90), (24, 27, 0))


def test_escape_cancels_a_drag():
    p = orcs()
    p.pull("Orcs", (20, 25))
    p.key("escape")
    p.point_at((20, 22))
    p.release()
    assert p.match.orders == 1


def test_a_drag_faces_along_its_path_unless_it_is_turned():
    p = orcs()
    p.pull("Orcs", (26, 24))
    assert p.shows("Facing 45°")
    p.key("q")
    p.key("q")
    p.key("e")
    p.point_at((27, 30))
    p.release()
    assert p.piece("Orcs").pose == pytest.approx((27, 30, 30))


@pytest.mark.parametrize(("modifier", "facing"), [("shift", 15), ("ctrl", 1)])
def test_the_wheel_turns_with_a_modifier(modifier, facing):
    p = orcs()
    with p.holding(modifier):
        p.wheel(p.pixel("Orcs"), -1)
    assert p.piece("Orcs").pose == (20, 30, facing)


def test_the_knob_turns_a_unit_which_can_then_still_march():
    p = orcs()
    p.march((20, 26.6), (26, 30))
    assert p.piece("Orcs").pose == (20, 30, 90)
    p.march("Orcs", (32, 30))
    assert p.piece("Orcs").pose == pytest.approx((32, 30, 90))


def test_a_turn_with_no_room_says_so():
    p = orcs(unit("Friends", 20, 26))
    p.march((20, 27.1), (26, 24))
    assert p.piece("Orcs").pose.facing == 0
    assert "Friends" in p.context.notice.refusal.reason and "Why?" in p.labels()


@pytest.mark.parametrize("keys", [["e"], ["g", None, "e"]])
def test_a_unit_in_contact_turns_on_to_the_next_facing_that_fits(keys):
    p = orcs(unit("Friends", 20, 26))
    for key in keys:
        p.key(key) if key else p.tap("Orcs")
    assert p.piece("Orcs").pose == (20, 30, 90)


def test_dragging_again_extends_the_same_move():
    p = orcs()
    p.march("Orcs", (20, 25))
    p.pull("Orcs", (20, 10.5))
    assert p.shows('12" used')
    p.release()
    assert p.piece("Orcs").at == pytest.approx((20, 18))
    assert [type(order) for order in p.orders[1:]] == [Move]


def test_a_move_cannot_be_extended_once_a_die_is_rolled():
    p = at_table(unit("Hulks", 20, 18, 180, HULK), foe("Ogres", 20, 30, 0, OGRE))
    p.roll(1)
    p.march("Hulks", (20, 25))
    p.march("Hulks", (20, 21))
    assert p.piece("Hulks").at == pytest.approx((20, 25))
    assert p.shows("Hulks cannot move now")


def test_a_near_miss_snaps_to_contact_and_alt_stops_that():
    p = orcs(unit("Friends", 20, 20))
    with p.holding("alt"):
        p.march("Orcs", (20, 24.2))
    assert p.piece("Orcs").at == pytest.approx((20, 24.2))
    p.key("ctrl+z")
    p.march("Orcs", (20, 24.2))
    assert p.piece("Orcs").at == pytest.approx((20, 24))


def test_the_preview_says_who_would_be_in_reach_and_a_near_miss_snaps_into_it():
    p = orcs(foe("Foes", 20, 18, 180))
    p.pull("Orcs", (20, 23.5))
    assert not p.shows("In reach")
    p.point_at((20, 23.2))
    assert p.shows("In reach: Foes")
    p.release()
    assert p.piece("Orcs").at == pytest.approx((20, 23))


def test_an_unsteady_hand_threads_an_exact_gap():
    p = orcs(unit("Left", 16, 24), unit("Right", 24, 24))
    p.march("Orcs", (20.15, 19))
    assert p.piece("Orcs").pose == pytest.approx((20, 19, 0))


def test_a_charge_ends_flush_with_a_skewed_enemy():
    p = orcs(foe("Foes", 20, 20, 173))
    p.march("Orcs", (20, 21))
    assert p.piece("Orcs").pose.facing == pytest.approx(353)
    assert p.piece("Orcs").square.polygon.distance(p.piece("Foes").square.polygon) < 1e-6


def test_the_preview_names_who_will_strike_and_the_rules_agree():
    p = at_table(unit("Passers", 14, 25.5, 90, HULK), foe("Orcs", 20, 30), reactions="ask")
    p.pull("Passers", (26, 25.5))
    assert p.shows("Draws an attack from Orcs")
    p.release()
    assert p.asked == "Orcs" and p.piece("Passers").at == pytest.approx((17, 25.5))


def test_withdrawing_draws_no_attack():
    p = orcs(foe("Foes", 20, 26, 180))
    p.pull("Orcs", (20, 35))
    assert p.shows("Draws an attack from Foes")
    p.key("escape")
    p.release()
    p.key("w")
    p.pull("Orcs", (20, 35))
    assert not p.shows("Draws an attack")
    p.release()
    assert p.orders[-1].withdraw


def test_the_wrong_piece_is_refused_next_to_the_pointer():
    p = orcs(unit("Friends", 30, 30))
    p.march("Friends", (30, 25))
    assert p.match.orders == 1
    assert math.dist(p.find("Why?").rect.center, p.pixel((30, 25))) < 400
    p.key("y")
    assert p.shows(p.match.rules.rulebook["turn"].text)


def test_a_drag_off_the_edge_of_the_view_pans_it():
    p = orcs()
    before = p.context.camera.centre
    p.pull("Orcs", (25, 30))
    p.move((p.context.camera.viewport.right + 20, 400))
    p.frame(0.05)
    assert p.context.camera.centre[0] > before[0] and p.context.camera.centre[1] == before[1]


def test_the_drop_is_where_the_last_of_a_frames_motions_went():
    p = orcs()
    p.pull("Orcs", (20, 28))
    for y in (27, 26, 23):
        p.app.handle(pygame.Event(pygame.MOUSEMOTION, pos=p.pixel((20, y)), rel=(0, 0), buttons=(1, 0, 0)))
    p.release()
    assert p.piece("Orcs").at == (20, 23)
