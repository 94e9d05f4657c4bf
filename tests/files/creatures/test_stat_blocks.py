"""The blocks in blocks/ are our own creatures, typed in each layout with its real quirks."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from game.files import limits
from game.files.creatures import CreatureEntry, write_attacks
from game.files.creatures.pasting.stat_blocks import read_stat_blocks
from game.files.problems import BadFile
from tests.files.creatures.pastes import DAMAGE

BLOCKS = {path.stem: path.read_text(encoding="utf-8") for path in sorted((Path(__file__).parent / "blocks").iterdir())}

# Name, size, hp, AC, touch AC, initiative, speed, reach, the three saves; then the attack line.
# fmt: off
EXPECTED = {
    "later_barbarian": [
        ("Fen Raider (Raging)", "medium", 53, 17, 9, 1, 40, 5, 8, 5, 4,
         "greataxe +11 melee (1d12+7/x3) and bite +4 melee (1d4+2) or 2 claws +9 melee (1d4+5) and bite +7 melee "
         "(1d4+2) or javelin +5 ranged (1d6+5, 30 ft. thrown)"),
    ],
    "later_encounter": [
        ("Gate Wardens", "medium", 19, 18, 11, 5, 20, 5, 5, 1, 1,
         "longsword +6 melee (1d8+2/19-20) or composite longbow +4 ranged (1d8+2/x3, 110 ft.) or 2 composite "
         "longbows +2 ranged (1d8+2/x3, 110 ft.)"),
        ("Kennel Hound", "medium", 13, 16, 12, 2, 40, 5, 5, 5, 1,
         "bite +3 melee (1d6+3)"),
    ],
    "later_power_attack": [
        ("Quarry Brute", "large", 105, 21, 8, -1, 30, 10, 9, 6, 8,
         "2 slams +12 melee (2d6+13, counts as magic) and gore +7 melee (1d8+9 plus 1d6 acid, counts as magic) or "
         "mud ball +8 ranged touch (2d6 plus slow, 30 ft. thrown)"),
    ],
    "paragraph_30": [
        ("Brannoc the Red", "medium", 52, 19, 12, 6, 20, 5, 6, 6, 2,
         "+1 bastard sword +11/+6 melee (1d10+6/19-20) or mighty composite longbow +9/+4 ranged (1d8+3/x3, 110 "
         "ft.)"),
    ],
    "paragraph_crit": [
        ("Watch Sergeant, male dwarf War3", "medium", 21, 17, 10, 0, 15, 5, 5, 1, 1,
         "dwarven waraxe +6 melee (1d10+2/x3) or light crossbow +3 ranged (1d8/19-20, 80 ft.)"),
    ],
    "paragraph_several": [
        ("Cave Lurkers", "small", 6, 15, 12, 1, 30, 5, 1, 1, 2,
         "2 claws +2 melee (1d4+1) and bite -3 melee (1d3 plus poison)"),
        ("Lurker Queen", "large", 52, 17, 9, 0, 20, 10, 5, 2, 6,
         "2 claws +9 melee (1d6+5, counts as magic) and bite +4 melee (1d8+2 plus poison, counts as magic) or spit"
         " +4 ranged touch (2d4 acid, max 30 ft., counts as magic)"),
    ],
    "paragraph_third_party": [
        ("Bog Stalker", "large", 34, 16, 11, 2, 40, 10, 7, 6, 2,
         "2 claws +7 melee (1d6+4) and bite +2 melee (1d8+2)"),
    ],
    "pathfinder_dragon": [
        ("Adult Ember Drake", "huge", 212, 29, 8, 4, 40, 10, 16, 10, 15,
         "bite +25 melee (2d8+15/19-20, reach 15 ft., counts as magic) and 2 claws +25 melee (2d6+10, counts as "
         "magic) and 2 wings +23 melee (1d8+5, counts as magic) and tail slap +23 melee (2d6+15, counts as magic)"),
    ],
    "pathfinder_ghost": [
        ("Barrow Shade", "medium", 47, 18, 18, 7, 60, 5, 6, 4, 6,
         "incorporeal touch +6 melee (1d6 plus 1d6 con drain) or ray of gloom +6 ranged touch (2d6 cold, 30 ft. "
         "thrown)"),
    ],
    "pathfinder_monk": [
        ("Hill Abbot", "medium", 55, 18, 17, 2, 40, 5, 10, 10, 8,
         "unarmed strike +8 melee (1d8+3) or flurry of blows +8/+8/+3 melee (1d8+3) or bomb +8 ranged (1d6+1 fire,"
         " 30 ft. thrown) or shuriken +7 ranged (1d2+3, 10 ft. thrown) or musket +7 ranged (1d12/x4, 30 ft. "
         "thrown)"),
    ],
    "pathfinder_npc": [
        ("Reed Marshal", "medium", 84, 22, 14, 7, 30, 5, 9, 9, 4,
         "+1 flaming longsword +14/+9 melee (1d8+7/17-20 plus 1d6 fire) and short sword +12 melee (1d6+2/19-20) or"
         " guisarme +14/+9 melee (2d4+6/x3) or +1 composite longbow +13/+8 ranged (1d8+5/x3, 110 ft.)"),
    ],
    "pathfinder_one_line": [
        ("Dock Tough", "medium", 11, 14, 12, 2, 30, 5, 3, 2, -1,
         "rapier +3 melee (1d6+1/18-20) or sap +3 melee (1d6+1 plus nonlethal) or composite longbow +4 ranged "
         "(1d8+1/x3, 110 ft.)"),
    ],
    "pathfinder_pdf": [
        ("Thorn Hag", "medium", 66, 19, 11, 1, 30, 5, 6, 7, 7,
         "bite +13 melee (1d6+6 plus 1d4 bleed) and 2 claws +13 melee (1d6+6/19-20 plus 1d6 acid plus grab) or 4 "
         "thorns +8 ranged (1d6+6, 30 ft. thrown)"),
    ],
    "pathfinder_swarm": [
        ("Cinder Gnat Swarm", "diminutive", 31, 15, 15, 1, 5, 0, 5, 3, 3,
         "swarm (2d6 plus poison plus distraction)"),
    ],
    "table_30_columns": [
        ("Ash Crawler, Small", "small", 4, 14, 14, 3, 30, 5, 2, 3, 0,
         "bite +4 melee (1d4-2 plus poison)"),
        ("Ash Crawler, Medium", "medium", 11, 14, 13, 3, 30, 5, 4, 3, 0,
         "bite +4 melee (1d6 plus poison)"),
        ("Ash Crawler, Large", "large", 22, 14, 11, 2, 40, 5, 5, 3, 1,
         "2 claws +4 melee (1d6+2) and bite -1 melee (1d8+1 plus poison)"),
    ],
    "table_30_pdf": [
        ("Mire Troll", "large", 63, 18, 11, 2, 20, 10, 11, 4, 3,
         "huge greatclub +9 melee (2d6+9) and bite +4 melee (1d6+3 plus disease) or 2 claws +9 melee (1d6+6) and "
         "bite +4 melee (1d6+3 plus disease) or rock +5 ranged (2d6+6, 120 ft. thrown)"),
    ],
    "table_35_forms": [
        ("Werestoat, Human Form", "medium", 18, 15, 11, 1, 30, 5, 6, 4, 2,
         "rapier +3 melee (1d6+1/18-20) or light crossbow +3 ranged (1d8/19-20, 80 ft.)"),
        ("Werestoat, Hybrid Form", "medium", 18, 19, 15, 5, 30, 5, 7, 8, 2,
         "2 claws +7 melee (1d4+3) and bite +2 melee (1d6+1 plus disease)"),
    ],
    "table_35_shared_cells": [
        ("Lesser Gloom", "medium", 19, 13, 13, 2, 40, 5, 1, 3, 4,
         "incorporeal touch +3 melee (strength damage)"),
        ("Greater Gloom", "large", 58, 14, 14, 2, 40, 10, 3, 5, 7,
         "2 incorporeal touches +6 melee (1d8 plus energy drain)"),
    ],
    "table_35_wiki": [
        ("Clockwork Ox", "large", 74, 22, 8, -1, 30, 5, 2, 1, 2,
         "gore +12 melee (2d6+10/19-20/x3) and 2 hooves +7 melee (1d6+3) or steam jet +4 ranged touch (3d6 fire, "
         "30 ft.)"),
    ],
}
# fmt: on

LATER = "Gnasher CR 1\nN Medium animal\nInit +0\nAC 12\nhp 9 (2d8)\nFort +1, Ref +1, Will +1\nSpeed 30 ft.\n"
LATER += "Melee bite +1 (1d6)\n"
OLD_TABLE = "Gnasher\nMedium-Size Beast\nHit Dice: 2d8 (9 hp)\nAC: 12\nAttacks: {}\nDamage: {}\n"


def read(text):
    [reading] = read_stat_blocks(text)
    return reading


def figures(creature):
    names = ("name", "size", "hp", "ac", "touch_ac", "initiative", "speed_ft", "reach_ft", "fort", "ref", "will")
    creature = replace(creature, speed_ft=next(iter(creature.speeds_ft.values())))
    return (
        *(getattr(creature, name) for name in names),
        write_attacks(creature.routines, creature.reach_ft, creature.size),
    )


@pytest.mark.parametrize("name", BLOCKS)
def test_each_layout_reads_right(name):
    assert [figures(reading.creature) for reading in read_stat_blocks(BLOCKS[name])] == EXPECTED[name]


@pytest.mark.parametrize("damage", DAMAGE)
def test_pasting_changes_no_figure(damage):
    for name in ("pathfinder_npc", "later_encounter", "paragraph_several", "table_35_forms", "table_30_pdf"):
        readings = read_stat_blocks(DAMAGE[damage](BLOCKS[name]))
        assert [figures(reading.creature)[1:] for reading in readings] == [row[1:] for row in EXPECTED[name]], name


def test_a_row_whose_columns_cannot_be_told_apart_is_named():
    first, *_ = read_stat_blocks(BLOCKS["table_30_columns"].lower())
    assert first.creature.routines == ()
    assert 'The row "bite +4 melee bite +4 melee 2 claws' in first.warnings[0]


def test_blocks_of_different_layouts_can_be_pasted_together():
    names = ("table_35_wiki", "pathfinder_swarm", "paragraph_30", "later_barbarian", "table_30_pdf")
    readings = read_stat_blocks("\n".join(BLOCKS[name] for name in names))
    assert [figures(reading.creature) for reading in readings] == [EXPECTED[name][0] for name in names]


def test_traits_are_applied_or_named():
    brute = read(BLOCKS["later_power_attack"]).creature
    assert (brute.fearless, str(brute.reduction)) == (True, "10/adamantine and magic")
    assert (brute.vulnerable, brute.immune) == (("sonic",), ("fear", "petrification"))
    assert (brute.fast_healing, brute.spell_resistance, brute.miss_chance, brute.burrow_ft) == (3, 19, 20, 10)
    assert brute.left_to_game_master == ("aura: stench (30 ft., DC 17)", "slow", "other spells: soften earth and stone")
    assert brute.notes == ("darkvision 60 ft.", "tremorsense 30 ft.")


def test_what_is_listed_among_resistances_is_not_one():
    creature = read(LATER + "Resist evasion, fire 5").creature
    assert (creature.traits, creature.resist, creature.left_to_game_master) == (("evasion",), (("fire", 5),), ())


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("Home\nFeats\nSpells\n", ""),
        ("Attack\nIt keeps its weapons.\nHit Dice\nRoll them again.\n", ""),
        ("", "\nMaking one\nCR: Add 1.\nArmor Class: Add 2.\nHit Dice: Roll d8s."),
    ],
)
def test_a_menu_or_a_templates_rules_round_a_block_change_nothing(above, below):
    assert read(above + LATER + below).creature == read(LATER).creature


def test_a_second_form_has_the_feats_of_the_first_with_its_own_dexterity():
    assert [reading.creature.opportunities for reading in read_stat_blocks(BLOCKS["table_35_forms"])] == [2, 6]


def test_a_word_that_the_printer_broke_is_joined():
    assert str(read(LATER + "SQ damage reduc-\ntion 5/silver, low-\nlight vision").creature.reduction) == "5/silver"


@pytest.mark.parametrize(
    ("printed", "speeds", "named"),
    [
        ("40 ft. (30 ft. in breastplate); fly 50 ft.", {"walk": 30, "fly": 50}, ()),
        ("20 ft. (30 ft. without armor)", {"walk": 20}, ()),
        ("50 ft. (35 ft. in barding)", {"walk": 35}, ()),
        ("0 ft., fly 60 ft. (perfect)", {"fly": 60}, ()),
        ("swim 60 ft., jet 200 ft.", {"swim": 60}, ("jet 200 ft.",)),
        ("8 squares", {"walk": 40}, ()),
    ],
)
def test_speeds(printed, speeds, named):
    reading = read(LATER.replace("30 ft.", printed))
    assert (reading.creature.speeds_ft, reading.creature.left_to_game_master, reading.warnings) == (speeds, named, ())


@pytest.mark.parametrize(
    ("attacks", "damage", "line"),
    [
        ("Club +2 melee", "1d6+1", "club +2 melee (1d6+1)"),
        ("2 claws +6 melee", "2 claws 1d4+2 and 1d6 fire", "2 claws +6 melee (1d4+2 plus 1d6 fire)"),
        ("Bite +9 melee, wing +4 melee", "1d4 wing, 2d6 bite", "bite +9 melee (2d6) and wing +4 melee (1d4)"),
        (
            "Club +7 melee (or lance +7 melee), hoof +3 melee",
            "Club 1d6 (or lance 1d8), hoof 1d4",
            "club +7 melee (1d6) and hoof +3 melee (1d4) or lance +7 melee (1d8) and hoof +3 melee (1d4)",
        ),
    ],
)
def test_the_old_tables_damage_line_is_matched_to_its_attacks(attacks, damage, line):
    assert write_attacks(read(OLD_TABLE.format(attacks, damage)).creature.routines) == line


@pytest.mark.parametrize(
    ("printed", "typed", "told"),
    [
        ("Gnasher ", "", "Cannot find the name"),
        ("Medium ", "", "Cannot find the size"),
        (" animal", "", "Cannot find the creature's type"),
        ("Medium", "Huge", "Cannot find the reach. It is taken as 10 ft."),
        ("Init +0", "", "Cannot find the initiative"),
        ("30 ft.", "9 m", 'Cannot read the speed in "9 m"'),
        ("Ref +1,", "", "Reflex save"),
        ("hp 9 (2d8)", "HD 2d8+2", "taken as 11, the average"),
        ("hp 9", "hp 9, 8, 7", "several hit point totals"),
        ("Melee bite +1 (1d6)", "", "no line of attacks"),
        ("(1d6)", "(1d6), claw (1d4)", 'Cannot find the attack bonus in "claw (1d4)"'),
        ("Melee bite", "Ranged gizmo", "increment of 30 ft."),
        ("Melee bite", "Ranged rock", 'The range of "rock" is not printed'),
        ("(2d8)", "(2d8); DR 5/+2", "is read as 5/magic"),
        ("(1d6)", "(1d6)\nFeats Combat Reflexes", "needs a Dexterity score"),
    ],
)
def test_nothing_is_assumed_silently(printed, typed, told):
    assert read(LATER).warnings == ()
    assert told in " ".join(read(LATER.replace(printed, typed)).warnings)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "Cannot find the hit points"),
        (LATER.replace("AC 12", ""), "Cannot find the armor class"),
        ('{"name": "Gnasher", "ac": 12, "hp": 9}', "This is JSON"),
        (LATER.replace("hp 9", "hp 99999999"), "hp"),
        (LATER * (limits.PASTED_CREATURES + 1), "limited to 50 creatures"),
        ("x" * (limits.PASTE_LENGTH + 1), "limited to 200,000 characters"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, told):
    with pytest.raises(BadFile, match=told):
        read_stat_blocks(text)


@pytest.mark.parametrize("name", ["Болотный тролль", "沼の巨人", "غول", "Trøll <b> & Co"])
def test_a_name_in_any_script_is_kept(name):
    assert read(LATER.replace("Gnasher", name)).creature == replace(read(LATER).creature, name=name)


def test_mangled_blocks_give_a_creature_that_can_be_kept_or_a_clear_error():
    scraps = [*"()[]/+-d0½\t\n;,:|٣²\0", "99999999999", " or ", " plus ", "0d0", "1/0", "Melee ", "AC ", "hp ", "CR "]
    scraps += ["HD ", "#AT ", "THAC0 ", "1-8", " x ", "Hit: ", "DC 0", "0 ft.", "0/day-", ". ", "ML "]
    dice, outcomes = random.Random(5), set()
    others = [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).with_name("other_blocks").iterdir())]
    for _ in range(400):
        text = dice.choice([*BLOCKS.values(), *others])
        for _ in range(dice.randint(1, 30)):
            place = dice.randrange(len(text))
            text = text[:place] + dice.choice(scraps) + text[place + dice.choice((0, 0, 9)) :]
        try:
            creatures = [reading.creature for reading in read_stat_blocks(text)]
        except BadFile as error:
            outcomes.add("refused")
            assert all(problem.cause for problem in error.problems)
        else:
            outcomes.add("read")
            assert [CreatureEntry.of(each).creature(each.name) for each in creatures] == creatures
    assert outcomes == {"read", "refused"}
