"""Text normalisation, reading and atomic writing of files, and the error that every reader raises."""

import contextlib
import difflib
import os
import shutil
import stat
import unicodedata
import uuid
from collections.abc import Iterable
from pathlib import Path

from game.frozen import frozen
from game.printable import one_line


@frozen
class Problem:
    """One thing wrong with a file. `place` may be empty where the cause concerns the whole."""

    place: str
    cause: str

    def __str__(self) -> str:
        return one_line(f"{self.place}: {self.cause}" if self.place else self.cause)


class BadFile(ValueError):
    """Input that cannot be used: `BadFile(Problem(place, cause), ...)`. It prints a problem a line."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems: tuple[Problem, ...] = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    def within(self, place: str) -> "BadFile":
        """The same problems with `place`, such as the file's name, put before each one's own."""
        return BadFile(*(Problem(f"{place}: {p.place}" if p.place else place, p.cause) for p in self.problems))


_PLAIN_FORMS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d", "-")
    | dict.fromkeys("\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000", " ")
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
    | dict.fromkeys("\u2018\u2019\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u2033", '"')
    # U+F0D7 is the multiplication sign of the Symbol font, which word processors leave in stat blocks.
    | dict.fromkeys("\u00d7\u2715\uf0d7", "x")
    | {"\u2044": "/", "\uff0b": "+", "\ufb00": "ff", "\ufb01": "fi", "\ufb02": "fl"}
    | {"½": " 1/2", "⅓": " 1/3", "¼": " 1/4", "⅙": " 1/6", "⅛": " 1/8"}
)


def plain(text: str) -> str:
    """`text` with typographic dashes, spaces, quotes, signs and fractions as a keyboard types them.

    A fraction gains a space before it, so that 2½ does not become 21/2.
    """
    return unicodedata.normalize("NFC", text).translate(_PLAIN_FORMS)


def key(name: str) -> str:
    """The form in which names are compared: letter case, spacing and Unicode form make no difference."""
    return " ".join((name if name.isascii() else unicodedata.normalize("NFKC", plain(name))).casefold().split())


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """` Did you mean "x"?`, to append to a finished sentence; empty if no choice is near `word`."""
    spellings = {key(choice): choice for choice in choices}
    nearest = difflib.get_close_matches(key(word)[:80], spellings, n=1, cutoff=0.65)
    return f' Did you mean "{spellings[nearest[0]]}"?' if nearest else ""


def read_text(path: Path, limit_bytes: int) -> str:
    """The UTF-8 text of a file, with every line ending in \\n. Raises BadFile, placed at `path`."""
    try:
        with path.open("rb") as file:
            # A read sets aside all the memory that it is asked for, which Windows is slow to do. A pipe has no size.
            data = file.read(min(os.fstat(file.fileno()).st_size or limit_bytes, limit_bytes) + 1)
        if len(data) > limit_bytes:
            raise BadFile(Problem(str(path), f"The file is over the limit of {limit_bytes / 1e6:g} MB."))
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except OSError as error:
        raise BadFile(Problem(str(path), f"Cannot read the file: {error.strerror}.")) from error
    except UnicodeDecodeError as error:
        raise BadFile(Problem(str(path), "The file is not UTF-8 text. Save it again as UTF-8.")) from error


def write_whole(path: Path, data: bytes) -> None:
    """Writes all of `data` or nothing, making folders as needed. Raises BadFile, placed at `path`.

    A full disk, a read-only folder or a killed process leaves the old file whole.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        # Renaming needs only write access to the folder, so it would replace a device or a read-only file.
        if target.exists() and not target.is_file():
            raise BadFile(Problem(str(path), "Cannot write the file: It is a folder, a device or a pipe."))
        if target.exists() and not target.stat().st_mode & stat.S_IWUSR:
            raise BadFile(Problem(str(path), "Cannot write the file: It is read-only."))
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
        raise BadFile(Problem(str(path), f"Cannot write the file: {error.strerror}.")) from error
