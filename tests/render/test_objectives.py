from dataclasses import replace

import pygame
import pytest

from game.board.objectives import Objective
from game.render.camera import Camera
from game.render.objectives import draw_areas
from game.render.overlay import Overlay
from tests.fields import table, unit


@pytest.mark.parametrize(("guard_y", "label_y"), [(5, 20), (18, 30)])
def test_an_area_is_named_on_an_edge_that_no_counter_hides(guard_y, label_y):
    board = table(unit("Guard", 25, guard_y))
    yard = Objective(kind="hold", outline=((20, 20), (30, 20), (30, 30), (20, 30)))
    board = replace(board, field=replace(board.field, objectives=(yard,)))
    camera = Camera((0, 0, 400, 400), board.field.size)
    camera.zoom_to(10)
    camera.look_at((25, 25))
    pen, written = Overlay(pygame.Surface((400, 400), 0, 32), camera), []
    pen.label = lambda text, at, *_, **__: written.append((text, at))
    draw_areas(pen, board, True)
    assert written == [("Hold", (25, label_y))]
