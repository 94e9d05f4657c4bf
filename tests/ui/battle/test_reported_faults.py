"""Faults that the players of other tables report."""

from dataclasses import replace

import pygame
import pytest

from game.engine.orders import Begin, Move
from game.files.battles import open_battle
from game.render.camera import CLOSEST_SCALE
from tests.fields import HULK, box, foe, unit
from tests.ui.battle.player import Player, at_table


@pytest.mark.parametrize(("at", "reads"), [((20, 26), "for 20d4+40"), ((24, 30), "for 10d4+20"), ((20, 34), "rear")])
def test_arcs_are_right_when_counters_touch(at, reads):
    p = at_table(unit("Orcs", 20, 30, creature=replace(HULK, routines=HULK.routines[:1])), foe("Foes", *at))
    p.context.give(Move("Orcs"))
    p.point_at((at[0] + 1, at[1]))
    assert p.shows(reads)


def test_a_piece_does_not_slip_through_a_wall_after_bumping_it():
    p = at_table(unit("Orcs", 20, 30), terrain=[box("wall", 0, 26.9, 60, 27)])
    for goal in [(20, 22), (20, 20), (22, 21), (17, 19), (21, 26)]:
        p.pull("Orcs", (20, 28), goal)
        p.key("space")
        p.key("e")
        p.point_at((goal[0], goal[1] - 3))
        p.release()
        assert p.piece("Orcs").square.polygon.bounds[1] >= 27 - 1e-6
    assert p.piece("Orcs").at != (20, 30)


@pytest.mark.parametrize("nudge", [(0.3, 0), (0, 0.4), (-0.5, 0.5), (1, 1)])
def test_a_tiny_drag_does_not_spin_the_facing(nudge):
    p = at_table(unit("Orcs", 20, 30, 37))
    p.march("Orcs", (20 + nudge[0], 30 + nudge[1]))
    assert p.match.orders == 2 and p.piece("Orcs").pose.facing == 37


def test_a_save_in_mid_turn_remembers_who_has_moved(home):
    p = at_table(unit("Orcs", 20, 30), unit("Friends", 30, 30))
    p.key("enter")
    p.march("Friends", (30, 25))
    p.key("ctrl+s")
    p.key("enter")
    p.drop(home / "saves" / "test.json")
    p.context.camera.look_at((25, 25))
    p.march("Orcs", (20, 22))
    assert p.piece("Orcs").at == (20, 30)
    p.march("Friends", (30, 10))
    assert p.piece("Friends").at == pytest.approx((30, 18))


@pytest.mark.parametrize("clicks", [5, -5])
def test_the_window_comes_to_rest_at_extreme_zoom(clicks):
    p = at_table(unit("Orcs", 20, 30), foe("Foes", 20, 25), terrain=[box("woods", 0, 0, 19, 60)])
    p.key("t")
    for _ in range(12):
        p.wheel(p.pixel("Orcs"), clicks)
    p.settle(frames=300)
    assert p.context.camera.scale == CLOSEST_SCALE if clicks > 0 else 1 < p.context.camera.scale < 5
    p.drag(p.pixel("Orcs"), (p.pixel("Orcs")[0], p.pixel("Orcs")[1] + 30))
    assert p.match.orders > 1


@pytest.mark.parametrize(("size", "scale"), [((640, 360), 0), ((800, 600), 2), ((1280, 720), 4), ((700, 900), 0)])
@pytest.mark.parametrize("stem", ["heroes", "ambush"])
def test_no_button_is_off_screen_in_a_small_or_scaled_window(stem, size, scale):
    match = open_battle(stem, seed=1)
    match.give(Begin())
    p = Player(match, size)
    p.app.change_settings(scale=float(scale))
    for keys in ([], ["f1"], ["ctrl+p"], ["ctrl+shift+r"], ["g", "ctrl+a"], ["i"]):
        for key in keys:
            p.key(key)
        assert p.labels() and p.off_screen() == []
        if p.app.modal or p.app.screen.mode.behind:
            p.key("escape")


def test_letter_shortcuts_work_on_a_cyrillic_keyboard():
    p = at_table(unit("Орки", 20, 30))
    p.send(pygame.KEYDOWN, key=ord("у"), mod=0, scancode=pygame.KSCAN_E, unicode="у")
    assert p.piece("Орки").pose.facing == 15
    p.send(pygame.KEYDOWN, key=ord("я"), mod=pygame.KMOD_LCTRL, scancode=pygame.KSCAN_Z, unicode="")
    assert p.piece("Орки").pose.facing == 0


@pytest.mark.parametrize("names", [("竜巣", "侍軍"), ("ЖЖ", "ФФ")])
def test_names_in_other_scripts_are_not_drawn_as_boxes(names):
    """Boxes would make two names of one length look the same."""
    bars = []
    for name in names:
        p = at_table(unit(name, 20, 30))
        bars.append(pygame.image.tobytes(p.app.surface.subsurface((0, 645, 400, 30)), "RGB"))
    assert bars[0] != bars[1]
