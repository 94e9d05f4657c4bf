import base64
import io
import json
import os
import random
import struct
import zlib
from itertools import pairwise

import pytest
import shapely
from PIL import Image

from game.cli import main
from game.files import limits
from game.files.battles import open_battle
from game.files.maps import read_map
from game.files.problems import BadFile
from tests.files.creatures.outside import DATA, needs_data


def picture(size=(40, 30), kind="PNG"):
    stream = io.BytesIO()
    Image.new("RGB", size, "tan").save(stream, kind)
    return stream.getvalue()


def encoded(data):
    return base64.b64encode(data).decode()


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def hall(**changes):
    """8 by 6 squares, cropped from a larger map: a wall across it at y = 3, with a door and a window."""
    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 8, "y": 6}, "pixels_per_grid": 5},
        "line_of_sight": [
            line((0, 23), (12, 23)),
            line((13, 23), (13, 23), (15, 23)),
            line((16, 23), (30, 23)),
            line((40, 40), (50, 50)),
        ],
        "portals": [
            {"bounds": line((12, 23), (13, 23)), "closed": True},
            {"bounds": line((15, 23), (16, 23)), "closed": False},
        ],
        "image": encoded(picture()),
    } | changes


@pytest.fixture
def written(tmp_path):
    def write(content):
        path = tmp_path / "hall.dd2vtt"
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return path

    return write


def shapes(terrain):
    return [shapely.Polygon(each.outline) for each in terrain]


def test_walls_doors_and_windows_are_moved_to_the_origin_and_clipped(written):
    imported = read_map(written(hall()), feet_per_square=20)
    assert (imported.size_in, imported.picture, imported.warnings) == ((16, 12), picture(), ())
    assert [each.name for each in imported.terrain] == ["", "", "", "door 1", "window 1"]
    assert [each.kind for each in imported.terrain] == ["wall", "wall", "wall", "door", "window"]
    spans = [(0, 4), (6, 10), (12, 16), (4, 6), (10, 12)]
    assert [shape.bounds for shape in shapes(imported.terrain)] == [(left, 5.9, right, 6.1) for left, right in spans]


def test_a_room_that_all_but_closes_is_sealed_and_hollow(written):
    room = line((11.5, 21.5), (15.5, 21.5), (15.5, 25.5), (11.5, 25.5), (11.5, 21.508))
    imported = read_map(written(hall(line_of_sight=[], portals=None, objects_line_of_sight=[room])), 10)
    [inside] = shapely.union_all(shapes(imported.terrain)).interiors
    assert inside.bounds == (1.55, 1.55, 5.45, 5.45)


def test_a_passage_of_one_square_stays_one_square_wide(written):
    walls = [line((11, 22), (17, 22)), line((11, 23), (17, 23))]
    north, south = shapes(read_map(written(hall(line_of_sight=walls, portals=[]))).terrain)
    assert north.distance(south) == 0.5


@pytest.mark.parametrize("changes", [{"format": "1.0"}, {"lights": [{"range": 3}]}, {"objects_line_of_sight": None}])
def test_exporters_differences_change_nothing(written, changes):
    plain = read_map(written(hall()))
    assert read_map(written("\ufeff" + json.dumps(hall(**changes), indent=1).replace("\n", "\r\n"))) == plain


@pytest.mark.parametrize(("kind", "suffix"), [("PNG", ".png"), ("JPEG", ".jpg"), ("WEBP", ".webp")])
def test_the_picture_keeps_its_format(written, kind, suffix):
    assert read_map(written(hall(image=encoded(picture(kind=kind))))).suffix == suffix


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"image": ""}, "no picture"),
        ({"image": encoded(picture((40, 40)))}, "may not line up"),
        ({"line_of_sight": [], "portals": []}, "no walls"),
    ],
)
def test_an_odd_map_gets_a_warning(written, changes, told):
    [warning] = read_map(written(hall(**changes))).warnings
    assert told in warning


