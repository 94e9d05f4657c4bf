"""Real pastes and the SRD's records, against labels and figures that the reader had no part in."""

import csv
import json
import re

import pytest

from game.files.creatures import creature_named, read_attacks
from game.files.creatures.pasting.old_school_tables import monster_thac0
from game.files.creatures.pasting.stat_blocks import read_stat_blocks
from game.files.problems import BadFile
from game.folders import ASSETS
from tests.files.creatures import srd_records
from tests.files.creatures.outside import DATA, needs_data
from tests.files.creatures.pastes import DAMAGE

pytestmark = needs_data


def first_of_kind(creature, kind, label):
    attack = next((each for routine in creature.routines for each in routine if each.kind == kind), None)
    return attack and {
        "name": attack.name if label and label["name"] else None,
        "bonus": None if attack.automatic else attack.bonus,
        "damage": attack.damage and str(attack.damage),
    }


@pytest.mark.parametrize("damage", ["none", *DAMAGE])
def test_every_real_paste_reads_as_labelled(damage):
    labels = json.loads((DATA / "statblocks" / "expected.json").read_bytes())
    assert len(labels) == len(list(DATA.glob("statblocks/*/*.txt")))
    for file, first in labels.items():
        text = DAMAGE.get(damage, str)((DATA / "statblocks" / file).read_text(encoding="utf-8"))
        for reading, label in zip(read_stat_blocks(text), [first, *first.get("other_columns", [])], strict=True):
            creature = reading.creature
            found = {name: getattr(creature, name) for name in ("hp", "ac", "initiative", "fort", "ref", "will")}
            found |= {"size": creature.size.title(), "land_speed": creature.speed_ft, "reach": creature.reach_ft}
            found |= {kind: first_of_kind(creature, kind, label[kind]) for kind in ("melee", "ranged")}
            assert found == {name: label[name] for name in found}, file


@pytest.mark.parametrize("folder", ["data/oldschool", "data/fifth", "faults/statblocks"])
def test_every_real_block_of_another_kind_reads_as_labelled(folder):
    for file, labels in json.loads((DATA.parent / folder / "expected.json").read_bytes()).items():
        text = (DATA.parent / folder / file).read_text(encoding="utf-8")
        if file.endswith(".json"):
            with pytest.raises(BadFile, match="This is JSON"):
                read_stat_blocks(text)
            continue
        for reading, label in zip(
            read_stat_blocks(text), labels if isinstance(labels, list) else [labels], strict=True
        ):
            for name, value in label.items():
                if name in ("melee", "ranged"):
                    assert value.items() <= first_of_kind(reading.creature, name, None).items(), file
                else:
                    assert getattr(reading.creature, f"{name}_ft" if name in ("speed", "reach") else name) == value, (
                        file
                    )


def test_the_tables_give_the_thac0_of_the_old_school_bestiarys_source():
    rows = map(json.loads, (DATA / "oldschool" / "ose_monsters.jsonl").read_text(encoding="utf-8").splitlines())
    agree = [
        row["thac0"] == monster_thac0(row["hd"]["count"] + (row["hd"]["modifier"] > 0)) for row in rows if row["hd"]
    ]
    assert sum(agree) >= 0.95 * len(agree)


def test_the_bestiary_is_what_its_script_builds():
    assert json.loads((ASSETS / "bestiary" / "srd.json").read_bytes()) == srd_records.build(DATA / "srd")


@pytest.mark.parametrize("between", ["\t", "\n"])
def test_records_read_the_same_side_by_side_as_alone(between):
    core = srd_records.records(DATA / "srd")[:444]
    for start in range(0, len(core), 24):
        columns = [dict.fromkeys(srd_records.ROWS, "—") | record for record in core[start : start + 3]]
        joined = {row: between.join(column[row] for column in columns) for row in ("name", *srd_records.ROWS)}
        alone = [reading for column in columns for reading in read_stat_blocks(srd_records.stat_block(column))]
        assert read_stat_blocks(srd_records.stat_block(joined)) == alone, joined["name"]


def number(pattern, text):
    return int(re.search(pattern, text)[1])


def test_the_bestiary_has_each_records_printed_figures():
    records = srd_records.records(DATA / "srd")
    assert [record["set"] for record in records] == ["core"] * 446 + ["dragon"] * 120
    for record in records:
        row = {name: str(text).replace("–", "-").replace("Ref —", "Ref 0") for name, text in record.items()}
        creature = creature_named(row["name"])
        printed = {
            "size": row["size_type"].split()[0].lower(),
            "hp": number(r"\((\d+) ?(hp)?\)", row["hit_dice"]),
            "ac": number(r"(\d+)", row["armor_class"]),
            "initiative": number(r"([+-]?\d+)", row["initiative"]),
            **{save.lower(): number(rf"{save} *([+-]?\d+)", row["saves"]) for save in ("Fort", "Ref", "Will")},
            "challenge": re.match(r"[\d/]+", row["challenge_rating"].replace("½", "1/2").replace("¼", "1/4"))[0],
        }
        assert number(r"(\d+)", row["speed"]) in creature.speeds_ft.values(), row["name"]
        if touch := re.search(r"touch (-?\d+)", row["armor_class"]):
            printed["touch_ac"] = int(touch[1])
        if reach := re.search(r"ft\.?[^/]*/ ?(\d+)", row.get("space_reach", "")):
            printed["reach_ft"] = int(reach[1])
        assert {name: getattr(creature, name) for name in printed} == printed, row["name"]

        line = row.get("full_attack", row.get("attack"))
        attacks = [attack for routine in creature.routines for attack in routine]
        bonuses = {int(each.replace(" ", "")) for each in re.findall(r"([+-] ?\d+)\*? ?(?:melee|ranged|/\+)", line)}
        assert bonuses <= {attack.bonus for attack in attacks}, row["name"]
        dealt = {str(attack.damage) for attack in attacks} | {attack.rider.partition(" ")[0] for attack in attacks}
        dealt |= {str(effect.dice) for each in creature.abilities for effect in each.effects if hasattr(effect, "dice")}
        assert set(re.findall(r"\((\d+d\d+(?:[+-]\d+)?)", line)) <= dealt, row["name"]


def test_each_srd_missile_has_its_increment():
    rows = list(csv.DictReader((DATA / "srd" / "weapons.csv").read_text(encoding="utf-8").splitlines()))
    missiles = [row for row in rows if row["range_increment_ft"]]
    assert missiles
    for row in missiles:
        [[attack]] = read_attacks(f"{row['common_name']} +1 ranged (1d6)")
        printed = (int(row["range_increment_ft"]), row["ranged_kind"] == "thrown")
        assert (attack.increment_ft, attack.thrown) == printed, row["name"]
