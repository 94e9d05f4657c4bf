"""What is worked out once for a battlefield, and serves for every battle on it."""

from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

from game.board.battlefield import Battlefield
from game.geometry.scenery import Scenery

T = TypeVar("T")


def per_field(study: Callable[[Battlefield], T]) -> Callable[[Battlefield], T]:
    """`study`, remembered for as long as the field lives. Its result must not hold on to the field."""
    # A field cannot be hashed, but its scenery can, and belongs to it alone.
    known: WeakKeyDictionary[Scenery, T] = WeakKeyDictionary()

    def studied(field: Battlefield) -> T:
        if (found := known.get(field.scenery)) is None:
            found = known[field.scenery] = study(field)
        return found

    return studied
