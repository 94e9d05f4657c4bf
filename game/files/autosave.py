"""Autosaves of battles."""

import contextlib
import re
import time
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from game.engine.match import Match
from game.files import limits
from game.files.battles import open_battle
from game.files.disk import read_text
from game.files.paths import dated_name, file_stem, is_file
from game.files.problems import BadFile, Problem
from game.files.saves import SUFFIX, Snapshot, write_save
from game.files.strict_json import read_json
from game.folders import home

KEPT_PER_BATTLE = 3
KEPT_DAYS = 7
_DAY_S = 24 * 60 * 60
_NUMBERED = re.compile(r"(.*\d{8}-\d{6}-\w+)-\d{6,}")


class Autosaver:
    """Saves one battle from a thread, under names of its own, so that two windows never overwrite each other.

    A battle's last autosave is deleted only once a newer one, or an exact copy, has been written.
    """

    def __init__(self) -> None:
        self.failure = ""
        """Why the latest write failed; empty if it did not."""
        self._folder = _folder()
        self._name = ""
        self._thread = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] = self._thread.submit(_prune, self._folder)
        self._noted: object = None
        self._written = 0
        self._latest: Snapshot | None = None

    @property
    def busy(self) -> bool:
        """Whether `note` would have to wait."""
        return not self._writing.done()

    def note(self, match: Match) -> None:
        """Starts a write if the battle has changed.

        It first waits for the last write, since otherwise a killed process could lose more than one order.
        """
        if (mark := _mark(match)) != self._noted:
            self._name = self._name or f"{file_stem(match.start.field.name, 'battle')}-{dated_name()}"
            self._noted, self._latest = mark, Snapshot.of(match)
            last, self._writing = self._writing, self._thread.submit(self._write, self._latest)
            last.result()

    def flush(self) -> None:
        """Waits for the last write, and repeats it if it failed or its file has gone."""
        wait([self._writing])
        if self._latest and (self.failure or not is_file(self._path(self._written))):
            self._write(self._latest)

    def close(self) -> None:
        self._thread.shutdown()
        self.flush()

    def _write(self, snapshot: Snapshot) -> None:
        try:
            write_save(snapshot, self._path(self._written + 1))
        except BadFile as bad:
            self.failure = f"Autosaves are failing. {bad.problems[0].cause} The folder is {self._folder}."
            return
        self.failure = ""
        self._written += 1
        _delete(self._path(self._written - KEPT_PER_BATTLE))
        if self._written == 1:
            self._take_over()

    def _take_over(self) -> None:
        """A battle that opens exactly as another's autosaves end is that battle continued, and replaces them."""
        first = self._path(1)
        for last, *earlier in _battles(self._folder):
            with contextlib.suppress(OSError, BadFile):
                if last != first and _same_save(last, first):
                    if earlier:
                        earlier[0].replace(self._path(0))
                    _delete(last, *earlier)
                    return

    def _path(self, number: int) -> Path:
        return self._folder / f"{self._name}-{number:06}{SUFFIX}"


def autosaves() -> list[Path]:
    """Newest first."""
    return [path for _, path in _newest_first(_folder(), f"*{SUFFIX}")]


def resume() -> Match | None:
    """The newest autosave that opens, or None if there are none. Raises BadFile if none of them opens."""
    failures: list[Problem] = []
    for path in autosaves():
        try:
            match = open_battle(path)
        except BadFile as bad:
            failures.append(bad.problems[0])
            continue
        if failures:
            match.warnings.insert(0, f"The last autosave did not open, so this is an earlier one. {failures[0]}")
        return match
    if failures:
        raise BadFile(*failures)
    return None


def _folder() -> Path:
    return home() / "autosaves"


def _mark(match: Match) -> object:
    """Equal at two moments only if nothing has happened between them."""
    last = match.entry(match.orders - 1) if match.orders else None
    # An unfinished entry is a new object each time that it is asked for.
    latest = (last.order, last.answers) if last and last.answers is not None else last
    return (id(match), latest, len(match.undone), match.seed, dict(match.seats), match.queued)


def _newest_first(folder: Path, pattern: str) -> list[tuple[float, Path]]:
    dated = []
    with contextlib.suppress(OSError):
        for path in folder.glob(pattern):
            with contextlib.suppress(OSError):  # Another window may have deleted it just now.
                dated.append((path.stat().st_mtime, path))
    return sorted(dated, reverse=True)


def _battles(folder: Path) -> list[list[Path]]:
    """Each battle's autosaves, the last first. Files that were named by anyone else are left out."""
    battles = defaultdict(list)
    with contextlib.suppress(OSError):
        for path in sorted(folder.glob(f"*{SUFFIX}"), reverse=True):
            if numbered := _NUMBERED.fullmatch(path.stem):
                battles[numbered[1]].append(path)
    return list(battles.values())


def _parsed(path: Path) -> object:
    return read_json(read_text(path, limits.SAVE_BYTES))


def _same_save(one: Path, other: Path) -> bool:
    """The bytes may differ, as 20 is read back as 20.0. The first line has the seed, and rules out most files."""
    with one.open("rb") as first, other.open("rb") as second:
        return first.readline(4096) == second.readline(4096) and _parsed(one) == _parsed(other)


def _prune(folder: Path) -> None:
    """Deletes what killed writes left, and all but the last autosave of each old battle, if that one is whole."""
    for last, *earlier in _battles(folder):
        with contextlib.suppress(OSError, BadFile):
            if earlier and time.time() - last.stat().st_mtime > KEPT_DAYS * _DAY_S:
                _parsed(last)
                _delete(*earlier)
    _delete(*(path for written_s, path in _newest_first(folder, ".*.tmp") if time.time() - written_s > _DAY_S))


def _delete(*paths: Path) -> None:
    for path in paths:
        with contextlib.suppress(OSError):
            path.unlink()
