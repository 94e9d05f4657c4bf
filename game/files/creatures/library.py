"""Where creatures are found by name: the user's library first, then the built-in bestiary."""

import itertools
import json
import os
import re
import tomllib
from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field

from game.board.creature import Creature
from game.files import limits
from game.files.creatures.entry import BUILT_IN, CreatureEntry, resolve_tables
from game.files.creatures.fields import CreatureTable, Name
from game.files.creatures.heroes import hero_named
from game.files.creatures.names import OLD_SCHOOL, natural_names, spellings, words_of
from game.files.creatures.notation import unreadable
from game.files.paths import absolute
from game.files.replacing import Written, keep_copy, replace_file, version_of
from game.files.spelling import quoted
from game.files.strict_toml import Source
from game.files.tables import NESTED, validated
from game.files.text import BadFile, Problem, did_you_mean, key, plain, read_text
from game.files.toml_comments import with_comments
from game.folders import ASSETS, home
from game.frozen import frozen

FORMAT = 1

# Names too general for the bestiary to have, with the creature that people mean by them.
_USUAL = {
    "skeleton": "Human Warrior Skeleton",
    "zombie": "Human Commoner Zombie",
    "horse": "Horse, Light",
    "warhorse": "Warhorse, Heavy",
    "salamander": "Average Salamander",
    "xorn": "Average Xorn",
    "deep gnome": "Svirfneblin, 1st-Level Warrior",
    "solar": "Angel, Solar",
    "planetar": "Angel, Planetar",
    "giant rat": "Dire Rat",
    "old school wolf": "Old-school Normal Wolf",
    "old school rat": "Old-school Normal Rat",
    "old school bat": "Old-school Normal Bat",
    "old school human": "Old-school Normal Human",
    "old school horse": "Old-school Riding Horse",
    "old school crocodile": "Old-school Normal Crocodile",
    "old school doppelganger": "Old-school Doppelgänger",
    "old school hydra": "Old-school Hydra (5)",
    "old school hellhound": "Old-school Hellhound (3)",
    "old school vampire": "Old-school Vampire (7)",
    "old school veteran": "Old-school Veteran (1)",
}
_OLD_SCHOOL = re.compile(r"^old[-_ ]*school[-_:, ]+")
_HEROES_WHO_CANNOT_RALLY = ("Rogue",)
# A header such as [creature.NAME], however its first word is spelt; a dotted key; an inline table; or a `name` key.
_NAMED = re.compile(
    r"""^[ \t]*+(?:\[[ \t]*+\w++[ \t]*+\.|creature\.)[ \t]*+(?:"([^"\n]+)|'([^'\n]+)|([^]\n.=]+))"""
    r"""|^[ \t]*+(?!mastery)"?([^"\n=#]++)"?[ \t]*+=[ \t]*+\{"""
    r"""|^[ \t]*+name[ \t]*+=[ \t]*+["']?([^"\n]*[^"'\s])""",
    re.I | re.M,
)


def _ranked(names: list[str]) -> dict[str, int]:
    """Each name once, with the first place that it has in the list."""
    return {name: names.index(name) for name in names}


class _Catalogue:
    """Creatures by name, each made only when it is asked for."""

    def __init__(self, names: Iterable[str], make: Callable[[str], Creature]) -> None:
        self.names = {key(name): name for name in names}
        self.make = make

    @cached_property
    def _by_spelling(self) -> dict[str, str | None]:
        """A spelling that two creatures have an equal claim to stands for neither."""
        claims: dict[str, dict[int, set[str]]] = {}
        for name in self.names.values():
            for natural, rank in _ranked(natural_names(name)).items():
                for spelling in spellings(natural):
                    claims.setdefault(spelling, {}).setdefault(min(rank, 2), set()).add(name)
        best = {spelling: ranks[min(ranks)] for spelling, ranks in claims.items()}
        return {spelling: min(names) if len(names) == 1 else None for spelling, names in best.items()}

    def exactly(self, name: str) -> Creature | None:
        return self.make(self.names[key(name)]) if key(name) in self.names else None

    def naturally(self, name: str) -> Creature | None:
        found = next(filter(None, map(self._by_spelling.get, spellings(name))), None)
        return self.make(found) if found else None


@cache
def _built_in() -> _Catalogue:
    folder = ASSETS / "bestiary"
    tables: dict[str, Any] = tomllib.loads((folder / "troops.toml").read_text(encoding="utf-8"))["creature"]
    tables |= json.loads((folder / "srd.json").read_bytes())
    return _Catalogue(
        tables, cache(lambda name: CreatureEntry.model_validate(tables[name], context=BUILT_IN).creature(name))
    )


@cache
def _old_school() -> _Catalogue:
    tables = json.loads((ASSETS / "bestiary" / "old-school.json").read_bytes())
    return _Catalogue(
        tables, cache(lambda name: CreatureEntry.model_validate(tables[name], context=BUILT_IN).creature(name))
    )


