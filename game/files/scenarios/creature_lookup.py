"""Which creature a scenario's name stands for: its own, the user's or a built-in one."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice

from game.board.creature import Creature
from game.files import limits
from game.files.creatures import CreatureEntry, Find, find_built_in, find_creature, resolve_tables
from game.files.problems import BadFile
from game.files.scenarios.document import Scenario
from game.files.scenarios.faults import Fault, Section
from game.files.spelling import Names, quoted
from game.files.text import key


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


def own_creatures(
    tables: Mapping[str, CreatureEntry], faults: list[Fault], find: Find = find_creature
) -> dict[str, Creature | None]:
    """A scenario's creatures by name. One with a fault is None."""
    valid = dict(islice(tables.items(), limits.OWN_CREATURES))
    if len(valid) < len(tables):
        faults.append(Section().fault("creature", f"There are more than the limit of {limits.OWN_CREATURES:,}."))
    sections = {f"creature.{name}": Section("creature", number, "creature", name) for number, name in enumerate(valid)}
    while True:
        try:
            made = resolve_tables(valid, find)
        except BadFile as bad:
            for problem in bad.problems:
                table, _, field = (
                    (problem.place, "", "") if problem.place in sections else problem.place.rpartition(".")
                )
                faults.append(sections[table].fault(field, problem.cause))
                valid.pop(sections[table].name, None)
        else:
            return {name: made.get(key(name)) for name in tables}


def creature_finder(scenario: Scenario) -> Find:
    """Gives the creature that a name stands for in this scenario; None if there is none, or it has a fault."""
    own = own_creatures(scenario.creatures, [])
    names = Names(own)

    @cache
    def find(typed: str) -> Creature | None:
        try:
            return own[name] if (name := names.find(typed)) else find_creature(typed)
        except BadFile:
            return None

    return find
