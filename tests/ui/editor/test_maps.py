import base64
import io
import json
import shutil

import pytest
import shapely
from PIL import Image

from game import open_battle

GREEN = (0, 200, 90)


def picture(path, size=(600, 300)):
    Image.new("RGB", size, GREEN).save(path)
    return path


@pytest.fixture
def vtt(tmp_path):
    """Twenty squares by ten, with a wall down the middle and a closed door in it."""
    png = io.BytesIO()
    Image.new("RGB", (400, 200), GREEN).save(png, "PNG")
    line = [{"x": 10, "y": y} for y in (0, 4, 6, 10)]
    content = {
        "resolution": {"map_size": {"x": 20, "y": 10}},
        "line_of_sight": [line[:2], line[2:]],
        "portals": [{"bounds": line[1:3], "closed": True}],
        "image": base64.b64encode(png.getvalue()).decode(),
    }
    path = tmp_path / "Gate House.dd2vtt"
    path.write_text(json.dumps(content))
    return path


@pytest.mark.parametrize("suffix", [".png", ".JPG", ".webp"])
def test_a_picture_is_scaled_by_two_clicks_and_a_distance(e, tmp_path, suffix):
    e.put("Ogre", 36, 18)
    e.move(e.at(5, 5))
    e.drop(picture(tmp_path / f"map{suffix}"))
    assert e.scenario.board == (72, 36)
    e.click(e.at(12, 6))
    e.click(e.at(48, 6))
    e.type("180 ft")
    e.key("enter")
    assert e.scenario.board == pytest.approx((36, 18), rel=0.005)
    assert e.pieces["Ogre"].at == pytest.approx((18, 9), rel=0.005)
    e.settle()
    assert e.app.surface.get_at(e.place(e.at(3.5, 15.5)))[:3] == pytest.approx(GREEN, abs=25)


def test_a_scale_that_makes_too_large_a_table_is_refused(e, tmp_path):
    e.drop(picture(tmp_path / "map.png"))
    e.drag(e.at(10, 10), e.at(12, 10))
    e.type("90000")
    e.key("enter")
    assert e.shows('It must be from 1" to 10,000" each way.')
    assert e.scenario.board == (72, 36)


def test_a_file_that_is_no_picture_changes_nothing(e, tmp_path):
    (tmp_path / "map.png").write_text("not a picture")
    e.click("Terrain")
    e.click("Background picture…")
    e.enter("File name", str(tmp_path / "map.png"))
    assert e.shows("It is not a PNG, JPEG, WebP or GIF picture")
    assert not e.editor.doc.can_undo


def test_a_vtt_map_is_imported_at_the_chosen_scale_and_undone_in_one_step(e, vtt):
    e.click("Terrain")
    e.click("Import a VTT map…")
    e.enter("File name", str(vtt))
    e.enter("Feet to a square", "10")
    assert (e.scenario.name, e.scenario.board) == ("Gate House", (20, 10))
    walls = shapely.union_all([shapely.Polygon(each.outline) for each in e.scenario.terrain])
    assert walls.covers(shapely.LineString([(10, 0.1), (10, 9.9)]))
    e.key("ctrl+z")
    assert (e.scenario.board, e.scenario.terrain, e.scenario.background) == ((72, 48), (), None)


def test_pieces_are_not_lost_off_the_edge_of_a_smaller_map(e, vtt):
    e.put("Knight", 60, 40)
    e.drop(vtt)
    e.key("enter")
    assert e.scenario.board == (40, 20) and not e.editor.doc.draft.problems


def test_an_imported_picture_is_saved_beside_the_battlefield(e, vtt, tmp_path):
    e.drop(vtt)
    e.key("enter")
    (tmp_path / "tonight").mkdir()
    e.save_as(tmp_path / "tonight" / "gate")
    moved = shutil.move(tmp_path / "tonight", tmp_path / "elsewhere")
    assert open_battle(moved / "gate.toml").board.field.background.path == str(moved / "Gate House.png")
    assert (moved / "Gate House.png").is_file()


def test_a_damaged_map_says_why_and_changes_nothing(e, vtt):
    vtt.write_text(vtt.read_text()[:100])
    e.drop(vtt)
    e.key("enter")
    assert e.shows("It is not a Universal VTT map")
    assert not e.editor.doc.can_undo


def test_a_map_dropped_on_the_start_screen_begins_a_battlefield(e, vtt):
    e.app.back()
    e.drop(vtt)
    e.click("Action scene")
    e.key("enter")
    assert (e.scenario.rules, e.scenario.board, len(e.scenario.terrain)) == ("action-scene", (10, 5), 3)


def test_a_piece_that_a_picture_leaves_over_the_edge_goes_home(e, tmp_path):
    e.put("Ogre", 20, 35)
    e.put("Troll", 50, 33)
    e.move(e.at(5, 5))
    e.drop(picture(tmp_path / "map.png"))
    assert e.scenario.board == (72, 36)
    assert [piece.at for piece in e.pieces.values()] == [(36, 30), (50, 33)]


def test_a_battlefield_named_after_its_map_takes_the_name_of_the_next(e, vtt, tmp_path):
    for path in (vtt, shutil.copy(vtt, tmp_path / "crypt.dd2vtt")):
        e.drop(path)
        e.key("enter")
    assert e.scenario.name == "Crypt"
