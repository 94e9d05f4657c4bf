"""Stat blocks as a scan or a PDF leaves them: each figure is read right, or named in a warning."""

import pytest

from game.files.creatures import read_attacks, write_attacks
from game.files.creatures.pasting.stat_blocks import read_stat_blocks
from game.files.problems import BadFile
from tests.files.creatures.test_stat_blocks import BLOCKS, LATER, read

BITE = "bite +1 (1d6)"
IMPS = (
    "Bog Imp Bog Imp Elder\nSmall Fey Medium Fey\nHit Dice: 2d6 (7 hp) 6d6+6 (27 hp)\nInitiative: +2 +1\n"
    "Speed: {speed}\nArmor Class: {ac}\nAttack: Dagger +1 melee (1d4) Claw +5 melee (1d6)\n"
    "Space/Reach: 5 ft./5 ft. 5 ft./5 ft.\nSaves: Fort +0, Ref +5, Will +3 Fort +3, Ref +6, Will +6\n"
)


def line_and_warnings(text):
    reading = read(text)
    return write_attacks(reading.creature.routines), reading.warnings


@pytest.mark.parametrize(
    ("printed", "bonuses"),
    [
        ("2 mwk daggers +8/+8 (1d4)", [8, 8]),
        ("2 daggers +8/+8/+3 (1d4)", [8, 8, 3]),
        ("+12/+12 (1d8+7, 2 claws)", [12, 12]),
        ("2 daggers +8/+3 (1d4)", [8, 3, 8, 3]),
    ],
)
def test_a_pair_of_weapons_with_a_bonus_for_each_is_not_counted_twice(printed, bonuses):
    [routine] = read(LATER.replace(BITE, printed)).creature.routines
    assert [attack.bonus for attack in routine] == bonuses


@pytest.mark.parametrize(
    ("line", "bonuses"),
    [
        ("2 daggers +8/+8/+3 melee (1d4)", [8, 8, 3]),
        ("2 daggers +8/+3 melee (1d4)", [8, 3, 8, 3]),
        ("dagger +8/+8/+3/+8/+8/+3 melee (1d4)", [8, 8, 3, 8, 8, 3]),
    ],
)
def test_a_files_own_line_counts_weapons_as_a_paste_does(line, bonuses):
    routines = read_attacks(line)
    assert [attack.bonus for attack in routines[0]] == bonuses
    assert read_attacks(write_attacks(routines)) == routines


def test_a_weapon_that_the_full_attack_leaves_out_is_named():
    block = "Thug\nHit Dice: 1d8 (4 hp)\nArmor Class: 12\nAttack: Club +1 melee (1d6) or sap +1 melee (1d4)\n"
    line, warnings = line_and_warnings(block + "Full Attack: Club +1 melee (1d6)")
    assert line == "club +1 melee (1d6)"
    assert [each for each in warnings if "Full Attack" in each] == [
        '"sap" is not on the Full Attack line, and is left out.'
    ]


@pytest.mark.parametrize("foot", ["42", "42\nCHAPTER 3: BEASTS", "BEASTS\n42"])
def test_a_page_number_is_no_count_of_attacks(foot):
    assert line_and_warnings(LATER.replace(BITE, f"{BITE} and\n{foot}\nclaw +0 (1d4)")) == (
        "bite +1 melee (1d6) and claw +0 melee (1d4)",
        (f'"{" ".join(foot.split())}" is taken for a page number, and left out.',),
    )


def test_a_footnote_under_an_attack_does_not_spoil_it():
    text = LATER.replace(BITE, "greataxe +11* (1d12+10*/x3)\n*includes 2-point Power Attack")
    assert line_and_warnings(text) == ("greataxe +11 melee (1d12+10/x3)", ())


