import itertools
import math
from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.board.battlefield import Side
from game.files.battles import open_battle
from game.geometry.shapes import heading
from game.render.pieces.appearance import Appearance
from game.render.pieces.counters import layers, sprite
from game.render.pieces.tags import TaggedPiece, leader, place_tags
from game.render.pieces.troops import troop_of
from game.render.theme import SIDE_STYLES, THEME, side_style
from tests.fields import table, unit
from tests.render.samples import Easel, empty, pixels, rgba

UNIT = Appearance("unit", SIDE_STYLES[0])

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
EYES = {
    "typical": np.eye(3),
    "protanopia": ((0.152286, 1.052583, -0.204868), (0.114503, 0.786281, 0.099216), (-0.003882, -0.048116, 1.051998)),
    "deuteranopia": ((0.367322, 0.860646, -0.227968), (0.280085, 0.672501, 0.047413), (-0.01182, 0.04294, 0.968881)),
    "tritanopia": ((1.255528, -0.076749, -0.178779), (-0.078411, 0.930809, 0.147602), (0.004733, 0.691367, 0.3039)),
}
XYZ = np.array(((0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505)))


def lab(rgb, eye):
    """CIELAB, in which a distance of about 2 can just be seen."""
    share = np.asarray(rgb) / 255
    linear = np.where(share > 0.04045, ((share + 0.055) / 1.055) ** 2.4, share / 12.92)
    xyz = np.clip(linear @ np.transpose(EYES[eye]), 0, 1) @ XYZ.T / XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return (116 * y - 16, 500 * (x - y), 200 * (y - z))


def least_difference(colors, eye):
    return min(itertools.starmap(math.dist, itertools.combinations([lab(color, eye) for color in colors], 2)))


def mean_color(surface):
    data = rgba(surface)
    return data[data[..., 3] >= 250][:, :3].mean(axis=0)


def test_the_simulation_confuses_what_such_an_eye_confuses():
    red_and_green = [(200, 70, 50), (110, 130, 40)]
    assert least_difference(red_and_green, "typical") > 60
    assert least_difference(red_and_green, "deuteranopia") < 10


@pytest.mark.parametrize("eye", EYES)
def test_six_sides_differ_in_colour_to_every_eye(eye):
    assert len(SIDE_STYLES) == 6
    assert least_difference([style.color for style in SIDE_STYLES], eye) > 25


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize(("kind", "side_px"), [("unit", 16), ("unit", 44), ("unit", 120), ("figure", 48)])
def test_so_do_their_counters_as_drawn(eye, kind, side_px):
    assert least_difference([mean_color(sprite(Appearance(kind, style), side_px)) for style in SIDE_STYLES], eye) > 10


def test_sides_of_one_colour_still_differ_in_pattern():
    rims = [
        pixels(sprite(UNIT._replace(style=replace(UNIT.style, pattern=each.pattern)), 120))[8:19, 30:100]
        for each in SIDE_STYLES
    ]
    for one, other in itertools.combinations(rims, 2):
        assert (abs(one - other).max(axis=2) > 25).mean() > 0.2


def test_a_default_colour_gives_way_to_a_like_one_that_the_scenario_chose():
    field = replace(empty().field, sides=(Side("A", "south", "A"), Side("B", "north", "B", "#3366cc")))
    assert side_style(field, "B").color == (0x33, 0x66, 0xCC)
    assert side_style(field, "A").color == SIDE_STYLES[1].color


@pytest.mark.parametrize("side_px", [12, 40, 90, 400])
def test_a_counter_is_true_to_size(side_px):
    solid = sprite(UNIT, side_px).get_bounding_rect(min_alpha=200)
    assert solid.size == pytest.approx((side_px, side_px), abs=1)


@pytest.mark.parametrize("facing", [0, 90, 135, 180, 290])
@pytest.mark.parametrize("side_px", [28, 90, 900])
def test_the_front_edge_is_the_bright_one(facing, side_px):
    easel = Easel(table(unit("A", 60, 60, facing)), (1300, 1300) if side_px > 400 else (200, 200))
    easel.look((60, 60), side_px / 4).painter.piece(
        easel.surface, easel.camera, easel.board.field, replace(easel.board.pieces["A"], name="")
    )
    out_in = 4 * (0.41 if side_px < 30 else 0.45)
    edges = [heading(facing + turn) for turn in (0, 90, 180, 270)]
    reds = [easel.color_at((60 + x * out_in, 60 + y * out_in), 0)[0] for x, y in edges]
    assert reds[0] > max(reds[1:]) + 50


@pytest.mark.parametrize(("strength", "left"), [(1, 10), (0.91, 10), (0.9, 9), (0.5, 5), (0.25, 3), (0.01, 1)])
def test_the_ranks_thin_with_losses(strength, left):
    assert sum(layer.miniature for layer in layers(UNIT._replace(strength=strength), 120)) == left


