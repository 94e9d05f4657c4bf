from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.board.creature import Attack
from game.board.dice import Dice
from game.board.effects import DamageEffect
from game.files.creatures import read_attacks, read_dice, write_attacks
from game.files.creatures.notation import read_feet
from game.files.problems import BadFile

FALCHION = Attack("falchion", "melee", 4, Dice(2, 4, 4), threat=18, qualities=("slashing",))
JAVELIN = Attack("javelin", "ranged", 1, Dice(1, 6, 3), increment_ft=30, thrown=True, qualities=("piercing",))


def only(line, reach_ft=5, size="medium"):
    [[attack]] = read_attacks(line, reach_ft, size)
    return attack


@pytest.mark.parametrize(
    "line",
    [
        "Falchion +4 melee (2d4+4/18-20) or javelin +1 ranged (1d6+3, 30 ft. thrown)",
        "FALCHION +4 MELEE (2D4 + 4/18–20); OR JAVELIN +1 RANGED (1D6 + 3)",
        "falchion+4 melee (2d4+4/18−20/×2), javelin + 1 ranged (1d6+3, 30' thrown).",
        "mwk\u00a0falchion +4 (2d4+4, crit 18-20) or javelin +1 (1d6+3; range 30 feet, thrown)",
        "+4 melee (2d4+4/18-20, falchion) or +1 ranged (1d6+3, javelin)",
        "falchion ＋４ melee [2d4+4/18-20]\nor javelin +1* ranged (1d6+3",
    ],
)
def test_a_line_reads_the_same_however_it_is_typed(line):
    assert read_attacks(line) == ((FALCHION,), (JAVELIN,))


@pytest.mark.parametrize(
    ("line", "rolls"),
    [
        ("2 claws +9 melee (1d6) and bite +4 melee (1d8)", [("claw", 9), ("claw", 9), ("bite", 4)]),
        ("greatclub +16/+11 melee (2d8)", [("greatclub", 16), ("greatclub", 11)]),
        ("two hooves -1 melee (1d4)", [("hoof", -1)] * 2),
        ("claws (2) +5 (1d4)", [("claw", 5)] * 2),
        ("claw x3 +5 (1d4)", [("claw", 5)] * 3),
        ("ball and chain +2 melee (1d8)", [("ball and chain", 2)]),
        ("+1 two-bladed sword +7 melee (1d8)", [("+1 two-bladed sword", 7)]),
        ("меч +3 melee (1d8) and 2 爪 +1 melee (1d4)", [("меч", 3), ("爪", 1), ("爪", 1)]),
    ],
)
def test_a_routine_has_an_attack_for_each_roll(line, rolls):
    [routine] = read_attacks(line)
    assert [(attack.name, attack.bonus) for attack in routine] == rolls


@pytest.mark.parametrize(
    ("line", "figures"),
    [
        ("bite +1 (1d6+2/19-20/x3)", {"damage": Dice(1, 6, 2), "threat": 19, "critical": 3}),
        ("bite +1 (1d6 plus 2d6 fire plus poison)", {"extra": (DamageEffect(Dice(2, 6), "fire"),), "rider": "poison"}),
        ("bite +1 (1d6 plus 1d4 Str)", {"extra": (), "rider": "1d4 str"}),
        ("touch +1 melee (1d4 Wisdom drain)", {"damage": None, "touch": True, "rider": "1d4 wisdom drain"}),
        ("web +5 ranged (DC 12, 2 hp)", {"damage": None}),
        ("bite +1 (1)", {"damage": Dice(bonus=1)}),
        ("swarm (2d6)", {"automatic": True, "damage": Dice(2, 6)}),
        ("spark +1 melee (1d8 electricity)", {"qualities": ("electricity", "energy")}),
        ("+1 holy silver mace +1 (1d8)", {"qualities": ("bludgeoning", "good", "magic", "silver")}),
        ("paw +1 (1d8, counts as cold iron and evil)", {"qualities": ("cold iron", "evil")}),
        ("longspear +1 melee (1d8)", {"reach_ft": 10}),
        ("tongue +1 melee (1d8, reach 15 ft.)", {"reach_ft": 15}),
        ("composite longbow (+4 Str bonus) +5 ranged (1d8)", {"increment_ft": 110, "thrown": False}),
        ("crossbow, heavy +5 ranged (1d10)", {"increment_ft": 120, "reloads": True}),
        ("javelin +1 ranged (1d6, 40 ft.)", {"increment_ft": 40, "thrown": False}),
        ("ray +1 ranged touch (1d6, max 60 ft.)", {"increment_ft": None, "max_range_ft": 60, "touch": True}),
        ("short bow +2 ranged (1d6, 50/100/150 ft.)", {"bands_ft": (50, 100, 150)}),
    ],
)
def test_what_the_name_and_the_brackets_say(line, figures):
    attack = only(line)
    assert attack == replace(attack, **figures)
    assert only(write_attacks(((attack,),))) == attack


