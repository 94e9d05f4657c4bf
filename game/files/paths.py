"""Names for new files, and the paths that one file holds to another."""

import itertools
import os
import re
import time
import uuid
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from game.files.text import key

# Unlike Path's own methods, these are false for a path that the system refuses, such as one that is too long.
is_file, exists = os.path.isfile, os.path.exists


def file_stem(name: str, otherwise: str) -> str:
    """A name in a form that every system allows for a file, and that cannot leave its folder."""
    stem = "-".join(re.findall(r"[^\W_]+", key(name)))[:50].strip("-") or otherwise
    return f"{stem}-{otherwise}" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem) else stem


def dated_name() -> str:
    """The time, and a few letters that keep two programs' names apart."""
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:8]}"


def numbered(path: Path) -> Iterator[Path]:
    """`ford.toml`, `ford-2.toml`, `ford-3.toml` and so on."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))


def absolute(typed: str, folder: Path) -> str:
    """A path as a file in `folder` gives it, with either kind of slash.

    One that leads to another computer's share is sought in `folder` instead: merely looking there would make
    Windows offer the user's login to a host that the file's author chose.
    """
    folder, named, typed = folder.absolute(), PureWindowsPath(typed), typed.replace("\\", "/")
    elsewhere = typed.startswith(("//", "/??/")) and not (named.drive and named.drive == folder.drive)
    return os.path.normpath(folder / (named.name if elsewhere else typed))


def relative(path: str, folder: Path) -> str:
    """How a file in `folder` should give `path`."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # It is on another drive.
        return Path(path).as_posix()


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """Numbered if need be, so that something new replaces nothing."""
    return next(path for path in numbered(folder / f"{stem}{suffix}") if not os.path.lexists(path))
