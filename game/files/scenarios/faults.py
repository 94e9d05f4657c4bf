"""Problems located at a table and key of a scenario."""

import unicodedata
from typing import Literal

from game.files import limits
from game.files.problems import Problem
from game.files.spelling import quoted
from game.files.text import key
from game.frozen import frozen

Part = Literal["", "side", "creature", "piece", "terrain", "objective"]


@frozen
class Fault(Problem):
    part: Part = ""
    number: int | None = None
    """The index among the scenario's sides, creatures, pieces, terrain or objectives."""
    key: str = ""


@frozen
class Section:
    """One table of a scenario; by default, the top of the file."""

    part: Part = ""
    number: int | None = None
    word: str = ""
    """The word in its header, such as `unit`."""
    name: str = ""

    def fault(self, key: str, cause: str) -> Fault:
        which = quoted(self.name) if self.name else "" if self.number is None else str(self.number + 1)
        place = ", ".join(filter(None, [f"{self.word} {which}".strip(), key]))
        return Fault(place, cause, self.part, self.number, key)


def bad_name(name: str, taken: set[str]) -> str | None:
    """What is wrong with `name` for a side or a piece, if anything. A valid name is added to `taken`."""
    compared = key(name)
    if not compared:
        return "It must not be empty."
    if len(name) > limits.NAME_LENGTH:
        return f"It is longer than the limit of {limits.NAME_LENGTH} characters."
    if not name.isprintable() and any(unicodedata.category(letter) == "Cc" for letter in name):
        return "It must be one line of printable text."
    if compared in taken:
        return f"Duplicate name: {quoted(name)} is already taken, and names must be unique."
    taken.add(compared)
    return None
