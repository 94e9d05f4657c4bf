"""Writes assets/bestiary/old-school.json from its source's records.

python -m tests.files.creatures.old_school_records FILE.jsonl
"""

import json
import re
import sys
from dataclasses import replace
from pathlib import Path

from game.board.creature import Creature
from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect
from game.files.creatures import CreatureEntry, read_attacks
from game.folders import ASSETS
from tests.files.creatures import old_school_abilities as known

TARGET = ASSETS / "bestiary" / "old-school.json"
_MODES = {"flying": "fly_ft", "gliding": "fly_ft", "swimming": "swim_ft", "in water": "swim_ft", None: "speed_ft"}
# For a record with no AC, which is hit without a roll, and one with no morale.
_WORST_AC, _USUAL_MORALE = 20, 8


def matching(table, name):
    return [value for pattern, value in table.items() if re.search(pattern, name)]


def rider_of(name, effect):
    rider = known.RIDERS.get(effect)
    return rider and next((own for own in matching(known.OWN_RIDERS, name) if own.name == rider.name), rider)


def phrase(name, attack):
    """One attack as an attack line has it; None for one that is an ability."""
    word, effects = known.RENAMED.get(attack["name"], attack["name"]), attack.get("effects", ())
    if re.search(known.NOT_ATTACKS, word) or (word == "ram" and "hull" in str(effects)):
        return None
    dice = {"1d6×10": "10d6"}.get(attack.get("damage"), attack.get("damage")) or max(attack.get("damage_options", [0]))
    terms = [str(dice)] if dice else []
    terms += ["1d10 fire"] if "1d10_heat" in effects else []
    terms += [rider.name for effect in effects if (rider := rider_of(name, effect))]
    inside = [" plus ".join(terms) or "no damage"]
    inside += [f"{matching(known.BANDS_FT, name)[0]} ft."] if word in known.MISSILES else []
    inside += ["automatic"] if word == "swarm" else []
    count = f"{attack['count']} " if attack["count"] > 1 else ""
    bonus = 4 if word == "trample" else -2 if name == "Cyclops" else 0
    return f"{count}{word} {bonus:+d} {'ranged' if word in known.MISSILES else 'melee'} ({', '.join(inside)})"


def attack_line(name, routines):
    """A spray is a routine of its own, as no routine mixes melee and missiles."""
    parts = []
    for routine in routines:
        phrases = list(filter(None, (phrase(name, attack) for attack in routine)))
        parts += [" and ".join(each for each in phrases if kind in each) for kind in (" melee ", " ranged ")]
    return " or ".join(filter(None, parts))


def creature(record):
    name, hit_dice = record["name"], max(1, record["hd"]["count"])
    special = [re.sub(r"\[(.*?)\]\(.*\)", r"\1", each) for each in record["special"]]
    size = known.SIZE_EXCEPTIONS.get(name) or next(iter(matching(known.SIZES, name)), "medium")
    kind = next(iter(matching(known.TYPES, name)), "animal")
    kind = "undead" if "undead" in record["categories"] else "humanoid" if "person" in record["categories"] else kind
    speeds = {"speed_ft": 0} | {
        _MODES[each["mode"]]: each["round"] for each in record["move"] if each["mode"] in _MODES
    }
    if re.search(known.SWIMMERS, name):
        speeds = {"speed_ft": 0, "swim_ft": speeds["speed_ft"]}
    if any(re.fullmatch(known.CLIMBERS, each) for each in special):
        speeds["climb_ft"] = speeds["speed_ft"]
    effects = (effect for routine in record["attacks"] for attack in routine for effect in attack.get("effects", ()))
    riders = dict.fromkeys(filter(None, (rider_of(name, effect) for effect in effects)))
    keys = {"left": tuple(known.LEFT[each] for each in special if each in known.LEFT)}
    for defences in [*matching(known.DEFENCES, name), {"left": tuple(matching(known.OWN_LEFT, name))}]:
        keys |= {key: keys[key] + value if key in keys else value for key, value in defences.items()}
    modifier, morale = record["hd"]["modifier"], record["morale"] or _USUAL_MORALE
    made = Creature(
        name,
        size,
        record["hp"],
        _WORST_AC if record["ac"] is None else record["ac"],
        routines=read_attacks(attack_line(name, record["attacks"]), 5, size, needs_bonus=False),
        type=kind,
        fearless=morale == 12,
        hit_dice=hit_dice,
        thac0=record["thac0"],
        morale=morale,
        death_save=record["saves"]["death"],
        old_saves=tuple((each, record["saves"][each]) for each in ("wands", "paralysis", "breath", "spells")),
        left_to_game_master=tuple(dict.fromkeys(keys.pop("left"))),
        notes=(
            *([f"Hit Dice {hit_dice}{modifier:+d}"] if modifier else []),
            *filter(None, map(known.NOTES.get, special)),
        ),
        **speeds,
        **keys,
    )
    abilities = [*riders, *(each for listed in matching(known.ABILITIES, name) for each in listed)]
    if "Charge" in special:
        first = made.routines[0][0]
        abilities.append(
            Ability("charge", (DamageEffect(first.damage.times(2)),), trigger="charge", attacks=(first.name,))
        )
    return replace(made, abilities=tuple(finished(each, made) for each in abilities))


def finished(ability, owner):
    """With a DC, which only a third-edition target uses, and the owner's hit points where they are its damage."""
    if "own hit points" in ability.tags:
        ability = replace(ability, effects=(replace(ability.effects[0], dice=Dice(bonus=owner.hp)),))
    dc = 10 + (owner.grapples_at if ability.save == "grapple" else 1 + owner.levels // 2)
    return replace(ability, dc=dc) if ability.save else ability


def full_name(record):
    return "Old-school " + record["name"].removesuffix(" (Monster)")


def text(source):
    records = map(json.loads, source.read_text(encoding="utf-8").splitlines())
    tables = {full_name(record): CreatureEntry.of(creature(record)).table() for record in records}
    lines = (f"{json.dumps(name)}: {json.dumps(table)}" for name, table in tables.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    TARGET.write_text(text(Path(sys.argv[1])), encoding="utf-8")
