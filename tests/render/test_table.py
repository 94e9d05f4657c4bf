from dataclasses import replace
from typing import get_args

import numpy as np
import pygame
import pytest
from PIL import Image

from game.board.battlefield import Background
from game.board.effects import Ability, Look, ZoneEffect
from game.board.pieces import Pieces
from game.board.zones import SpellZone
from game.geometry.shapes import Pose
from game.render.camera import CLOSEST_SCALE, Camera
from game.render.drawing import cache
from game.render.table import picture
from game.render.theme import THEME
from game.rules import DEFAULT
from tests import fields
from tests.fields import ORC, box, table, unit
from tests.render.samples import KINDS, Easel, ell, empty, host, pixels


def afresh(easel):
    """The same view from a painter that remembers nothing."""
    fresh = Easel(easel.board, easel.surface.size)
    fresh.camera = easel.camera
    return pixels(fresh.frame())


def test_zooming_keeps_the_point_under_the_pointer():
    camera = Camera((100, 50, 800, 600), (72, 48))
    before = camera.to_table((300, 200))
    camera.zoom(3, (300, 200))
    assert camera.to_screen(before) == pytest.approx((300, 200), abs=2)


def test_the_table_cannot_be_lost():
    camera = Camera((0, 0, 800, 600), (72, 48))
    fitted = camera.scale
    camera.zoom(1e-9)
    assert camera.scale == fitted / 2
    camera.zoom(1e12)
    camera.pan(1e9, -1e9)
    assert (camera.scale, camera.centre) == (CLOSEST_SCALE, (0, 48))


def test_the_opening_view_closes_in_on_small_pieces():
    mite = replace(ORC, size="fine")
    board = table(unit("A", 50, 50, creature=mite), unit("B", 52, 51, creature=mite, side="Horde"))
    camera = Camera((0, 0, 1200, 800), board.field.size)
    camera.fit_pieces(board)
    assert (camera.centre, camera.scale * 0.5) == ((51, 50.5), 72)


@pytest.mark.parametrize("count", [12, 400])
def test_a_hurried_painter_ends_with_the_picture_of_an_unhurried_one(count):
    easel = Easel(host(count), always_sharp=False)
    easel.settle()
    for factor, shift in ((1, 37), (2.5, 0), (1, -150), (1.2, 9), (0.3, 0), (1, 500)):
        easel.camera.zoom(factor, (200, 150))
        easel.camera.pan(shift, shift / 2)
        easel.frame()
    easel.camera.zoom(2)
    easel.settle()
    easel.camera.pan(-60, 41)
    easel.settle()
    assert np.array_equal(pixels(easel.surface), afresh(easel))


def test_the_first_frame_after_a_zoom_is_soft_but_right():
    easel = Easel(host(12), always_sharp=False)
    easel.settle()
    easel.camera.zoom(1.2, (200, 150))
    soft = pixels(easel.frame())
    assert easel.painter.unfinished
    assert abs(soft - afresh(easel)).mean() < 14


def test_changes_to_the_board_reach_the_picture():
    easel = Easel(host(12))
    first, second, third = list(easel.board.on_table())[:3]
    field = easel.board.field
    changes = (
        lambda board: board.with_piece(first.moved_to(Pose(9, 9, 30))),
        lambda board: board.with_piece(replace(second, hp=1, state="broken")),
        lambda board: board.with_piece(replace(third, state="destroyed")),
        lambda board: board.with_piece(replace(third, name="New")),
        lambda board: replace(board, pieces=Pieces([first])),
        lambda board: replace(board, field=replace(field, terrain=(box("water", 1, 1, 9, 9),))),
        lambda board: replace(board, field=replace(field, sides=field.sides[::-1])),
        lambda board: replace(board, field=replace(field, size=(20, 12))),
    )
    for change in changes:
        before = pixels(easel.frame())
        easel.board = change(easel.board)
        assert not np.array_equal(pixels(easel.frame()), before)
        assert np.array_equal(pixels(easel.surface), afresh(easel))


def test_a_lifted_piece_is_left_out():
    board = table(unit("A", 10, 10))
    easel, bare = Easel(board).look((10, 10), 9), Easel(replace(board, pieces=Pieces())).look((10, 10), 9)
    assert not np.array_equal(pixels(easel.frame()), pixels(bare.frame()))
    assert np.array_equal(pixels(easel.frame(without=["A"])), pixels(bare.surface))


