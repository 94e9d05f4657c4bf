import pytest

from game.files.scenarios import read_scenario

BOX = {(30, 20), (42, 20), (42, 28), (30, 28)}


@pytest.fixture
def hill(e):
    """Two pieces, and ground to hold that is selected."""
    e.muster()
    e.click("Aims")
    e.click("+ Hold")
    e.stroke((30, 20), (36, 24), (42, 28))
    return e


def test_an_area_is_drawn_described_and_saved(hill, tmp_path):
    hill.enter("Name", "The knoll")
    hill.choose("Side", "Horde")
    hill.enter("Turns running", "2")
    (made,) = read_scenario(hill.save_as(tmp_path / "knoll.toml")).objectives
    assert (made.kind, made.name, made.side, made.count, set(made.outline)) == ("hold", "The knoll", "Horde", 2, BOX)


def test_an_area_is_reshaped_moved_and_deleted(hill):
    hill.stroke((30, 20), (28, 19), (26, 18))
    assert (26, 18) in hill.scenario.objectives[0].outline
    hill.stroke((40.5, 22), (42, 22), (44.5, 22))
    assert (30, 18) in hill.scenario.objectives[0].outline
    hill.key("delete")
    assert hill.scenario.objectives == ()
    hill.key("ctrl+z")
    hill.click(hill.at(44, 24))
    assert hill.shows("Draw it again")


def test_a_zone_is_clicked_corner_by_corner(e):
    e.click("Aims")
    e.click("+ Zone for Crown")
    for corner in ((2, 36), (70, 36), (36, 46), (2, 36)):
        e.app.pass_time(0.5)
        e.click(e.at(*corner))
    assert set(e.editor.doc.board.field.side("Crown").deploy) == {(2, 36), (70, 36), (36, 46)}


def test_the_selected_piece_is_the_one_to_slay_whatever_it_is_later_called(e):
    e.muster()
    e.click("Aims")
    e.click("+ Slay")
    e.click(e.at(36, 18))
    e.enter("Name", "Grendel")
    (made,) = e.scenario.objectives
    assert (made.side, made.target, e.editor.doc.draft.problems) == ("Crown", "Grendel", ())
    e.key("delete")
    assert e.shows('There is no piece "Grendel"')


def test_surviving_brings_a_turn_limit(e):
    e.muster()
    e.click("Aims")
    e.click("+ Survive")
    assert (e.scenario.turn_limit, e.editor.doc.draft.problems) == (6, ())


def test_a_reserve_can_still_be_picked_and_moved(e):
    e.muster()
    e.enter("Arrives", "3")
    e.key("escape")
    e.stroke((38, 20), (40, 20), (48, 20))
    assert (e.pieces["Troll"].state, e.pieces["Troll"].at) == ("reserve", (46, 18))
    assert e.shows("Ready to play")


def test_a_large_character_gets_a_large_counter(e):
    e.put("Ogre", 20, 20)
    e.choose("Kind", "Character")
    assert e.pieces["Ogre"].counter_in == 2