def find_built_in(name: str) -> Creature | None:
    """As `find_creature`, without the user's library."""
    name, is_old_school = _OLD_SCHOOL.subn(OLD_SCHOOL, key(name).removesuffix(" (monster)"))
    catalogue = _old_school() if is_old_school else _built_in()
    return (
        catalogue.exactly(name)
        # The commonest troops are found so without indexing every spelling of every name.
        or catalogue.exactly(f"{name}, 1st-level warrior")
        or catalogue.naturally(name)
        or catalogue.exactly(_USUAL.get(" ".join(words_of(name)), ""))
        or (hero_named(name.removeprefix(OLD_SCHOOL), bool(is_old_school)) if re.search(r"\d", name) else None)
    )


class _LibraryFile(CreatureTable):
    format: int = FORMAT
    creature: Annotated[dict[Name, Annotated[CreatureEntry, NESTED]], Field(min_length=1)]


def _read_library_file(path: Path) -> list[Creature]:
    text = read_text(path, limits.CREATURE_FILE_BYTES)
    try:
        raw = Source(text).values
        if isinstance(version := raw.get("format"), int) and version > FORMAT:
            raise unreadable(f"It is in format {version}, from a newer version of Musterfield.")
        tables, located = validated(_LibraryFile, raw).creature, partial(absolute, folder=path.parent)
        tables = {name: table.with_picture_path(located) for name, table in tables.items()}
        return list(resolve_tables(tables, find_built_in).values())
    except BadFile as error:
        raise error.within(str(path)) from error


@frozen
class _BrokenFile:
    error: BadFile
    names: _Catalogue
    """The creatures that it seems to hold. Asking for one raises the error."""

    @classmethod
    def at(cls, path: Path, error: BadFile) -> Self:
        def refuse(name: str) -> Creature:
            causes = " ".join(map(str, error.problems[:3]))
            raise unreadable(f"Your library has {quoted(name)} in a file that cannot be read. {causes}")

        typed = [path.stem, *_names_in(path)]
        return cls(error, _Catalogue([*typed, *(each.name for each in map(find_built_in, typed) if each)], refuse))


def _names_in(path: Path) -> list[str]:
    """The creatures that a file names, as far as they can be made out without reading it as TOML."""
    try:
        with path.open("rb") as file:
            text = plain(file.read(limits.CREATURE_FILE_BYTES).decode(errors="ignore").replace("\0", ""))
    except OSError:
        return []
    names = (next(filter(None, found.groups())) for found in _NAMED.finditer(text.replace("\r", "\n")))
    return [name.strip() for name in itertools.islice(names, limits.OWN_CREATURES)]


class _Library:
    """The parsed files of the user's creatures folder."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.files: dict[Path, list[Creature]] = {}
        self.broken: list[_BrokenFile] = []
        for path in paths:
            try:
                self.files[path] = _read_library_file(path)
            except BadFile as error:
                self.broken.append(_BrokenFile.at(path, error))
        self.problems = [problem for file in self.broken for problem in file.error.problems]
        creatures: dict[str, Creature] = {}
        sources: dict[str, Path] = {}
        # A file that holds one creature is where `keep_creature` puts a correction, so it wins.
        for path, held in sorted(self.files.items(), key=lambda file: len(file[1]), reverse=True):
            for creature in held:
                name = key(creature.name)
                if creatures.get(name, creature) != creature:
                    cause = f"{quoted(creature.name)} is given again in {path.name}, and that one is used."
                    self.problems.append(Problem(str(sources[name]), cause))
                creatures[name], sources[name] = creature, path
        self.catalogue = _Catalogue((each.name for each in creatures.values()), lambda name: creatures[key(name)])


def library_folder() -> Path:
    return home() / "creatures"


def _library() -> _Library:
    try:
        # Some editors add .txt to whatever name they are given.
        paths = sorted(
            each for each in library_folder().iterdir() if each.name.lower().endswith((".toml", ".toml.txt"))
        )
        stamps = [(path, path.stat()) for path in paths if path.is_file() and not path.name.startswith(".")]
    except OSError:
        stamps = []
    return _library_at(tuple((path, (stat.st_mtime_ns, stat.st_size, stat.st_ino)) for path, stat in stamps))


@lru_cache(maxsize=1)
def _library_at(stamps: tuple[tuple[Path, tuple[int, int, int]], ...]) -> _Library:
    return _Library(path for path, _ in stamps)


def library_problems() -> list[Problem]:
    """Why a file of the user's library, or a creature in one, is not used."""
    return list(_library().problems)


