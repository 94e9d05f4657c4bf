"""What a person's class levels add to a stat block: an emblem, and the turning of undead."""

import re
from dataclasses import replace

from game.board.creature import Creature
from game.files import limits
from game.files.creatures.spells import built_in_spell
from game.files.emblems import emblem_for_words
from game.files.text import key

_SHORT_NAMES = {
    "bbn": "barbarian",
    "clr": "cleric",
    "drd": "druid",
    "ftr": "fighter",
    "pal": "paladin",
    "rgr": "ranger",
    "rog": "rogue",
    "sor": "sorcerer",
    "wiz": "wizard",
}
_CLASS = re.compile(rf"\b({'|'.join([*_SHORT_NAMES.values(), *_SHORT_NAMES])})(?: of [a-z]+)? ?([1-9]\d?)\b")
_TURNING = re.compile(r"turn(?: or rebuke)? undead\b(.*)")
_PALADIN_TURNS_LOWER_BY = 3


def with_class_features(creature: Creature, text: str) -> Creature:
    levels = {_SHORT_NAMES.get(name, name): int(level) for name, level in _CLASS.findall(key(text[:400]))}
    if levels and creature.leadership is not None:
        creature = replace(creature, emblem=emblem_for_words(max(levels, key=levels.__getitem__)))
    return _with_turning(creature, levels.get("cleric", 0) + max(0, levels.get("paladin", 0) - _PALADIN_TURNS_LOWER_BY))


def _with_turning(creature: Creature, class_level: int) -> Creature:
    """Applies `turn undead 5/day (+4, 2d6+9, 7th)`. Where neither it nor a class gives a level, it stays a note."""
    listed = next(filter(None, map(_TURNING.match, creature.left_to_game_master)), None)
    if not listed or len(creature.spells) >= limits.SPELLS:
        return creature
    printed = re.search(r"\b([1-9]\d?)(?:st|nd|rd|th)\b", listed[1])
    daily = re.search(r"\b([1-9]\d?) ?/ ?day", listed[1])
    level = int(printed[1]) if printed else class_level
    uses = int(daily[1]) if daily else max(1, 3 + (creature.score("cha") - 10) // 2)
    turning = built_in_spell("turn undead", level, uses=uses) if level else None
    if not turning or any(spell.name == turning.name for spell in creature.spells):
        return creature
    left = tuple(each for each in creature.left_to_game_master if each != listed[0])
    return replace(creature, spells=(turning, *creature.spells), left_to_game_master=left)
