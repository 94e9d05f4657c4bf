from dataclasses import replace

import pygame
import pytest

from game.board.objectives import Objective
from game.render.camera import Camera
from game.render.objectives import label_areas
from game.render.overlay import Overlay
from game.render.table import TablePainter
from game.rules import DEFAULT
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
    pen.label = lambda text, at, *_, **__: written.append((text, at)) or pygame.Rect()
    label_areas(pen, board)
    assert written == [("Hold", (25, label_y))]


def test_no_label_lies_on_a_name(monkeypatch):
    yard = Objective(kind="hold", outline=((20, 20), (30, 20), (30, 30), (20, 30)))
    board = table(unit("The Old Guard", 25, 15.5), size=(50, 50))
    board = replace(board, field=replace(board.field, objectives=(yard,)))
    camera, painter = Camera((0, 0, 500, 500), board.field.size), TablePainter(DEFAULT, always_sharp=True)
    places, label = [], Overlay.label
    monkeypatch.setattr(Overlay, "label", lambda *args, **keys: places.append(label(*args, **keys)) or places[-1])
    painter.pieces(pygame.Surface((500, 500), 0, 32), camera, board)
    above_the_yard = pygame.Rect(0, 0, 40, 18).move_to(center=camera.to_screen((25, 20))).move(0, -11)
    assert above_the_yard.collidelist(painter.name_places) >= 0
    assert [place.collidelist(painter.name_places) for place in places] == [-1]
