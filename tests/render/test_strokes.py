import numpy as np
import pytest
from pygame import Rect, Surface

from game.render.drawing.strokes import fill_rect
from tests.render.samples import pixels


@pytest.mark.parametrize("area", [(5, 5, 0, 9), (30, 30, 1, 1), (-40, -40, 700, 200), (100, 15, 513, 129)])
def test_a_rectangle_is_filled_exactly_and_within_the_clip(area):
    surface, expected = Surface((700, 300), 0, 32), np.zeros((700, 300, 3))
    surface.set_clip(10, 10, 620, 280)
    fill_rect(surface, (1, 2, 3), Rect(area))
    seen = Rect(area).clip(surface.get_clip())
    expected[seen.left : seen.right, seen.top : seen.bottom] = (1, 2, 3)
    assert np.array_equal(pixels(surface), expected)
