"""What a wall stops: sight, blows, templates and moves, however the terrain is cut up."""

import itertools
import math
import random
from dataclasses import replace

import pytest
import shapely
from shapely import ops

from game.board.dice import Dice
from game.board.events import SpellCast
from game.board.terrain import Terrain
from game.engine.orders import Cast, MakeAttack, Move
from game.engine.refusal import Refusal
from game.geometry import templates
from game.rules import DEFAULT
from game.rules.common.moves import walk
from game.rules.common.sight import cover, spread, unseen, wall_between
from tests.effects import dice_spell
from tests.fields import HULK, OGRE, battle, box, character, foe, give, lines, piece, table, unit
from tests.geometry.tables import ANGLES, blot, turned

BOLT = dice_spell("Bolt", Dice(1, 6), template="line", size_ft=120)
BLAST = dice_spell("Blast", Dice(1, 6), range_ft=400, template="circle", size_ft=20)
CONE = dice_spell("Cone", Dice(1, 6), template="cone", size_ft=60)


def mage(x, y):
    return character("Mage", x, y, spells=(BOLT, BLAST, CONE), acts_on=20)


def aimed(spell, at, *entries, terrain):
    return DEFAULT.plan_aim(battle(*entries, terrain=terrain).board, Cast("Mage", spell, at=at))


def spun(terrain, degrees):
    return replace(terrain, outline=tuple(turned(corner, degrees) for corner in terrain.outline))


def test_a_line_ends_at_a_wall_though_the_target_shows_past_it():
    match = battle(mage(20, 26), foe("Ogres", 22.8, 17, creature=OGRE), terrain=[box("wall", 10, 21, 21, 22)])
    [cast] = [event for event in give(match, Cast("Mage", "Bolt", at=(20, 10)), 4) if isinstance(event, SpellCast)]
    assert piece(match, "Ogres").hp == piece(match, "Ogres").max_hp
    assert shapely.Polygon(cast.outline).bounds == pytest.approx((19.75, 22, 20.25, 25.5))


def test_a_line_catches_a_unit_whose_centre_is_behind_a_wall():
    plan = aimed("Bolt", (20, 10), mage(20, 26), foe("Orcs", 21.5, 17), terrain=[box("wall", 20.5, 21, 30, 22)])
    assert plan.caught == (("Orcs", "1 caught"),)


def test_a_blast_catches_only_the_creatures_that_it_reaches():
    entries = (mage(10, 20), foe("Hulks", 21, 20, creature=HULK))
    assert aimed("Blast", (19, 20), *entries, terrain=[]).caught == (("Hulks", "3 caught"),)
    flush = [box("wall", 18.9, 10, 19, 20)]
    assert aimed("Blast", (18.9, 20), *entries, terrain=flush).caught == (("Hulks", "1 caught"),)


def test_a_blast_on_the_face_of_a_wall_is_half_a_circle():
    plan = aimed("Blast", (20, 22), mage(20, 30), foe("Orcs", 20, 19.9), terrain=[box("wall", 10, 21.9, 30, 22)])
    assert (plan.caught, plan.template.area) == ((), pytest.approx(2 * math.pi, rel=1e-4))


def test_a_cone_aimed_into_the_edge_or_a_wall_covers_nothing():
    for terrain, y in (([], 0.5), ([box("wall", 10, 19, 30, 20)], 20.5)):
        match = battle(mage(20, y), foe("Orcs", 20, 17), terrain=terrain)
        assert DEFAULT.plan_aim(match.board, Cast("Mage", "Cone", at=(20, -5))).template.area < 1e-9
        assert lines(give(match, Cast("Mage", "Cone", at=(20, -5)), 4)) == ["Mage cast Cone on nobody: 1d6 = 4."]


def test_a_blast_cannot_go_round_a_wall_by_the_tables_edge():
    entries, wall = (mage(3, 30), foe("Orcs", 2, 17.9)), [box("wall", 0, 20, 72, 20.2)]
    assert "off the table" in str(aimed("Blast", (-0.5, 20.1), *entries, terrain=wall).refusal)
    plan = aimed("Blast", (0, 20.2), *entries, terrain=wall)
    assert (plan.caught, plan.template.bounds) == ((), pytest.approx((0, 20.2, 2, 22.2), abs=1e-5))


@pytest.mark.parametrize("facing", [0, 10, 350])
def test_no_blow_passes_between_a_wall_and_the_tables_edge(facing):
    out = 2 * (math.cos(math.radians(10)) + math.sin(math.radians(10))) if facing else 2
    board = table(unit("A", 2, 22.2), foe("B", out, 20 - out, facing), terrain=[box("wall", 0, 20, 72, 20.2)])
    assert wall_between(board, board.pieces["A"], board.pieces["B"]) == "the wall"
    assert wall_between(board, board.pieces["B"], board.pieces["A"]) == "the wall"


