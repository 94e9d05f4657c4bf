import json
import re
from pathlib import Path

import pytest

from game.files.creatures import CreatureEntry, creature_named
from game.files.tables import validated
from game.folders import ASSETS
from game.rules.common.abilities.riders import carried, unapplied

SRD = list(json.loads((ASSETS / "bestiary" / "srd.json").read_bytes()))


def attacks_of(creature):
    return [attack for routine in creature.routines for attack in routine]


def needs_the_game_master(creature):
    left = [each for each in creature.left_to_game_master if not re.match(r"(other )?spell(s|-like)|summon", each)]
    return bool(left) or any(unapplied(creature, attack) for attack in attacks_of(creature))


def test_the_manual_has_the_count_of_those_that_need_no_game_master():
    count = sum(not needs_the_game_master(creature_named(name)) for name in SRD)
    assert count >= 480
    assert f"**{count} of the 566**" in (Path(__file__).parents[3] / "docs" / "bestiary.md").read_text(encoding="utf-8")


def test_some_attack_carries_each_rider():
    for creature in map(creature_named, SRD):
        found = {each for attack in attacks_of(creature) for each in carried(creature, attack)}
        assert found == {each for each in creature.abilities if each.trigger == "hit"}, creature.name


@pytest.mark.parametrize(
    ("name", "ability", "dc", "dice"),
    [
        ("young red dragon", "breath weapon", 19, "6d10"),
        ("adult red dragon", "frightful presence", 24, "None"),
        ("owlbear", "improved grab", 24, "None"),
        ("elephant", "trample", 25, "2d8+15"),
        ("ghoul", "paralysis", 12, "None"),
    ],
)
def test_figures_that_the_srd_gives_in_prose(name, ability, dc, dice):
    [found] = [each for each in creature_named(name).abilities if each.name == ability]
    assert (found.dc, str(found.dice)) == (dc, dice)


def test_a_creature_that_was_kept_with_its_abilities_as_text_gets_their_rules():
    left = ["immunity to fire", "moves only by its fly speed", "rend 2d6+9", "scent", "regeneration 5", "fire subtype"]
    table = {"size": "large", "hp": 9, "ac": 9, "speed": 60, "attack": "2 claws +1 (1d4)", "left_to_game_master": left}
    kept = validated(CreatureEntry, table).creature("Old")
    assert (kept.immune, kept.speeds_ft, kept.subtypes, kept.notes) == (("fire",), {"fly": 60}, ("fire",), ("scent",))
    assert ([each.trigger for each in kept.abilities], kept.left_to_game_master) == (["rend"], ("regeneration 5",))


def test_a_new_attack_line_drops_the_riders_that_it_does_not_name():
    def abilities(attack):
        table = validated(CreatureEntry, {"base": "wyvern", "attack": attack})
        return [each.name for each in table.creature("x", creature_named).abilities]

    assert "poison" not in abilities("bite +9 (2d8)")
    assert "poison" in abilities("bite +9 (2d8 plus poison)")