def claiming(width, height):
    """A small PNG whose header claims this size."""
    data = picture()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return encoded(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


BAD_MAPS = {
    "not a Universal VTT map, which is JSON": lambda: "<html>",
    "not a Universal VTT map": lambda: "[" * 50_000,
    'no "resolution"': lambda: {"name": "a save"},
    "map_size": lambda: hall(resolution={"map_size": {"x": 0, "y": 5}}),
    "outside the limit": lambda: hall(resolution={"map_size": {"x": 1e6, "y": 5}}),
    "line_of_sight.item 1.item 1.x": lambda: hall(line_of_sight=[line((float("nan"), 1))]),
    "damaged": lambda: hall(image=encoded(picture()[:60])),
    "not a PNG": lambda: hall(image=encoded(picture(kind="BMP"))),
    "over the limit of 80,000,000 pixels": lambda: hall(image=claiming(10_000, 10_000)),
    "pixels": lambda: hall(image=claiming(900_000, 900_000)),
    "10,000 pieces of terrain": lambda: hall(line_of_sight=[line((11, 21), (12, 21))] * (limits.PIECES + 1)),
    "lie over each other": lambda: hall(
        line_of_sight=[line((10, 20 + n / 500), (18, 26 - n / 500)) for n in range(3000)]
    ),
    "wall points": lambda: hall(line_of_sight=[line((11, 21)) * (limits.MAP_WALL_POINTS + 1)]),
}


@pytest.mark.parametrize("told", BAD_MAPS)
def test_a_bad_map_is_refused_with_its_cause(written, told):
    with pytest.raises(BadFile, match=told):
        read_map(written(BAD_MAPS[told]()))


def test_a_mangled_map_is_read_or_refused(written):
    dice, outcomes = random.Random(5), set()
    for _ in range(150):
        parts = json.dumps(hall(image="")).split(" ")
        scrap = dice.choice(["null", "[]", "{}", '"x"', "-1", "1e308", "0", "1e-320", "true", "14.5"])
        place = dice.choice([place for place, part in enumerate(parts) if part[0].isdigit()])
        parts[place] = scrap + parts[place].lstrip("0123456789.")
        try:
            assert all(shape.is_valid for shape in shapes(read_map(written(" ".join(parts))).terrain))
            outcomes.add("read")
        except BadFile:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("feet", [0.5, 5, 1000])
def test_scribbled_walls_make_a_battlefield_that_opens(written, tmp_path, feet):
    dice = random.Random(feet)
    walls = [line(*((dice.uniform(9, 19), dice.uniform(19, 27)) for _ in range(12))) for _ in range(12)]
    output = tmp_path / "out.toml"
    arguments = ["import-map", str(written(hall(line_of_sight=walls))), "-o", str(output)]
    assert main([*arguments, "--feet-per-square", str(feet)]) == 0
    assert len(open_battle(output).board.field.terrain) > 12


def test_the_command_writes_a_battlefield_and_never_overwrites_another_picture(written, tmp_path, capsys):
    (tmp_path / "out.png").write_bytes(b"the user's")
    for _ in range(2):
        assert main(["import-map", str(written(hall())), "-o", str(tmp_path / "out.toml")]) == 0
    told = capsys.readouterr().out
    assert 'a table of 4" by 3", at 5 feet to a square\nWalls: 3. Closed doors: 1. Windows: 1.\nThat is small' in told
    pictures = {path.name: path.read_bytes() for path in tmp_path.glob("*.png")}
    assert pictures == {"out.png": b"the user's", "out-2.png": picture()}
    assert 'background = "out-2.png"' in (tmp_path / "out.toml").read_text()


def test_a_refused_command_writes_nothing(written, tmp_path, capsys):
    bad = written(hall(image="AAAA"))
    assert main(["import-map", str(bad), "-o", str(tmp_path / "out.toml")]) == 1
    assert "hall.dd2vtt: image: It is not a PNG" in capsys.readouterr().err
    assert main(["import-map", str(written(hall())), "-o", str(bad)]) == 1
    assert (list(tmp_path.iterdir()), json.loads(bad.read_text())) == ([bad], hall())


@needs_data
@pytest.mark.parametrize("feet", [5, 37.5])
def test_every_real_wall_and_portal_is_covered_and_nothing_else(tmp_path, feet):
    paths = sorted(DATA.glob("maps/*vtt"))
    assert paths
    for path in paths:
        assert main(["import-map", str(path), "-o", str(tmp_path / "map.toml"), f"--feet-per-square={feet}"]) == 0
        field = open_battle(tmp_path / "map.toml").board.field
        raw, square_in = json.loads(path.read_bytes()), feet / 10
        origin, size = raw["resolution"]["map_origin"], raw["resolution"]["map_size"]
        lines = raw["line_of_sight"] + raw.get("objects_line_of_sight", [])
        lines += [portal["bounds"] for portal in raw["portals"]]
        placed = [[[(point[axis] - origin[axis]) * square_in for axis in "xy"] for point in each] for each in lines]
        drawn = shapely.MultiLineString(placed)
        table = shapely.box(0, 0, size["x"] * square_in, size["y"] * square_in)
        walls = shapely.union_all(shapes(field.terrain))
        assert (drawn & table).difference(walls.buffer(0.02 * square_in)).is_empty, path.name
        assert walls.difference(drawn.buffer(0.13 * square_in)).is_empty, path.name


def test_a_plain_picture_is_sent_to_the_editor(tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "field.JPG")
    with pytest.raises(BadFile, match="It is a plain picture, not a Universal VTT map"):
        read_map(tmp_path / "field.JPG")


def walls_of(written, *lines, portals=(), without=""):
    """The union of the terrain, at an inch to a square, of a map of 12 by 10 squares."""
    content = {
        "resolution": {"map_size": {"x": 12, "y": 10}},
        "line_of_sight": [line(*each) for each in lines],
        "portals": [{"bounds": line(*each)} for each in portals],
    }
    terrain = read_map(written(content), 10).terrain
    return shapely.union_all(shapes(each for each in terrain if not (without and each.name.startswith(without))))


def widest_passing(walls, start, end):
    """The width of the widest disc, to a hundred-thousandth of an inch, that can get from `start` to `end`."""
    free, low, high = shapely.box(0, 0, 12, 10) - walls, 0, 4
    while high - low > 1e-6:
        width = (low + high) / 2
        rooms = shapely.get_parts(free.buffer(-width / 2, quad_segs=64))
        passes = any(room.distance(shapely.Point(start)) + room.distance(shapely.Point(end)) < 1 for room in rooms)
        low, high = (width, high) if passes else (low, width)
    return round(low, 5)


CRACKS = {
    "end to end": ([[(0, 5), (5.495, 5)], [(5.505, 5), (12, 5)]], []),
    "out of line": ([[(0, 5), (5.48, 5.01)], [(5.51, 4.99), (12, 5)]], []),
    "at a corner": ([[(0, 5), (6, 5)], [(6.02, 5.02), (6.02, 7), (12, 7)]], []),
    "end to side": ([[(0, 5), (5.97, 5)], [(6, 4), (6, 7), (12, 7)], [(5, 3), (5, 4.5)]], []),
    "corner to corner": ([[(0, 5), (6, 5), (3, 4)], [(9, 6), (6.03, 5), (12, 5)]], []),
    "at the edge": ([[(0.02, 5), (11.97, 5)]], []),
    "beside a door": ([[(0, 5), (5, 5)], [(6, 5), (12, 5)]], [[(5.02, 5), (5.99, 5)]]),
}


@pytest.mark.parametrize("crack", CRACKS)
def test_walls_that_nearly_meet_are_joined(written, crack):
    lines, portals = CRACKS[crack]
    walls = walls_of(written, *lines, portals=portals)
    free = shapely.box(0, 0, 12, 10) - walls
    assert not any(room.contains(shapely.MultiPoint([(6, 1), (6, 9)])) for room in shapely.get_parts(free))


def test_an_arrow_slit_stays_open(written):
    walls = walls_of(written, [(0, 5), (5.4, 5)], [(5.6, 5), (12, 5)])
    assert widest_passing(walls, (6, 2), (6, 8)) == 0.2


OPENINGS = {
    "between two ends": (1, [[(0, 5), (5, 5)], [(6, 5), (12, 5)]]),
    "between an end and a side": (1, [[(0, 5), (5, 5)], [(6, 3.5), (6, 5), (12, 5)]]),
    "between two corners": (1, [[(0, 5), (5, 5), (5, 5.5)], [(6, 4.5), (6, 5), (12, 5)]]),
    "between slanting ends": (1, [[(0, 2), (5, 5)], [(6, 5), (12, 8)]]),
    "beside the edge": (1, [[(0, 5), (11, 5), (11, 6)]]),
    "for an ogre": (2, [[(0, 4), (5, 4), (5, 6)], [(12, 4), (7, 4), (7, 6)]]),
}


@pytest.mark.parametrize("opening", OPENINGS)
def test_an_opening_keeps_its_full_width(written, opening):
    width, lines = OPENINGS[opening]
    assert widest_passing(walls_of(written, *lines), (6, 1.5), (6, 8.5)) == pytest.approx(width, abs=2e-5)


def test_a_doorway_of_any_width_keeps_it(written):
    lines, door = [[(0, 5), (5, 5), (5, 6)], [(6.5, 4), (6.5, 5), (12, 5)]], [(5, 5), (6.5, 5)]
    assert widest_passing(walls_of(written, *lines, portals=[door], without="door"), (6, 2), (6, 8)) == 1.5


def test_passages_side_by_side_all_keep_their_width(written):
    walls = walls_of(written, *([(x, 2.5), (x, 7.5)] for x in range(4, 9)))
    spans = sorted(part.bounds[::2] for part in walls.geoms)
    assert [round(after[0] - before[1], 4) for before, after in pairwise(spans)] == [1, 1, 1, 1]
    assert [round(right - left, 4) for left, right in spans] == [0.1, 0.001, 0.001, 0.001, 0.1]


@needs_data
def test_a_figure_fits_each_doorway_of_a_real_tower():
    terrain = read_map(DATA / "maps" / "Red Tower - Base.dd2vtt").terrain
    walls = shapely.union_all(shapes(each for each in terrain if not each.name))
    doorways = [(0.5, 2, 1.5, 2.5), (2, 0.5, 2.5, 1.5), (2.501, 0.5, 3.001, 1.5), (3.5, 2, 4.5, 2.5)]
    assert [(shapely.box(*each) & walls).area for each in doorways] == [0] * 4


NOT_ON_WINDOWS = pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")


@pytest.mark.parametrize("stem", [" ", pytest.param("a\x1b[2Jb\nc", marks=NOT_ON_WINDOWS), "x" * 240])
def test_a_map_of_any_name_makes_a_battlefield_that_opens(written, tmp_path, stem):
    path = written(hall()).rename(tmp_path / f"{stem}.dd2vtt")
    assert main(["import-map", str(path), "-o", str(tmp_path / "out.toml")]) == 0
    assert main(["check", str(tmp_path / "out.toml")]) == 0


@pytest.mark.parametrize("seed", range(3))
def test_in_a_maze_every_gap_passes_a_figure_and_every_room_is_tight(written, seed):
    dice = random.Random(seed)
    edges = [((x, y), (x + dx, y + 1 - dx)) for x in range(2, 9) for y in range(2, 8) for dx in (0, 1)]
    lines = [edge for edge in edges if dice.random() < 0.55]
    table = shapely.box(0, 0, 12, 10)
    rooms = len(shapely.get_parts(table - shapely.MultiLineString(lines).buffer(0.01)))
    walls = walls_of(written, *lines)
    assert sum(part.area > 0.5 for part in shapely.get_parts(table - walls)) == rooms
    standing_room = table - walls.buffer(0.4999, join_style="mitre")
    assert len(shapely.get_parts(standing_room)) == rooms


def test_passages_that_fill_the_map_widen_the_table_by_their_walls(written):
    walls = [line((x, 0), (x, 4)) for x in (1, 2)]
    imported = read_map(written({"resolution": {"map_size": {"x": 3, "y": 4}}, "line_of_sight": walls}), 10)
    assert imported.size_in == (3.002, 4)
    assert [shape.bounds for shape in shapes(imported.terrain)] == [(1, 0, 1.001, 4), (2.001, 0, 2.002, 4)]
