"""Making abilities, defences and old-school creatures in the editor."""

import pytest

from game import open_battle
from game.board.conditions import STANDARD
from game.board.dice import Dice
from game.board.effects import Ability, ConditionEffect, DamageEffect, Duration, ZoneEffect
from game.files.creatures import CreatureEntry, all_creatures, creature_named, old_school_creatures
from game.files.creatures.spell_list import listed_spells
from game.files.creatures.spells import built_in_spell
from game.rules import RULESETS
from game.ui.abilities.ability_dialog import AbilityDialog
from game.ui.editor.creature_form import edit_creature


@pytest.fixture
def scene(e):
    e.app.navigator.edit_new(RULESETS["action-scene"])
    return e


def test_a_breath_is_made_and_kept_in_the_library_with_its_creature(e):
    e.click("New creature…")
    e.fill("Name", "Frost Hound")
    e.fill("Fly, ft", "60")
    e.click("Defences")
    e.fill("Immune to", "Cold, sleep")
    e.fill("Resists", "acid 5")
    e.click("Abilities")
    e.click("Add an ability…")
    e.click("Breath…")
    e.choose("Kind", "Cold")
    e.fill("DC", "17")
    e.click("Add an effect…")
    e.click("A condition")
    e.choose("Condition", "Slowed")
    e.fill("How many", "1d4")
    assert e.shows("6d6 cold and slowed (-1 attack, AC 1 worse, 50% speed, one attack) for 1d4 rounds")
    e.click("OK")
    e.click("Pounce")
    e.click("Keep in my library")
    e.click("Use these stats")
    hound = creature_named("frost hound")
    effects = (DamageEffect(Dice(6, 6), "cold"), ConditionEffect(STANDARD["slowed"], Duration("round", Dice(1, 4))))
    assert hound.abilities == (
        Ability("Breath", effects, 0, "cone", 30, "ref", 17, trigger="use", recharge=Dice(1, 4)),
    )
    assert (hound.fly_ft, hound.immune, hound.resist, hound.traits) == (
        60,
        ("cold", "sleep"),
        (("acid", 5),),
        ("pounce",),
    )


def test_an_ability_for_an_attack_that_the_creature_lacks_is_refused_in_its_form(e):
    e.click("New creature…")
    e.click("Abilities")
    e.click("Add an ability…")
    e.click("Poison…")
    e.enter("With the attacks", "sting")
    assert e.shows('There is no attack "sting"')
    e.enter("With the attacks", "sword")
    assert e.shows("A creature's stats") and "Poison" in e.labels()


def test_a_wrong_field_on_another_page_is_brought_into_view(e):
    e.click("New creature…")
    e.click("Defences")
    e.fill("Immune to", "fyre")
    e.click("Stats")
    e.click("Use these stats")
    assert "Immune to" in e.labels() and e.shows('Did you mean "fire"')


def test_no_ability_of_the_bestiaries_is_changed_by_passing_through_its_form(e):
    creatures = [*all_creatures(), *old_school_creatures()]
    spells = (built_in_spell(name, 9) for name in listed_spells())
    for ability in {*spells, *(each for creature in creatures for each in (*creature.abilities, *creature.spells))}:
        assert not AbilityDialog(e.app, e.editor.doc.rules, "", ability, print).has_input, ability


def test_no_creature_of_the_bestiaries_is_changed_by_passing_through_its_form(e):
    for creature in [*all_creatures(), *old_school_creatures()][::7]:
        made = []
        edit_creature(e.editor, creature, made.append)
        e.app.overlays[-1].accept()
        assert CreatureEntry.of(made[0]) == CreatureEntry.of(creature)


def test_an_action_scene_offers_old_school_monsters_first(scene):
    assert scene.shows("HD 1 · 4 hp · AC 2")
    scene.key("ctrl+f")
    scene.type("goblin")
    scene.key("enter")
    goblin = scene.pieces["Goblin"].creature
    assert (goblin.name, goblin.ac) == ("Old-school Goblin", 6)


def test_a_scenes_form_has_only_old_school_fields_and_keeps_ac_as_typed(scene):
    scene.click("New creature…")
    assert scene.shows("Armor class descends") and not {"Fortitude", "Touch AC", "Challenge"} & set(scene.labels())
    scene.fill("Name", "Bog Ape")
    scene.fill("Armor class", "6")
    scene.enter("Breath", "11")
    scene.click(scene.at(5, 5))
    ape = open_battle(scene.save_as("bog")).board.pieces["Bog Ape"].creature
    assert (ape.ac, ape.thac0, ape.old_saves, ape.is_old_school) == (6, 19, (("breath", 11),), True)


def test_changing_the_edition_converts_armor_class(scene):
    scene.click("New creature…")
    scene.click("Third edition")
    assert scene.shows("Armor class ascends") and "13" in scene.texts()


def test_a_creature_marked_as_a_hero_is_a_character_and_not_a_unit(e):
    e.click("New creature…")
    e.click("A hero")
    e.enter("Name", "Mira")
    e.click(e.at(20, 20))
    assert (e.pieces["Mira"].kind, e.pieces["Mira"].hp) == ("character", 8)


def test_a_spell_is_chosen_by_name_and_grows_with_its_level(e):
    e.put("Knight", 20, 30)
    e.click("Add a spell…")
    e.type("fireb")
    e.fill("Caster level", "7")
    assert e.shows("7d6 fire")
    e.key("enter")
    e.click("Add a spell…")
    e.type("fireball")
    e.key("enter")
    assert e.shows("Knight already has Fireball.")
    e.key("escape")
    path = e.save_as("knight")
    (spell,) = e.pieces["Knight"].spells
    assert (spell.dice, spell.uses) == (Dice(7, 6), 1) and "7d6" not in path.read_text()


def test_a_zone_is_made_up(e):
    e.put("Knight", 20, 30)
    e.click("Add a spell…")
    e.click("Make one up…")
    e.click("Remove")
    e.click("Its area stays on the table")
    e.choose("Looks like", "Vines")
    e.enter("Cost to cross, ×", "3")
    (spell,) = e.pieces["Knight"].spells
    assert (spell.effects, spell.zone) == ((), ZoneEffect("vines", Duration("minute"), 3))


def test_a_party_of_five_takes_two_clicks_a_head(scene):
    scene.click("Ready hero…")
    for name in ("Fighter", "Fighter", "Cleric", "Thief", "Magic-user"):
        scene.click(name)
        scene.click("Add to Party")
    assert list(scene.pieces) == ["Fighter", "Fighter 2", "Cleric", "Thief", "Magic-user"]
    assert all(piece.player_character and piece.creature.is_old_school for piece in scene.pieces.values())
    assert not scene.editor.doc.draft.problems


def test_a_hero_is_given_oil_and_a_torch(scene):
    for label in ("Ready hero…", "Thief", "Flasks of oil and a torch", "Add to Party"):
        scene.click(label)
    assert scene.pieces["Thief"].fire and scene.shows("flask of oil +1 (10/30/50")


def test_a_heros_spells_are_ticked_within_its_slots(e):
    e.click("Ready hero…")
    e.click("Wizard")
    e.choose("Level", "1")
    e.fill("Name", "Mira")
    e.click("Burning hands")
    e.click("Sleep")
    e.key("enter")
    mira = e.pieces["Mira"]
    assert (mira.kind, mira.player_character) == ("character", True)
    assert [(spell.name, spell.uses) for spell in mira.spells] == [("Burning hands", 2)]
