import dataclasses
import tomllib
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import BadFile, open_battle
from game.board.conditions import FELLED, HELD, STANDARD
from game.board.creature import Creature
from game.board.dice import Dice
from game.board.effects import (
    Ability,
    Condition,
    ConditionEffect,
    DamageEffect,
    Duration,
    HealingEffect,
    Mark,
    SapEffect,
    Save,
    SlayEffect,
    Trigger,
)
from game.files.creatures import AbilityEntry, ConditionEntry, CreatureEntry, SpellEntry
from game.files.creatures.idle_keys import idle_keys
from game.files.orders import read_orders
from game.files.tables import validated
from tests.files.samples import SIDES, jsonl, written

STINGER = f"""{SIDES}
[[unit]]
name = "A"
side = "Crown"
creature = "stinger"
at = [10, 10]

[creature.stinger]
size = "large"
hp = 40
ac = 15
speed = 30
attack = "sting +8 melee (1d6 plus poison) and 2 claws +6 melee (1d4)"
subtypes = "Fire, evil"
hit_dice = 6
scores = {{ Strength = 19, con = 0 }}
rakes = "2 rakes +6 melee (1d4+2)"
traits = ["Pounce"]
immune = "Lightning, mind affecting"
resist = {{ Cold = 10 }}
regeneration = 5
lasting_damage = "acid, silver and good"

[[creature.stinger.ability]]
name = "Poison"
save = "Fortitude"
dc = 17
ability_damage = "1d6 Strength"
later = "2d6 Con"

[[creature.stinger.ability]]
name = "breath weapon"
template = "cone"
size = "30 ft."
dice = "4d6"
energy = "Cold"
condition = "Paralyzed"
duration = "1D4 Rounds"
save = "ref"
recharge = "1d4 rounds"
"""


def creature_in(folder, text):
    return open_battle(written(folder, text)).board.pieces["A"].creature


def test_a_creature_as_a_game_master_types_it(tmp_path):
    stinger = creature_in(tmp_path, STINGER)
    poison, breath = stinger.abilities
    sap, later = (SapEffect("str", Dice(1, 6)),), (SapEffect("con", Dice(2, 6)),)
    assert poison == Ability("Poison", sap, save="fort", dc=17, trigger="hit", later=later)
    effects = (DamageEffect(Dice(4, 6), "cold"), ConditionEffect(FELLED, Duration("round", Dice(1, 4))))
    assert breath == Ability("breath weapon", effects, 0, "cone", 30, "ref", trigger="use", recharge=Dice(1, 4))
    assert (stinger.subtypes, stinger.scores) == (("fire", "evil"), (("str", 19), ("con", 0)))
    assert (stinger.immune, stinger.resist) == (("electricity", "mind-affecting"), (("cold", 10),))
    assert (stinger.lasting_damage, len(stinger.rakes)) == ((("acid",), ("silver", "good")), 2)
    written_out = tomllib.loads(CreatureEntry.of(stinger).text("stinger"))["creature"]["stinger"]
    assert validated(CreatureEntry, written_out).creature("stinger") == stinger


def test_a_table_changes_its_bases_ability_by_name_or_clears_them_all(tmp_path):
    text = STINGER.replace('creature = "stinger"', 'creature = "queen"') + '[creature.queen]\nbase = "stinger"\n'
    poison, breath = creature_in(tmp_path, text + '[[creature.queen.ability]]\nname = "poison"\ndc = 20').abilities
    assert (poison.dc, poison.trigger, len(poison.effects), breath.dc) == (20, "hit", 1, 15)
    assert creature_in(tmp_path, text + "ability = []").abilities == ()


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (
            'energy = "Cold"',
            'energy = "clod"',
            'line 44: creature "stinger", ability "breath weapon", energy: .*"cold"',
        ),
        ('"Paralyzed"', '"stuned"', 'condition: There is no standard condition "stuned". Did you mean "stunned"'),
        ('"Paralyzed"', '{ name = "x", atack = 1 }', 'condition: There is no key "atack". Did you mean "attack"'),
        ('"Paralyzed"', '{ name = "x", attack = "a" }', "condition: attack: It must be a whole number"),
        ('condition = "Paralyzed"', "", "duration means nothing without condition"),
        ('"1D4 Rounds"', '"a while"', "duration: Cannot read"),
        ("2d6 Con", "2d6 Luck", 'later: Item 1: ability_damage: "luck" is no ability score'),
        ("dc = 17", 'attacks = ["stinger tail"]', 'ability: "Poison": There is no attack "stinger tail"'),
        ('"breath weapon"', '"poison"', 'Two abilities are called "poison"'),
        ("Lightning,", "posion,", 'immune: Item 1: "posion" means nothing to the rules. Did you mean "poison"'),
        ("Cold = 10", "Cold = -1", "resist: Cold: It must be at least 0"),
        ("hit_dice = 6", "hit_dice = 0", "hit_dice: It must be at least 1"),
    ],
)
def test_a_bad_figure_is_refused_at_its_place(tmp_path, old, new, told):
    with pytest.raises(BadFile, match=told):
        creature_in(tmp_path, STINGER.replace(old, new))


