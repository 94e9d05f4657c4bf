import base64
import io
import json
import random
import struct
import zlib

import pytest
import shapely
from PIL import Image

from game.cli import main
from game.files import limits
from game.files.battles import open_battle
from game.files.maps import read_map
from game.files.text import BadFile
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
    """8 by 6 squares, cropped from a larger map: a wall across it at y = 3, with a shut and an open door."""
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


def test_walls_and_closed_doors_are_moved_to_the_origin_and_clipped(written):
    imported = read_map(written(hall()), feet_per_square=20)
    assert (imported.size_in, imported.picture, imported.warnings) == ((16, 12), picture(), ())
    assert [(each.kind, each.name) for each in imported.terrain] == [("wall", "")] * 3 + [("wall", "door 1")]
    spans = [(0, 4), (6, 10), (12, 16), (4, 6)]
    assert [shape.bounds for shape in shapes(imported.terrain)] == [(left, 5.9, right, 6.1) for left, right in spans]


def test_a_room_that_all_but_closes_is_sealed_and_hollow(written):
    room = line((11, 21), (15, 21), (15, 25), (11, 25), (11, 21.008))
    imported = read_map(written(hall(line_of_sight=[], portals=None, objects_line_of_sight=[room])), 10)
    [inside] = shapely.union_all(shapes(imported.terrain)).interiors
    assert inside.bounds == (1.05, 1.05, 4.95, 4.95)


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
    "line_of_sight.0.0.x": lambda: hall(line_of_sight=[line((float("nan"), 1))]),
    "damaged": lambda: hall(image=encoded(picture()[:60])),
    "not a PNG": lambda: hall(image=encoded(picture(kind="BMP"))),
    "over the limit of 80,000,000 pixels": lambda: hall(image=claiming(10_000, 10_000)),
    "pixels": lambda: hall(image=claiming(900_000, 900_000)),
    "10,000 pieces of terrain": lambda: hall(line_of_sight=[line((11, 21), (12, 21))] * (limits.PIECES + 1)),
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
    assert 'a table of 4" by 3", at 5 feet to a square\nWalls: 3. Closed doors: 1.\nThat is small' in told
    pictures = {path.name: path.read_bytes() for path in tmp_path.glob("*.png")}
    assert pictures == {"out.png": b"the user's", "out-2.png": picture()}
    assert 'background = "out-2.png"' in (tmp_path / "out.toml").read_text()


def test_a_refused_command_writes_nothing(written, tmp_path, capsys):
    bad = written(hall(image="AAAA"))
    assert main(["import-map", str(bad), "-o", str(tmp_path / "out.toml")]) == 1
    assert "hall.dd2vtt: image: It is damaged" in capsys.readouterr().err
    assert main(["import-map", str(written(hall())), "-o", str(bad)]) == 1
    assert (list(tmp_path.iterdir()), json.loads(bad.read_text())) == ([bad], hall())


@needs_data
@pytest.mark.parametrize("feet", [5, 37.5])
def test_every_real_wall_and_closed_door_is_covered_and_nothing_else(tmp_path, feet):
    paths = sorted(DATA.glob("maps/*vtt"))
    assert paths
    for path in paths:
        assert main(["import-map", str(path), "-o", str(tmp_path / "map.toml"), f"--feet-per-square={feet}"]) == 0
        field = open_battle(tmp_path / "map.toml").board.field
        raw, square_in = json.loads(path.read_bytes()), feet / 10
        origin, size = raw["resolution"]["map_origin"], raw["resolution"]["map_size"]
        lines = raw["line_of_sight"] + raw.get("objects_line_of_sight", [])
        lines += [portal["bounds"] for portal in raw["portals"] if portal["closed"]]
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
