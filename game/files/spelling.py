"""Loose matching of keys, choices and names, and the wording of messages about them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from game.files.problems import bad_file
from game.files.text import did_you_mean, key


@lru_cache(maxsize=4096)
def squashed(word: str) -> str:
    """The form in which keys and choices are compared: `Turn Limit`, `turn-limit` and `turn_limit` are one."""
    return re.sub(r"[-_ ]", "", key(word))


class Names:
    """Finds which of some names is meant, in any letter case and with any dashes or spaces."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = dict.fromkeys(names)
        self._alike: dict[str, list[str]] = {}
        for name in self.names:
            self._alike.setdefault(squashed(name), []).append(name)

    def find(self, typed: str) -> str | None:
        """None if no name fits, or if several fit equally well."""
        if typed in self.names:
            return typed
        alike = self._alike.get(squashed(typed), [])
        if len(alike) > 1:
            alike = [name for name in alike if key(name) == key(typed)]
        return alike[0] if len(alike) == 1 else None

    def require(self, typed: str, what: str, place: str = "") -> str:
        """As `find`, but raises BadFile with the complaint."""
        if (name := self.find(typed)) is None:
            raise bad_file(self.complaint(typed, what), place)
        return name

    def complaint(self, typed: str, what: str) -> str:
        """The message for a `typed` that was not found. `what` is the noun for one of the names."""
        if alike := self._alike.get(squashed(typed)):
            return f"{quoted(typed)} could be {listed(alike)}. Spell it exactly."
        help_ = did_you_mean(typed, self.names)
        if not help_ and 0 < len(self.names) <= 30:
            help_ = f" It can be {listed(self.names)}."
        return f"There is no {what} {quoted(typed)}.{help_}"


def quoted(text: str) -> str:
    """Part of a user's file, short and printable enough for a message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:80])
    return f'"{shown}..."' if len(text) > 80 else f'"{shown}"'


def counted(count: int, noun: str) -> str:
    """As in `1 piece` and `2 pieces`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(words: Iterable[str], joined_by: str = "or") -> str:
    *others, last = map(quoted, words)
    return f"{', '.join(others)} {joined_by} {last}" if others else last
