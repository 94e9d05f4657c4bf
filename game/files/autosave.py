"""Autosaves, and the rescue save after an unexpected error."""

import contextlib
import platform
import tempfile
import time
import traceback
import uuid
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from game import __version__
from game.engine.match import Match
from game.files.battles import open_battle
from game.files.saves import SUFFIX, Snapshot, save_battle, saves_folder, write_save
from game.files.text import BadFile, Problem, write_whole
from game.folders import home

KEPT_PER_BATTLE = 3
KEPT_BATTLES = 10
KEPT_DAYS = 7
_DAY_S = 24 * 60 * 60


class Autosaver:
    """Saves one battle from a thread, under names of its own, so that two windows never meet."""

    def __init__(self) -> None:
        self._folder = _folder()
        self._name = _unique_name()
        self._thread = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] = self._thread.submit(_prune, self._folder)
        self._noted: object = None
        self._written = 0
        self._unwritten: Snapshot | None = None
        self._messages: deque[str] = deque()

    @property
    def busy(self) -> bool:
        """Whether `note` would have to wait."""
        return not self._writing.done()

    def note(self, match: Match) -> None:
        """Starts a write if the battle has changed.

        It first waits for the last write, since otherwise a killed process could lose more than one order.
        """
        if (mark := _mark(match)) != self._noted:
            self._noted = mark
            last, self._writing = self._writing, self._thread.submit(self._write, Snapshot.of(match))
            last.result()

    def messages(self) -> list[str]:
        """What has gone wrong since the last call. A run of failures is told once."""
        return [self._messages.popleft() for _ in range(len(self._messages))]

    def close(self) -> None:
        """Finishes the last write, and tries again if that failed."""
        self._thread.shutdown()
        if self._unwritten:
            self._write(self._unwritten)

    def _write(self, snapshot: Snapshot) -> None:
        try:
            write_save(snapshot, self._path(self._written + 1))
        except BadFile as bad:
            if self._unwritten is None:
                self._messages.append(f"The battle could not be autosaved in {self._folder}. {bad.problems[0].cause}")
            self._unwritten = snapshot
            return
        self._unwritten = None
        self._written += 1
        _delete(self._path(self._written - KEPT_PER_BATTLE))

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


def rescue(match: Match | None, error: BaseException) -> str:
    """Writes a log of `error` and a save of the battle, and returns a message that says where. It never raises."""
    name = f"rescue-{_unique_name()}"
    log = f"Musterfield {__version__}, Python {platform.python_version()}, {platform.system()}\n\n"
    log += "".join(traceback.format_exception(error))
    for folder in (saves_folder, lambda: Path(tempfile.gettempdir())):
        with contextlib.suppress(BadFile, OSError):
            log_path = folder() / f"{name}.log"
            write_whole(log_path, log.encode(errors="replace"))
            saved = _rescued(match, log_path.with_suffix(SUFFIX)) if match else ""
            return f"{saved}The details of the error are in {log_path}"
    return "Neither a rescue save nor a log could be written."


def _rescued(match: Match, path: Path) -> str:
    try:
        save_battle(match, path)
    except Exception:  # The error that led here may have left the match in any state.
        return "The battle could not be saved, so continue from its last autosave. "
    return f"The battle is saved in {path}\n"


def _folder() -> Path:
    return home() / "autosaves"


def _unique_name() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:8]}"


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


def _prune(folder: Path) -> None:
    """Deletes the autosaves of battles that are both old and not among the latest, and what killed writes left."""
    battles: dict[str, int] = {}
    for written_s, path in _newest_first(folder, f"[0-9]*-*-*-*{SUFFIX}"):
        rank = battles.setdefault(path.stem.rpartition("-")[0], len(battles))
        if rank >= KEPT_BATTLES and time.time() - written_s > KEPT_DAYS * _DAY_S:
            _delete(path)
    for written_s, path in _newest_first(folder, ".*.tmp"):
        if time.time() - written_s > _DAY_S:
            _delete(path)


def _delete(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()
