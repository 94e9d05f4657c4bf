"""Parses a scenario's TOML. It keeps every valid part, so that all problems can be reported at once."""

from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import TypeVar, get_args

from pydantic import BaseModel

from game.board.battlefield import Setting
from game.board.piece import Kind
from game.files import limits
from game.files.creatures import AbilityEntry, CreatureEntry, SpellEntry
from game.files.paths import absolute
from game.files.problems import bad_file
from game.files.scenarios.document import (
    FORMAT,
    BackgroundEntry,
    Heading,
    ObjectiveEntry,
    PieceEntry,
    PieceKeys,
    Scenario,
    SideEntry,
    TerrainEntry,
)
from game.files.scenarios.faults import Fault, Part, Section
from game.files.scenarios.picture_files import with_portrait_paths
from game.files.spelling import Names, quoted, squashed
from game.files.strict_toml import Route, Source
from game.files.tables import read_table, shown

M = TypeVar("M", bound=BaseModel)

KINDS: tuple[Kind, ...] = get_args(Kind)
_SECTIONS = ("format", "background", "options", "hints", "charts", "side", "creature", *KINDS, "terrain", "objective")
_TOP_KEYS = Names((*Heading.model_fields, *_SECTIONS))

# Substitutes for invalid values, chosen so that they cause no further problems.
_STAND_INS: dict[type[BaseModel], dict[str, object]] = {
    Heading: {"board": (limits.TABLE_IN, limits.TABLE_IN)},
    SideEntry: {"name": ""},
    CreatureEntry: {"size": "fine", "hp": 1_000_000, "ac": 10, "speed": 30},
    PieceKeys: {"name": "", "side": "", "creature": "", "at": (-limits.TABLE_IN, -limits.TABLE_IN)},
    TerrainEntry: {"kind": "road", "outline": ()},
    ObjectiveEntry: {"kind": "hold"},
}


