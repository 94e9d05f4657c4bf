"""The range of each figure, stated once for scenarios, orders, saves and forms.

A field that is annotated with one, as in `dc: Annotated[int, bounds.DC]`, is held to it when a save is opened.
"""

from typing import NamedTuple


class Bounds(NamedTuple):
    """Both ends are allowed."""

    least: int
    most: int


ANY_NUMBER = Bounds(-1_000_000_000, 1_000_000_000)
"""For a number that has no range of its own."""
