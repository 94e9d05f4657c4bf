import math

import pytest

from game.geometry.shapes import Square
from game.geometry.templates import circle, cone, covered, line
from tests.geometry.tables import ANGLES, medium, turned, turned_square


def test_a_circle_covers_its_true_share():
    assert covered(circle((20, 30), 2), medium(20, 30)) == pytest.approx(math.pi / 4, rel=1e-4)
    assert covered(circle((20, 30), 3), medium(20, 30, 17)) == 1
    assert covered(circle((20, 26), 2), medium(20, 30)) == 0


def test_a_cone_is_a_quarter_circle():
    template = cone((18, 32), (30, 20), 3)
    assert covered(template, medium(20, 30)) == pytest.approx(math.pi * 9 / 4 / 16, rel=1e-4)
    assert covered(template, Square(17, 31, 0, 2)) == 0


@pytest.mark.parametrize("degrees", ANGLES)
def test_a_line_covers_an_exact_share_at_any_angle(degrees):
    template = line(turned((20, 40), degrees), turned((20, 39), degrees), 10, 2)
    assert covered(template, turned_square(20, 34, degrees)) == 0.5
    assert covered(template, turned_square(20, 30, degrees)) == 0.25
