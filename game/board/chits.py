"""Chits: what a game remembers about a piece or the board, as named values of declared types."""

from typing import Annotated, Any, TypeAlias

from game.board.bounds import Bounds

Chit: TypeAlias = Any
"""A chit's value, of the type that it was declared with. It must be hashable, so a list is a tuple."""

Count = Annotated[int, Bounds(0, 10**15)]
Length = Annotated[float, Bounds(0, 10**9)]
Bits = Annotated[int, Bounds(0, 2**100 - 1)]
"""A bit for each attack of a routine."""

DECLARED: dict[str, object] = {}
"""The type of every chit, by its name. A family's name ends in a star."""


def chit(name: str, holds: object = bool) -> str:
    """Declares a chit and returns its name, by which saves store it. `holds` is any type that a field may have."""
    if DECLARED.setdefault(name, holds) != holds:
        raise TypeError(f"The chit {name!r} is declared with two types.")
    return name


def chit_family(stem: str, holds: object = bool) -> str:
    """Declares every chit whose name is `stem`, a space and a name, such as a spell's. Returns `stem`."""
    chit(f"{stem} *", holds)
    return stem


def declaration(name: str) -> str | None:
    """The key in `DECLARED` that covers a chit of this name."""
    if name in DECLARED:
        return name
    return next((key for key in DECLARED if key.endswith("*") and name.startswith(key[:-1])), None)