dice = st.builds(Dice, st.integers(1, 9), st.sampled_from([4, 6]), st.integers(-2, 2))
conditions = st.sampled_from(list(STANDARD.values())) | st.builds(
    Condition,
    st.sampled_from(["held", "Cursed"]),
    attack=st.integers(-1, 0),
    burn=st.none() | dice,
    marks=st.lists(st.sampled_from(get_args(Mark)), max_size=2).map(tuple),
    escape=st.none() | st.builds(Save, st.just("will"), st.integers(0, 20), st.booleans()),
)
durations = st.sampled_from([None, Duration("for good"), Duration("turn"), Duration("minute", Dice(1, 4, 1))])
effects = st.lists(
    st.builds(DamageEffect, dice, st.sampled_from(["", "fire"]), st.sampled_from(["half", "none", "all"]))
    | st.builds(HealingEffect, dice)
    | st.builds(SapEffect, st.sampled_from(["str", "con", "levels"]), dice)
    | st.builds(SlayEffect, st.sampled_from(["death", "petrification"]))
    | st.builds(ConditionEffect, conditions, durations, st.sampled_from(["failed", "passed"]), st.booleans()),
    max_size=4,
).map(tuple)


@given(effects, effects, st.sampled_from(get_args(Trigger)), st.sampled_from([AbilityEntry, SpellEntry]))
def test_any_ability_survives_its_table_but_for_what_would_do_nothing(now, later, trigger, model):
    trigger = trigger if model is AbilityEntry else "cast"
    ability = Ability("X", now, 10, "circle", 10, "will", 12, 3, trigger, Dice(1, 4), True, "enemies", 7, ("fear",))
    ability = dataclasses.replace(ability, later=later, way_out=(25, 13), size_step=-1, types=("living",))
    again = validated(model, model.of(ability).table()).ability()
    changed = {name for name, value in dataclasses.asdict(ability).items() if dataclasses.asdict(again)[name] != value}
    is_only_dice = trigger in ("rend", "sneak", "charge")
    assert {name.removesuffix("_ft") for name in changed} <= {
        *idle_keys(ability),
        *(["effects"] if is_only_dice else []),
    }


def test_every_field_has_a_key():
    """A field with none would be lost when its creature is kept, or its battlefield saved."""

    def fields(kind):
        return {field.name.removesuffix("_ft") for field in dataclasses.fields(kind)}

    assert fields(Ability) - set(AbilityEntry.model_fields) == {"effects"}
    assert fields(Condition) - set(ConditionEntry.model_fields) == {"speed"}
    assert fields(Creature) - set(CreatureEntry.model_fields) == {"routines", "reduction", "abilities", "spells"}


@pytest.mark.parametrize(
    ("typed", "condition"),
    [
        ("Held", HELD),
        ("cursed", Condition("cursed")),
        ({"name": "held", "ac": -1}, Condition("held", ac=-1)),
        ({"name": "netted", "base": "held", "goes": 2}, dataclasses.replace(HELD, name="netted", goes=2)),
    ],
)
def test_the_condition_of_an_impose_order(typed, condition):
    [line] = read_orders(jsonl({"do": "impose", "piece": "A", "condition": typed}))
    assert line.fields["condition"] == condition


def test_the_kind_of_a_damage_order_is_one_that_defences_know():
    def kind(typed):
        return read_orders(jsonl({"do": "damage", "piece": "A", "amount": 3, "kind": typed}))[0].fields["kind"]

    assert (kind("Lightning"), kind("Cold Iron and slashing")) == ("electricity", "cold iron slashing")
    with pytest.raises(BadFile, match=r'kind: There is no kind of damage "fyre"\. Did you mean "fire"'):
        kind("fyre")


def test_a_spell_cannot_ride_on_a_hit():
    with pytest.raises(BadFile, match="make it an ability"):
        validated(SpellEntry, {"name": "x", "dice": "1d6", "trigger": "hit"})
