"""What a creature's nature does to damage and to other effects."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Literal

from game.board.creature import Creature
from game.board.dice import Dice
from game.board.effects import Ability
from game.board.piece import Piece
from game.rules.common.damage import LASTING, DamagePart

Delivery = Literal["weapon", "area", "other"]

PHYSICAL = frozenset({"slashing", "piercing", "bludgeoning"})
INCORPOREAL_MISS_CHANCE = 50

_NO_VITALS = frozenset({"critical hits", "poison", "sleep", "paralysis", "stun"})
_LIFELESS = _NO_VITALS | {"ability damage", "energy drain", "disease", "death", "mind-affecting", "fortitude"}
_IMMUNE_BY_TYPE = {
    "undead": _LIFELESS,
    "construct": _LIFELESS | {"negative"},
    "ooze": _NO_VITALS | {"mind-affecting"},
    "plant": _NO_VITALS | {"mind-affecting"},
    "elemental": _NO_VITALS,
    "vermin": frozenset({"mind-affecting"}),
    "dragon": frozenset({"frightful presence"}),
}
_IMMUNE_BY_SUBTYPE = {
    "swarm": {"critical hits", "grab", "trip"},
    "incorporeal": {"grab", "trip"},
    "fire": {"fire"},
    "cold": {"cold"},
}
_OPPOSITE = {"fire": "cold", "cold": "fire"}
_WEAPONS_THAT_HARM = {"nonmagical weapons": {"magic"}, "plain weapons": {"magic", "silver"}, "weapons": set()}
_TAG_BY_WORD = {
    "poison|venom": "poison",
    "sleep": "sleep",
    "paraly": "paralysis",
    "stun": "stun",
    "petrif": "petrification",
    "disease|fever": "disease",
    "fear|fright": "fear",
    "frightful presence": "frightful presence",
    "grab": "grab",
    r"trip\b": "trip",
}


def immunities(creature: Creature) -> frozenset[str]:
    """Those that it lists, and those of its type and subtypes."""
    # A stat block that has weapons halved overrules the immunity of a swarm of its size.
    is_minute = creature.size in ("fine", "diminutive") and not creature.halved
    return _immunities(creature.immune, creature.type, creature.subtypes, is_minute, creature.fearless)


@lru_cache(maxsize=1024)
def _immunities(
    own: tuple[str, ...], kind: str, subtypes: tuple[str, ...], is_minute: bool, fearless: bool
) -> frozenset[str]:
    found = {*own, *_IMMUNE_BY_TYPE.get(kind, ())}
    found.update(*(_IMMUNE_BY_SUBTYPE.get(subtype, ()) for subtype in subtypes))
    if fearless:
        found.add("fear")
    if "swarm" in subtypes and is_minute:
        found.add("weapons")
    return frozenset(found)


def vulnerabilities(creature: Creature) -> tuple[str, ...]:
    return (*creature.vulnerable, *(_OPPOSITE[each] for each in creature.subtypes if each in _OPPOSITE))


def tags_of(ability: Ability) -> frozenset[str]:
    """Those that it lists, and those that its name implies."""
    return _tags(ability.name, ability.tags)


@lru_cache(maxsize=1024)
def _tags(name: str, listed: tuple[str, ...]) -> frozenset[str]:
    implied = (tag for word, tag in _TAG_BY_WORD.items() if re.search(rf"\b(?:{word})", name.casefold()))
    return frozenset((*listed, *implied))


def is_incorporeal(creature: Creature) -> bool:
    return "incorporeal" in creature.subtypes


def is_swarm(creature: Creature) -> bool:
    return "swarm" in creature.subtypes


def defended(
    creature: Creature, dice: Dice, kind: str, qualities: Collection[str], delivery: Delivery, floor: int
) -> DamagePart:
    """`dice` of one `kind` as the creature takes them. `qualities` are the weapon's, or the ability's tags."""
    if not creature.has_defences:
        return DamagePart(dice, kind, floor)
    # Immunity to magic is against spells, and not against a blow that counts as magic.
    kinds = set(kind.split()) - {"magic"}
    physical = PHYSICAL.intersection(qualities) if delivery == "weapon" and not kind else PHYSICAL & kinds
    immune = immunities(creature)
    if found := sorted((kinds - PHYSICAL) & immune) or (sorted(physical) if physical and physical <= immune else []):
        return DamagePart(dice, kind, floor, 0, why=f"immune to {' and '.join(found)}")
    if delivery == "weapon" and (not kind or physical or kind in ("sneak attack", "rend")):
        for weapons, harmful in _WEAPONS_THAT_HARM.items():
            if weapons in immune and harmful.isdisjoint(qualities):
                return DamagePart(dice, kind, floor, 0, why=f"immune to {weapons}")

    percent, reasons = 100, []
    if found := sorted(kinds.intersection(vulnerabilities(creature))):
        percent, reasons = 150, [f"vulnerable to {found[0]}"]
    halved = {*creature.halved, *(("slashing", "piercing") if is_swarm(creature) and creature.size == "tiny" else ())}
    if found := sorted((kinds - PHYSICAL) & halved) or (sorted(physical) if physical and physical <= halved else []):
        percent, reasons = percent // 2, [*reasons, f"half from {' and '.join(found)}"]
    if delivery == "area" and is_swarm(creature):
        percent, reasons = percent * 3 // 2, [*reasons, "half again to a swarm"]
    less, resisted = max(((amount, name) for name, amount in creature.resist if name in kinds), default=(0, ""))
    if less:
        reasons.append(f"resists {resisted} {less}")
    lasting = bool(creature.regeneration) and any({*qualities, *kinds} >= {*way} for way in creature.lasting_damage)
    if lasting:
        reasons.append("not regenerated")
    return DamagePart(dice, kind, floor, percent, less, lasting, ", ".join(reasons))


def survives_at_zero(piece: Piece) -> bool:
    """Whether the piece is only felled at 0 hit points: a single that can still regenerate."""
    return piece.kind != "unit" and piece.creature.regeneration > 0 and piece.count(LASTING) < piece.max_hp
