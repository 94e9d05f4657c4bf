"""Names for new pieces and creatures that no other has."""

import re
from itertools import count

from game.files import limits
from game.files.text import key


def unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def unique_name(wanted: str, taken: set[str]) -> str:
    """`wanted`, or that with the first free number. Its key is added to `taken`."""
    stem = unnumbered(wanted)[: limits.NAME_LENGTH - 10]
    name = wanted if key(wanted) not in taken else next(n for i in count(2) if key(n := f"{stem} {i}") not in taken)
    taken.add(key(name))
    return name
