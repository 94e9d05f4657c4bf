"""Autosaves of battlefields that are being edited. One exists only while its work is unsaved."""

import contextlib
import json
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from game.files import limits
from game.files.disk import read_text, write_whole
from game.files.paths import dated_name
from game.files.problems import BadFile
from game.files.replacing import FileVersion
from game.files.scenarios import Scenario, scenario_text
from game.folders import home

_ORIGIN = "# Unsaved changes to "


class Origin(NamedTuple):
    """The file that is being edited, if there is one, and its version when it was last read or written."""

    path: Path | None = None
    version: FileVersion | None = None


class EditorAutosaver:
    """Writes from a thread. Given the `path` of an earlier autosave, it takes that one over."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or _folder() / f"{dated_name()}.toml"
        self.failure = ""
        """Why the last write failed; empty if it did not."""
        self._thread = ThreadPoolExecutor(1, "editor autosave")
        self._writing: Future[None] = self._thread.submit(lambda: None)

    @property
    def busy(self) -> bool:
        return not self._writing.done()

    def note(self, unsaved: Scenario | None, origin: Origin) -> None:
        """Starts to write the work, or with None to delete the autosave.

        It first waits for the last write, since otherwise a killed process could lose more than one change.
        """
        last, self._writing = self._writing, self._thread.submit(self._write, unsaved, origin)
        last.result()

    def wait(self) -> None:
        self._writing.result()

    def _write(self, unsaved: Scenario | None, origin: Origin) -> None:
        try:
            if unsaved is None:
                discard_autosave(self.path)
            else:
                path, version = origin
                header = _ORIGIN + json.dumps([path and str(path.absolute()), version and version.digest.hex()])
                write_whole(self.path, f"{header}\n{scenario_text(unsaved, self.path.parent)}".encode(errors="replace"))
            self.failure = ""
        except BadFile as error:
            self.failure = error.problems[0].cause


def editor_autosaves() -> list[Path]:
    """Newest first."""
    return sorted(_folder().glob("*.toml"), reverse=True)


def origin_of(autosave: Path) -> Origin:
    """With a damaged first line, the work belongs to no file."""
    try:
        header = read_text(autosave, limits.SCENARIO_BYTES).partition("\n")[0]
        path, digest = json.loads(header.removeprefix(_ORIGIN))
        return Origin(Path(path), FileVersion(bytes.fromhex(digest)))
    except (ValueError, TypeError):
        return Origin()


def discard_autosave(autosave: Path) -> None:
    with contextlib.suppress(OSError):
        autosave.unlink()


def _folder() -> Path:
    return home() / "autosaves" / "battlefields"
