import pygame
import pytest
import shapely

from game.render.camera import Camera
from game.render.drawing.strokes import stroke
from game.render.overlay import Overlay
from tests.render.samples import pixels

RED = (255, 0, 0)


@pytest.fixture
def pen():
    camera = Camera((20, 20, 200, 200), (2000, 2000))
    camera.zoom_to(10)
    camera.look_at((50, 50))
    return Overlay(pygame.Surface((240, 240), 0, 32), camera)


def red_at(pen, point):
    return pen.surface.get_at([round(part) for part in pen.camera.to_screen(point)]).r


def test_a_fill_leaves_its_holes_and_fills_their_islands(pen):
    ring = shapely.box(42, 42, 58, 58) - shapely.box(45, 45, 55, 55)
    pen.fill(ring | shapely.box(49, 49, 51, 51), RED, 100)
    assert [red_at(pen, (x, 50)) for x in (41, 43, 47, 50)] == pytest.approx([0, 100, 0, 100], abs=1)


def test_marks_far_larger_than_the_view_stay_inside_it(pen):
    pen.camera.zoom_to(400)
    pen.fill(shapely.box(0, 0, 2000, 2000), RED, 50, outline_px=2)
    pen.arrow([(0, 0), (2000, 2000)], RED, dashed=True)
    pen.line([(0, 50), (2000, 50)], RED, 3)
    assert pen.camera.viewport.contains(pen.label("Far away " * 30, (1900, 5)))
    touched = pixels(pen.surface).any(axis=2)
    assert touched.sum() == touched[20:220, 20:220].sum() == 200 * 200
    assert red_at(pen, (49.9, 50)) == 255


def test_dashes_keep_their_rhythm_round_a_corner():
    surface = pygame.Surface((60, 60), 0, 32)
    stroke(surface, RED, [(5, 5), (27, 5), (27, 50)], 1, dash_px=10)
    outlined = [surface.get_at(at).r > 100 for at in ((10, 5), (18, 5), (25, 5), (27, 8), (27, 14), (27, 22))]
    assert outlined == [True, False, True, True, False, True]


def test_a_line_of_no_length_draws_no_dash_and_no_arrow(pen):
    pen.line([], RED)
    pen.line([(50, 50), (50, 50)], RED, dashed=True)
    pen.line([(500, 50), (500, 50)], RED)
    pen.arrow([(50, 50), (50, 50)], RED)
    assert not pixels(pen.surface).any()
