"""Old-school and fifth-edition blocks, and the abilities that a description gives."""

from pathlib import Path

import pytest

from game.files.creatures import AbilityEntry, find_creature, write_attacks
from game.files.creatures.pasting.old_school import AcInDoubt
from game.files.creatures.pasting.stat_blocks import read_stat_blocks
from game.files.problems import BadFile
from tests.files.creatures.pastes import DAMAGE

BLOCKS = {path.stem: path.read_text(encoding="utf-8") for path in Path(__file__).with_name("other_blocks").iterdir()}

# Name, hit points of each, AC, THAC0, speeds, morale, death save, attacks.
OLD_SCHOOL = {
    "module_line": [("Goblin", (3,) * 6, 6, 19, {"walk": 20}, 7, 14, "attack +0 melee (1d6)")],
    "room_text": [
        ("Giant Rat", (2, 3, 1, 4), 7, 19, {"walk": 40}, 8, 12, "attack +0 melee (1d3 plus disease)"),
        ("Chief", (15,), 4, 17, {"walk": 30}, 10, 12, "attack +0 melee (1d8+1)"),
    ],
    "wrapped_lines": [
        ("Orc", (7, 6, 5, 5, 4, 4, 3, 2), 6, 19, {"walk": 30}, None, 12, "attack +0 melee (1d8)"),
        ("Ogre", (21,), 5, 15, {"walk": 30}, None, 10, "attack +0 melee (1d10)"),
    ],
    "capitals": [
        (
            *("Marsh Gargoyle", (22,), 5, 15, {"walk": 30, "fly": 50}, None, 10),
            "2 attacks +0 melee (1d3) and attack +0 melee (1d6) and attack +0 melee (1d4)",
        )
    ],
    "second_edition": [
        ("Fen Wyvern", (38,), 3, 13, {"walk": 20, "fly": 80}, 9, 8, "attack +0 melee (2d8) and attack +0 melee (1d6)")
    ],
    "with_description": [
        (
            *("Bog Hag", (18,), 5, 16, {"walk": 30, "swim": 40}, 9, 10),
            "2 claws +0 melee (1d4 plus poison) or dart +0 ranged (1d4, 20 ft. thrown)",
        )
    ],
    "two_to_a_line": [
        ("Bear, Cave", (31,), 5, 13, {"walk": 40}, 9, 12, "2 claws +0 melee (1d8) and bite +0 melee (2d6)")
    ],
    "two_columns": [
        ("Black Bear", (18,), 6, 16, {"walk": 40}, 7, 12, "2 claws +0 melee (1d3) and bite +0 melee (1d6)"),
        ("Grizzly Bear", (22,), 8, 15, {"walk": 40}, 8, 12, "2 claws +0 melee (1d4) and bite +0 melee (1d8)"),
    ],
    "single_save": [
        ("Harpy", (13,), 7, 17, {"walk": 20, "fly": 60}, None, 14, "2 talons +0 melee (1d3) and weapon +0 melee (1d6)")
    ],
    "unlabelled_attack": [("Bandit", (4,), 14, None, {"walk": 40}, 8, 12, "sword +1 melee (1d8)")],
    "hero": [("Brand", (27,), 2, 16, {"walk": 30}, None, 10, "attack +0 melee (1d8+2)")],
    "drain_for_damage": [("Wight", (14, 12, 9), 5, 17, {"walk": 30}, 12, 12, "attack +0 melee (energy drain)")],
    "ascending": [("Skeleton", (6, 4), 13, None, {"walk": 40}, 12, 12, "attack +1 melee (1d6)")],
    "choice_of_attacks": [
        ("Lizard Man", (10,) * 5, 5, 17, {"walk": 20}, 12, 12, "spear +0 melee (1d6+1) or bite +0 melee (1d4)")
    ],
}


def figures(reading):
    it = reading.creature
    attacks = write_attacks(it.routines, it.reach_ft, it.size)
    return it.name, reading.group_hp or (it.hp,), it.ac, it.thac0, it.speeds_ft, it.morale, it.death_save, attacks


