"""Reads a file within a limit, and writes one whole or not at all."""

import contextlib
import os
import shutil
import stat
import uuid
from pathlib import Path

from game.files.problems import bad_file


def read_text(path: Path, limit_bytes: int) -> str:
    """The UTF-8 text of a file, with every line ending in \\n. Raises BadFile, placed at `path`."""
    try:
        with path.open("rb") as file:
            # A read sets aside all the memory that it is asked for, which Windows is slow to do. A pipe has no size.
            data = file.read(min(os.fstat(file.fileno()).st_size or limit_bytes, limit_bytes) + 1)
        if len(data) > limit_bytes:
            raise bad_file(f"The file is over the limit of {limit_bytes / 1e6:g} MB.", path)
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except OSError as error:
        raise bad_file(f"Cannot read the file: {error.strerror}.", path) from error
    except UnicodeDecodeError as error:
        raise bad_file("The file is not UTF-8 text. Save it again as UTF-8.", path) from error


def write_whole(path: Path, data: bytes) -> None:
    """Writes all of `data` or nothing, making folders as needed. Raises BadFile, placed at `path`.

    A full disk, a read-only folder or a killed process leaves the old file whole.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        # Renaming needs only write access to the folder, so it would replace a device or a read-only file.
        if target.exists() and not target.is_file():
            raise bad_file("Cannot write the file: It is a folder, a device or a pipe.", path)
        if target.exists() and not target.stat().st_mode & stat.S_IWUSR:
            raise bad_file("Cannot write the file: It is read-only.", path)
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise bad_file(f"Cannot write the file: {error.strerror}.", path) from error
