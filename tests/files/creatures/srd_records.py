"""Builds assets/bestiary/srd.json by reading each SRD record as a pasted stat block.

    python -m tests.files.creatures.srd_records FOLDER

assets/bestiary/README.md describes the four files in FOLDER. A test holds the bestiary to this script's result.
"""

import csv
import json
import re
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from game.files.creatures import CreatureEntry
from game.files.creatures.notation import singular
from game.files.creatures.pasting.stat_blocks import read_stat_blocks
from game.files.text import plain
from game.folders import ASSETS
from tests.files.creatures.srd_abilities import with_abilities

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

# Slips of the transcription, and what the tables leave to the text below them, as (row, printed, meant).
MENDED = {
    "gray-render-zombie": ("space_reach", "", "10 ft./10 ft."),
    "wyvern-zombie": ("space_reach", "", "10 ft./5 ft."),
    "ettercap": ("attack", "(1d3+1)", "(1d3+1) or web +6 ranged touch"),
    "kolyarut": ("full_attack", "(as spell)", "(enervation, max 200 ft.)"),
    "derro": ("special_qualities", "15 vulnerability", "15, vulnerability"),
    "ghaele": ("special_qualities", "10 spell", "10, spell"),
    "ghast": ("special_attacks", "paralyis", "paralysis"),
    "ettin-skeleton": ("special_qualities", "twoweapon", "two-weapon fighting"),
    "juvenile-tojanida": ("special_qualities", "resistance to", "resistance to electricity 10 and fire 10"),
    "adult-tojanida": ("special_qualities", "cold, electricity", "cold, resistance to electricity"),
    "elder-tojanida": ("special_qualities", "resistance to electricity 10 and fire 10 immunity", "immunity"),
}

# The age tables leave out what every true dragon has.
DRAGON_IMMUNITIES = {
    **dict.fromkeys(["Black", "Green", "Copper"], "acid"),
    **dict.fromkeys(["Blue", "Bronze"], "electricity"),
    **dict.fromkeys(["Red", "Brass", "Gold"], "fire"),
    "White": "cold",
    "Silver": "acid, cold",
}
TOO_YOUNG_TO_FRIGHTEN = ("Wyrmling", "Very Young", "Young", "Juvenile")
DRAGON_ATTACKS = {"Huge": ["crush"], "Gargantuan": ["crush", "tail sweep"], "Colossal": ["crush", "tail sweep"]}


def records(folder):
    texts = [(folder / f"{name}.jsonl").read_text(encoding="utf-8") for name in ("monsters", "dragons")]
    return [json.loads(line) for text in texts for line in text.splitlines()]


def completed(record, first_column):
    """The record with all that the SRD says of it elsewhere on the page."""
    record = dict(record)
    if record["id"] in MENDED:
        row, printed, meant = MENDED[record["id"]]
        record[row] = record.get(row, "").replace(printed, meant)
    record["special_qualities"] = record.get("special_qualities", "").replace("lowlight", "low-light")
    if "same as" in record.get("feats", ""):
        record["feats"] = first_column["feats"]
    if record["family"] == "Hydra":
        record["special_attacks"] = "Every head"
    if record["set"] == "dragon":
        color, _, age = record["name"].partition(" Dragon, ")
        attacks = DRAGON_ATTACKS.get(record["size_type"].split()[0], [])
        presence = [] if age.title() in TOO_YOUNG_TO_FRIGHTEN else ["frightful presence"]
        breath = re.sub(r"\((\d+)\)", r"(DC \1)", record["special_attacks"])
        record["special_attacks"] = ", ".join([breath, *attacks, *presence])
        record["special_qualities"] += (
            f", immunity to {DRAGON_IMMUNITIES[color]}, sleep, and paralysis, blindsense 60 ft., darkvision 120 ft., "
            "spells and powers of its color and age, feats of the game master's choice"
        )
    return record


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
    rows = csv.DictReader((folder / "special_ranges.csv").read_text(encoding="utf-8").splitlines())
    ranges = {row["id"]: row for row in rows}
    # The skeleton throws as far as the giant did.
    ranges["cloud-giant-skeleton"] = ranges["cloud-giant"]
    described = defaultdict(list)
    for line in (folder / "abilities.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        described[plain(row["creature"])].append(row)
    tables, first_column = {}, None
    for record in records(folder):
        first_column = first_column if "same as" in record.get("feats", "") else record
        [reading] = read_stat_blocks(stat_block(completed(record, first_column)))
        creature = reading.creature
        if row := ranges.get(record["id"]):
            routines = tuple(tuple(with_range(each, row) for each in routine) for routine in creature.routines)
            creature = replace(creature, routines=routines)
        creature = with_abilities(creature, described[creature.name])
        tables[creature.name] = CreatureEntry.of(creature).table()
    return dict(sorted(tables.items()))


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(table)}" for name, table in build(Path(sys.argv[1])).items()]
    (ASSETS / "bestiary" / "srd.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
