"""Gives an SRD creature the abilities whose figures are in its prose: abilities.jsonl, then srd_additions.toml."""

import re
import tomllib
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from game.board.creature import SIZES, Attack
from game.files.creatures import AbilityEntry, CreatureEntry, read_dice
from game.files.creatures import standard_abilities as standard
from game.files.creatures.pasting.descriptions import with_spell_lists
from game.files.creatures.qualities import name_of, with_listed_rules
from game.files.tables import validated

ADDITIONS = tomllib.loads(Path(__file__).with_name("srd_additions.toml").read_text(encoding="utf-8"))

# There is no light or weather on the table, and a disguise deceives nobody who sees a counter.
NOTED = r"change shape|alternate form|vulnerability to sunlight|aversion to daylight"

# Each with the tags that it brings.
CONDITIONS = {
    "paralyzed": ("felled", ["paralysis"]),
    "asleep": ("asleep", ["sleep"]),
    "panicked": ("afraid", ["fear"]),
    "shaken": ("afraid", ["fear"]),
    "unnerved": ({"name": "unnerved", "attack": -2}, []),
    "unhealable": (None, []),
    "repelled": ({"name": "repelled", "marks": ["no attack", "no spell"]}, ["mind-affecting"]),
    **dict.fromkeys(["confused", "captivated", "fascinated", "charmed"], ("entranced", ["mind-affecting"])),
}
TRIGGERS = {"breath": "use", "rider": "hit", "aura": "aura", "gaze": "gaze"}
# Those that the creature must spend an action on.
USED = {"stunning screech": 1, "bay": 1, "stunning glance": None, "captivating song": 1}
DISEASE_NAMES = ("ghoul fever", "mummy rot", "disease")
UNLIMITED_AURA_FT = 60


def effect_keys(row):
    """`row` is an ability or one stage of a poison. Returns its keys and its tags."""
    saps = row.get("damage") or {score: dice for score, dice in row.items() if len(score) == 3}
    keys, tags = {}, []
    if saps:
        keys["ability_damage"] = " and ".join(f"{dice} {score}" for score, dice in saps.items())
    if "levels" in row:
        keys["energy_drain"] = row["levels"]
    if "dice" in row:
        keys |= {"dice": row["dice"], "energy": row.get("energy")}
        keys["on_save"] = "half" if row.get("on_save") == "half" else "none"
    if row.get("condition") in ("petrified", "dead"):
        keys["slays"] = "death" if row["condition"] == "dead" else "petrification"
    elif "condition" in row:
        keys["condition"], tags = CONDITIONS.get(row["condition"], (row["condition"], []))
        unit = row.get("duration_unit")
        lasts = f"{row['duration']} {unit}s" if unit in ("round", "minute") else "for good" if unit else "1 minute"
        keys["duration"] = keys["condition"] and ("for good" if row["condition"] == "blinded" else lasts)
    if worse := row.get("on_fail"):
        keys["condition"] = {"name": "itching", "ac": worse["ac"], "attack": worse["attack"]}
        keys["duration"] = f"{worse['rounds']} rounds"
    if row.get("on_save") == "sickened":
        keys["also"] = [{"condition": "sickened", "duration": keys["duration"], "when": "passed"}]
    return {name: value for name, value in keys.items() if value is not None}, list(tags)


def size_step(creature, row, usual=None):
    if "max_size" in row:
        return SIZES.index(row["max_size"]) - SIZES.index(creature.size)
    return row.get("max_size_step", usual)


def attacks_called(creature, words):
    names = dict.fromkeys(attack.name for routine in creature.routines for attack in routine)
    found = tuple(name for name in names if any(word.removesuffix("s") in name for word in words))
    assert found, (creature.name, words)
    return found


def damage_keys(row):
    first = [{"dice": row["dice"], "energy": "bludgeoning"}] if "dice" in row else []
    first += [{"dice": str(dice), "energy": kind} for kind, dice in row.get("extra", {}).items()]
    return first[0] | ({"also": first[1:]} if first[1:] else {})


def table_of(creature, row):
    """The keys of the ability in a row."""
    name, kind = row["ability"], row["kind"]
    if name == "constrict":
        return {"trigger": "hold", **damage_keys(row)}
    if name == "swallow whole":
        way_out = {"damage": row["escape_damage"], "ac": row["escape_ac"]}
        return {"trigger": "swallow", "way_out": way_out, "size_step": size_step(creature, row, -1), **damage_keys(row)}
    if name == "rend" and "after" in row:
        return {"trigger": "hold", "dice": row["dice"], "energy": "slashing"}
    if name == "rend":
        return {"trigger": "rend", "dice": row["dice"], "attacks": attacks_called(creature, ["claw"])}
    if kind == "charge":
        return {"trigger": "charge", "dice": row["dice"], "attacks": attacks_called(creature, ["gore"])}
    keys, tags = effect_keys(row.get("initial", row if "secondary" not in row else {}))
    keys |= {"save": row.get("save"), "dc": row.get("dc"), "uses": row.get("uses_per_day")}
    keys["trigger"] = "hold" if name == "blood drain" else TRIGGERS.get(kind, kind)
    if "secondary" in row:
        keys["later"] = [effect_keys(row["secondary"])[0]]
    if "secondary" in row or "initial" in row or name == "stench":
        tags = ["poison"]
    if kind == "trample":
        keys["size_step"] = size_step(creature, row, -1)
    if kind == "breath":
        shape = {"cube": "cone", "half circle": "circle"}.get(row["shape"], row["shape"])
        keys |= {"template": shape, "size": row["size_ft"], "centred": shape == "circle" or None}
        keys["size_step"] = size_step(creature, row)
        recharge = row.get("recharge_rounds")
        is_rare = recharge and recharge.isdecimal() and int(recharge) > 100
        keys |= {"uses": 1} if is_rare else {"recharge": recharge}
    if kind in ("aura", "gaze"):
        keys["range"] = row.get("range_ft", UNLIMITED_AURA_FT)
        tags += ["gaze"] if kind == "gaze" else []
    if name in USED or (kind == "aura" and keys["uses"]):
        keys |= {"trigger": "use", "uses": USED.get(name, keys["uses"])}
        if keys["uses"]:
            keys |= {"template": "circle", "size": keys.pop("range"), "centred": True, "affects": "enemies"}
    if name == "despair":
        tags.append("fear")
    if row.get("spares") == "elves":
        tags.append("ghouls")
    return keys | {"tags": tags or None}


