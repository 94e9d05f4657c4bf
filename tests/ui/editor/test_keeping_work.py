"""No way out of the editor, and no change to its file, loses work."""

import pygame
import pytest

from game import Begin, End, open_battle, save_battle
from game.files.editor_autosave import editor_autosaves
from game.files.scenarios import built_in, read_scenario
from game.ui.editor.screen import EditorScreen
from tests.files.samples import FORD
from tests.ui.editor.hands import Hands


@pytest.fixture
def ford(e, tmp_path):
    """The editor on a file, with an ogre added and not saved."""
    path = tmp_path / "ford.toml"
    path.write_text(f"# For Friday\n{FORD}")
    e.drop(path)
    e.put("Ogre", 50, 10)
    return path


def restart(e):
    """As after a kill: no screen is asked, and none is closed."""
    e.app.screens[0].file.autosaver.wait()
    e.app.screens.clear()
    again = Hands()
    again.settle()
    return again


def names(path):
    return [piece.name for piece in read_scenario(path, unfinished=True).pieces]


def test_comments_survive_saving_here_or_elsewhere(e, ford):
    e.key("ctrl+s")
    for path in (ford, e.save_as("copy")):
        assert path.read_text().startswith("# For Friday") and "Ogre" in names(path)


def test_a_file_that_changed_on_disk_is_replaced_only_after_a_question_and_with_a_copy(e, ford):
    newer = FORD.replace("Pikes", "Halberds")
    ford.write_text(newer)
    e.key("ctrl+s")
    assert e.shows("ford.toml has changed on disk") and ford.read_text() == newer
    e.click("Replace")
    assert names(ford) == ["Red Fangs", "Pikes", "Ogre"]
    assert (ford.parent / "old" / "ford.toml").read_text() == newer
    e.put("Troll", 60, 10)
    e.key("ctrl+s")
    assert not e.app.modal and "Troll" in names(ford)


def test_a_change_on_disk_while_the_set_up_is_open_is_noticed_too(d, tmp_path):
    (tmp_path / "ford.toml").write_text(FORD)
    d.drop(tmp_path / "ford.toml")
    (tmp_path / "ford.toml").write_text(FORD.replace("Pikes", "Halberds"))
    d.click("Edit")
    d.key("ctrl+s")
    assert d.shows("has changed on disk")


def test_work_is_offered_after_a_kill_and_still_belongs_to_its_file(e, ford):
    e = restart(e)
    assert e.shows("changes to ford.toml")
    e.click("Recover")
    assert "Ogre" in e.pieces and e.editor.doc.unsaved
    e.key("ctrl+s")
    e.key("ctrl+w")
    assert "Ogre" in names(ford) and "Friday" in ford.read_text()
    assert editor_autosaves() == []


def test_recovered_work_does_not_replace_a_newer_file_unasked(e, ford):
    e = restart(e)
    ford.write_text(FORD.replace("Pikes", "Halberds"))
    e.click("Recover")
    e.key("ctrl+s")
    assert e.shows("has changed on disk")


def test_work_that_is_left_for_later_stays_on_the_start_screen_until_it_is_discarded(e):
    e.muster()
    e.click("Play")
    e = restart(e)
    e.click("Later")
    e.settle()
    assert "Not saved" in e.texts() and names(editor_autosaves()[0]) == ["Ogre", "Troll"]
    e.click("New battlefield")
    e.click("Discard")
    assert editor_autosaves() == [] and "Not saved" not in e.texts()


@pytest.mark.parametrize("way", ["Discard", "Save", "undo"])
def test_no_autosave_outlives_its_work(e, ford, way):
    if way == "undo":
        e.key("ctrl+z")
    e.send(pygame.QUIT)
    if way != "undo":
        e.click(way)
    e.app.close_screens()
    assert not e.app.running and editor_autosaves() == []


def test_an_interrupted_program_keeps_the_autosave(e, ford):
    e.app.close_screens()
    assert "Ogre" in names(editor_autosaves()[0])


def test_a_failing_autosave_is_a_standing_warning(e, home):
    home.mkdir(exist_ok=True)
    (home / "autosaves").write_text("in the way")
    e.put("Ogre", 20, 20)
    e.app.screen.file.autosaver.wait()
    e.settle()
    e.frame(600)
    assert e.shows("not being autosaved")


def test_a_save_opens_as_a_new_battlefield_as_the_table_stands(e, tmp_path):
    match = open_battle("first", seed=1)
    match.give(Begin())
    match.give(End(match.prompt.piece))
    save_battle(match, tmp_path / "friday.json")
    before = (tmp_path / "friday.json").read_bytes()
    e.drop(tmp_path / "friday.json")
    assert isinstance(e.app.screen, EditorScreen) and e.shows("Ready to play")
    assert e.scenario.name == read_scenario(built_in()["first"]).name
    e.key("ctrl+s")
    e.key("enter")
    assert e.path.suffix == ".toml" and (tmp_path / "friday.json").read_bytes() == before