@pytest.mark.parametrize("x", [12, 20])
def test_no_blow_slips_by_the_end_of_a_wall_that_spans_the_whole_front(x):
    board = table(unit("A", x, 22.2), foe("B", x, 18), terrain=[box("wall", 10, 20, 22, 20.2)])
    assert wall_between(board, board.pieces["A"], board.pieces["B"]) == "the wall"


@pytest.mark.parametrize("degrees", ANGLES)
def test_no_blow_passes_the_point_where_two_houses_meet(degrees):
    houses = [spun(box("building", 20, 12, 28, 20), degrees), spun(box("building", 12, 20, 20, 28), degrees)]
    entries = (unit("A", *turned((18, 18), degrees), degrees + 90), foe("B", *turned((22, 22), degrees), degrees))
    with pytest.raises(Refusal, match="through the building"):
        battle(*entries, terrain=houses).give(MakeAttack("A", "B", "falchion"))
    board = table(*entries, terrain=houses[:1])
    assert wall_between(board, board.pieces["A"], board.pieces["B"]) is None


@pytest.mark.parametrize("degrees", ANGLES)
def test_woods_that_abut_are_one_wood(degrees):
    woods = [spun(box("woods", *each), degrees) for each in ((8, 16, 20, 20), (20, 16, 32, 20), (32, 20, 36, 24))]
    board = table(unit("Bows", 50, 50), terrain=woods)

    def sees(start, end):
        viewer = replace(board.pieces["Bows"], pose=board.pieces["Bows"].square.moved(turned(start, degrees)).pose)
        return unseen(board, viewer, turned(end, degrees), "it") is None

    assert not sees((20, 30), (20, 8))
    assert not sees((30, 22), (34, 18))
    assert sees((19, 18), (24, 14))
    assert sees((10, 16), (35, 16))


def cut(terrain, rng):
    """In two or more, along a line through a whole point or a corner, which is where seams and joints arise."""
    shape = shapely.Polygon(terrain.outline)
    inner = shape.representative_point()
    x, y = rng.choice([(round(inner.x), round(inner.y)), rng.choice(terrain.outline)])
    dx, dy = rng.choice([(1, 0), (0, 1), (1, 1), (1, -1), (inner.x - x, inner.y - y + 0.01)])
    knife = shapely.LineString([(x - 99 * dx, y - 99 * dy), (x + 99 * dx, y + 99 * dy)])
    return [replace(terrain, outline=tuple(part.exterior.coords[:-1])) for part in ops.split(shape, knife).geoms]


def rulings(board, orders):
    pieces = list(board.pieces.values())
    for one, other in itertools.permutations(pieces, 2):
        yield unseen(board, one, other.at, "it") is None
        yield wall_between(board, one, other) is None
    for each, to in zip(pieces, orders, strict=True):
        yield bool(cover(board, each))
        if unseen(board, each, to, "it") is None:
            blast = spread(board, to, templates.circle(to, 6))
            yield from (pytest.approx(templates.covered(blast, other.square), abs=1e-5) for other in pieces)
        plan = walk(board, Move(each.name, (to,)), "walk", 12, lambda other: False, str)
        yield pytest.approx((*plan.path[-1], plan.used_in), abs=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_cutting_terrain_in_two_changes_no_ruling(seed):
    rng, kinds = random.Random(seed), ["wall", "building", "woods", "woods", "water", "rough"]
    cells = rng.sample(list(itertools.product(range(0, 24, 4), repeat=2)), 12)
    whole = [box(rng.choice(kinds), x, y, x + 4, y + 4) for x, y in cells]
    whole += [Terrain(kind, tuple((x / 2, y / 2) for x, y in blot(rng, 8))) for kind in ("wall", "woods")]
    parts = [part for each in whole for half in cut(each, rng) for part in cut(half, rng)]
    assert len(parts) >= 2 * len(whole)
    solid = shapely.union_all([shapely.Polygon(each.outline) for each in whole if each.kind not in ("woods", "rough")])
    spots = [(x, y) for x in range(1, 24) for y in range(1, 24) if not solid.dwithin(shapely.Point(x, y), 0.75)]
    entries = [character(f"P{n}", *at) for n, at in enumerate(rng.sample(spots, 12))]
    orders = [(2 * rng.randrange(13), 2 * rng.randrange(13)) for _ in range(13)]
    before, after = (list(rulings(table(*entries, terrain=each, size=(24, 24)), orders)) for each in (whole, parts))
    assert after == [getattr(each, "expected", each) for each in before]
