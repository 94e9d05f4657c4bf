import itertools
import math
import random

import numpy as np
import pytest
import shapely
from pygame import Rect

from game.board.terrain import Terrain
from game.geometry.shapes import heading
from game.render.pieces.icons import terrain_icon
from game.render.terrain.contours import curved, simplified
from game.render.terrain.features import features
from game.render.terrain.landscape import Landscape
from tests.fields import box
from tests.render.samples import KINDS, Easel, ell, empty, pixels

ARM, NOTCH = (14, 14), (26, 26)


def drawn(*terrain):
    easel = Easel(empty(*terrain), (400, 400)).look((20, 20), 16)
    easel.frame()
    return easel


@pytest.mark.parametrize("kind", KINDS)
def test_a_concave_outline_is_painted_and_its_notch_is_not(kind):
    bare, painted = drawn(), drawn(ell(kind, 10, 10, 20))
    assert math.dist(painted.color_at(ARM, 1.5), bare.color_at(ARM, 1.5)) > 30
    assert math.dist(painted.color_at(NOTCH, 1.5), bare.color_at(NOTCH, 1.5)) == 0


def test_no_two_kinds_have_the_same_colour():
    colors = {kind: drawn(ell(kind, 10, 10, 20)).color_at(ARM, 2) for kind in KINDS}
    for one, other in itertools.combinations(KINDS, 2):
        assert math.dist(colors[one], colors[other]) > 20, (one, other)


def test_each_icon_shows_its_terrain_in_the_middle():
    middles = [pixels(terrain_icon(kind, 48))[18:30, 18:30].mean(axis=(0, 1)) for kind in KINDS]
    assert min(itertools.starmap(math.dist, itertools.combinations(middles, 2))) > 12


def test_water_ends_within_a_quarter_inch_of_where_it_stops_a_counter():
    easel = Easel(empty(box("water", 10, 10, 30, 30)), (400, 400)).look((10, 20), 40)
    easel.frame()
    for y in range(16, 25):
        (red, _, blue), (shore_red, _, shore_blue) = (easel.color_at((x, y), 0.03) for x in (10.25, 9.75))
        assert blue > red
        assert shore_blue < shore_red


def test_a_curve_strays_no_farther_than_it_may():
    spiky = shapely.Polygon([(0, 0), (20, 1), (3, 4), (18, 12), (0, 10)])
    assert 0.1 < shapely.hausdorff_distance(spiky, curved(spiky, 0.2)) <= 0.2001


WEST, EAST = box("water", 5, 20, 20, 24), box("water", 26, 20, 40, 24)


def test_rough_ground_that_joins_two_waters_is_a_ford_in_one_river():
    found = features([WEST, EAST, box("rough", 20, 20, 26, 24), box("rough", 5, 24, 9, 30)], (72, 48))
    assert [shape.bounds for shape in found["ford"]] == [(20, 20, 26, 24)]
    assert [shape.bounds for shape in found["rough"]] == [(5, 24, 9, 30)]
    assert len(found["water"]) == 1


def test_a_road_between_two_waters_is_a_bridge():
    found = features([WEST, EAST, box("road", 20.4, 5, 25.6, 40)], (72, 48))
    (deck,) = found["bridge"]
    assert deck.covers(shapely.box(20.1, 20.1, 25.9, 23.9))
    assert len(found["water"]) == 1


def test_a_road_that_only_passes_two_ponds_joins_nothing():
    found = features([WEST, EAST, box("road", 0, 24.2, 72, 28)], (72, 48))
    assert len(found["water"]) == 2
    assert "bridge" not in found


def test_a_road_that_all_but_reaches_the_edge_runs_off_it():
    (road,) = features([box("road", 10, 0.3, 13, 30)], (72, 48))["road"]
    assert road.bounds[1] < -2


def odd_outline(luck):
    """From specks and slivers to outlines that cross themselves or fill the largest table."""
    width, height = (10 ** luck.uniform(-2.5, 3.3) for _ in range(2))
    corners = [(luck.uniform(0, width), luck.uniform(0, height)) for _ in range(luck.choice((3, 4, 5, 9)))]
    return tuple(corners + corners[:1] * luck.randint(0, 1))


@pytest.mark.parametrize("kind", KINDS)
def test_any_outline_can_be_painted_at_any_zoom(kind):
    luck = random.Random(kind)
    for _ in range(10):
        outline = odd_outline(luck)
        easel = Easel(empty(Terrain(kind, outline), size=(2000, 2000)), (200, 200))
        for scale in (0, 9, 400):
            assert np.ptp(pixels(easel.look(outline[0], scale).frame())) > 0
            assert not easel.painter.unfinished


def test_distant_terrain_is_one_layer_each_and_still_shows():
    ponds = [box("water", x, y, x + 30, y + 30) for x in range(0, 2000, 100) for y in range(0, 2000, 100)]
    easel = Easel(empty(*ponds, size=(2000, 2000)), (400, 400))
    easel.frame()
    red, _, blue = easel.color_at((1015, 1015), 5)
    assert blue > red + 60
    layers = list(Landscape(easel.board.field).layers(0.1, Rect(0, 0, 256, 256)))
    assert len(ponds) <= len(layers) < len(ponds) + 10


def test_a_jagged_outline_is_simplified_but_keeps_its_place():
    luck = random.Random(1)
    jagged = shapely.Polygon([np.multiply(heading(n / 10), 50 + luck.random()) for n in range(3600)])
    simple = simplified(jagged, 120)
    assert shapely.get_num_coordinates(simple) <= 120
    assert simple.area == pytest.approx(jagged.area, rel=0.03)