def creature(text):
    [reading] = read_stat_blocks(BLOCKS.get(text, text))
    return reading.creature


def abilities(creature):
    return {table.pop("name"): table for table in (AbilityEntry.of(each).table() for each in creature.abilities)}


@pytest.mark.parametrize("name", OLD_SCHOOL)
@pytest.mark.parametrize("damage", ["none", "windows line ends", "non-breaking spaces", "en dashes", "blank lines"])
def test_each_old_school_layout_reads_right(name, damage):
    assert list(map(figures, read_stat_blocks(DAMAGE.get(damage, str)(BLOCKS[name])))) == OLD_SCHOOL[name]


def test_each_derived_figure_has_a_warning():
    [reading] = read_stat_blocks("Newt: AC 7, HD 2+1, #AT 1, D by weapon, MV 90'")
    told = [
        "hit points are not printed",
        "saves are not printed",
        "that of its weapon",
        "THAC0 is not printed",
        "a turn",
    ]
    assert [sum(words in each for each in reading.warnings) for words in told] == [1] * 5


@pytest.mark.parametrize("figures", ["AC 10, HD 1", "AC 14, HD 1, THAC0 19", "AC 8, HD 1, AB +1"])
def test_an_ac_whose_direction_is_in_doubt_is_asked_about(figures):
    text = f"Cultist: {figures}, ML 7"
    with pytest.raises(AcInDoubt):
        read_stat_blocks(text)
    assert [read_stat_blocks(text, way)[0].creature.thac0 is not None for way in (True, False)] == [True, False]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Newt: AC 7, #AT 1, D 1-6", "Cannot find the hit points"),
        ("Newt: HD 2, #AT 1, THAC0 18", "Cannot find the armor class"),
        ("999 newts: AC 7, HD 2, #AT 1", "limited to 200"),
        ("Newts\nArmor Class: 7 5\nHit Dice: 2 3\nMorale: 7 8", "run together"),
    ],
)
def test_an_old_school_block_that_cannot_be_read_says_why(text, told):
    with pytest.raises(BadFile, match=told):
        read_stat_blocks(text)


def test_old_school_specials_are_applied_or_named():
    assert abilities(creature("with_description"))["poison"]["slays"] == "death"
    assert creature("second_edition").left_to_game_master == ("poison",)
    assert creature("capitals").immune == ("nonmagical weapons",)
    assert (creature("hero").leadership, creature("single_save").leadership) == (0, None)


def test_a_fifth_edition_block():
    drake = creature("fifth_2014")
    assert (drake.hp, drake.ac, drake.fort, drake.ref, drake.will, drake.fly_ft) == (178, 18, 9, 4, 4, 80)
    assert write_attacks(drake.routines) == (
        "bite +10 melee (2d10+6 plus 1d6 fire plus grab, reach 10 ft.) and 2 claws +10 melee (2d6+6 plus claw trip)"
        " or sting +7 melee (1 plus sting poison)"
    )
    assert (drake.immune, drake.halved, drake.lasting_damage) == (
        ("fire", "fear", "poison"),
        ("cold",),
        (("acid",), ("cold",)),
    )
    found = abilities(drake)
    breath = {"template": "cone", "size": 30, "dice": "16d6", "energy": "fire", "save": "ref", "dc": 17}
    assert found["fire breath"] == {"trigger": "use", "recharge": "1d5"} | breath
    assert [(each["save"], each["dc"]) for each in found.values()][:4] == [
        ("grapple", 16),
        ("fort", 14),
        ("fort", 15),
        ("will", 16),
    ]
    assert [(each.name, each.uses, each.level) for each in drake.spells] == [
        ("Magic missile", 2, 5),
        ("Sleep", 2, 5),
        ("Fireball", 2, 5),
    ]
    assert drake.left_to_game_master[1:] == (
        "pack tactics [trait]",
        "tail attack [legendary action]",
        "other spells: light, mage hand",
    )


