"""Emblems and users' own pictures, from the file to the table and back."""

import shutil

import pytest
from PIL import Image

from game import BadFile, open_battle, save_battle
from game.engine.orders import Begin, Depict
from game.files.creatures import find_creature
from game.files.scenarios import read_scenario
from game.ui.editor.screen import EditorScreen
from tests.fields import foe, unit
from tests.ui.battle.player import at_table

CYAN = (0, 255, 255)
FIELD = """
side = [{name = "A", home = "south"}, {name = "B", home = "north"}]
[creature.hound]
base = "wolf"
picture = 'art\\hound.webp'
[[unit]]
name = "Pack"
side = "A"
creature = "hound"
at = [20, 20]
[[unit]]
name = "Orcs"
side = "B"
creature = "orc"
at = [40, 20]
"""


def picture(path, color=CYAN):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (40, 40), color).save(path)
    return path


@pytest.fixture
def field(tmp_path):
    picture(tmp_path / "game" / "art" / "hound.webp")
    (tmp_path / "game" / "field.toml").write_text(FIELD)
    return tmp_path / "game" / "field.toml"


def test_a_file_gives_pictures_from_its_own_folder_and_emblems_as_typed(field):
    field.write_text(FIELD + 'emblem = "Horned Helm"\npicture = "gone.png"')
    match = open_battle(field)
    pack, orcs = match.board.pieces.values()
    assert (pack.creature.picture, orcs.emblem) == (str(field.parent / "art" / "hound.webp"), "horned-helm")
    assert match.warnings == [f"The picture {field.parent / 'gone.png'} is missing. An emblem is shown in its place."]


def test_an_unknown_emblem_is_named(field):
    field.write_text(FIELD + 'emblem = "trol"')
    with pytest.raises(BadFile, match=r'no emblem "trol"\. Did you mean "troll"'):
        open_battle(field)


def test_a_library_creatures_picture_lies_beside_its_file(home):
    path = picture(home / "creatures" / "imp.png")
    (home / "creatures" / "mine.toml").write_text('[creature.pest]\nbase = "imp"\npicture = "imp.png"')
    assert find_creature("pest").picture == str(path)


def test_a_save_finds_its_pictures_after_their_folder_has_moved(field, tmp_path):
    match = open_battle(field)
    match.give(Begin())
    match.give(Depict("Orcs", picture=str(picture(field.parent / "art" / "orc.png"))))
    match.undo()
    save_battle(match, field.parent / "saves" / "one.json")
    moved = shutil.move(field.parent, tmp_path / "moved")
    match = open_battle(moved / "saves" / "one.json")
    match.redo()
    pack, orcs = match.board.pieces.values()
    assert (pack.creature.picture, orcs.picture) == (str(moved / "art" / "hound.webp"), str(moved / "art" / "orc.png"))
    assert match.warnings == []


def test_a_picture_dropped_on_a_piece_in_a_battle_is_shown_and_undone(tmp_path):
    p = at_table(unit("Orcs", 20, 30), foe("Foes", 20, 20, 180))
    p.point_at("Foes")
    p.drop(picture(tmp_path / "face.jpg"))
    p.point_at((30, 30))
    p.settle()
    assert p.app.surface.get_at(p.pixel("Foes"))[:3] == pytest.approx(CYAN, abs=4)
    p.key("ctrl+z")
    assert p.piece("Foes").picture == ""


def test_a_file_that_is_no_picture_is_refused(tmp_path):
    p = at_table(unit("Orcs", 20, 30), foe("Foes", 20, 20, 180))
    (tmp_path / "face.png").write_text("words")
    p.point_at("Foes")
    p.drop(tmp_path / "face.png")
    assert p.shows("That picture cannot be used") and p.piece("Foes").picture == ""


def editing(d, field, name):
    d.app.navigator.edit_file(field)
    d.settle()
    assert isinstance(d.app.screen, EditorScreen)
    editor = d.app.screen.editor
    d.click(editor.camera.to_screen(editor.doc.board.pieces[name].at))
    return editor


def test_an_emblem_is_chosen_in_the_editor(d, field):
    editor = editing(d, field, "Orcs")
    d.click("Emblem…")
    d.type("worg")
    d.click("wolf")
    assert editor.doc.board.pieces["Orcs"].emblem == "wolf"
    d.click("Emblem…")
    d.click("The usual one")
    assert editor.doc.entries["Orcs"].emblem is None


def test_pictures_travel_with_a_saved_battlefield_and_replace_nothing(d, field, tmp_path):
    editor, theirs = editing(d, field, "Orcs"), picture(field.parent / "pictures" / "face.png", "red")
    before = theirs.read_bytes()
    d.drop(picture(tmp_path / "downloads" / "face.png"))
    assert editor.doc.scenario.background is None
    d.key("ctrl+s")
    d.key("ctrl+s")
    assert sorted(path.name for path in theirs.parent.iterdir()) == ["face-2.png", "face.png"]
    assert theirs.read_bytes() == before and 'picture = "art/hound.webp"' in field.read_text()
    shutil.rmtree(tmp_path / "downloads")
    moved = shutil.move(field.parent, tmp_path / "moved")
    assert read_scenario(moved / "field.toml").pieces[1].picture == str(moved / "pictures" / "face-2.png")
    assert open_battle(moved / "field.toml").warnings == []
