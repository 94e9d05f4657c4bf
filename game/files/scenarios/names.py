"""Names for new pieces and creatures that no other has."""

import re
from collections.abc import Iterator
from itertools import count
from random import Random
from string import ascii_uppercase

from game.files import limits
from game.files.text import key


def unnumbered(name: str) -> str:
    """Without the number or the letter that tells it from its namesakes."""
    return re.sub(r" (\d+|[A-Z]\d*)$", "", name)


def unique_name(wanted: str, taken: set[str], secret: bool = False) -> str:
    """`wanted`, or that with the first free number. Its key is added to `taken`.

    A `secret` piece gets a letter out of order instead, since a number would tell its enemies how many there are.
    """
    name = wanted
    if key(wanted) in taken:
        stem = unnumbered(wanted)[: limits.NAME_LENGTH - 10]
        endings = _shuffled_letters(taken) if secret else map(str, count(2))
        name = next(each for ending in endings if key(each := f"{stem} {ending}") not in taken)
    taken.add(key(name))
    return name


def _shuffled_letters(taken: set[str]) -> Iterator[str]:
    letters = Random(" ".join(sorted(taken))).sample(ascii_uppercase, len(ascii_uppercase))
    return (f"{letter}{lap if lap > 1 else ''}" for lap in count(1) for letter in letters)
