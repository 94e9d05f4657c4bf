"""All the pieces of a battle, with what is known about them as a whole."""

from collections import Counter
from collections.abc import Hashable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from functools import cached_property
from typing import Any

from game.board.piece import Piece
from game.geometry.index import Index


class Pieces(Mapping[str, Piece]):
    """A frozen mapping by name, in file order. Pieces stay listed after they leave the table.

    The index, the head count and the lists pass from each value to the next, so that a change among thousands of
    pieces does not have to look at them all.
    """

    def __init__(self, pieces: Iterable[Piece] = ()) -> None:
        self._by_name = {piece.name: piece for piece in pieces}

    def __getitem__(self, name: str) -> Piece:
        return self._by_name[name]

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    def __repr__(self) -> str:
        return f"Pieces({list(self.values())!r})"

    def values(self) -> ValuesView[Piece]:
        return self._by_name.values()

    def items(self) -> ItemsView[str, Piece]:
        return self._by_name.items()

    @cached_property
    def index(self) -> Index:
        """The footprints of those on the table."""
        return Index({name: piece.square for name, piece in self.items() if piece.on_table})

    @cached_property
    def fighting(self) -> Counter[str]:
        """How many pieces each side has in the fight."""
        return Counter(piece.side for piece in self.values() if piece.fighting)

    @cached_property
    def reserves(self) -> tuple[str, ...]:
        return tuple(name for name, piece in self.items() if piece.state == "reserve")

    @cached_property
    def hidden(self) -> tuple[str, ...]:
        return tuple(name for name, piece in self.items() if piece.hidden)

    @cached_property
    def longest_reach_ft(self) -> float:
        """No piece reaches farther, which bounds a search for those who threaten a spot."""
        return max(map(_longest_reach_ft, self.values()), default=0)

    @cached_property
    def file_order(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self)}

    def in_file_order(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=self.file_order.__getitem__)

    @cached_property
    def layout_cache(self) -> dict[Hashable, Any]:
        """For results that hold until a piece moves, or joins or leaves the fight. It is emptied then."""
        return {}

    @cached_property
    def with_abilities(self) -> tuple[str, ...]:
        return tuple(name for name, piece in self.items() if piece.creature.has_abilities)

    @cached_property
    def with_conditions(self) -> tuple[str, ...]:
        return tuple(name for name, piece in self.items() if piece.conditions)

    def with_piece(self, piece: Piece) -> "Pieces":
        """These pieces with `piece` added, or in place of its namesake."""
        after = Pieces.__new__(Pieces)
        if (old := self._by_name.get(piece.name)) is None:
            after._by_name = {**self._by_name, piece.name: piece}
            return after
        # All that has been worked out passes on, less what the change outdates.
        known = after.__dict__ = self.__dict__.copy()
        after._by_name = {**self._by_name, piece.name: piece}
        if old.creature is not piece.creature:
            known.pop("longest_reach_ft", None)
            known.pop("with_abilities", None)
        if old.hidden != piece.hidden:
            known.pop("hidden", None)
        if bool(old.conditions) != bool(piece.conditions):
            known.pop("with_conditions", None)
        if old.state != piece.state or old.side != piece.side:
            known.pop("reserves", None)
            after.fighting = self.fighting.copy()
            after.fighting[old.side] -= old.fighting
            after.fighting[piece.side] += piece.fighting
        elif old.pose is piece.pose and old.counter_in == piece.counter_in:
            return after
        known.pop("layout_cache", None)
        # Replaying a save asks no question of the index, so it is kept up only once someone has.
        if "index" in known:
            after.index = self._index_after(old, piece)
        return after

    def _index_after(self, old: Piece, new: Piece) -> Index:
        if not new.on_table:
            return self.index.without(new.name) if old.on_table else self.index
        if old.on_table and old.square == new.square:
            return self.index
        return self.index.placed(new.name, new.square)


def _longest_reach_ft(piece: Piece) -> float:
    weapons = (attack.reach_ft or 0 for routine in piece.creature.routines for attack in routine)
    return max([piece.creature.reach_ft, *weapons])
