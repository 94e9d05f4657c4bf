"""Builds assets/bestiary/srd.json by reading each SRD record as a pasted stat block.

    python tests/files/creatures/srd_records.py FOLDER

FOLDER holds monsters.jsonl, dragons.jsonl and special_ranges.csv. A test holds the bestiary to this script's result.
"""

import csv
import json
import sys
from dataclasses import replace
from pathlib import Path

from game.files.creatures import CreatureEntry, read_stat_blocks
from game.files.creatures.notation import singular
from game.folders import ASSETS

ROWS = {
    "size_type": "Size/Type",
    "hit_dice": "Hit Dice",
    "initiative": "Initiative",
    "speed": "Speed",
    "armor_class": "Armor Class",
    "base_attack_grapple": "Base Attack/Grapple",
    "attack": "Attack",
    "full_attack": "Full Attack",
    "space_reach": "Space/Reach",
    "special_attacks": "Special Attacks",
    "special_qualities": "Special Qualities",
    "saves": "Saves",
    "abilities": "Abilities",
    "feats": "Feats",
    "organization": "Organization",
    "challenge_rating": "Challenge Rating",
    "alignment": "Alignment",
}

# What the tables leave to the text below them, as (printed, meant).
MENDED = {
    "gray-render-zombie": ("space_reach", "", "10 ft./10 ft."),
    "wyvern-zombie": ("space_reach", "", "10 ft./5 ft."),
    "ettercap": ("attack", "(1d3+1)", "(1d3+1) or web +6 ranged touch"),
    "kolyarut": ("full_attack", "(as spell)", "(enervation, max 200 ft.)"),
}


def records(folder):
    lines = [line for name in ("monsters", "dragons") for line in (folder / f"{name}.jsonl").open(encoding="utf-8")]
    return [json.loads(line) for line in lines]


def stat_block(record):
    return "\n".join([record["name"], *(f"{label}:\t{record[row]}" for row, label in ROWS.items() if row in record)])


def with_range(attack, row):
    """The attack with the range that a row of special_ranges.csv gives it."""
    if attack.kind != "ranged" or attack.name != singular(row["attack"]):
        return attack
    increment_ft, max_range_ft = int(row["range_increment_ft"] or 0), int(row["max_range_ft"])
    is_usual = max_range_ft == increment_ft * (5 if attack.thrown else 10)
    return replace(
        attack,
        increment_ft=increment_ft or None,
        max_range_ft=None if is_usual else max_range_ft,
        thrown=attack.thrown and bool(increment_ft),
    )


def build(folder):
    ranges = {row["id"]: row for row in csv.DictReader((folder / "special_ranges.csv").open(encoding="utf-8"))}
    # The skeleton throws as far as the giant did.
    ranges["cloud-giant-skeleton"] = ranges["cloud-giant"]
    tables = {}
    for record in records(folder):
        if record["id"] in MENDED:
            row, printed, meant = MENDED[record["id"]]
            record[row] = record.get(row, "").replace(printed, meant)
        [reading] = read_stat_blocks(stat_block(record))
        creature = reading.creature
        if row := ranges.get(record["id"]):
            routines = tuple(tuple(with_range(each, row) for each in routine) for routine in creature.routines)
            creature = replace(creature, routines=routines)
        tables[creature.name] = CreatureEntry.of(creature).table()
    return dict(sorted(tables.items()))


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(table)}" for name, table in build(Path(sys.argv[1])).items()]
    (ASSETS / "bestiary" / "srd.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
