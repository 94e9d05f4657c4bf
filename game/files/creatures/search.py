"""Searching all creatures by name, size, type and challenge rating."""

import re
from fractions import Fraction
from functools import lru_cache

from game.board.creature import Creature
from game.files.creatures.library import all_creatures, library_creatures, old_school_creatures
from game.files.creatures.names import short_name, words_of
from game.files.text import key


def search_creatures(
    text: str = "",
    size: str | None = None,
    type: str | None = None,
    challenge: str | None = None,
    levels: int | None = None,
    old_school_first: bool = False,
) -> list[Creature]:
    """The creatures that pass every filter given: the closest names first, and else in the bestiaries' order.

    Each word of `text` must be in the name, size or type. `cr 3` and `cr 1/2-4` in it filter as `challenge` does.
    `levels` is a number of Hit Dice. The user's own creatures come before either bestiary's.
    """
    rating = re.search(r"\bcr ?([\d/.]+(?: ?- ?[\d/.]+)?)", key(text))
    wanted = words_of(key(text).replace(rating[0], "") if rating else text)
    ratings = [each for each in (challenge, rating and rating[1]) if each]
    creatures = [*all_creatures(), *old_school_creatures()]
    if old_school_first:
        own = {each.name for each in library_creatures()}
        creatures.sort(key=lambda each: (each.name not in own, each.thac0 is None))
    found = [
        creature
        for creature in creatures
        if (not size or creature.size == key(size))
        and (not type or creature.type == key(type))
        and (not levels or creature.levels == levels)
        and all(_is_rated(creature, each) for each in ratings)
        and all(word in _searched_text(creature.name, creature.size, creature.type) for word in wanted)
    ]
    return sorted(found, key=lambda creature: _distance(creature.name, wanted)) if wanted else found


def challenge_value(challenge: str) -> Fraction | None:
    """A challenge rating such as 1/2 as a number, for sorting; None where it is not one."""
    return Fraction(challenge) if re.fullmatch(r"\d{1,4}(/[1-9]\d?|\.\d{1,4})?", challenge) else None


@lru_cache(maxsize=4096)
def _searched_text(name: str, size: str, creature_type: str) -> str:
    return " ".join([key(name), *words_of(name), size, creature_type])


def _distance(name: str, wanted: list[str]) -> tuple[bool, bool, int]:
    words = words_of(short_name(name))
    starts_words = all(any(word.startswith(each) for word in words) for each in wanted)
    return not set(wanted) <= set(words), not starts_words, len(words)


def _is_rated(creature: Creature, span: str) -> bool:
    least, _, most = key(span).replace(" ", "").partition("-")
    low, high, own = (challenge_value(each) for each in (least, most or least, creature.challenge))
    return low is not None and high is not None and own is not None and low <= own <= high
