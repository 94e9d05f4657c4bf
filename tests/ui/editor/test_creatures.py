from dataclasses import replace
from unittest import mock

import pygame
import pytest

from game import open_battle
from game.files.creatures import creature_named, is_in_library, keep_creature
from game.files.creatures.pasting.stat_blocks import read_stat_blocks
from game.files.scenarios import built_in
from game.files.scenarios.forces import force_of, with_force
from game.files.scenarios.from_board import scenario_of
from tests.files.samples import FORD, SIDES

BLOCK = (
    "Bog Lurker: CR 3; Large aberration; HD 4d8+11; hp 29; Init +2; Spd 20 ft.; AC 16, touch 9, flat-footed 15; "
    "Atk +8 melee (2d6+5, bite); Space/Reach 10 ft./10 ft.; SV Fort +6, Ref +0, Will +1; Str 21."
)


def paste(e, text):
    with mock.patch("pygame.scrap.get_text", return_value=text):
        e.key("ctrl+v")


def test_a_pasted_block_is_shown_corrected_kept_and_placed(e, home):
    paste(e, BLOCK)
    assert {"Bog Lurker", "290"} <= set(e.texts())
    e.click("Check and keep…")
    e.fill("Hit points", "35")
    assert "350" in e.texts()
    e.click("Use these stats")
    e.click(e.at(20, 20))
    assert e.pieces["Bog Lurker"].hp == 350
    assert creature_named("bog lurker").hp == 35


def test_a_modules_line_puts_its_group_on_the_table_in_one_step(e, tmp_path):
    (tmp_path / "scene.toml").write_text(f'rules = "action-scene"\nboard = [12, 10]{SIDES}')
    e.drop(tmp_path / "scene.toml")
    paste(e, "3 goblins: AC 6, HD 1-1, hp 3, 5, 2, #AT 1, D 1-6, MV 60' (20'), Save NM, ML 7")
    e.click("Check and keep…")
    e.click("Use these stats")
    placed = [(each.name, each.hp, each.group, each.creature.ac) for each in e.pieces.values()]
    assert placed == [("Goblin", 3, "Goblins", 6), ("Goblin 2", 5, "Goblins", 6), ("Goblin 3", 2, "Goblins", 6)]
    assert all(each.hp == each.max_hp for each in e.pieces.values())
    assert {each.side for each in e.pieces.values()} == {"Horde"}
    assert not is_in_library("Goblin") and not e.editor.doc.draft.problems
    e.key("ctrl+z")
    assert not e.pieces


@pytest.fixture
def cell(e, tmp_path):
    """A wall shuts off the two inches at the west end of the table, and eight goblins have just been pasted."""
    wall = '[[terrain]]\nkind = "wall"\noutline = [[2, 0], [2.1, 0], [2.1, 10], [2, 10]]\n'
    (tmp_path / "scene.toml").write_text(f'rules = "action-scene"\nboard = [12, 10]{SIDES}\n{wall}')
    e.drop(tmp_path / "scene.toml")
    paste(e, "8 goblins: AC 6, HD 1-1, hp 3, 5, 2, 2, 4, 4, 1, 6, #AT 1, D 1-6, MV 60' (20'), Save NM, ML 7")
    e.click("Check and keep…")
    e.click("Use these stats")
    return e


def test_a_group_gathers_on_the_side_of_the_wall_that_is_clicked(cell):
    cell.click(cell.at(1.9, 5))
    assert all(each.at[0] < 2 and 3.5 < each.at[1] < 6.5 for each in cell.pieces.values())
    cell.click(cell.at(2.4, 8), button=3)
    cell.click("Gather the selected pieces here")
    assert all(2.1 < each.at[0] < 4 and each.at[1] > 6.5 for each in cell.pieces.values())
    assert len(cell.pieces) == 8 and not cell.editor.doc.draft.problems


def test_a_figures_own_hit_points_are_edited_and_saved(cell):
    cell.key("escape")
    cell.click(cell.at(*cell.pieces["Goblin"].at))
    cell.fill("Out of", "9")
    cell.key("enter")
    pieces = open_battle(cell.save_as("cell")).board.pieces
    assert [(pieces[name].hp, pieces[name].max_hp) for name in ("Goblin", "Goblin 3")] == [(9, 9), (2, 2)]


def test_a_wounded_figure_keeps_its_own_maximum_in_the_next_battle(cell):
    match = open_battle(cell.save_as("cell"))
    board = match.board.with_piece(replace(match.board.pieces["Goblin 2"], hp=4))
    force = force_of(scenario_of(board, match.seats), ["Goblin 2"])
    (entry,) = with_force(cell.scenario, force)[1]
    assert (entry.hp, entry.max_hp) == (4, 5)


