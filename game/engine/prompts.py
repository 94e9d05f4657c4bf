"""What the rules ask for: a decision or a roll."""

from collections.abc import Sequence
from typing import Literal

from game.board.dice import Dice
from game.engine.orders import Order
from game.engine.refusal import Refusal
from game.frozen import frozen
from game.geometry.shapes import Point

Aim = Literal["", "move", "target", "point", "note"]


@frozen
class Offer:
    """Something that can be ordered now, for a button to show and a computer player to weigh.

    With an `aim` the order is still to be completed: `move` by dragging its `path`, `target` by a piece for
    its `target`, `point` by a place for its `at`, and `note` by text for its `note`.
    """

    label: str
    order: Order
    aim: Aim = ""
    hint: str = ""
    usual: bool = False
    """What Enter chooses."""


@frozen
class Decision:
    """A side must choose for `piece`. It is answered by an order."""

    side: str
    piece: str
    text: str
    """What can be done now, in a sentence."""
    offers: tuple[Offer, ...] = ()
    movers: tuple[str, ...] = ()
    """Pieces that may be dragged now, alone or as a group."""
    attackers: tuple[str, ...] = ()
    """Pieces that may attack now, if they have a target."""
    reaction: bool = False
    """An attack offered during an enemy's go, which `Strike` takes and `Hold` declines."""
    about: str | None = None
    """The enemy that a reaction is aimed at."""
    stretches: tuple[tuple[Point, ...], ...] = ()
    """The parts of that enemy's path on which a point may be picked."""
    not_ready: tuple[Offer, ...] = ()
    """Abilities that cannot be used yet, each with the reason as its hint."""


@frozen
class Roll:
    """A side must roll `dice`, `times` over. It is answered by every die's face."""

    side: str
    purpose: str
    dice: Dice
    times: int = 1
    floored: bool = False
    """Each of the `times` results counts as at least 1."""
    less: int = 0
    """What then comes off each result, down to 0."""
    separate: bool = False
    """Each of the `times` results is judged by itself, as saves are."""

    @property
    def count(self) -> int:
        return self.dice.count * self.times

    @property
    def total_will_do(self) -> bool:
        """False where the sum of the faces does not tell the outcome, as when a low result would be raised."""
        return self.times == 1 or not (self.separate or (self.floored and self.dice.least < max(1, self.less)))

    def faces_from(self, typed: Sequence[int]) -> tuple[int, ...]:
        """The faces for what a person typed: one number a die, or the dice's sum without the bonus."""
        sides = self.dice.sides
        if len(typed) == 1 < self.count and self.total_will_do:
            if not self.count <= typed[0] <= self.count * sides:
                raise Refusal(f"{self.count}d{sides} add up to between {self.count} and {self.count * sides}.")
            low, raised = divmod(typed[0], self.count)
            return (low + 1,) * raised + (low,) * (self.count - raised)
        if len(typed) != self.count:
            total = ", or their total" if self.count > 1 and self.total_will_do else ""
            numbers = "numbers" if self.count > 1 else "number"
            raise Refusal(f"Give {self.count} {numbers}, one for each d{sides}{total}.")
        for face in typed:
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} cannot show {face} ({self.purpose}).")
        return tuple(typed)


Prompt = Decision | Roll
Answer = Order | tuple[int, ...]