def test_a_reach_weapon_doubles_its_wielders_reach():
    wielders = (0, "tiny"), (5, "medium"), (10, "large")
    assert [only("glaive +1 (1d10)", *wielder).reach_ft for wielder in wielders] == [5, 10, 20]


def test_a_reach_that_is_long_for_its_size_has_the_weapon_counted_in():
    pike = only("pike +1 (1d8)", 10, "medium")
    assert pike.reach_ft is None
    assert write_attacks(((replace(pike, reach_ft=20),),), 10, "medium") == "pike +1 melee (1d8, reach 20 ft.)"


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("sword melee (1d8)", "Cannot find the attack bonus"),
        ("sword +1 melee", "has no damage"),
        ("gizmo +1 ranged (1d6)", "need a range"),
        ("dagger +1 melee (1d4, 10 ft. thrown)", "melee attack with a range"),
        ("1d4 quills +1 melee (1d6)", "no fixed number"),
        ("sword +1 melee (1d8, 1d6)", "more damages than attacks"),
        ("sword +1 melee (2 claws 1d4)", "Cannot read"),
        ("club +1 melee (or 2 claws +9 melee)", "Cannot read"),
        ("bow +1 ranged (1d6, 150/100/50 ft.)", "must rise"),
        ("bite +1 (9999d6)", "limit"),
        ("5000 bites +1 (1d6)", "limit"),
        ("bite +1 (1d6) or " * 400, "limited"),
    ],
)
def test_a_doubtful_line_is_refused_with_its_cause(line, told):
    with pytest.raises(BadFile, match=told):
        read_attacks(line)


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("2 fists +11 (2d6+7) melee", "2 fists +11 melee (2d6+7)"),
        ("bite +8 (2d6) 2 claws +6 (1d4)", "bite +8 (2d6) and 2 claws +6 (1d4)"),
        ("axe +7 (1d12) ordagger +6 (1d4)", "axe +7 (1d12) or dagger +6 (1d4)"),
        ("axe +7 (1d12) or orc double axe +6 (1d4)", "axe +7 (1d12) or +6 melee (1d4, orc double axe)"),
        ("club +1 (1d10) +1d6 Fire", "club +1 (1d10 plus 1d6 fire)"),
        ("club +1 (1d8/19-20plus sleep)", "club +1 (1d8/19-20 plus sleep)"),
        ("club +1 (1d8 (+1d6 on a critical))", "club +1 (1d8 plus 1d6 on a critical)"),
        ("club +1 (1-8+1 plus 2-7 fire)", "club +1 (1d8+1 plus 1d6+1 fire)"),
        ("club +1 (2-20/19-20)", "club +1 (2d10/19-20)"),
    ],
)
def test_a_line_as_it_is_really_printed(printed, meant):
    assert read_attacks(printed) == read_attacks(meant)


def test_dice_as_a_range():
    ranges = {"1-6": "1d6", "2-8": "2d4", "2-7": "1d6+1", "3-18": "3d6", "4-14": "2d6+2", "0-3": "1d4-1", "3-1": "2"}
    assert {typed: str(read_dice(typed)) for typed in ranges} == ranges


def test_dice_and_feet_as_people_type_them():
    assert [read_dice(text) for text in ("1D8 + 2", "d6", "2d4 – 1", "7")] == [
        Dice(1, 8, 2),
        Dice(1, 6),
        Dice(2, 4, -1),
        Dice(bonus=7),
    ]
    assert [read_feet(text) for text in ("30 ft.", "30'", "2½ feet", "2-1/2", "1,200 ft")] == [30, 30, 2.5, 2.5, 1200]


WORDS = "bite bow 2 +4 -1 / ( ) 1d6 x3 19-20 or and plus , ; melee ranged touch fire 30 ft. thrown swarm 0 ½"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=14).map(" ".join) | st.text())
def test_any_line_is_refused_or_survives_being_written(line):
    try:
        routines = read_attacks(line)
    except BadFile as error:
        assert str(error)
    else:
        assert read_attacks(write_attacks(routines)) == routines
