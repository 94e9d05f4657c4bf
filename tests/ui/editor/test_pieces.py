import pytest

from game.geometry.shapes import Pose
from game.rules import RULESETS


def test_a_dragged_creature_joins_the_chosen_side_facing_the_enemy(e):
    e.muster()
    assert [(p.name, p.side, p.pose, p.hp) for p in e.pieces.values()] == [
        ("Ogre", "Crown", Pose(36, 30, 0), 290),
        ("Troll", "Horde", Pose(36, 18, 180), 630),
    ]
    assert e.shows("Ready to play")


def test_a_creature_dropped_back_on_the_panel_is_not_placed(e):
    e.fill("Search", "ogre")
    e.drag("Ogre", "Search")
    assert not e.pieces


def test_a_clicked_creature_is_put_down_with_each_click_until_escape(e):
    e.fill("Search", "ogre")
    e.click("Ogre")
    e.click(e.at(10, 40))
    e.key("e")
    e.click(e.at(20, 40))
    e.key("escape")
    e.click(e.at(30, 40))
    assert {name: piece.pose for name, piece in e.pieces.items()} == {"Ogre": (10, 40, 0), "Ogre 2": (20, 40, 15)}


def test_enter_in_the_search_box_fills_the_home_edge_without_overlap(e):
    e.fill("Search", "ogre")
    for _ in range(12):
        e.key("enter")
    assert len(e.pieces) == 12
    assert not e.editor.doc.draft.problems
    assert min(piece.at[1] for piece in e.pieces.values()) > 24
    e.key("ctrl+z")
    assert len(e.pieces) == 11


def test_the_bestiary_is_filtered_by_size_type_and_challenge(e):
    e.choose("Size", "Large")
    e.choose("Type", "Giant")
    e.choose("Challenge", "CR 7")
    assert {"Hill Giant"} <= set(e.labels())
    assert not {"Ogre", "Cloud Giant", "Chimera"} & set(e.labels())
    e.fill("Search", "no such thing")
    assert e.shows("No creature matches")


def test_moving_is_one_step_to_undo_and_redo(e):
    e.put("Ogre", 20, 30)
    e.drag(e.at(21, 31), e.at(41, 21))
    assert e.pieces["Ogre"].at == (40, 20)
    e.key("ctrl+z")
    assert e.pieces["Ogre"].at == (20, 30)
    e.click("Redo")
    assert e.pieces["Ogre"].at == (40, 20)


def test_escape_drops_a_drag(e):
    e.put("Ogre", 20, 30)
    e.press(e.at(20, 30))
    e.move(e.at(40, 30))
    e.key("escape")
    e.release()
    assert e.pieces["Ogre"].at == (20, 30)


def test_turning_by_key_wheel_and_handle(e):
    e.put("Ogre", 20, 30)
    x, y = e.at(20, 27)
    e.drag((x, y - 28), e.at(30, 30))
    assert e.pieces["Ogre"].pose.facing == 90
    e.key("q")
    assert e.pieces["Ogre"].pose.facing == 75
    with e.holding("ctrl"):
        e.wheel(e.at(20, 30), -1)
    assert e.pieces["Ogre"].pose == (20, 30, 76)


def test_box_select_line_up_duplicate_and_delete(e):
    for x, y in ((10, 30), (20, 34), (33, 26)):
        e.put("Ogre", x, y)
    e.put("Troll", 60, 10)
    e.drag(e.at(2, 20), e.at(40, 40))
    e.click("Close ranks")
    assert [e.pieces[name].at for name in e.editor.names] == [(15, 30), (21, 30), (27, 30)]
    e.click("Duplicate")
    assert e.editor.names == ["Ogre 4", "Ogre 5", "Ogre 6"]
    assert not e.editor.doc.draft.problems
    e.key("delete")
    assert list(e.pieces) == ["Ogre", "Ogre 2", "Ogre 3", "Troll"]


def test_shift_click_adds_to_the_selection_and_all_change_side(e):
    e.put("Ogre", 10, 30)
    e.put("Ogre", 30, 30)
    with e.holding("shift"):
        e.click(e.at(10, 30))
    e.choose("Side", "Horde")
    assert [piece.side for piece in e.pieces.values()] == ["Horde", "Horde"]


@pytest.mark.parametrize("name", ["Жуки-носороги", "竜の巣", '<b>"A" & B</b>'])
def test_a_piece_is_renamed_in_any_script(e, name):
    e.put("Ogre", 20, 30)
    e.key("f2")
    e.type(name)
    e.key("enter")
    e.key("e")
    assert {each: piece.pose.facing for each, piece in e.pieces.items()} == {name: 15}


def test_a_name_that_is_taken_is_refused(e):
    e.muster()
    e.enter("Name", "OGRE")
    assert e.shows("Another piece has that name.")
    assert list(e.pieces) == ["Ogre", "Troll"]


def test_what_is_typed_counts_for_its_own_piece_when_another_is_clicked(e):
    e.muster()
    e.fill("Hit points", "100")
    e.click(e.at(36, 30))
    assert (e.pieces["Troll"].hp, e.pieces["Ogre"].hp, e.editor.names) == (100, 290, ["Ogre"])