@pytest.mark.parametrize(("answer", "thac0"), [("Descending AC", 19), ("Ascending AC", None)])
def test_the_direction_of_a_doubtful_ac_is_asked(e, answer, thac0):
    paste(e, "Cultist: AC 10, HD 1, hp 4, Att dagger (1d4), ML 7")
    assert e.shows("Is AC 10 descending")
    e.click(answer)
    e.click("Check and keep…")
    e.click("Use these stats")
    assert (creature_named("cultist").ac, creature_named("cultist").thac0) == (10, thac0)


def test_a_battlefield_carries_its_own_copy_of_a_library_creature(e, home):
    paste(e, BLOCK)
    e.click("Check and keep…")
    e.key("enter")
    e.key("escape")
    e.key("ctrl+z")
    assert not e.scenario.creatures
    e.put("Bog Lurker", 20, 20)
    path = e.save_as("bog")
    for file in (home / "creatures").iterdir():
        file.unlink()
    assert open_battle(path).board.pieces["Bog Lurker"].hp == 290


def test_a_creature_is_removed_from_the_library(e):
    keep_creature(read_stat_blocks(BLOCK)[0].creature)
    e.fill("Search", "bog lurker")
    e.click("Bog Lurker", button=3)
    e.click("Remove from my library…")
    e.click("Remove")
    assert not is_in_library("Bog Lurker") and e.shows("No creature matches")


def test_what_a_block_lacks_is_named(e):
    paste(e, BLOCK.replace("SV Fort +6, Ref +0, Will +1; ", ""))
    assert e.shows("Will save")


def test_text_that_is_no_block_cannot_be_kept(e):
    paste(e, "Eggs, milk and a loaf")
    assert not e.find("Check and keep…").enabled


def test_too_long_a_paste_is_refused(e):
    paste(e, f"{BLOCK}\n" * 1500)
    assert not e.find("Check and keep…").enabled and e.shows("200,000")


def test_a_dropped_text_file_is_read_as_a_block(e, tmp_path):
    (tmp_path / "lurker.txt").write_text(BLOCK, encoding="utf-8-sig")
    e.drop(tmp_path / "lurker.txt")
    assert "Bog Lurker" in e.texts()


def test_replacing_a_library_creature_is_asked_about(e):
    for hp in ("35", "40"):
        paste(e, BLOCK)
        e.click("Check and keep…")
        e.enter("Hit points", hp)
    assert e.shows("Your library has Bog Lurker")
    assert creature_named("bog lurker").hp == 35
    e.click("Replace")
    assert creature_named("bog lurker").hp == 40


@pytest.mark.parametrize("name", ["Goblin", "goblin ", "Ogre"])
def test_keeping_a_creature_under_a_name_of_the_bestiary_is_asked_about(e, name):
    paste(e, BLOCK)
    e.click("Check and keep…")
    e.enter("Name", name)
    assert e.shows("The bestiary has")
    e.key("enter")
    e.type("Fen Imp")
    e.key("enter")
    assert is_in_library("Fen Imp") and not is_in_library(name)


def test_a_new_creature_does_not_replace_one_on_the_battlefield_unasked(e):
    e.put("Ogre", 20, 20)
    e.click("New creature…")
    e.enter("Name", "ogre")
    assert e.shows("This battlefield has a creature of that name")
    assert e.pieces["Ogre"].hp == 290


@pytest.mark.parametrize("way", ["escape", "cancel", "quit", "drop"])
def test_a_form_with_typed_figures_is_not_closed_unasked(e, way):
    e.click("New creature…")
    e.fill("Hit points", "77")
    leave = {
        "escape": lambda: e.key("escape"),
        "cancel": lambda: e.click("Cancel"),
        "quit": lambda: (e.send(pygame.WINDOWCLOSE), e.send(pygame.QUIT)),
        "drop": lambda: e.drop(built_in()["first"]),
    }[way]
    leave()
    e.click("Keep editing")
    assert e.app.running and "77" in e.texts()
    leave()
    e.click("Discard")
    assert not e.app.modal


def test_a_pasted_block_is_not_closed_unasked_but_an_untouched_form_is(e):
    paste(e, BLOCK)
    e.click("Check and keep…")
    e.key("escape")
    assert e.shows("Paste a stat block")
    e.key("escape")
    assert e.shows("Discard what you typed?")


