from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from game.board.creature import Attack, Reduction
from game.board.dice import Dice
from game.board.effects import Condition
from game.engine.orders import (
    Declare,
    Heal,
)
from game.engine.refusal import Refusal
from game.folders import ASSETS
from game.rules.action_scene.weapons.criticals import verdict
from tests.effects import names
from tests.fields import box, give, lines, piece
from tests.rules.action_scene.scenes import (
    ARCHER,
    BOW,
    BRUTE,
    FIGHTER,
    RULES,
    SWORD,
    armed,
    asked,
    attack,
    declare,
    duel,
    foe,
    hero,
    needs,
    plan,
    scene,
)

CLAW = Attack("claw", "melee", 0, Dice(1, 4))
BEAST = replace(FIGHTER, routines=((CLAW, CLAW, CLAW),))


@pytest.mark.parametrize(("d20", "dice", "hp"), [(12, [3], 36), (11, [], 40)])
def test_the_roll_needed_is_thac0_less_ac_less_modifiers(d20, dice, hp):
    match = duel()
    events = attack(match, "Foe", d20, *dice)
    assert f"rolled {d20}, needing 12 (THAC0 19; AC 6; +1 sword)" in lines(events)[0]
    assert piece(match, "Foe").hp == hp


@pytest.mark.parametrize(("ac", "dice", "hp"), [(-10, [20, 1], 38), (30, [1], 40)])
def test_a_20_hits_and_a_1_misses_and_nothing_more_with_criticals_off(ac, dice, hp):
    match = duel(hero(), foe(creature=replace(BRUTE, ac=ac)), criticals="off")
    attack(match, "Foe", *dice)
    assert (piece(match, "Foe").hp, names(match, "Hero")) == (hp, [])


def test_a_hit_deals_at_least_1():
    match = duel(hero(creature=armed(FIGHTER, replace(SWORD, damage=Dice(1, 4, -3)))), foe())
    attack(match, "Foe", 12, 1)
    assert piece(match, "Foe").hp == 39


def test_damage_reduction_counts():
    match = duel(hero(), foe(creature=replace(BRUTE, reduction=Reduction(5))))
    attack(match, "Foe", 12, 8)
    assert piece(match, "Foe").hp == 36


@pytest.mark.parametrize(("gap_ft", "needed"), [(50, 10), (51, 11), (100, 11), (101, 12), (150, 12)])
def test_range_bands(gap_ft, needed):
    assert needs(scene(hero(creature=ARCHER), foe(x=10.5 + gap_ft / 10)), "Hero", "Foe", "short bow") == needed


def test_beyond_long_range_is_refused():
    match = duel(hero(creature=ARCHER), foe(x=25.6), foe("Near", 15))
    with pytest.raises(Refusal, match="151 ft away, and the short bow carries 150 ft"):
        attack(match, "Foe", weapon="Shortbow")


def test_woods_give_cover_and_walls_block():
    woods = scene(hero(creature=ARCHER), foe(x=14), terrain=[box("woods", 13, 8, 16, 12)])
    assert needs(woods, "Hero", "Foe", "short bow") == 14
    wall = scene(hero(creature=ARCHER), foe(x=14), terrain=[box("wall", 12, 8, 12.2, 12)])
    assert plan(wall, "Hero", "Foe", "short bow").refusal.rule == "sight"


def test_the_engaged_shoot_only_if_they_have_nothing_else():
    assert plan(duel(hero(creature=ARCHER), foe()), "Hero", "Foe", "short bow").refusal.rule == "missiles"
    assert needs(duel(hero(creature=armed(FIGHTER, BOW)), foe()), "Hero", "Foe") == 10


def test_a_routine_can_be_shared_out():
    match = duel(hero(creature=BEAST), foe(hp=2), foe("Other", 9))
    attack(match, "Other", 13, 1, count=1)
    attack(match, "Foe", 13, 2)
    attack(match, "Other", 13, 4)
    assert (piece(match, "Foe").state, piece(match, "Other").hp, match.board.turn) == ("dead", 35, 2)


def test_a_natural_20_doubles_the_whole_total():
    match = duel()
    attack(match, "Foe", 20, 5)
    assert piece(match, "Foe").hp == 40 - 12


def test_a_natural_1_in_round_3_loses_round_4():
    match = declare(declare(scene(hero(creature=BEAST), foe())))
    attack(declare(match, Hero="stand attack"), "Foe", 1)
    assert asked(match) == (4, "declarations", "Foe")
    assert "Hero could not act: lost turn." in lines(give(match, Declare("Foe")))
    assert asked(declare(match, Hero="stand attack")) == (5, "combat", "Hero")


@pytest.mark.parametrize(
    ("d20", "d100", "result"),
    [
        *[(18, 5, "critical"), (18, 6, "hit"), (13, 1, "hit"), (20, 7, "critical"), (20, 8, "hit")],
        *[(12, 1, "fumble"), (12, 2, "miss"), (1, 12, "fumble"), (1, 13, "miss")],
    ],
)
def test_charts_needing_13(d20, d100, result):
    match = duel(hero(), foe(creature=replace(BRUTE, ac=5)), criticals="charts")
    more = {"critical": [3, 5], "hit": [3], "fumble": [1], "miss": []}[result]
    said = lines(attack(match, "Foe", d20, d100, *more))[0]
    assert "needing 13" in said and said.endswith(f": a {result.replace('critical', 'critical hit')}.")
    assert piece(match, "Foe").hp == {"critical": 32, "hit": 36}.get(result, 40)
    assert names(match, "Hero") == ["off balance"] * (result == "fumble")


