"""The user's own creatures, which are found before the built-in ones."""

import itertools
import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field

from game.board.creature import Creature
from game.files import limits
from game.files.creatures.bestiary import catalogue_for, find_built_in, old_school, third_edition
from game.files.creatures.catalogue import Catalogue
from game.files.creatures.entry import CreatureEntry, resolve_tables
from game.files.creatures.fields import CreatureTable, Name
from game.files.creatures.names import natural_names, words_of
from game.files.disk import read_text
from game.files.paths import absolute, file_stem, unused_path
from game.files.problems import BadFile, Problem, bad_file
from game.files.replacing import Written, remove_file, replace_file, version_of
from game.files.spelling import quoted
from game.files.strict_toml import Source
from game.files.tables import NESTED, validated
from game.files.text import did_you_mean, key, plain
from game.files.toml_comments import with_comments
from game.folders import home
from game.frozen import frozen

FORMAT = 1

# A header such as [creature.NAME], however its first word is spelt; a dotted key; an inline table; or a `name` key.
_NAMED = re.compile(
    r"""^[ \t]*+(?:\[[ \t]*+\w++[ \t]*+\.|creature\.)[ \t]*+(?:"([^"\n]+)|'([^'\n]+)|([^]\n.=]+))"""
    r"""|^[ \t]*+(?!mastery)"?([^"\n=#]++)"?[ \t]*+=[ \t]*+\{"""
    r"""|^[ \t]*+name[ \t]*+=[ \t]*+["']?([^"\n]*[^"'\s])""",
    re.I | re.M,
)


class _LibraryFile(CreatureTable):
    format: int = FORMAT
    creature: Annotated[dict[Name, Annotated[CreatureEntry, NESTED]], Field(min_length=1)]


def _read_library_file(path: Path) -> list[Creature]:
    text = read_text(path, limits.CREATURE_FILE_BYTES)
    try:
        raw = Source(text).values
        if isinstance(version := raw.get("format"), int) and version > FORMAT:
            raise bad_file(f"It is in format {version}, from a newer version of Musterfield.")
        tables, located = validated(_LibraryFile, raw).creature, partial(absolute, folder=path.parent)
        tables = {name: table.with_picture_path(located) for name, table in tables.items()}
        return list(resolve_tables(tables, find_built_in).values())
    except BadFile as error:
        raise error.within(str(path)) from error


@frozen
class _BrokenFile:
    error: BadFile
    names: Catalogue
    """The creatures that it seems to hold. Asking for one raises the error."""

    @classmethod
    def at(cls, path: Path, error: BadFile) -> Self:
        def refuse(name: str) -> Creature:
            causes = " ".join(map(str, error.problems[:3]))
            raise bad_file(f"Your library has {quoted(name)} in a file that cannot be read. {causes}")

        typed = [path.stem, *_names_in(path)]
        return cls(error, Catalogue([*typed, *(each.name for each in map(find_built_in, typed) if each)], refuse))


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
        self.catalogue = Catalogue((each.name for each in creatures.values()), lambda name: creatures[key(name)])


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

    def own(wanted: str, search: Callable[[Catalogue, str], Creature | None] = Catalogue.exactly) -> Creature | None:
        return next(filter(None, (search(catalogue, wanted) for catalogue in catalogues)), None)

    if creature := own(name):
        return creature
    # The user's "Orc (Raging)" must not become what every scenario means by "orc".
    if built_in := find_built_in(name):
        return own(built_in.name) or built_in
    return own(name, Catalogue.naturally)


def creature_named(name: str) -> Creature:
    """As `find_creature`, but raises BadFile with the nearest names where there is none."""
    if creature := find_creature(name):
        return creature
    raise bad_file(f"There is no creature called {quoted(name)}.{suggestion(name)}")


def suggestion(name: str, others: Iterable[str] = ()) -> str:
    """A sentence with a space before it that offers names like `name`, or nothing. `others` are offered too."""
    built_in = catalogue_for(name)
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
    return [*library_creatures(), *_not_replaced(third_edition())]


def library_creatures() -> list[Creature]:
    own = _library().catalogue
    return [own.make(own.names[each]) for each in sorted(own.names)]


def old_school_creatures() -> list[Creature]:
    """In alphabetical order."""
    return _not_replaced(old_school())


def _not_replaced(built_in: Catalogue) -> list[Creature]:
    own = _library().catalogue
    return [built_in.make(name) for each, name in built_in.names.items() if each not in own.names]


def is_in_library(name: str) -> bool:
    """Whether the user has a creature of exactly this name, which `keep_creature` would replace."""
    return key(name) in _library().catalogue.names


def keep_creature(creature: Creature) -> Written:
    """Writes the creature to the user's library, with the comments of any file that it replaces. Raises BadFile."""
    text = f"format = {FORMAT}\n\n{CreatureEntry.of(creature).text(creature.name)}\n"
    alone = [path for path, held in _files_with(creature.name).items() if len(held) == 1]
    path = alone[-1] if alone else unused_path(library_folder(), file_stem(creature.name, "creature"), ".toml")
    if alone and _library().files[path] == [creature] and (version := version_of(path)):
        return Written(path, version)
    if alone:
        text = with_comments(text, read_text(path, limits.CREATURE_FILE_BYTES))
    return replace_file(path, text.encode(errors="replace"), "creature file")


def forget_creature(name: str) -> None:
    """Moves the user's creature of this name to the library's `old` folder. Raises BadFile."""
    files = _files_with(name)
    if not files:
        raise bad_file(f"Your library has no creature called {quoted(name)}.")
    if shared := [path for path, held in files.items() if len(held) > 1]:
        raise bad_file(f"It holds other creatures too. Delete {quoted(name)} from it by hand.", shared[0])
    for path in files:
        remove_file(path)


def _files_with(name: str) -> dict[Path, list[Creature]]:
    return {path: held for path, held in _library().files.items() if key(name) in (key(each.name) for each in held)}
