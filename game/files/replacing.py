"""The one way in which a command or a dialog writes a file that may take the place of the user's own."""

import contextlib
import hashlib
import itertools
import os
import re
import shutil
import stat
from pathlib import Path
from typing import Literal

from game.files import limits
from game.files.paths import is_file
from game.files.text import BadFile, Problem, write_whole
from game.frozen import frozen

FileKind = Literal["scenario", "save", "creature file", "report", "picture", "counter sheet"]

OLD_FOLDER = "old"
PICTURE_MARK = "Drawn by Musterfield"

# These go by a few telling words, and not by parsing, so that a damaged file is still known for what it is.
_SAVE = re.compile(rb'"musterfield"\s*:\s*"save"')
_SCENARIO = re.compile(rb"(?im)^[ \t]*(\[\[[ \t]*(side|unit|character|figure|terrain)[ \t]*\]\]|board[ \t]*=[ \t]*\[)")
_CREATURES = re.compile(rb"(?im)^[ \t]*\[[ \t]*creature[ \t]*[].]")
_EXPORT_MARKS = (b"Refereed by Musterfield.</footer>", b"/Creator (Musterfield)", PICTURE_MARK.encode())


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

    No copy is made of the same bytes, of an export that the program drew, or of a superseded `expected`.
    Raises ChangedOnDisk if the file is not the version `expected`: ask the user, then call again without it.
    Raises BadFile if the file is a scenario, save or creature file and `kind` is another, or cannot be written.
    """
    written = Written(path, FileVersion(hashlib.sha256(data).digest(), superseded=True))
    if not is_file(path):
        write_whole(path, data)
        return written
    old = _contents(path)
    if old == data:
        # It is still the user's own version, so the first real change keeps a copy.
        return Written(path, FileVersion(written.version.digest, bool(expected and expected.superseded)))
    old_kind = _document_kind(old)
    if old_kind not in (None, kind):
        raise BadFile(Problem(str(path), f"It is a {old_kind}, and a {kind} may not replace it. Choose another name."))
    if expected and expected.digest != hashlib.sha256(old).digest():
        raise ChangedOnDisk(Problem(str(path), "The file has changed on disk since it was read."))
    is_export = old_kind is None and any(mark in old for mark in _EXPORT_MARKS)
    copy = None if is_export or (expected and expected.superseded) else keep_copy(path)
    try:
        write_whole(path, data)
    except BadFile:
        if copy:
            with contextlib.suppress(OSError):
                copy.unlink()
                copy.parent.rmdir()
        raise
    return Written(path, written.version, copy)


def keep_copy(path: Path) -> Path:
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
        raise BadFile(Problem(str(path), cause)) from error
    return copy


def _claim_name(folder: Path, original: Path) -> Path:
    """Creates an empty file, so that two programs cannot pick one name. It is as private as the original."""
    for number in itertools.count(1):
        copy = folder / (original.name if number == 1 else f"{original.stem}-{number}{original.suffix}")
        with contextlib.suppress(FileExistsError):
            copy.touch(stat.S_IMODE(original.stat().st_mode) | stat.S_IWUSR, exist_ok=False)
            break
    return copy


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.SAVE_BYTES + 1)
    except OSError as error:
        raise BadFile(Problem(str(path), f"Cannot read the file that is there: {error.strerror}.")) from error


def _document_kind(data: bytes) -> FileKind | None:
    start = data[: limits.SCENARIO_BYTES].removeprefix(b"\xef\xbb\xbf").lstrip().replace(b"\r", b"\n")
    if start.startswith(b"{"):
        return "save" if _SAVE.search(data) else None
    if start.startswith(b"<"):  # A report may quote any text.
        return None
    if _SCENARIO.search(start):
        return "scenario"
    return "creature file" if _CREATURES.search(start) else None
