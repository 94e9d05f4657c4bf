"""Paths that one file holds to another."""

import os
from pathlib import Path, PureWindowsPath


def is_file(path: Path) -> bool:
    """False too for a path that the system refuses, such as one that is too long."""
    try:
        return path.is_file()
    except OSError:
        return False


def exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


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
