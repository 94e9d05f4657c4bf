"""Creatures as text and files: the attack grammar, a creature's table, stat blocks and the bestiary."""

from game.files.creatures.abilities import AbilityEntry
from game.files.creatures.attack_lines import write_attacks
from game.files.creatures.attacks import read_attacks
from game.files.creatures.bestiary import find_built_in, is_hero, stands_alone
from game.files.creatures.conditions import ConditionEntry
from game.files.creatures.entry import RANKS, CreatureEntry, Find, resolve_tables
from game.files.creatures.library import (
    all_creatures,
    creature_named,
    find_creature,
    forget_creature,
    is_in_library,
    keep_creature,
    library_problems,
    old_school_creatures,
    suggestion,
)
from game.files.creatures.names import short_name
from game.files.creatures.notation import read_dice
from game.files.creatures.search import challenge_value, search_creatures
from game.files.creatures.spells import SpellEntry

__all__ = [
    "RANKS",
    "AbilityEntry",
    "ConditionEntry",
    "CreatureEntry",
    "Find",
    "SpellEntry",
    "all_creatures",
    "challenge_value",
    "creature_named",
    "find_built_in",
    "find_creature",
    "forget_creature",
    "is_hero",
    "is_in_library",
    "keep_creature",
    "library_problems",
    "old_school_creatures",
    "read_attacks",
    "read_dice",
    "resolve_tables",
    "search_creatures",
    "short_name",
    "stands_alone",
    "suggestion",
    "write_attacks",
]
