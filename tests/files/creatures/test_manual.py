"""docs/creatures.md against the program."""

import re
import tomllib
from pathlib import Path

from game.files.creatures import CreatureEntry, SpellEntry, find_creature, read_attacks, resolve_tables
from game.files.tables import validated

MANUAL = (Path(__file__).parents[3] / "docs" / "creatures.md").read_text(encoding="utf-8")


def test_it_lists_every_key():
    first_cells = " ".join(re.findall(r"(?m)^\| ([^|]*) \|", MANUAL))
    keys = CreatureEntry.model_fields | SpellEntry.model_fields
    assert [key for key in keys if f"`{key}`" not in first_cells] == []


def test_its_tables_make_creatures():
    tables = tomllib.loads("".join(re.findall(r"(?s)```toml\n(.*?)```", MANUAL)[:2]))["creature"]
    made = resolve_tables({name: validated(CreatureEntry, table) for name, table in tables.items()}, find_creature)
    assert [(each.hp, each.fearless) for each in made.values()] == [(11, False), (40, False), (11, True), (22, False)]
    assert [each.trigger for each in made["marsh drake"].abilities[-2:]] == ["hit", "use"]


def test_its_attack_lines_are_read():
    section = MANUAL.partition("\n## Attack lines")[2].partition("\n## ")[0]
    rolls = [sum(map(len, read_attacks(line))) for line in re.findall(r"(?m)^\| `(.*?)` \|", section)]
    assert rolls == [3, 2, 3, 4, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 1, 1]