def with_row(creature, row):
    name = row["ability"]
    riders = " ".join(attack.rider for routine in creature.routines for attack in routine)
    if name == "regeneration":
        lasting = tuple(map(tuple, row["bypass"]))
        creature = replace(creature, regeneration=row["amount"], lasting_damage=lasting)
        return settled(creature, [name])
    if name == "rake":
        claw = next(attack for routine in creature.routines for attack in routine if attack.kind == "melee")
        kept = tuple(each for each in claw.qualities if each not in ("bludgeoning", "piercing", "slashing"))
        rake = Attack(
            "rake", "melee", row["bonus"], read_dice(row["dice"]), qualities=tuple(sorted({*kept, "slashing"}))
        )
        return settled(replace(creature, rakes=(rake,) * row["count"]), [name])
    if name == "improved grab":
        attacks = attacks_called(creature, row["attacks"])
        ability = standard.grab(replace(creature, grapple=row["grapple"]), name, attacks, size_step(creature, row, -1))
    elif name == "trip":
        ability = standard.trip(creature, attacks_called(creature, ["bite"]), row["check"])
    elif name == "disease":
        known = [*creature.left_to_game_master, *(each.name for each in creature.abilities)]
        named = next((each for each in DISEASE_NAMES if each in riders or each in known), name)
        ability = standard.disease(named, () if named in riders else attacks_called(creature, ["bite", "swarm"]))
        if row["incubation_unit"] == "minute":
            later = validated(AbilityEntry, {"name": named, **effect_keys(row)[0]}).ability().effects
            ability = replace(ability, later=later, save="fort", dc=row["dc"])
    else:
        keys = {key: value for key, value in table_of(creature, row).items() if value is not None}
        ability = validated(AbilityEntry, {"name": name, **keys}).ability()
    if "hits_needed" in row:
        ability = replace(ability, tags=(*ability.tags, "second hit"))
    creature = replace(creature, abilities=(*without(creature.abilities, ability.name), ability))
    return settled(creature, [name, ability.name])


def without(abilities, name):
    return tuple(each for each in abilities if each.name != name)


def settled(creature, names):
    left = tuple(each for each in creature.left_to_game_master if name_of(each.lower()) not in names)
    return replace(creature, left_to_game_master=left)


def with_addition(creature, addition):
    keys = dict(addition)
    noted = [each for each in creature.left_to_game_master if each in keys.get("noted", ())]
    creature = settled(creature, [*keys.pop("applied", ()), *keys.pop("noted", ())])
    creature = replace(
        creature,
        notes=(*creature.notes, *noted, *keys.pop("notes_too", ())),
        immune=tuple(dict.fromkeys((*creature.immune, *keys.pop("immune_too", ())))),
        left_to_game_master=tuple(dict.fromkeys((*creature.left_to_game_master, *keys.pop("left", ())))),
    )
    for name in keys.pop("dropped", ()):
        creature = replace(creature, abilities=without(creature.abilities, name))
    spell_like, web_dc = keys.pop("spell_like", None), keys.pop("web", None)
    if more := keys.pop("more_attack", None):
        keys["attack"] = f"{CreatureEntry.of(creature).attack} {more}"
    creature = validated(CreatureEntry, keys).creature(creature.name, lambda _: creature)
    if web_dc:
        creature = replace(creature, abilities=(*creature.abilities, standard.web("web", web_dc, ("web",))))
    if spell_like:
        caster = with_spell_lists(replace(creature, left_to_game_master=()), f"Spell-like abilities: {spell_like}")
        assert not caster.left_to_game_master, caster
        left = (re.sub("^spell-like", "other spell-like", each) for each in creature.left_to_game_master)
        creature = replace(creature, spells=caster.spells, left_to_game_master=tuple(left))
    return creature


def with_abilities(creature, rows):
    for row in rows:
        creature = with_row(creature, row)
    # A rider such as "1d6 Str" is now that of an ability.
    creature = with_listed_rules(creature)
    for names, addition in ADDITIONS.items():
        if any(fnmatchcase(creature.name, pattern) for pattern in names.split("|")):
            creature = with_addition(creature, addition)
    left = creature.left_to_game_master
    if "other spell-like abilities" in left:
        creature = settled(creature, ["spell-like abilities"])
    # A lycanthrope that is met in its weakest form has a reason to change.
    changes = re.search("(Human|Giant) Form", creature.name)
    noted = [each for each in left if re.fullmatch(NOTED, each) and not changes]
    return replace(settled(creature, noted), notes=(*creature.notes, *noted))
