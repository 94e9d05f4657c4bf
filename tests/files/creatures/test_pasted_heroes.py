import pytest

from game.files.creatures.pasting.stat_blocks import read_stat_blocks
from game.files.emblems import emblem_of


def hero(classes, line=""):
    text = f"Odo CR 7\nMale human {classes}\nLG Medium humanoid\nInit +0\nAC 21\nhp 49 (7 HD)\nMelee mace +8 (1d8+3)\n"
    return read_stat_blocks(f"{text}{line}\nAbilities Str 14, Dex 10, Con 14, Int 10, Wis 18, Cha 16")[0].creature


@pytest.mark.parametrize(
    ("classes", "listed", "level", "uses"),
    [
        ("cleric 7", "turn undead 5/day (+4, 2d6+10, 8th)", 8, 5),
        ("cleric of Aln 7", "turn undead", 7, 6),
        ("Clr2/Pal5", "turn undead 4/day", 4, 4),
    ],
)
def test_turning_undead_is_applied(classes, listed, level, uses):
    odo = hero(classes, f"Special Actions {listed}")
    assert [(each.name, str(each.hit_dice), each.uses) for each in odo.spells] == [
        ("Turn undead", f"2d6+{level}", uses)
    ]
    assert odo.left_to_game_master == ()


def test_turning_with_no_level_is_left_to_the_game_master():
    odo = hero("fighter 7", "Special Actions turn undead")
    assert (odo.spells, odo.left_to_game_master) == ((), ("turn undead",))


def test_the_emblem_is_that_of_the_highest_class():
    assert [emblem_of(hero(each)) for each in ("rogue 2/wizard 5", "Clr7", "fighter 7")] == ["wizard", "cross", "mace"]


def test_rapid_shot_is_no_effect_of_a_hit():
    odo = hero("ranger 7", "Ranged longbow +11/+11/+6 (1d8+3/x3) with Rapid Shot")
    assert [(shot.bonus, shot.rider) for shot in odo.routines[1]] == [(11, ""), (11, ""), (6, "")]
    assert odo.left_to_game_master == ()


def test_spells_that_share_slots_have_no_more_uses_than_there_are_slots():
    known = "Spells Known (CL 5th):\n1st (2/day)—magic missile, identify, sleep, burning hands"
    odo = hero("sorcerer 5", known)
    assert [(each.name, each.uses) for each in odo.spells] == [("Magic missile", 1), ("Sleep", 1)]
    assert "other spells: identify, burning hands" in odo.left_to_game_master


def test_uses_are_read_in_words():
    breath = "Special Attacks breath weapon (30-ft. cone, 4d6 fire damage, Reflex DC 14 half, four times per day)"
    assert [(each.uses, each.recharge) for each in hero("fighter 7", breath).abilities] == [(4, None)]