class Parsed:
    """A scenario's text as a document, with the `faults` in its form. Raises BadFile if it cannot be parsed."""

    def __init__(self, text: str, folder: Path) -> None:
        self.faults: list[Fault] = []
        self._source = Source(text)
        self._folder = folder
        self._routes: dict[tuple[Part, int | None], Route] = {}
        self._inner_lines: dict[Fault, int | None] = {}
        self._top: dict[str, list[str]] = {}
        for typed in islice(self._source.values, limits.PROBLEMS):
            self._top.setdefault(_TOP_KEYS.find(typed) or "", []).append(typed)
        self._check_format()
        self.scenario = Scenario.model_construct(
            **dict(self._heading()),
            background=self._background(),
            options=dict(self._settings("options")),
            hints=dict(self._texts("hints", limits.TEXT_LENGTH)),
            charts={name: absolute(path, folder) for name, path in self._texts("charts", limits.PATH_LENGTH)},
            sides=tuple(self._entries(SideEntry, "side")),
            creatures=dict(self._creatures()),
            pieces=tuple(self._pieces()),
            terrain=tuple(self._entries(TerrainEntry, "terrain")),
            objectives=tuple(self._entries(ObjectiveEntry, "objective")),
        )
        self.scenario = with_portrait_paths(self.scenario, lambda path: absolute(path, folder))

    def line(self, fault: Fault) -> int | None:
        if fault in self._inner_lines:
            return self._inner_lines[fault]
        if fault.part:
            return self._source.line(self._routes.get((fault.part, fault.number), ()), fault.key)
        section = self._top.get(fault.place.partition(",")[0], [""])[0]
        return self._source.line((section,) if "," in fault.place else (), fault.key)

    def _value(self, name: str) -> object:
        """The value of a key at the top of the file; None if it is absent."""
        first, *again = self._top.get(name, [None])
        self.faults += [
            Section().fault(name, f"It is given twice, the second time as {quoted(str(x))}.") for x in again
        ]
        return None if first is None else self._source.values[first]

    def _check_format(self) -> None:
        version = self._value("format")
        if isinstance(version, int | float) and version > FORMAT:
            cause = f"The file is from a newer Musterfield: its format is {shown(version)}, and this reads {FORMAT}."
            raise bad_file(f"{cause} Update the program.", "format")
        if version is not None and str(version).removesuffix(".0") != str(FORMAT):
            self.faults.append(Section().fault("format", f"It must be {FORMAT}, not {shown(version)}."))

    def _heading(self) -> Heading:
        for typed in self._top.get("", ()):
            self.faults.append(Section().fault(quoted(typed)[1:-1], _TOP_KEYS.complaint(typed, "key")))
        raw = {name: self._value(name) for name in Heading.model_fields if name in self._top}
        return self._table(Heading, raw, Section()) or Heading()

    def _background(self) -> BackgroundEntry | None:
        if (raw := self._value("background")) is None:
            return None
        entry = self._table(
            BackgroundEntry, raw if isinstance(raw, dict) else {"path": raw}, Section(word="background")
        )
        return entry and entry.model_copy(update={"path": absolute(entry.path, self._folder)})

    def _mapping(self, name: str, raw: object, most: int) -> list[tuple[str, object]]:
        if raw is not None and not isinstance(raw, dict):
            example = "[creature.orc]" if name == "creature" else f"[{name}]"
            self.faults.append(Section().fault(name, f"It must be a table, under a line like {example}."))
        return list(islice(raw.items(), most)) if isinstance(raw, dict) else []

    def _settings(self, section: str) -> Iterator[tuple[str, Setting]]:
        for name, value in self._mapping(section, self._value(section), limits.PROBLEMS):
            if isinstance(value, float) and value.is_integer():
                yield name, int(value)
            elif isinstance(value, int | str):
                yield name, value
            else:
                self.faults.append(Section(word=section).fault(quoted(name)[1:-1], f"It cannot be {shown(value)}."))

    def _texts(self, section: str, longest: int) -> Iterator[tuple[str, str]]:
        for name, value in self._mapping(section, self._value(section), limits.PROBLEMS):
            if isinstance(value, str) and len(value) <= longest:
                yield name, value
            else:
                cause = f"It must be text in quotes, within the limit of {longest:,} characters, not {shown(value)}."
                self.faults.append(Section(word=section).fault(quoted(name)[1:-1], cause))

    def _table_arrays(self, *names: str) -> list[tuple[str, Route, object]]:
        """Every [[name]] table with its route, in file order."""
        found: list[tuple[str, Route, object]] = []
        for name in names:
            for typed in self._top.get(name, ()):
                tables = self._source.values[typed]
                if isinstance(tables, dict):
                    self.faults.append(
                        Section().fault(name, f"Write [[{name}]], with double brackets, above each one.")
                    )
                    found.append((name, (typed,), tables))
                elif isinstance(tables, list):
                    found += [(name, (typed, number), table) for number, table in enumerate(tables)]
                else:
                    self.faults.append(Section().fault(name, f"It must be [[{name}]] tables, not {shown(tables)}."))
        if len(found) > limits.PIECES:
            what = "pieces" if len(names) > 1 else f"[[{names[0]}]] tables"
            raise bad_file(f"There are {len(found):,} {what}, over the limit of {limits.PIECES:,}.")
        return sorted(found, key=lambda each: self._source.line(each[1]) or 0)

    def _entries(self, model: type[M], part: Part) -> Iterator[M]:
        for number, (_, route, raw) in enumerate(self._table_arrays(part)):
            yield self._entry(model, raw, Section(part, number, part, _name_in(raw)), route)

    def _creatures(self) -> Iterator[tuple[str, CreatureEntry]]:
        tables = {}
        for typed in self._top.get("creature", ()):
            for name, raw in self._mapping("creature", self._source.values[typed], limits.OWN_CREATURES + 1):
                if name in tables:
                    self.faults.append(Section().fault("creature", f"{quoted(name)} is given twice."))
                tables[name] = ((typed, name), raw)
        for number, (name, (route, raw)) in enumerate(tables.items()):
            section = Section("creature", number, "creature", name)
            rest, spells = self._take_inner(SpellEntry, "spell", raw, section, route)
            rest, abilities = self._take_inner(AbilityEntry, "ability", rest, section, route)
            inner = {word: each for word, each in (("spell", spells), ("ability", abilities)) if each is not None}
            yield name, self._entry(CreatureEntry, rest, section, route).model_copy(update=inner)

    def _pieces(self) -> Iterator[PieceEntry]:
        for number, (kind, route, raw) in enumerate(self._table_arrays(*KINDS)):
            section = Section("piece", number, kind, _name_in(raw))
            rest, spells = self._take_inner(SpellEntry, "spell", raw, section, route)
            keys = self._entry(PieceKeys, rest, section, route)
            yield PieceEntry.model_construct(**vars(keys), kind=kind, spells=None if spells is None else tuple(spells))

    def _take_inner(
        self, model: type[M], word: str, raw: object, section: Section, route: Route
    ) -> tuple[object, list[M] | None]:
        """A table without its spells or its abilities, and those of them that are valid; None if it has no such key."""
        if not isinstance(raw, dict) or len(self.faults) > limits.PROBLEMS:
            return raw, None
        rest = {name: value for name, value in raw.items() if squashed(name) != word}
        tables = [
            ((*route, name, number), table)
            for name, value in raw.items()
            if name not in rest
            for number, table in enumerate(value if isinstance(value, list) else [value])
        ]
        if len(tables) > limits.SPELLS:
            self.faults.append(section.fault(word, f"There are more than the limit of {limits.SPELLS}."))
            return rest, None
        entries = [
            self._inner(
                model, table, section, inner, f"{word} {quoted(_name_in(table)) if _name_in(table) else number}"
            )
            for number, (inner, table) in enumerate(tables, 1)
        ]
        return rest, [entry for entry in entries if entry] if len(rest) < len(raw) else None

    def _inner(self, model: type[M], raw: object, section: Section, route: Route, which: str) -> M | None:
        entry, complaints = read_table(model, raw)
        for key, cause in complaints:
            fault = section.fault(f"{which}, {key}" if key else which, cause)
            self.faults.append(fault)
            self._inner_lines[fault] = self._source.line(route, key)
        return entry

    def _entry(self, model: type[M], raw: object, section: Section, route: Route) -> M:
        self._routes[section.part, section.number] = route
        return self._table(model, raw, section) or model.model_validate(_STAND_INS[model])

    def _table(self, model: type[M], raw: object, section: Section) -> M | None:
        if len(self.faults) > limits.PROBLEMS:
            return None
        entry, complaints = read_table(model, raw, _STAND_INS.get(model))
        self.faults += [section.fault(key, _wrong_table_cause(model, key) or cause) for key, cause in complaints]
        return entry


def _wrong_table_cause(model: type[BaseModel], key: str) -> str | None:
    """Where a key belongs, if it is a real one in the wrong table."""
    if Names(model.model_fields).find(key):
        return None
    if Names(Heading.model_fields).find(key):
        return "This key belongs at the top of the file, above the first line in square brackets."
    if model is PieceKeys and Names(CreatureEntry.model_fields).find(key):
        return "This key belongs to the creature. Put it under a [creature.NAME] line, which may name a built-in one."
    return None


def _name_in(raw: object) -> str:
    names = (value for name, value in raw.items() if squashed(name) == "name") if isinstance(raw, Mapping) else ()
    return next((name for name in names if isinstance(name, str)), "")
