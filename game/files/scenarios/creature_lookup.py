"""Which creature a scenario's name stands for, where the user's library and the bestiary both have it."""

from collections.abc import Iterable

from game.board.creature import Creature
from game.files.creatures import find_built_in, find_creature
from game.files.problems import BadFile
from game.files.scenarios.document import Scenario
from game.files.spelling import quoted


class CreatureLookup:
    """The library comes first, but for the names that are set aside."""

    def __init__(self, scenario: Scenario) -> None:
        self.set_aside: dict[str, str] = {}
        """Built-in names whose namesake in the library is not used, each with the cause."""
        self.replaced: set[str] = set()
        """Built-in names for which the library's creature has been given."""
        for name, table in scenario.creatures.items():
            if table.ac is not None and table.thac0 is None and (table.base or table.missing):
                self._keep_ac_ascending(table.base or name)

    def find(self, name: str) -> Creature | None:
        """As `find_creature`."""
        creature, built_in = find_creature(name), find_built_in(name)
        if built_in is None or creature == built_in:
            return creature
        if built_in.name in self.set_aside:
            return built_in
        self.replaced.add(built_in.name)
        return creature

    def take_back(self, names: Iterable[str]) -> None:
        for name in names:
            del self.set_aside[name]

    def warnings(self) -> list[str]:
        return [
            f"Your library's {quoted(name)} does not fit this battlefield, so the built-in one is used. {cause}"
            for name, cause in self.set_aside.items()
        ]

    def _keep_ac_ascending(self, base: str) -> None:
        """A table's `ac` would be read the wrong way up if its base gained a THAC0 from the library."""
        try:
            creature, built_in = find_creature(base), find_built_in(base)
        except BadFile:  # It is reported when the table is resolved.
            return
        if creature and built_in and creature.thac0 is not None and built_in.thac0 is None:
            self.set_aside[built_in.name] = "It has a THAC0, and the battlefield gives it an ac without one."
