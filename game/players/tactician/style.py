"""The tempers in which the tactician can play."""

from typing import NamedTuple


class Style(NamedTuple):
    caution: float = 1.0
    """How much the blows that it can expect count against those that it can strike."""
    patience: int = 4
    """The most turns for which it waits for the enemy to come."""
    careless: bool = False
    """It dawdles, spreads its blows over the strongest enemies, and never charges."""


BALANCED = Style()
CAUTIOUS = Style(caution=2.0, patience=7)
BOLD = Style(caution=0.2, patience=0)
EASY = Style(caution=0.0, patience=0, careless=True)
