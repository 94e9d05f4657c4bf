import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from game.board.creature import Attack, Creature, Reduction
from game.board.dice import Dice
from game.board.effects import DamageEffect
from game.files.creatures import (
    CreatureEntry,
    all_creatures,
    creature_named,
    find_creature,
    forget_creature,
    is_in_library,
    keep_creature,
    library_problems,
    resolve_tables,
    search_creatures,
    short_name,
)
from game.files.problems import BadFile
from game.files.tables import validated
from tests.effects import dice_spell

GNASHER = Creature("Gnasher", "small", 7, 14, 20)


def names(creatures):
    return [creature.name for creature in creatures]


def own(**tables):
    return resolve_tables({name: validated(CreatureEntry, table) for name, table in tables.items()}, find_creature)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("hill giant", "Hill Giant"),
        ("  HILL\u00a0GIANTS ", "Hill Giant"),
        ("orc", "Orc, 1st-Level Warrior"),
        ("young red dragon", "Red Dragon, Young"),
        ("black bear", "Bear, Black"),
        ("barbazu", "Bearded Devil (Barbazu)"),
        ("Will-O’-Wisp", "Will-O'-Wisp"),
        ("pikemen", "Human Pikemen"),
        ("skeleton", "Human Warrior Skeleton"),
    ],
)
def test_a_creature_is_found_by_what_people_call_it(typed, name):
    assert creature_named(typed).name == name


@pytest.mark.parametrize(("typed", "told"), [("hil gaint", 'mean "Hill Giant"'), ("hydra", "Choose among Eight-")])
def test_an_unknown_name_gets_the_nearest(typed, told):
    with pytest.raises(BadFile, match=told):
        creature_named(typed)


def test_every_built_in_creature_is_found_by_its_name_and_survives_its_table():
    creatures = all_creatures()
    assert len(creatures) == 446 + 120 + 24
    for creature in creatures:
        assert find_creature(creature.name.upper()) == creature
        assert CreatureEntry.of(creature).creature(creature.name) == creature


def test_names_for_counters():
    printed = ["Orc, 1st-Level Warrior", "Red Dragon, Young", "Ogre, 4th-Level Barbarian", "Human Spearmen"]
    assert list(map(short_name, printed)) == ["Orc", "Young Red Dragon", "Ogre Barbarian", "Spearmen"]


def test_search():
    assert names(search_creatures("archer")) == ["Human Archers", "Veteran Archers", "Harpy Archer, 7th-Level Fighter"]
    assert names(search_creatures("huge giant cr 12-13")) == ["Storm Giant"]
    assert names(search_creatures(size="Huge", type="giant", challenge="11")) == ["Cloud Giant"]


def test_the_bestiary_is_read_only_when_needed_and_then_one_creature_at_a_time():
    script = """
from game.files.creatures import bestiary, creature_named
catalogue = bestiary.third_edition
print(catalogue.cache_info().currsize, creature_named("ogre").hp, catalogue().make.cache_info().misses)
"""
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True) == "0 29 1\n"


def test_a_table_overrides_its_namesake_or_its_base():
    made = own(ogre={"HP": "40"}, chief={"base": "ogre", "speed": "40 ft."})
    assert made["ogre"] == replace(creature_named("ogre"), hp=40)
    assert made["chief"] == replace(creature_named("ogre"), name="chief", hp=40, speed_ft=40)


def test_a_table_with_a_thac0_takes_no_ascending_touch_ac_from_its_base():
    ogre = own(ogre={"thac0": 15, "ac": 5})["ogre"]
    assert (ogre.ac, ogre.touch_ac, ogre.hp) == (5, None, 29)


def test_the_mindless_types_are_fearless_unless_the_table_says_otherwise():
    made = own(bones={"base": "orc", "type": "Undead"}, zombie={"fearless": False})
    assert (made["bones"].fearless, made["zombie"].fearless) == (True, False)


@pytest.mark.parametrize(
    ("tables", "told"),
    [
        ({"blob": {"hp": 5}}, "creature.blob: It lacks size, ac, speed"),
        ({"blob": {"base": "blub"}}, "creature.blob.base: There is no creature"),
        ({"a": {"base": "b"}, "b": {"base": "a"}}, "circle"),
        ({"orc": {"thac0": 19}}, "descending ac"),
        ({"orc": {"attack": "axe (1d8)"}}, "creature.orc.attack: Cannot find the attack bonus"),
    ],
)
def test_a_bad_table_is_refused_at_its_key(tables, told):
    with pytest.raises(BadFile, match=told):
        own(**tables)