def test_swapping_the_creature_renames_only_pieces_named_after_it(e):
    e.put("Ogre", 10, 30)
    e.enter("Name", "Gate Breakers")
    e.put("Ogre", 30, 30)
    e.key("ctrl+a")
    e.click("Swap…")
    e.type("troll")
    e.key("enter")
    assert {p.name: p.creature.name for p in e.pieces.values()} == {"Gate Breakers": "Troll", "Troll": "Troll"}


def test_an_overlap_is_listed_at_once_leads_to_its_piece_and_stops_play(e):
    e.muster()
    e.put("Ogre", 38, 19)
    e.key("escape")
    assert e.shows("1 problem")
    e.click(next(label for label in e.labels() if "overlaps" in label))
    assert e.editor.names == ["Ogre 2"]
    e.click("Play")
    assert e.shows("The battlefield is not ready")
    e.key("enter")
    e.drag(e.at(38, 19), e.at(55, 19))
    assert e.shows("Ready to play")


def test_a_hero_is_a_character_whose_spells_are_written_changed_and_removed(e):
    e.put("Knight", 20, 30)
    assert e.pieces["Knight"].kind == "character"
    e.enter("Leadership", "11")
    e.click("Add a spell…")
    e.click("Make one up…")
    e.type("Ember")
    e.fill("Dice", "4D6 + 1")
    e.enter("Size, ft", "20 ft.")
    (spell,) = e.pieces["Knight"].spells
    assert (spell.name, str(spell.dice), spell.template, spell.size_ft) == ("Ember", "4d6+1", "circle", 20)
    assert e.pieces["Knight"].leadership == 11
    e.click("Ember")
    e.click("Remove it")
    assert e.pieces["Knight"].spells == ()


def test_figures_of_a_kind_form_a_group_and_the_partys_heroes_are_player_characters(e):
    e.app.navigator.edit_new(RULESETS["action-scene"])
    e.put("Knight", 3, 8)
    e.click("Duplicate")
    e.click("Foes")
    e.put("Knight", 3, 2)
    e.put("Ogre", 6, 2)
    e.click("Duplicate")
    e.put("Ogre", 12, 2)
    assert [(piece.player_character, piece.group) for piece in e.pieces.values()] == [
        *[(True, "")] * 2,
        (False, ""),
        *[(False, "ogre band")] * 3,
    ]


def test_pieces_left_off_a_smaller_table_are_brought_back_by_one_click(e):
    e.muster()
    e.click("Battle")
    e.enter("Width, in", "30")
    e.click("Bring pieces back onto the table")
    assert [piece.at for piece in e.pieces.values()] == [(15, 42), (15, 6)]
    assert e.shows("Ready to play")


def test_a_right_click_offers_what_can_be_done_with_the_piece(e):
    e.muster()
    e.click(e.at(36, 30), button=3)
    e.click("Delete")
    assert list(e.pieces) == ["Troll"]


def test_a_click_in_the_search_box_or_enter_starts_a_new_search(e):
    e.put("Ogre", 36, 24)
    e.click("Search")
    e.type("troll")
    e.key("enter")
    e.key("enter")
    e.type("wizard")
    e.key("enter")
    assert list(e.pieces) == ["Ogre", "Troll", "Troll 2", "Wizard"]


def test_a_second_click_in_the_search_box_places_the_caret(e):
    e.put("Ogre", 36, 24)
    e.click("Search")
    e.app.pass_time(1)
    e.click("Search")
    e.type(" mage")
    e.key("enter")
    assert list(e.pieces) == ["Ogre", "Ogre Mage"]


def test_a_long_type_gives_way_to_the_figures_in_the_list(e):
    e.fill("Search", "minotaur")
    assert "Large · CR 4 · 39 hp · AC 14" in e.texts()
    e.fill("Search", "ogre")
    assert "Large giant · CR 3 · 29 hp · AC 16" in e.texts()


def test_the_rogue_is_a_hero_though_it_cannot_rally(e):
    e.put("Rogue", 36, 24)
    assert (e.pieces["Rogue"].kind, e.pieces["Rogue"].max_hp) == ("character", 30)
    e.app.close_screens()
    e.app.navigator.edit_new(RULESETS["action-scene"])
    e.settle()
    e.put("Rogue", 7, 5)
    assert [entry.player_character for entry in e.scenario.pieces] == [True]


def test_selecting_a_piece_does_not_strike_through_its_name(e):
    def lettering():
        e.settle()
        x, y = e.place(e.at(36, 26))
        below = [(x + across, y + down) for across in range(-20, 21) for down in range(11)]
        return {pixel for pixel in below if min(e.app.surface.get_at(pixel)[:3]) > 200}

    e.click("Horde")
    e.put("Human Spearmen", 36, 24)
    selected = lettering()
    e.key("escape")
    assert selected == lettering() != set()


def test_a_piece_is_hidden_with_a_switch_and_can_still_be_picked(e):
    e.muster()
    e.click("Hidden")
    e.key("escape")
    e.stroke((38, 20), (40, 20), (48, 20))
    assert (e.pieces["Troll"].hidden, e.pieces["Troll"].at) == (True, (46, 18))
