"""What a game tells the window, the report and the editor to show, so that none of them knows the game."""

from typing import Literal

from shapely.geometry.base import BaseGeometry

from game.board.battlefield import Setting
from game.frozen import frozen


@frozen
class Zone:
    """Ground that a piece reaches: an arc, all-round `reach`, or one `range` band, nearest first."""

    kind: Literal["front", "side", "rear", "reach", "range"]
    shape: BaseGeometry
    label: str = ""


@frozen
class Card:
    """A piece's figures, beside the name, side, hit points and state that every piece has."""

    subtitle: str
    figures: tuple[tuple[str, str], ...]
    attacks: tuple[str, ...] = ()
    status: tuple[str, ...] = ()
    """Conditions, declarations and the like."""
    defences: tuple[str, ...] = ()
    abilities: tuple[tuple[str, str], ...] = ()
    """Each ability's or spell's name, and what it does."""
    left: tuple[str, ...] = ()
    """What is left to the game master."""

    @property
    def notes(self) -> tuple[str, ...]:
        """All that follows the attacks, as plain lines."""
        left = [f"Left to the game master: {', '.join(self.left)}"] if self.left else []
        return (*self.status, *self.defences, *(f"{name}: {words}" for name, words in self.abilities), *left)


@frozen
class Slot:
    """One phase or count on the turn strip, with its pieces in the order in which they go."""

    label: str
    pieces: tuple[str, ...]
    when: Literal["past", "now", "later"]


@frozen
class Rule:
    title: str
    text: str
    source: Literal["author", "core", "ruling"]


@frozen
class Option:
    """A switch, a whole number from 1 to `most`, or one of `choices`, by the type of its default."""

    name: str
    label: str
    default: Setting
    choices: tuple[str, ...] = ()
    most: int = 1000
    hint: str = ""
