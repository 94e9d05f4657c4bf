"""Paths that one file holds to another, and the pictures that they lead to."""

import os
import warnings
from pathlib import Path, PureWindowsPath

from game.files import limits
from game.files.text import BadFile, Problem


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


def picture_warning(path: str) -> str | None:
    """Why the background cannot be shown, judged by its header alone. Raises BadFile for one over the limit."""
    from PIL import Image  # Most battles have no picture, and this import is slow.

    if not is_file(Path(path)):
        return f"The background picture {path} is missing, so the table is drawn without it."
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=("PNG", "JPEG", "WEBP")) as picture:
            pixels = picture.width * picture.height
    except Image.DecompressionBombError:
        pixels = limits.PICTURE_PIXELS + 1
    except (OSError, ValueError):
        return f"The background {path} is not a PNG, JPEG or WebP picture, so the table is drawn without it."
    if pixels > limits.PICTURE_PIXELS:
        raise BadFile(Problem("", f"The picture {path} is over the limit of {limits.PICTURE_PIXELS:,} pixels."))
    return None