def test_mending_a_creature_keeps_the_figures_of_its_base(e, tmp_path):
    (tmp_path / "ford.toml").write_text(f'{FORD}\n[creature.chief]\nbase = "troll"\nattack = "bite melee (2d6)"\n')
    e.drop(tmp_path / "ford.toml")
    e.click(next(label for label in e.labels() if "attack bonus" in label))
    e.fill("Attacks", "2 claws +9 melee (2d6)")
    e.click("Use these stats")
    assert (e.editor.doc.own["chief"].hp, e.editor.doc.own["chief"].fort) == (63, 11)


def test_a_bad_attack_line_is_told_at_its_field(e):
    e.click("New creature…")
    e.fill("Attacks", "bite melee (2d6)")
    e.click("Use these stats")
    assert e.shows("attack bonus")
    assert not e.scenario.creatures


def test_changed_figures_reach_every_piece_and_a_renamed_variant_only_its_own(e):
    e.put("Ogre", 10, 30)
    e.put("Ogre", 30, 30)
    e.click("Stats…")
    e.enter("Armor class", "20")
    assert [piece.creature.ac for piece in e.pieces.values()] == [20, 20]
    e.click("Stats…")
    e.fill("Name", "Ogre Chief")
    e.enter("Hit points", "50")
    assert [piece.hp for piece in e.pieces.values()] == [290, 500]
    assert not is_in_library("Ogre")


def test_a_broken_library_file_is_told(e, home):
    (home / "creatures").mkdir(parents=True)
    (home / "creatures" / "imp.toml").write_text("[creature.imp\n")
    e.click("Menu")
    e.click("New mass battle")
    assert e.shows("Left out of your library")


def test_the_optional_rules_and_their_figures_reach_the_saved_scene(e):
    e.click("Battle")
    e.choose("Game", "Action scene")
    switches = [option for option in e.editor.doc.rules.options if option.default is False]
    for option in switches:
        e.click(option.label)
    e.muster()
    e.click("Stats…")
    e.click("More")
    for label, text in (("Pain threshold, %", "25"), ("Armor value", "3"), ("Strength bonus", "2"), ("Wrestling", "4")):
        e.fill(label, text)
    e.enter("Weapon mastery", "Claw: Grand Master, bite 2")
    board = open_battle(e.save_as("duel")).board
    troll = board.pieces["Troll"].creature
    assert (troll.pain_threshold, troll.armor_value, troll.strength, troll.wrestling) == (25, 3, 2, 4)
    assert dict(troll.mastery) == {"claw": 5, "bite": 2}
    assert all(board.field.options[name] for name in ("pain", "armor_value", "unarmed", "maneuvers", "mastery"))


def test_several_blocks_are_kept_in_one_click_up_to_a_name_that_is_taken(e, home):
    paste(e, "\n\n".join(BLOCK.replace("Bog Lurker", name) for name in ("Bog Lurker", "Fen Lurker", "Ogre", "Last")))
    e.click("Keep all 4")
    assert e.shows("The name Ogre is taken")
    assert [is_in_library(name) for name in ("Bog Lurker", "Fen Lurker", "Ogre", "Last")] == [True, True, False, False]


@pytest.mark.parametrize(
    ("name", "kind"), [("Red Dragon, Young", "character"), ("Roc", "character"), ("Wyvern", "unit")]
)
def test_a_dragon_or_a_vast_beast_is_placed_alone(e, name, kind):
    e.put(name, 30, 30)
    assert [piece.kind for piece in e.pieces.values()] == [kind]


def test_the_form_shows_the_selected_piece_and_not_a_new_one(e, monkeypatch):
    e.put("Ogre", 30, 30)
    e.editor.change_pieces(kind="character")
    e.click("Horde")
    shown = []
    monkeypatch.setattr("game.ui.editor.creature_form.draw_card", lambda *args: shown.append(args[-1]))
    e.click("Stats…")
    assert (shown[-1].side, shown[-1].kind) == ("Crown", "character")


def test_a_mass_battle_lists_the_old_school_creatures_last(e):
    e.fill("Search", "dragon")
    dragons = [label for label in e.labels() if "Dragon" in label]
    assert len(dragons) > 5 and not any(label.startswith("Old-school") for label in dragons)


def test_a_kind_that_was_chosen_for_one_creature_is_not_kept_for_the_next(e):
    e.click("Human Levy")
    e.click("Character")
    e.click("Add at home")
    e.key("escape")
    e.click("Paste stat block…")
    e.type("Brute: AC 5, HD 4+1, hp 19, #AT 1, D 1-10, ML 10")
    assert [piece.kind for piece in e.pieces.values()] == ["character"] and e.shows("Unit · ")
