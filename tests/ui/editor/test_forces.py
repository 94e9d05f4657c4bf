import pygame
import pytest

from game import Begin, open_battle
from game.engine.orders import CallDraw, Set
from game.files.editor_autosave import Origin
from game.files.kept_forces import forces_folder
from game.files.scenarios.forces import MARK
from game.rules import RULESETS
from tests.ui.editor.hands import Hands


@pytest.fixture
def party(e):
    """A wizard behind some ogres, both selected."""
    e.put("Ogre", 30, 30)
    e.put("Wizard", 30, 36)
    e.key("ctrl+a")
    return e


def another(e, game="mass-battle"):
    e.editor.doc.saved = e.scenario
    e.app.navigator.edit_new(RULESETS[game])
    e.settle()


def test_pieces_are_pasted_in_formation_into_another_battlefield(party):
    e, spells = party, party.pieces["Wizard"].spells
    e.key("ctrl+c")
    another(e)
    e.key("ctrl+v")
    e.click(e.at(50, 20))
    assert {name: piece.at for name, piece in e.pieces.items()} == {
        "Ogre": pytest.approx((50, 17), abs=0.3),
        "Wizard": pytest.approx((50, 23), abs=0.3),
    }
    assert (e.pieces["Wizard"].kind, e.pieces["Wizard"].spells, e.scenario.creatures) == ("character", spells, {})
    e.key("ctrl+z")
    assert not e.pieces


def test_a_cut_hero_is_a_figure_in_an_action_scene(party):
    e = party
    e.editor.select(["Wizard"])
    e.key("ctrl+x")
    assert list(e.pieces) == ["Ogre"]
    another(e, "action-scene")
    e.key("ctrl+v")
    e.click(e.at(5, 5))
    wizard = e.pieces["Wizard"]
    assert (wizard.kind, wizard.side, wizard.player_character, e.editor.doc.draft.problems) == (
        "figure",
        "Party",
        True,
        (),
    )


def test_damaged_pieces_on_the_clipboard_change_nothing(e):
    pygame.scrap.put_text(f'{MARK}\nformat = 1\n[[unit]]\nname = "A"\nside = "B"\ncreature = "snark"\nat = [1, 1]')
    e.key("ctrl+v")
    assert e.shows("cannot be pasted") and e.shows("snark") and not e.pieces


def test_a_kept_party_is_put_down_whole_for_another_side(party):
    e = party
    e.click("Keep…")
    e.enter("Name", "The Company")
    another(e)
    e.click("Horde")
    e.click("Parties, armies…")
    assert e.shows("2 pieces: Ogre, Wizard")
    e.click("Put down")
    e.click(e.at(30, 20))
    ogre, wizard = e.pieces.values()
    assert (ogre.side, ogre.pose.facing, wizard.at[1] - ogre.at[1]) == ("Horde", 180, pytest.approx(-6, abs=0.3))
    e.click("Parties, armies…")
    e.click("Add at home")
    assert (list(e.pieces)[2:], e.editor.doc.draft.problems) == (["Ogre 2", "Wizard 2"], ())


def test_a_kept_party_is_replaced_or_removed_only_after_a_question_and_with_a_copy(party):
    e = party
    for names in (["Ogre", "Wizard"], ["Ogre"]):
        e.editor.select(names)
        e.app.redraw()
        e.click("Keep…")
        e.enter("Name", "Band")
    e.click("Replace")
    e.click("Parties, armies…")
    e.click("Remove…")
    e.click("Remove")
    assert e.shows("None yet") and len(list((forces_folder() / "old").iterdir())) == 2


def test_from_the_result_the_survivors_go_on_in_the_editor(home):
    match, e = open_battle("heroes", 1), Hands()
    match.give(Begin())
    side = match.board.field.sides[0].name
    own = [piece for piece in match.board.pieces.values() if piece.side == side]
    for order in (Set(own[0].name, hp=7), Set(own[1].name, hp=0), CallDraw()):
        match.give(order)
    e.app.navigator.play(match)
    e.settle()
    e.click("Next battle…")
    assert e.shows(f"SURVIVORS: {len(own) - 1}") and e.shows(f"7 of {own[0].max_hp} hp")
    e.choose("Goes on to", match.board.field.name)
    e.click("Go on")
    e.wait()
    e.settle()
    assert (e.pieces[own[0].name].hp, own[1].name in e.pieces) == (7, False)
    e.app.close_screens()


def test_a_new_battlefield_is_not_offered_the_name_of_the_one_that_it_came_from(e):
    e.muster()
    original = e.save_as("gap")
    e.app.navigator.edit(e.scenario, Origin())
    e.key("ctrl+s")
    e.key("enter")
    assert (original.name, e.path.name) == ("gap.toml", "gap-2.toml")


def test_a_clipboard_that_holds_no_text_pastes_nothing(e, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", b"Gn\xf4ll".decode)
    e.key("ctrl+v")
    assert e.shows("Paste a stat block") and e.app.overlays[-1].entry.text == ""


def test_survivors_can_take_the_place_of_any_of_six_sides(e):
    e.muster()
    e.click("Sides")
    for _ in range(4):
        e.click("Add a side")
    e.save_as("six")
    match = open_battle("ogre", 1)
    for order in (Begin(), CallDraw()):
        match.give(order)
    e.app.navigator.play(match)
    e.settle()
    e.click("Next battle…")
    e.click("Go on")
    e.choose("Side", "Wild Hunt")
    e.click("Go on")
    assert e.pieces["Thief"].side == "Wild Hunt"
