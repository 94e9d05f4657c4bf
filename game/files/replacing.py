"""The one way in which a command or a dialog writes a file that may take the place of the user's own."""

import contextlib
import hashlib
import os
import re
import shutil
import stat
from pathlib import Path
from typing import Literal

from game.files import limits
from game.files.disk import write_whole
from game.files.paths import exists, is_file, numbered
from game.files.problems import BadFile, Problem, bad_file
from game.folders import home
from game.frozen import frozen

FileKind = Literal["scenario", "save", "creature file", "report", "picture", "counter sheet"]

OLD_FOLDER = "old"

_EXPORTS = ("report", "picture", "counter sheet")

# These go by a few telling words, and not by parsing, so that a damaged file is still known for what it is.
_SAVE = re.compile(rb'"musterfield"\s*:\s*"save"')
_SCENARIO = re.compile(rb"(?im)^[ \t]*(\[\[[ \t]*(side|unit|character|figure|terrain)[ \t]*\]\]|board[ \t]*=[ \t]*\[)")
_CREATURES = re.compile(rb"(?im)^[ \t]*\[[ \t]*creature[ \t]*[].]")


class ChangedOnDisk(BadFile):
    """The file is no longer the version that was read. Nothing has been written."""


@frozen
class FileVersion:
    """Identifies what a file held at one moment."""

    digest: bytes
    superseded: bool = False
    """Whether the writer's next version carries on from this one, which then needs no copy."""


@frozen
class Written:
    path: Path
    version: FileVersion
    """To pass as `expected` when the same document is saved to the same path again."""
    copy: Path | None = None
    """Where the file that was replaced is kept."""

    @property
    def notice(self) -> str:
        """The sentence that tells the user of the copy; empty if there is none."""
        return f"The earlier {self.path.name} is kept as {self.copy}" if self.copy else ""


def version_of(path: Path) -> FileVersion | None:
    """Take it just before the file is read. None if there is no plain, readable file."""
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return FileVersion(hashlib.file_digest(file, "sha256").digest())
    return None


def replace_file(path: Path, data: bytes, kind: FileKind, expected: FileVersion | None = None) -> Written:
    """Writes `data` whole, after copying any file at `path` to the folder `old` beside it.

    No copy is made of the same bytes, of an export that is as the program made it, or of a superseded `expected`.
    Raises ChangedOnDisk if the file is not the version `expected`: ask the user, then call again without it.
    Raises BadFile if the file is a scenario, save or creature file and `kind` is another, or cannot be written.
    """
    written = Written(path, FileVersion(_digest(data), superseded=True))
    if kind in _EXPORTS:
        _note_export(data)
    if not is_file(path):
        write_whole(path, data)
        return written
    old = _contents(path)
    if old == data:
        # It is still the user's own version, so the first real change keeps a copy.
        return Written(path, FileVersion(written.version.digest, bool(expected and expected.superseded)))
    old_kind = _document_kind(old)
    if old_kind not in (None, kind):
        raise bad_file(f"It is a {old_kind}, and a {kind} may not replace it. Choose another name.", path)
    if expected and expected.digest != _digest(old):
        raise ChangedOnDisk(Problem(str(path), "The file has changed on disk since it was read."))
    copy = None if _is_export(old) or (expected and expected.superseded) else _keep_copy(path)
    try:
        write_whole(path, data)
    except BadFile:
        if copy:
            with contextlib.suppress(OSError):
                copy.unlink()
                copy.parent.rmdir()
        raise
    return Written(path, written.version, copy)


def remove_file(path: Path) -> Path:
    """Returns where a copy of it is kept. Raises BadFile."""
    copy = _keep_copy(path)
    try:
        path.unlink()
    except OSError as error:
        raise bad_file(f"Cannot remove the file: {error.strerror}.", path) from error
    return copy


def write_anew(path: Path, data: bytes) -> Path:
    """Writes `data` at `path` or a numbered name, unless one holds it already. Nothing is replaced. Raises BadFile."""
    version = FileVersion(_digest(data))
    path = next(each for each in numbered(path) if not exists(each) or version_of(each) == version)
    if not exists(path):
        write_whole(path, data)
    return path


def _keep_copy(path: Path) -> Path:
    """Copies a file to the folder `old` beside it, under a name that is free there. Raises BadFile."""
    folder = path.parent / OLD_FOLDER
    try:
        folder.mkdir(exist_ok=True)
        copy = _claim_name(folder, path)
        with path.open("rb") as source, copy.open("wb") as target:
            shutil.copyfileobj(source, target)
            target.flush()
            os.fsync(target.fileno())
    except OSError as error:
        cause = f"Cannot write the file: No copy of it can be kept in {folder}: {error.strerror}."
        raise bad_file(cause, path) from error
    return copy


def _claim_name(folder: Path, original: Path) -> Path:
    """Creates an empty file, so that two programs cannot pick one name. It is as private as the original."""
    for copy in numbered(folder / original.name):
        with contextlib.suppress(FileExistsError):
            copy.touch(stat.S_IMODE(original.stat().st_mode) | stat.S_IWUSR, exist_ok=False)
            break
    return copy


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.SAVE_BYTES + 1)
    except OSError as error:
        raise bad_file(f"Cannot read the file that is there: {error.strerror}.", path) from error


def _document_kind(data: bytes) -> FileKind | None:
    start = data[: limits.SCENARIO_BYTES].removeprefix(b"\xef\xbb\xbf").lstrip().replace(b"\r", b"\n")
    if start.startswith(b"{"):
        return "save" if _SAVE.search(data) else None
    if start.startswith(b"<"):  # A report may quote any text.
        return None
    if _SCENARIO.search(start):
        return "scenario"
    return "creature file" if _CREATURES.search(start) else None


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def _note_export(data: bytes) -> None:
    """An export can be made again, but not one that has since been written on, so each one's digest is kept."""
    with contextlib.suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        with (home() / "exports.sha256").open("a") as digests:
            print(_digest(data).hex(), file=digests)


def _is_export(data: bytes) -> bool:
    try:
        return _digest(data).hex().encode() in (home() / "exports.sha256").read_bytes()
    except OSError:
        return False