def test_a_library_file_of_format_1_still_opens(home):
    """The fixture is never regenerated."""
    shutil.copytree(Path(__file__).parent / "library_1", home / "creatures")
    fire = (DamageEffect(Dice(1, 6), "fire"),)
    glaive = Attack("glaive", "melee", 9, Dice(1, 10, 4), fire, critical=3, reach_ft=10, qualities=("slashing",))
    dart = Attack(
        "dart", "ranged", 6, Dice(1, 4), increment_ft=20, thrown=True, qualities=("piercing",), rider="poison"
    )
    assert creature_named("fen witch") == Creature(
        *("Fen Witch", "medium", 44, 17, 30, 5, 2, 4, 5, -1, ((glaive, replace(glaive, bonus=4)), (dart,))),
        fearless=True,
        touch_ac=12,
        opportunities=3,
        reduction=Reduction(5, (("cold iron",), ("good",))),
        type="fey",
        challenge="6",
        left_to_game_master=("poison",),
        swim_ft=30,
        leadership=6,
        spells=(dice_spell("Marsh fire", Dice(4, 6), 100, "circle", 10, save="ref", dc=16, uses=2),),
    )


@pytest.mark.parametrize("name", ["Gnasher", "../../escape", "CON", "沼の巨人", '"; [x]\\', "?"])
def test_a_kept_creature_comes_back_whatever_its_name(home, name):
    creature = replace(creature_named("wizard"), name=name)
    assert keep_creature(creature).path.parent == home / "creatures"
    assert (creature_named(name.lower()), all_creatures()[0], is_in_library(name)) == (creature, creature, True)


def test_names_that_make_the_same_file_name_are_both_kept():
    creatures = [replace(GNASHER, name="Gnasher!"), replace(GNASHER, name="Gnasher?", hp=9)]
    for creature in creatures:
        keep_creature(creature)
    assert all_creatures()[:2] == creatures


def test_the_users_creature_comes_before_the_built_in_one_until_it_is_forgotten(home):
    keep_creature(replace(creature_named("orc"), hp=8))
    assert (creature_named("orc").hp, names(all_creatures()).count("Orc, 1st-Level Warrior")) == (8, 1)
    forget_creature("orc, 1st-level warrior")
    assert creature_named("orc").hp == 5
    assert "hp = 8" in (home / "creatures/old/orc-1st-level-warrior.toml").read_text()


def test_a_kept_variety_does_not_take_the_plain_name():
    keep_creature(replace(GNASHER, name="Orc (Raging)"))
    assert (creature_named("orc").hp, creature_named("raging orcs").hp) == (5, 7)


def test_every_replaced_version_goes_to_the_old_folder(home):
    for hp in (7, 8, 8, 9):
        keep_creature(replace(GNASHER, hp=hp))
    old = {path.name: path.read_text() for path in (home / "creatures/old").iterdir()}
    assert (creature_named("gnasher").hp, len(old)) == (9, 2)
    assert "hp = 7" in old["gnasher.toml"]
    assert "hp = 8" in old["gnasher-2.toml"]


def test_a_file_of_several_creatures_is_never_rewritten(home):
    text = '\ufeff[creature.Gnasher]\r\nbase = "wolf"\r\n[creature.Biter]\r\nbase = "dog"\r\n'.encode()
    (home / "creatures").mkdir(parents=True)
    (home / "creatures/gnasher.toml").write_bytes(text)
    keep_creature(GNASHER)
    with pytest.raises(BadFile, match="holds other creatures"):
        forget_creature("biter")
    assert (creature_named("gnasher"), creature_named("biter").hp) == (GNASHER, 6)
    assert (home / "creatures/gnasher.toml").read_bytes() == text


@pytest.mark.parametrize(
    ("text", "told"),
    [("hp = = 3", "line 1"), ("a." * 90_000 + "a = 1", "deep"), ("format = 2", "newer version")],
    ids=["syntax", "nested", "newer"],
)
def test_a_broken_file_is_reported_and_left_alone(home, text, told):
    keep_creature(GNASHER)
    (home / "creatures/ogre.toml").write_text(text)
    [problem] = library_problems()
    assert told in str(problem)
    with pytest.raises(BadFile, match=told):
        creature_named("ogre")
    keep_creature(replace(GNASHER, name="Ogre"))
    assert (creature_named("gnasher"), (home / "creatures/ogre.toml").read_text()) == (GNASHER, text)