@pytest.mark.parametrize(("strength", "color"), [(0.51, THEME.good), (0.5, THEME.warning), (0.25, THEME.danger)])
def test_the_bar_changes_colour_at_a_half_and_a_quarter(strength, color):
    made = sprite(UNIT._replace(strength=strength), 200)
    assert made.get_at((made.width // 2 - 70, made.height // 2 + 85))[:3] == pytest.approx(color, abs=3)


@pytest.mark.parametrize("kind", ["unit", "character", "figure"])
@pytest.mark.parametrize("side_px", [14, 90])
def test_each_state_has_a_picture_of_its_own(kind, side_px):
    plain = UNIT._replace(kind=kind)
    looks = [
        plain,
        plain._replace(conditions=("prone",)),
        *(plain._replace(state=state) for state in ("shaken", "broken")),
    ]
    assert len({rgba(sprite(look, side_px)).tobytes() for look in looks}) == 4


@pytest.mark.parametrize(
    ("creature", "body", "weapon"),
    [
        ("archers", "foot", "bow"),
        ("pikemen", "foot", "pike"),
        ("heavy cavalry", "rider", "spear"),
        ("ogre", "giant", "club"),
        ("wolf", "beast", ""),
        ("treant", "tree", ""),
        ("bat swarm", "swarm", ""),
    ],
)
def test_miniatures_suit_the_creature(tmp_path, creature, body, weapon):
    file = tmp_path / "one.toml"
    file.write_text(
        'name = "One"\nboard = [40, 40]\nside = [{name = "A", home = "south"}, {name = "B", home = "north"}]\n'
        f'unit = [{{name = "It", side = "A", creature = "{creature}", at = [9, 9]}},'
        ' {name = "Foe", side = "B", creature = "orc", at = [30, 30]}]'
    )
    assert troop_of(open_battle(file).board.pieces["It"].creature)[:2] == (body, weapon)


def test_tags_cover_neither_a_counter_nor_each_other():
    bearers = [TaggedPiece(f"Bows {n}", UNIT, (50 * n, 0), 40) for n in range(8)]
    places = [place for _, place in place_tags(bearers, 11).values()]
    counters = [pygame.Rect(50 * n - 19, -19, 38, 38) for n in range(8)]
    assert len(places) == 8
    for number, place in enumerate(places):
        assert place.collidelistall(places + counters) == [number]
        assert place.inflate(6, 6).colliderect(counters[number])


def hemmed_in(side_px, neighbour_px):
    """A hero, and unnamed counters that touch it on all four sides and leave it no corner."""
    hero = TaggedPiece("Aldric", Appearance("character", UNIT.style, hero=True), (0, 0), side_px)
    off_px, aside_px = (side_px + neighbour_px) // 2, (neighbour_px - side_px) // 2
    centres = ((off_px, aside_px), (-aside_px, off_px), (-off_px, -aside_px), (aside_px, -off_px))
    return [hero, *(TaggedPiece("", UNIT, centre, neighbour_px) for centre in centres)]


@pytest.mark.parametrize("side_px", [22, 40])
def test_a_hemmed_in_heros_name_covers_neither_it_nor_a_neighbour(side_px):
    assert place_tags(hemmed_in(side_px, 200), 11) == {}


def test_a_hemmed_in_heros_name_hangs_on_a_line_beyond_its_neighbours():
    bearers = hemmed_in(22, 26)
    _, place = place_tags(bearers, 11)[0]
    start, end = leader(bearers[0], place)
    assert place.collidelistall([pygame.Rect(0, 0, 22, 22).move_to(center=each.centre) for each in bearers]) == []
    assert max(map(abs, start)) in (10, 11) and place.collidepoint(end)


def test_a_name_beside_its_hero_needs_no_line():
    hero = hemmed_in(22, 26)[0]
    assert leader(hero, place_tags([hero], 11)[0][1]) is None


def test_a_crowd_shows_fewer_names_and_none_cut_short():
    crowd = [TaggedPiece(f"{n}th Grave Ogres", UNIT, (30 * (n % 8), 30 * (n // 8)), 24, n == 3) for n in range(48)]
    [(number, (tag, _))] = place_tags(crowd, 11).items()
    assert number == 3 and tag is place_tags([crowd[3]], 11)[0][0]


def test_a_tag_stays_within_its_bounds():
    bounds = pygame.Rect(-25, -25, 300, 50)
    [(_, place)] = place_tags([TaggedPiece("Longbows", UNIT, (0, 0), 40)], 11, bounds).values()
    assert bounds.contains(place) and place.left > 20
