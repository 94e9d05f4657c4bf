"""The words of an attack's name, by which traps, oil and spears are known."""

import re
from functools import lru_cache


@lru_cache(maxsize=1024)
def words_of(name: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in re.findall("[a-z]+", name.casefold()))
