"""What every reader of stat blocks returns."""

import re
from collections.abc import Iterable
from dataclasses import replace

from game.board.creature import Creature
from game.files import limits
from game.files.creatures.entry import CreatureEntry
from game.files.creatures.qualities import with_listed_rules
from game.files.problems import bad_file
from game.frozen import frozen

UNNAMED = "Unnamed creature"
ASSUMED_SPEED_FT = 30


@frozen
class Reading:
    creature: Creature
    warnings: tuple[str, ...] = ()
    group_hp: tuple[int, ...] = ()
    """The hit points of each one, where the block is that of a group. The creature has the greatest."""


def finished(creature: Creature, warnings: Iterable[str], group_hp: tuple[int, ...] = ()) -> Reading:
    """By way of its table, so that what the user is shown is within the limits and is what the library would keep."""
    creature = replace(creature, left_to_game_master=tuple(dict.fromkeys(map(shortened, creature.left_to_game_master))))
    creature = with_listed_rules(creature)
    return Reading(CreatureEntry.of(creature).creature(creature.name), tuple(dict.fromkeys(warnings)), group_hp)


def shortened(text: str) -> str:
    return text if len(text) <= limits.NAME_LENGTH else f"{text[: limits.NAME_LENGTH - 3]}..."


def without_capitals(name: str) -> str:
    """`HILL GIANT` as `Hill Giant`. A name in mixed case stays as it is."""
    name = name[: limits.NAME_LENGTH].strip()
    return re.sub(r"(?<![\w'])[^\W\d]", lambda letter: letter[0].upper(), name.lower()) if name.isupper() else name


def check_count(blocks: int) -> None:
    if blocks > limits.PASTED_CREATURES:
        raise bad_file(f"One paste is limited to {limits.PASTED_CREATURES} creatures.")
