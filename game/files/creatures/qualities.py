"""Gives a creature the rule for each of its `left_to_game_master` whose text has the figures."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from game.board.creature import Attack, Creature
from game.board.effects import Ability
from game.files.creatures.described_abilities import read_ability
from game.files.creatures.fields import DAMAGE_KINDS, OTHER_KIND_NAMES, TAGS
from game.files.creatures.figures_in_text import KIND, ROLLED, damage_in, kind_named
from game.files.creatures.notation import FEET, SCORE_NAMES, items, read_score
from game.files.creatures.weapons import QUALITIES
from game.files.problems import BadFile
from game.files.text import key

Rule = Callable[[Creature, re.Match[str], str], Creature | None]
"""Takes the match of an item and its description. None leaves the item to the game master."""

_IMMUNITY_NAMES = OTHER_KIND_NAMES | {
    "weapon damage": "weapons",
    "stunning": "stun",
    "diseases": "disease",
    "poisons": "poison",
    "mind affecting": "mind-affecting",
    "mind-influencing": "mind-affecting",
    "ability drain": "ability damage",
    "level drain": "energy drain",
    "magic sleep": "sleep",
    "paralyzation": "paralysis",
    **{word: word for word in ("polymorph", "transformation", "compulsion", "bleed", "flanking", "exhaustion")},
}
_TRAITS = {
    r"(improved )?evasion": "evasion",
    **{trait: trait for trait in ("pounce", "every head", "rock catching", "earth mastery", "water mastery")},
    r"(orc )?ferocity": "ferocity",
    r"single actions only|partial actions only|staggered": "single actions",
}
# Senses, speech and lore. Every creature sees the whole table, so none of these changes a fight.
_NOTE = re.compile(
    r"(?:superior |keen )?(?:darkvision|low-?light vision|scent|blindsense|blindsight|tremorsense|lifesense|telepathy"
    r"|all-around vision|see in darkness|dragon senses|senses|aquatic subtype|tongues|trap ?(?:sense|finding)"
    r"|hold breath|amphibious"
    r"|water breathing|detect \w+|\w+ empathy|speak with \w+|light (?:sensitivity|blindness)|(?:sunlight|daylight) "
    r"(?:sensitivity|powerlessness)|passive perception|truesight|true seeing)\b[\w +-]{0,12}\.?|feats: .*"
)


def with_listed_rules(creature: Creature, descriptions: Mapping[str, str] | None = None) -> Creature:
    """`descriptions` holds the prose on each ability by its name, all as `key` gives it."""
    if not creature.left_to_game_master:
        return creature
    left = []
    for item in creature.left_to_game_master:
        try:
            changed = _with_item(creature, key(item), descriptions or {})
        except BadFile:  # Its figures are past the limits.
            changed = None
        if changed is None and _NOTE.fullmatch(key(item)):
            changed = replace(creature, notes=_added(creature.notes, item))
        if changed is None:
            left.append(item)
        creature = changed or creature
    applied = {each.name for each in creature.abilities}
    return replace(creature, left_to_game_master=tuple(item for item in left if key(item) not in applied))


def name_of(item: str) -> str:
    """`rend` of `rend (2 claws, 1d6+7)` or `rend 2d6+9`, and `strength damage` of `1d6 Str`."""
    if found := re.fullmatch(rf"(?:{ROLLED}|\d) ((?:{'|'.join(SCORE_NAMES)})[a-z]*)(?: (damage|drain))?", item):
        return f"{SCORE_NAMES[read_score(found[1])]} {found[2] or 'damage'}"
    return re.split(r" ?\(| [+]?\d|:", item.removeprefix("aura: "))[0].strip()


def _with_item(creature: Creature, item: str, descriptions: Mapping[str, str]) -> Creature | None:
    name = name_of(item)
    description = descriptions.get(name, "")
    for pattern, rule in _RULES:
        if found := re.fullmatch(pattern, item):
            return rule(creature, found, description)
    for pattern, trait in _TRAITS.items():
        if re.fullmatch(pattern, item):
            return replace(creature, traits=_added(creature.traits, trait))
    renamed = _with_rider_renamed(creature, item, name)
    if any(key(each.name) == name for each in creature.abilities):
        return renamed
    ability = read_ability(renamed, name, f"{item.removeprefix('aura: ')}: {description}".removesuffix(": "))
    return _with_ability(renamed, ability) if ability else None


def _with_ability(creature: Creature, ability: Ability) -> Creature | None:
    return replace(creature, abilities=(*creature.abilities, ability)) if len(creature.abilities) < 50 else None


def _with_rider_renamed(creature: Creature, rider: str, name: str) -> Creature:
    """An attack carries the ability whose name is in its rider."""

    def renamed(attack: Attack) -> Attack:
        return replace(attack, rider=", ".join(name if each == rider else each for each in items(attack.rider)))

    if name in rider:
        return creature
    return replace(creature, routines=tuple(tuple(map(renamed, routine)) for routine in creature.routines))


def _added(old: tuple[Any, ...], *new: Any) -> tuple[Any, ...]:
    return tuple(dict.fromkeys((*old, *new)))


def _series(text: str) -> list[str]:
    return [each.removesuffix(" effects") for each in re.split(r",? and |, |,? or ", text) if each]


def _immune(creature: Creature, found: re.Match[str], description: str) -> Creature | None:
    named = [_IMMUNITY_NAMES.get(each, each) for each in _series(found[1]) if not each.endswith(" traits")]
    known = (*TAGS, *DAMAGE_KINDS, *_IMMUNITY_NAMES.values())
    if not all(each in known for each in named):
        return None
    return replace(creature, immune=_added(creature.immune, *named))


def _resist(creature: Creature, found: re.Match[str], description: str) -> Creature | None:
    pairs = [re.fullmatch(rf"({KIND})(?: resistance)? (\d{{1,3}})", each) for each in _series(found[1])]
    if not all(pairs):
        return None
    amounts = {kind_named(pair[1]): int(pair[2]) for pair in pairs if pair}
    return replace(creature, resist=tuple((amounts | dict(creature.resist)).items()))


def _kinds(field: str) -> Rule:
    def rule(creature: Creature, found: re.Match[str], description: str) -> Creature | None:
        kinds = [kind_named(each) for each in _series(found[1])]
        changes: dict[str, Any] = {field: _added(getattr(creature, field), *kinds)}
        return replace(creature, **changes) if set(kinds) <= set(DAMAGE_KINDS) else None

    return rule


def _number(field: str) -> Rule:
    def rule(creature: Creature, found: re.Match[str], description: str) -> Creature:
        changes: dict[str, Any] = {field: getattr(creature, field) or int(found[1])}
        return replace(creature, **changes)

    return rule


def _regeneration(creature: Creature, found: re.Match[str], description: str) -> Creature | None:
    """Without what overcomes it, it would make the creature deathless."""
    normal = re.search(r"takes? normal damage from ([^.]*)|([^.]*) deals? normal damage", description)
    text = found[2] or (normal[1] or normal[2] if normal else "")
    word = re.compile(rf"\b(?:{'|'.join(QUALITIES)}|{KIND})(?=ed\b|\b)")
    # In prose, `fire and acid` are two ways, and `good-aligned silvered weapons` is one.
    ways = [tuple(word.findall(way)) for way in re.split(r" or |, " if found[2] else r" or | and |, ", text)]
    lasting = creature.lasting_damage or _added((), *(tuple(map(kind_named, way)) for way in ways if way))
    return replace(creature, regeneration=int(found[1]), lasting_damage=lasting) if lasting else None


def _speed(creature: Creature, found: re.Match[str], description: str) -> Creature:
    changes: dict[str, Any] = {f"{found[1]}_ft": getattr(creature, f"{found[1]}_ft") or int(found[2])}
    return replace(creature, **changes)


def _only_speed(creature: Creature, found: re.Match[str], description: str) -> Creature:
    changes: dict[str, Any] = {f"{found[1]}_ft": getattr(creature, f"{found[1]}_ft") or creature.speed_ft}
    return replace(creature, speed_ft=0, **changes)


def _subtype(creature: Creature, found: re.Match[str], description: str) -> Creature:
    return replace(creature, subtypes=_added(creature.subtypes, found[1]))


def _traits_of_type(creature: Creature, found: re.Match[str], description: str) -> Creature | None:
    return creature if creature.type == found[1] else None


def _rakes(creature: Creature, found: re.Match[str], description: str) -> Creature | None:
    """Where no bonus is printed they have that of its claws, as the rule for them says."""
    text = f"{found[1]} {description}"
    bonus = re.search(r"(?:bonus|claws?|talons?|\() ?([+-]\d{1,2})\b", text)
    claws = [each for routine in creature.routines for each in routine if re.search("claw|talon", each.name)]
    if not (damage := damage_in(found[1]) or damage_in(description)) or not (bonus or claws):
        return None
    count = re.search(r"\b(\d) (?:claws|talons)", found[1])
    rake = Attack("rake", "melee", int(bonus[1]) if bonus else claws[0].bonus, damage[0].dice)
    rake = replace(rake, qualities=claws[0].qualities) if claws else rake
    return replace(creature, rakes=creature.rakes or (rake,) * (int(count[1]) if count else 2))


def _earth_glide(creature: Creature, found: re.Match[str], description: str) -> Creature:
    return replace(creature, burrow_ft=creature.burrow_ft or creature.speed_ft)


def _invisible(creature: Creature, found: re.Match[str], description: str) -> Creature:
    return replace(creature, miss_chance=creature.miss_chance or 50)


_RULES: tuple[tuple[str, Rule], ...] = (
    (r"immun(?:e|ity|ities) to (.+)", _immune),
    (r"(\w+) immunity", _immune),
    (r"resistance to (.+\d)", _resist),
    (rf"((?:{KIND}) resistance \d+)", _resist),
    (r"vulnerab(?:le|ility) to (.+)", _kinds("vulnerable")),
    (r"(\w+) vulnerability", _kinds("vulnerable")),
    (r"half damage from (.+?)(?: weapons)?", _kinds("halved")),
    (r"spell resistance (\d{1,3})", _number("spell_resistance")),
    (r"\+(\d{1,2}) turn resistance", _number("turn_resistance")),
    (r"(?:turn|channel) resistance \+(\d{1,2})", _number("turn_resistance")),
    (r"fast healing (\d{1,3})", _number("fast_healing")),
    (r"miss chance (\d{1,2})%.*", _number("miss_chance")),
    (r"regeneration (\d{1,3})(?: \(([^()]*)\))?", _regeneration),
    (rf"(fly|swim|burrow|climb) (\d{{1,4}}) ?{FEET}", _speed),
    (r"moves only by its (fly|swim|burrow|climb) speed", _only_speed),
    (r"(fire|cold|swarm|incorporeal) subtype", _subtype),
    (r"(swarm|incorporeal)(?: traits)?", _subtype),
    (r"(undead|construct|elemental|ooze|plant|vermin)(?: traits)?", _traits_of_type),
    (r"rakes?\b(.*)", _rakes),
    (r"earth glide", _earth_glide),
    (r"(?:natural|greater) invisibility|displacement", _invisible),
)
