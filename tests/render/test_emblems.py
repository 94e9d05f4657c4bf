import itertools
from dataclasses import replace

import numpy as np
import pygame
import pytest
from PIL import Image

from game.board.conditions import STANDARD
from game.files.creatures import all_creatures, find_creature, old_school_creatures
from game.files.emblems import PLAIN, catalogue, emblem_names, emblem_of
from game.geometry.shapes import Square
from game.render.camera import Camera
from game.render.overlay import Overlay
from game.render.pieces.appearance import appearance_of
from game.render.pieces.counters import sprite
from game.render.pieces.emblems import condition_mark, emblem
from game.render.pieces.icons import piece_icon
from game.render.theme import THEME, WHITE
from tests.fields import ORC, character, table, unit
from tests.render.samples import Easel, pixels, rgba


def test_any_two_emblems_differ_at_24_pixels():
    masks = {name: pygame.surfarray.array_alpha(emblem(name, 24, WHITE)) / 255 for name in emblem_names()}
    assert len(masks) > 100
    assert min(mask.mean() for mask in masks.values()) > 0.14
    assert min(abs(one - other).mean() for one, other in itertools.combinations(masks.values(), 2)) > 0.09


def test_the_catalogue_names_only_emblems_as_others():
    others = {name for entry in catalogue()["emblem"].values() for name in entry.get("others", "").split()}
    assert others <= set(emblem_names())


def test_the_bestiary_uses_many_emblems_and_leaves_hardly_any_plain():
    chosen = [emblem_of(creature) for creature in (*all_creatures(), *old_school_creatures())]
    assert len(set(chosen)) >= 90 and chosen.count(PLAIN) <= 2


@pytest.mark.parametrize(
    ("creature", "name"),
    [
        ("dire wolf", "wolf"),
        ("troll", "troll"),
        ("troll skeleton", "horned-skull"),
        ("human warrior skeleton", "skull"),
        ("ogre zombie", "zombie"),
        ("fire giant", "giant"),
        ("giant fire beetle", "beetle"),
        ("dragon turtle", "turtle"),
        ("human archers", "bow"),
        ("human pikemen", "pikes"),
        ("human heavy cavalry", "rider"),
        ("bat swarm", "swarm"),
        ("balor", "horned-skull"),
    ],
)
def test_an_emblem_goes_by_kind_and_then_by_weapon(creature, name):
    assert emblem_of(find_creature(creature)) == name


def test_no_two_heroes_look_alike_and_a_given_emblem_is_kept():
    wizard = find_creature("wizard")
    board = table(*(character(f"Mage {n}", 2 + 2 * n, 5, creature=wizard) for n in range(12)))
    board = board.with_piece(replace(board.pieces["Mage 7"], emblem="wizard"))
    looks = [appearance_of(board.field, piece, board.pieces) for piece in board.pieces.values()]
    assert (looks[7].emblem, looks[7].tint, looks[0].emblem) == ("wizard", 0, "wand")
    assert len({rgba(piece_icon(board, piece, 24)).tobytes() for piece in board.pieces.values()}) == len(board.pieces)


def test_each_condition_has_a_mark_of_its_own():
    names = [*STANDARD, "swallowed", "drained", "poisoned", "Strength damage", "cursed", "cuddled", "呪い", " "]
    assert len({rgba(condition_mark(name, 15)).tobytes() for name in names}) == len(names)
    assert np.array_equal(rgba(condition_mark("Prone", 15)), rgba(condition_mark("prone", 15)))


@pytest.mark.parametrize("side_px", [24, 200, 3000])
def test_a_picture_takes_the_emblems_place_and_leaves_the_front_plain(tmp_path, side_px):
    Image.new("RGB", (30, 50), (0, 255, 255)).save(tmp_path / "face.png")
    board = table(unit("A", 30, 30))
    easel = Easel(board.with_piece(replace(board.pieces["A"], picture=str(tmp_path / "face.png"))), (200, 200))
    easel.look((30, 30), side_px / 4).frame()
    assert easel.color_at((30, 30), 0) == pytest.approx((0, 255, 255), abs=4)
    if side_px > 24:
        easel.look((30, 28.25), side_px / 4).frame()
        assert easel.color_at((30, 28.25), 0) == pytest.approx(THEME.paper, abs=4)


def test_a_missing_picture_gives_the_emblem():
    board = table(unit("A", 30, 30))
    piece = board.pieces["A"]
    assert appearance_of(board.field, replace(piece, picture="/no/such.png")) == appearance_of(board.field, piece)


@pytest.mark.parametrize(("state", "is_marked"), [("destroyed", True), ("routed", True), ("fled", False)])
def test_the_fallen_leave_a_faint_mark(state, is_marked):
    board = table(unit("A", 30, 30, creature=ORC))
    piece = board.pieces["A"]
    bare, whole, left = (
        pixels(Easel(each, (120, 120)).look((30, 30), 15).frame())
        for each in (table(), board, board.with_piece(replace(piece, state=state)))
    )
    assert (0 < abs(left - bare).sum() < abs(whole - bare).sum() / 4) == is_marked


def test_a_counter_on_a_picture_has_a_light_line_round_it():
    board = table(unit("A", 30, 30))
    made = sprite(appearance_of(board.field, board.pieces["A"])._replace(outlined=True), 60)
    assert min(made.get_at((made.width // 2 - 31, made.height // 2))) > 150


def test_a_label_beside_a_counter_takes_the_free_side():
    surface = pygame.Surface((400, 400), 0, 32)
    camera = Camera(surface.get_rect(), (40, 40))
    pen, own = Overlay(surface, camera), Square(20, 20, 0, 4)
    others = [own.moved(at) for at in ((20, 16), (20, 24), (24, 20))]
    first, second = (pen.label_beside("55%", own, others) for _ in range(2))
    assert first.right <= camera.to_screen((18, 20))[0] and not first.colliderect(second)