def find_creature(name: str) -> Creature | None:
    """The creature of that printed or natural name, in any letter case.

    Raises BadFile where a broken file of the user's library names it, rather than use another creature.
    """
    library = _library()
    catalogues = [library.catalogue, *(file.names for file in library.broken)]

    def own(wanted: str, search: Callable[[_Catalogue, str], Creature | None] = _Catalogue.exactly) -> Creature | None:
        return next(filter(None, (search(catalogue, wanted) for catalogue in catalogues)), None)

    if creature := own(name):
        return creature
    # The user's "Orc (Raging)" must not become what every scenario means by "orc".
    if built_in := find_built_in(name):
        return own(built_in.name) or built_in
    return own(name, _Catalogue.naturally)


def creature_named(name: str) -> Creature:
    """As `find_creature`, but raises BadFile with the nearest names where there is none."""
    if creature := find_creature(name):
        return creature
    raise unreadable(f"There is no creature called {quoted(name)}.{suggestion(name)}")


def suggestion(name: str, others: Iterable[str] = ()) -> str:
    """A sentence with a space before it that offers names like `name`, or nothing. `others` are offered too."""
    built_in = _old_school() if _OLD_SCHOOL.match(key(name)) else _built_in()
    names = [*others, *(built_in.names | _library().catalogue.names).values()]
    words = set(words_of(name))
    fuller = [each for each in names if words and words <= set(words_of(each))]
    if len(fuller) > 1:
        return f" Choose among {'; '.join(fuller[:6])}{f' and {len(fuller) - 6} more' if fuller[6:] else ''}."
    if fuller:
        return f' Did you mean "{fuller[0]}"?'
    return did_you_mean(name, [natural for each in names for natural in natural_names(each)[:2]])


def all_creatures() -> list[Creature]:
    """The user's own, then the soldiers and heroes, then the SRD's in alphabetical order."""
    return [*library_creatures(), *_not_replaced(_built_in())]


def library_creatures() -> list[Creature]:
    own = _library().catalogue
    return [own.make(own.names[each]) for each in sorted(own.names)]


def old_school_creatures() -> list[Creature]:
    """In alphabetical order."""
    return _not_replaced(_old_school())


def _not_replaced(built_in: _Catalogue) -> list[Creature]:
    own = _library().catalogue
    return [built_in.make(name) for each, name in built_in.names.items() if each not in own.names]


def is_hero(creature: Creature) -> bool:
    return creature.leadership is not None or creature.name in _HEROES_WHO_CANNOT_RALLY


def stands_alone(creature: Creature) -> bool:
    """Whether it is usually a character, and not a unit: a hero, a dragon that breathes, or a vast beast."""
    breathes = creature.type == "dragon" and any(each.trigger == "use" and each.template for each in creature.abilities)
    return is_hero(creature) or breathes or creature.size in ("gargantuan", "colossal")


def is_in_library(name: str) -> bool:
    """Whether the user has a creature of exactly this name, which `keep_creature` would replace."""
    return key(name) in _library().catalogue.names


def keep_creature(creature: Creature) -> Written:
    """Writes the creature to the user's library, with the comments of any file that it replaces. Raises BadFile."""
    text = f"format = {FORMAT}\n\n{CreatureEntry.of(creature).text(creature.name)}\n"
    alone = [path for path, held in _files_with(creature.name).items() if len(held) == 1]
    path = alone[-1] if alone else _unused_path(creature.name)
    if alone and _library().files[path] == [creature] and (version := version_of(path)):
        return Written(path, version)
    if alone:
        text = with_comments(text, read_text(path, limits.CREATURE_FILE_BYTES))
    return replace_file(path, text.encode(errors="replace"), "creature file")


def forget_creature(name: str) -> None:
    """Moves the user's creature of this name to the library's `old` folder. Raises BadFile."""
    files = _files_with(name)
    if not files:
        raise unreadable(f"Your library has no creature called {quoted(name)}.")
    if shared := [path for path, held in files.items() if len(held) > 1]:
        raise BadFile(Problem(str(shared[0]), f"It holds other creatures too. Delete {quoted(name)} from it by hand."))
    for path in files:
        keep_copy(path)
        try:
            path.unlink()
        except OSError as error:
            raise BadFile(Problem(str(path), f"Cannot remove the file: {error.strerror}.")) from error


def _files_with(name: str) -> dict[Path, list[Creature]]:
    return {path: held for path, held in _library().files.items() if key(name) in (key(each.name) for each in held)}


def _unused_path(name: str) -> Path:
    stems = (_file_stem(name) + (f"-{number}" if number > 1 else "") for number in itertools.count(1))
    return next(path for stem in stems if not os.path.lexists(path := library_folder() / f"{stem}.toml"))


def _file_stem(name: str) -> str:
    """A file name that every system allows, and that cannot leave the folder."""
    stem = "-".join(re.findall(r"[^\W_]+", key(name)))[:50].strip("-") or "creature"
    return f"{stem}-creature" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem) else stem