def test_nothing_is_drawn_outside_the_viewport():
    easel = Easel(host(12))
    easel.frame()
    easel.surface.fill((1, 2, 3))
    easel.camera.resize((100, 80, 300, 200))
    easel.look((12, 9), 30).frame()
    easel.painter.piece(easel.surface, easel.camera, easel.board.field, easel.board.pieces["Band 1"], 0.5)
    untouched = (pixels(easel.surface) == (1, 2, 3)).all(axis=2)
    assert untouched.sum() == 640 * 400 - 300 * 200
    assert not untouched[100:400, 80:280].any()


def test_the_work_at_any_zoom_is_bounded_by_the_screen(monkeypatch):
    """The largest counter, among terrain hundreds of inches wide, on the largest table."""
    sizes, keep = [], cache.SurfaceCache.keep
    monkeypatch.setattr(cache.SurfaceCache, "keep", lambda *args: sizes.append(args[2].size) or keep(*args))
    terrain = [ell(kind, 280 * number, 900, 270) for number, kind in enumerate(KINDS)]
    colossus = unit("Colossus", 30, 930, 30, replace(ORC, size="colossal"))
    easel = Easel(table(colossus, terrain=terrain, size=(2000, 2000)))
    for scale in (0, 1, 20, CLOSEST_SCALE):
        for number in range(len(KINDS)):
            easel.look((280 * number + 30, 930), scale).frame()
    assert max(map(max, sizes)) < 1200
    assert len(sizes) < 600


@pytest.fixture
def quarters(tmp_path):
    """A picture that is red at the top left, blue at the bottom right and white elsewhere."""
    image = Image.new("RGB", (800, 400), "white")
    image.paste("red", (0, 0, 400, 200))
    image.paste("blue", (400, 200, 800, 400))
    image.save(tmp_path / "map.png")
    return tmp_path / "map.png"


@pytest.mark.parametrize("scale", [4, 33.3, 400])
def test_a_picture_lies_where_the_battlefield_puts_it(quarters, scale):
    easel = Easel(empty(background=Background(str(quarters), (40, 20), (10.4, 5.4)))).look((30.4, 15.4), scale)
    easel.frame()
    step_in = max(0.1, 3 / scale)
    assert easel.color_at((30.4 - step_in, 15.4 - step_in), 0) == pytest.approx((255, 0, 0), abs=25)
    assert easel.color_at((30.4 + step_in, 15.4 + step_in), 0) == pytest.approx((0, 0, 255), abs=25)


def test_a_picture_that_has_gone_leaves_grass(tmp_path):
    gone = empty(box("wall", 5, 5, 9, 6), background=Background(str(tmp_path / "gone.png"), (72, 48)))
    assert np.array_equal(pixels(Easel(gone).frame()), pixels(Easel(empty(box("wall", 5, 5, 9, 6))).frame()))


def test_the_table_has_a_dark_surround():
    assert tuple(pixels(Easel(empty()).frame())[0, 0]) == THEME.backdrop


def test_the_cache_forgets_the_least_recently_used():
    store, surfaces = cache.SurfaceCache(megabytes=1), [pygame.Surface((256, 400), 0, 32) for _ in range(3)]
    store.keep(0, surfaces[0])
    store.keep(1, surfaces[1])
    store.get(0)
    store.keep(2, surfaces[2])
    assert [store.get(key) for key in range(3)] == [surfaces[0], None, surfaces[2]]


def test_each_look_of_zone_is_told_from_the_rest_even_under_a_counter():
    board = fields.table(fields.unit("Orcs", 6, 6), size=(24, 24))
    outline = board.pieces["Orcs"].square._replace(counter_in=3).corners
    zones = [SpellZone(1, Ability("Mire", (), zone=ZoneEffect(look)), outline) for look in get_args(Look)]
    boards = [board, *(replace(board, zones=(zone,)) for zone in zones)]
    pictures = {pygame.image.tobytes(picture(DEFAULT, each, (200, 200)), "RGB") for each in boards}
    assert len(pictures) == len(boards)
