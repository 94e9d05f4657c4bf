"""A set of creatures, found by their printed or their natural names."""

from collections.abc import Callable, Iterable
from functools import cached_property

from game.board.creature import Creature
from game.files.creatures.names import natural_names, spellings
from game.files.text import key


class Catalogue:
    """Creatures by name, each made only when it is asked for."""

    def __init__(self, names: Iterable[str], make: Callable[[str], Creature]) -> None:
        self.names = {key(name): name for name in names}
        self.make = make

    @cached_property
    def _by_spelling(self) -> dict[str, str | None]:
        """A spelling that two creatures have an equal claim to stands for neither."""
        claims: dict[str, dict[int, set[str]]] = {}
        for name in self.names.values():
            naturals = natural_names(name)
            for natural in naturals:
                for spelling in spellings(natural):
                    claims.setdefault(spelling, {}).setdefault(min(naturals.index(natural), 2), set()).add(name)
        best = {spelling: ranks[min(ranks)] for spelling, ranks in claims.items()}
        return {spelling: min(names) if len(names) == 1 else None for spelling, names in best.items()}

    def exactly(self, name: str) -> Creature | None:
        return self.make(self.names[key(name)]) if key(name) in self.names else None

    def naturally(self, name: str) -> Creature | None:
        found = next(filter(None, map(self._by_spelling.get, spellings(name))), None)
        return self.make(found) if found else None
