"""A key that would do nothing is refused, or, where version 0.1.0 took it, warned of."""

import pytest

from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect, Duration
from game.files.creatures import AbilityEntry, CreatureEntry, SpellEntry, find_creature, resolve_tables
from game.files.creatures.spells import built_in_spell
from game.files.problems import BadFile
from game.files.scenarios.drafting import draft
from game.files.scenarios.reading import read_scenario
from game.files.tables import validated


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"name": "Sleep", "energy": "fire"}, "energy means nothing without dice of damage"),
        ({"name": "Cure light wounds", "energy": "cold"}, "energy means nothing without dice of damage"),
        ({"name": "Hex", "condition": "held", "energy": "fire"}, "energy means nothing without dice"),
        ({"name": "Hex", "dice": "1d6", "also": {"energy": "fire"}}, "energy means nothing without dice"),
        ({"name": "Magic missile", "dc": 14}, "dc means nothing without a save"),
        ({"name": "Hex", "condition": "held", "dc": 14}, "dc means nothing without a save"),
        ({"name": "Hex", "condition": "held", "repeats_save": True}, "repeats_save means nothing without a save"),
        ({"name": "Fireball", "duration": "2 rounds"}, "duration means nothing without a condition"),
        ({"name": "Fireball", "attack_roll": "ray"}, "attack_roll means nothing with a template"),
        ({"name": "Fireball", "recharge": "1d4"}, "recharge means nothing in a spell"),
        ({"name": "Web", "creatures": 3}, "creatures means nothing in a zone"),
        ({"name": "Burning hands", "range": 60}, "range means nothing in an area that starts at its user"),
    ],
)
def test_a_spell_is_refused(table, cause):
    with pytest.raises(BadFile, match=cause):
        validated(SpellEntry, table)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"trigger": "gaze", "uses": 3}, 'uses means nothing with the trigger "gaze"'),
        ({"trigger": "hit", "template": "cone", "size": 20}, 'template means nothing with the trigger "hit"'),
        ({"trigger": "rend", "save": "fort"}, 'save means nothing with the trigger "rend"'),
        ({"way_out": {"damage": 5, "ac": 10}}, 'way_out means nothing with the trigger "use"'),
        ({"dc": 12}, "dc means nothing without a save"),
    ],
)
def test_an_ability_is_refused(keys, cause):
    entry = validated(CreatureEntry, {"base": "wolf", "ability": [{"name": "odd", "dice": "1d6", **keys}]})
    with pytest.raises(BadFile, match=cause):
        resolve_tables({"stalker": entry}, find_creature)


def test_a_key_that_a_built_in_spell_can_use_replaces_its_own():
    assert validated(SpellEntry, {"name": "Haste", "duration": "2 minutes"}).spell().effects[0].lasts == Duration(
        "minute", Dice(bonus=2)
    )
    assert validated(SpellEntry, {"name": "Fireball", "on_save": "none"}).spell().effects[0].on_save == "none"


def test_no_idle_key_is_written():
    ability = Ability("Bolt", (DamageEffect(Dice(1, 6), "fire"),), dc=19, recharge=Dice(1, 4))
    assert SpellEntry.of(ability).table() == {"name": "Bolt", "dice": "1d6", "energy": "fire"}
    assert "dc" not in AbilityEntry.of(ability).table()
    assert built_in_spell("Magic missile", dc=19) == built_in_spell("Magic missile")


def test_a_spell_of_the_first_version_opens_with_a_warning(tmp_path):
    path = tmp_path / "old.toml"
    path.write_text(
        """format = 1
        name = "Old"
        board = [40, 40]
        side = [{ name = "A" }, { name = "B" }]
        unit = [{ name = "Orcs", side = "B", creature = "orc", at = [20, 10] }]
        [[character]]
        name = "Mage"
        side = "A"
        creature = "orc"
        at = [20, 30]
        spell = [{ name = "Bolt", dice = "2d6", dc = 15 }]"""
    )
    opened = draft(read_scenario(path))
    assert opened.warnings == ('Mage, "Bolt": The key dc means nothing without a save.',)
    assert opened.board.pieces["Mage"].spells[0].save is None
