import json

import pytest

from game.files.creatures import creature_named, find_creature, old_school_creatures, search_creatures, short_name
from game.files.problems import BadFile
from tests.files.creatures import old_school_records
from tests.files.creatures.outside import DATA, needs_data

SOURCE = DATA / "oldschool" / "ose_monsters.jsonl"


def test_every_monster_has_its_hit_dice_five_saves_and_morale():
    creatures = old_school_creatures()
    assert len(creatures) == 233
    assert all(each.is_old_school and each.hit_dice and each.morale and each.death_save for each in creatures)
    assert {tuple(dict(each.old_saves)) for each in creatures} == {("wands", "paralysis", "breath", "spells")}


def test_a_goblin_is_as_printed_and_leaves_the_plain_name_alone():
    goblin = creature_named("old-school goblin")
    assert (goblin.ac, goblin.hp, goblin.thac0, goblin.morale, goblin.speed_ft, goblin.death_save) == (
        6,
        3,
        19,
        7,
        20,
        14,
    )
    assert short_name(goblin.name) == "Goblin"
    assert creature_named("goblin").thac0 is None and find_creature("acolyte") is None


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Old School Goblins", "Goblin"),
        ("oldschool  OWLBEAR", "Owl Bear"),
        ("old–school giant centipede", "Centipede, Giant"),
        ("old-school hydra 7", "Hydra (7)"),
        ("old-school wolf", "Normal Wolf"),
        ("old-school caveman", "Neanderthal (Caveman)"),
        ("old-school dwarf", "Dwarf"),
    ],
)
def test_a_name_is_found_as_people_type_it(typed, name):
    assert creature_named(typed).name == f"Old-school {name}"


def test_a_misspelt_name_is_offered_its_nearest():
    with pytest.raises(BadFile, match="Old-school Goblin"):
        creature_named("old-school gobiln")


def test_a_search_offers_either_bestiary_first():
    assert search_creatures("ogre", old_school_first=True)[0].name == "Old-school Ogre"
    assert search_creatures("ogre")[0].name == "Ogre"
    assert [each.name for each in search_creatures("old-school hydra", levels=6)] == ["Old-school Hydra (6)"]


@needs_data
def test_the_bestiary_is_what_its_script_makes_and_has_every_record_under_its_own_name():
    assert old_school_records.TARGET.read_text(encoding="utf-8") == old_school_records.text(SOURCE)
    for record in map(json.loads, SOURCE.read_text(encoding="utf-8").splitlines()):
        found = creature_named(f"old-school {record['name']}")
        assert (found.hp, found.thac0, found.death_save) == (record["hp"], record["thac0"], record["saves"]["death"])