@pytest.mark.parametrize(
    ("d20", "more", "ending"),
    [
        (18, [3], "), then 57 on d100 for a 5% chance of a critical: a hit."),
        (10, [], "), then 57 on d100 for a 3% chance of a fumble: a miss."),
        (13, [3], "): a hit."),
    ],
)
def test_the_log_says_what_the_d100_was_for(d20, more, ending):
    match = duel(hero(), foe(creature=replace(BRUTE, ac=5)), criticals="charts")
    assert lines(attack(match, "Foe", d20, 57, *more))[0].endswith(ending)


def test_charts_needing_14_over_all_2000_pairs():
    found = Counter(verdict("charts", 14, d20, d100) for d20, d100 in product(range(1, 21), range(1, 101)))
    assert (found["critical"], found["fumble"]) == (21, 91)


def test_a_margin_below_0_is_0():
    assert (verdict("charts", 25, 20, 1), verdict("charts", -3, 1, 1)) == ("hit", "miss")


@pytest.mark.parametrize(
    ("dice", "hp", "left"),
    [
        ([1, 6], 30, []),
        ([9, 2], 34, ["dropped spear"]),
        ([11, 2], 34, ["prone"]),
        ([14, 2], 34, ["stunned"]),
        ([16], 32, ["lamed"]),
        ([18], 32, ["dropped spear", "maimed"]),
        ([20], 0, []),
    ],
)
def test_each_kind_of_critical_is_applied(dice, hp, left):
    match = duel(criticals="charts")
    attack(match, "Foe", 20, 1, 3, *dice)
    assert (piece(match, "Foe").hp, names(match, "Foe")) == (hp, left)


def test_the_slain_have_no_save():
    match = declare(scene(hero(), foe(), criticals="charts"), Foe="stand attack")
    attack(match, "Hero", 20, 1, 3, 20)
    assert piece(match, "Hero").state == "dead"


def test_healing_ends_a_laming_but_not_a_maiming():
    match = duel(criticals="charts")
    attack(match, "Foe", 20, 1, 1, 16)
    attack(declare(match, Hero="stand attack"), "Foe", 20, 1, 1, 18)
    assert RULES.mobility(match.board, piece(match, "Foe")).allowance_in == 1.5
    give(match, Heal("Foe", 1))
    assert names(declare(match), "Foe") == ["maimed"]
    assert needs(match, "Foe", "Hero") == 19


def test_a_dropped_weapon_is_gone_for_the_next_round():
    match = duel(criticals="charts")
    attack(match, "Foe", 2, 1, 11)
    assert plan(match, "Hero", "Foe").refusal.reason == "Hero has dropped the sword."
    assert needs(declare(match), "Hero", "Foe") == 12


def test_a_claw_is_never_dropped_and_a_fumble_ends_the_routine():
    match = duel(hero(creature=BEAST), foe(), criticals="charts")
    attack(match, "Foe", 2, 1, 11)
    assert (names(match, "Hero"), match.board.turn) == ([], 2)


def test_a_fumble_can_draw_the_attackers_own_blood():
    match = duel(criticals="charts")
    attack(match, "Foe", 2, 1, 17, 3)
    assert piece(match, "Hero").hp == 17


def test_a_scenarios_own_chart_is_rolled_on_its_own_die():
    own = '[[row]]\nup_to = 1\ntext = "Ouch"\n[[row]]\nup_to = 4\ntext = "Pow"\ntimes = 3\ndamage = "D6 + 1"'
    match = duel(criticals="charts", charts={"critical": own})
    with pytest.raises(Refusal, match="A d4 cannot show 5"):
        attack(match, "Foe", 20, 1, 3, 5)
    match.queued = ()
    attack(match, "Foe", 20, 1, 3, 4, 2)
    assert piece(match, "Foe").hp == 40 - 15


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("row = [", "It is not TOML"),
        ("", "row: It is missing."),
        ("row = []", "row: It must have 1 to 100 entries, not 0."),
        ('[[row]]\nup_to = 2\ntext = ""', "row 1 text: It must be words in quotes"),
        ('[[row]]\nup_to = true\ntext = "a"', "row 1 up_to: It must be a whole number from 1 to 100."),
        ('[[row]]\nup_to = 2\ntext = "a"\ntimez = 2', "row 1 timez: There is no such key."),
        ('[[row]]\nup_to = 2\ntext = "a"\ndamage = "lots"', 'row 1 damage: Write dice like "2d6+1"'),
        ('[[row]]\nup_to = 2\ntext = "a"\n[[row]]\nup_to = 2\ntext = "b"', "Each row's up_to must be above"),
        (
            '[[row]]\nup_to = 2\ntext = "a"\ncondition = { name = "x", lasts = "ages" }',
            "row 1 condition lasts: It must be",
        ),
    ],
)
def test_a_bad_chart_is_told_by_its_place(text, problem):
    (told,) = RULES.chart_problems("critical", text)
    assert told.startswith(problem)


def test_a_chart_may_be_typed_loosely():
    own = '[[Row]]\n"Up To" = "1"\ntext = " Pow "\nTIMES = 3.0\n'
    own += 'condition = { name = "dazed", AC = "−1", lasts = "For-Good" }'
    match = duel(criticals="charts", charts={"critical": own})
    attack(match, "Foe", 20, 1, 3, 1)
    assert (piece(match, "Foe").hp, piece(match, "Foe").conditions) == (28, (Condition("dazed", ac=-1),))


@pytest.mark.parametrize("name", RULES.charts)
def test_the_built_in_charts_serve_as_replacements(name):
    assert RULES.chart_problems(name, (ASSETS / "charts" / f"{name}.toml").read_text(encoding="utf-8")) == ()