@pytest.mark.parametrize(
    ("printed", "copied", "warning"),
    [
        ("AC 12", "AC 1 2", '"1 2" in the armor class looks like a broken number. Check what was read.'),
        ("hp 9", "hp 1O5", '"1O5" in the hit points looks like a broken number. Check what was read.'),
        ("30 ft.", "3 0 ft.", '"3 0" in the speed looks like a broken number. Check what was read.'),
        ("Ref +1", "Ref +1 0", '"1 0" in the saves looks like a broken number. Check what was read.'),
        ("(1d6)", "(ld6+2)", 'The damage "ld6" looks misprinted. Check what was read.'),
        ("(1d6)", "(1d61)", 'The damage "1d61" looks misprinted. Check what was read.'),
        ("(1d6)", "(1d8+219-20)", 'The damage "1d8+219-20" looks misprinted. Check what was read.'),
        ("Will +1", "Will 1", '"Will 1" has no sign, and is taken as a bonus. Check that no minus was lost.'),
        ("Init +0", "Init 1", '"Init 1" has no sign, and is taken as a bonus. Check that no minus was lost.'),
        ("30 ft.", "30 ft.\nSpace 3 m; Reach 3 m", 'Cannot read the reach in "3 m". It is taken as 5 ft.'),
    ],
)
def test_a_figure_that_copying_has_spoilt_is_named(printed, copied, warning):
    assert read(LATER.replace(printed, copied)).warnings == (warning,)


def test_a_block_typed_with_no_signs_has_lost_none():
    reading = read(LATER.replace("Fort +1, Ref +1, Will +1", "Fort 1, Ref 2, Will 3").replace("Init +0", "Init 4"))
    assert (reading.creature.will, reading.creature.initiative, reading.warnings) == (3, 4, ())


def test_sound_blocks_have_no_misprints():
    warnings = [each for text in BLOCKS.values() for reading in read_stat_blocks(text) for each in reading.warnings]
    assert [each for each in warnings if "Check " in each or "page number" in each] == []


def test_a_reach_in_squares_is_in_fives_of_feet():
    assert read(LATER + "Space 2 squares; Reach 2 squares").creature.reach_ft == 10


@pytest.mark.parametrize(("rating", "challenge"), [("CR —", ""), ("CR 0.5", "0.5")])
def test_an_odd_rating_leaves_the_name_alone(rating, challenge):
    creature = read(LATER.replace("CR 1", rating)).creature
    assert (creature.name, creature.challenge) == ("Gnasher", challenge)


@pytest.mark.parametrize(
    ("description", "increment_ft", "warned"),
    [
        ("Its thrown rocks have a range increment of\n140 feet.", 140, False),
        ("The range increment is 180 feet for its thrown rocks.", 180, False),
        ("Its bow has a range increment of 140 feet. It also throws rocks.", 120, True),
        (
            "Its rocks have a range increment of 90 feet. An elder's rocks have a range increment of 150 feet.",
            120,
            True,
        ),
    ],
)
def test_a_rocks_range_is_taken_from_the_description(description, increment_ft, warned):
    reading = read(LATER.replace("Melee bite", "Ranged rock") + f"SPECIAL ABILITIES\n{description}")
    warning = 'The range of "rock" is not printed with the attack. It is given an increment of 120 ft.'
    assert (reading.creature.routines[0][0].increment_ft, reading.warnings) == (increment_ft, (warning,) * warned)


def test_the_wrap_of_a_row_that_has_run_together_is_no_border():
    young, elder = read_stat_blocks(IMPS.format(speed="20 ft. 40 ft.,\nswim 30 ft.", ac="13 15"))
    assert (young.creature.speed_ft, elder.creature.speed_ft) == (20, 40)
    assert young.warnings == elder.warnings == ('"swim 30 ft." may belong to any column, and is given to the last.',)


def test_cells_on_lines_of_their_own_need_no_warning():
    readings = read_stat_blocks(IMPS.format(speed="20 ft.,\nswim 30 ft.\n40 ft.", ac="13\n15"))
    assert [(each.creature.speed_ft, each.creature.ac, each.warnings) for each in readings] == [
        (20, 13, ()),
        (40, 15, ()),
    ]


def test_columns_copied_across_line_by_line_are_refused_with_the_remedy():
    with pytest.raises(BadFile, match="The table has 2 columns, but they have run together"):
        read_stat_blocks(IMPS.format(speed="20 ft. 40 ft.", ac="13 (+1 size, 15 (+1 Dex,\n+2 Dex) +4 natural)"))