FIGHTER = """Duellist
Medium humanoid, neutral
Armor Class 15
Hit Points 65 (10d8 + 20)
Challenge 2 (450 XP)
Actions
Multiattack. {}
Scimitar. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) slashing damage.
Dagger. Melee or Ranged Weapon Attack: +5 to hit, reach 5 ft. or range 20/60 ft. Hit: 5 (1d4 + 3) piercing damage.
"""


@pytest.mark.parametrize(
    ("multiattack", "routines"),
    [
        ("It makes two scimitar attacks.", "SS D d"),
        ("It makes two attacks with its scimitar.", "SS D d"),
        ("It makes two melee attacks.", "SS DD d"),
        ("It makes one Scimitar attack and two Dagger attacks.", "SDD Sdd"),
        ("It makes two attacks, using Scimitar or Dagger in any combination.", "SS DD dd"),
        (
            "It makes three melee attacks: two with its scimitar and one with its dagger. "
            "Or it makes two ranged attacks with its daggers.",
            "SSD SSd dd",
        ),
        ("It makes as many attacks as it has heads.", "S D d"),
    ],
)
def test_multiattack(multiattack, routines):
    [reading] = read_stat_blocks(FIGHTER.format(multiattack))
    letters = [
        [a.name[0].upper() if a.kind == "melee" else a.name[0] for a in each] for each in reading.creature.routines
    ]
    assert " ".join(map("".join, letters)) == routines
    assert any("Multiattack" in each for each in reading.warnings) == ("heads" in multiattack)


def test_a_description_gives_the_abilities_and_the_spells():
    beast = creature("described_35")
    found = abilities(beast)
    assert {name: (each["trigger"], each.get("dc")) for name, each in found.items()} == {
        "breath weapon": ("use", 16),
        "improved grab": ("hit", 25),
        "paralysis": ("hit", 12),
        "petrifying gaze": ("gaze", 13),
        "poison": ("hit", 17),
        "swallow whole": ("swallow", None),
    }
    assert (found["poison"]["ability_damage"], found["poison"]["later"]) == ("1d6 Str", [{"ability_damage": "2d6 Str"}])
    assert (found["improved grab"]["attacks"], found["paralysis"]["duration"]) == (["bite"], "1d4+1 rounds")
    assert found["swallow whole"]["way_out"] == {"damage": 25, "ac": 17}
    assert (beast.rakes[0].bonus, beast.lasting_damage, beast.turn_resistance) == (7, (("fire",), ("acid",)), 2)
    assert [(each.name, each.uses) for each in beast.spells] == [("Darkness", None), ("Cone of cold", 1), ("Sleep", 1)]
    assert beast.left_to_game_master == ("howl", "other spells: invisibility, charm person, gaseous form")


def test_without_its_description_an_ability_is_named_and_not_guessed():
    beast = creature(BLOCKS["described_35"].partition("Combat")[0])
    assert (beast.abilities, beast.regeneration, beast.spells) == ((), 0, ())
    assert {"breath weapon", "poison", "regeneration 5", "spell-like abilities"} <= set(beast.left_to_game_master)


def test_a_paste_of_two_games_is_refused_rather_than_read_in_part():
    third = "Orc CR 1\nMedium humanoid\nAC 13\nhp 5 (1 HD)\nFort +3, Ref +0, Will -2"
    with pytest.raises(BadFile, match="blocks of the third edition and of an old-school game"):
        read_stat_blocks(f"{third}\n\n{BLOCKS['module_line']}")


def test_a_terminals_colours_make_no_difference():
    coloured = BLOCKS["module_line"].replace("D 1-6", "\x1b[1;31mD 1-6\x1b[0m")
    assert coloured != BLOCKS["module_line"] and read_stat_blocks(coloured) == read_stat_blocks(BLOCKS["module_line"])


def test_a_modules_paralysis_lasts_as_long_as_the_built_in_ghouls():
    (ghoul,) = read_stat_blocks("Ghoul: AC 6, HD 2, hp 9, #AT 3, D 1-3/1-3/1-3 + paralysis, ML 9")
    assert ghoul.creature.abilities[0].effects == find_creature("old-school ghoul").abilities[0].effects
