"""The one reader of pictures: what it accepts is drawn, and what it refuses is warned of."""

import contextlib
import struct
import warnings
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from game.files import limits
from game.files.paths import is_file
from game.files.problems import BadFile, Problem, bad_file

# Pillow is loaded only for a battle that has a picture.
if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIX_OF_FORMAT = {"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp", "GIF": ".gif"}

_PORTRAIT_PX = 400
_MOST_WARNINGS = 20
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, struct.error)


class OversizedPicture(BadFile):
    """A picture with more pixels than the limit."""


def decode_picture(file: IO[bytes]) -> tuple["Image", str]:
    """The picture, upright and in mode RGB or RGBA, and its format's suffix. Raises BadFile.

    Its size is checked before it is decoded. An animation gives its first frame.
    """
    import PIL.Image

    oversized = OversizedPicture(Problem("", f"It is over the limit of {limits.PICTURE_PIXELS:,} pixels."))
    with warnings.catch_warnings(action="ignore"):
        try:
            image: Image = PIL.Image.open(file, formats=list(SUFFIX_OF_FORMAT))
        except PIL.Image.DecompressionBombError as error:
            raise oversized from error
        except _DAMAGE as error:
            raise bad_file("It is not a PNG, JPEG, WebP or GIF picture, or it is damaged.") from error
        if image.width * image.height > limits.PICTURE_PIXELS:
            raise oversized
        try:
            image.load()
            # Pillow names a phone's JPEG that holds several views "MPO".
            return _in_eight_bit_color(_upright(image)), SUFFIX_OF_FORMAT.get(image.format or "", ".jpg")
        except _DAMAGE as error:
            raise bad_file("It is damaged or cut short.") from error


def _upright(image: "Image") -> "Image":
    from PIL import ImageOps

    # A camera's damaged notes are no reason to refuse sound pixels.
    with contextlib.suppress(*_DAMAGE, TypeError):
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _in_eight_bit_color(image: "Image") -> "Image":
    if image.mode == "I;16":
        # Pillow's own conversion clips at 255, which turns nearly every 16-bit grey white.
        return image.point(lambda level: level / 257 + 0.5).convert("L").convert("RGB")
    if image.has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        if image.getchannel("A").getextrema() != (255, 255):
            return image
    return image if image.mode == "RGB" else image.convert("RGB")


def read_picture(path: Path) -> "Image":
    """The picture in a file, as `decode_picture` gives it. Raises BadFile. It is shared, so do not change it."""
    found = _decoded_at(path, _stamp(path))
    if isinstance(found, BadFile):
        raise type(found)(*found.problems)
    return found


@lru_cache(maxsize=1)
def _decoded_at(path: Path, _stamp: object) -> "Image | BadFile":
    """A refusal is cached too, since the editor asks again after every change."""
    try:
        return _decode_file(path)
    except BadFile as error:
        return type(error)(*error.problems)


def _decode_file(path: Path) -> "Image":
    if not is_file(path):
        raise bad_file("It is missing.")
    try:
        with path.open("rb") as file:
            return decode_picture(file)[0]
    except OSError as error:
        raise bad_file(f"It cannot be read: {error.strerror}.") from error


def _stamp(path: Path) -> tuple[int, ...]:
    """Changes when the file does."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def picture_warning(path: str) -> str | None:
    """Why a background cannot be shown, if it cannot. Raises BadFile for one over the limit."""
    try:
        read_picture(Path(path))
    except BadFile as error:
        cause = f"The background picture {path} {str(error).removeprefix('It ')}"
        if isinstance(error, OversizedPicture):
            raise bad_file(cause) from error
        return f"{cause} The table is drawn without it."
    return None


class Portrait(NamedTuple):
    """A piece's own picture, as its file was at one time."""

    path: str
    stamp: tuple[int, ...]


def portrait_at(path: str) -> Portrait | None:
    """None if there is no path, or if it leads to no picture that can be used."""
    return None if not path or portrait_problem(path) else _portrait(path)


def portrait_problem(path: str) -> str | None:
    """Why a piece's picture cannot be used, as a sentence that begins with its path."""
    cause = _refusal(_portrait(path))
    return cause and f"{path} {cause.removeprefix('It ')}"


def portrait_warnings(paths: Iterable[str]) -> list[str]:
    problems = filter(None, map(portrait_problem, filter(None, dict.fromkeys(paths))))
    return [f"The picture {problem} An emblem is shown in its place." for problem in islice(problems, _MOST_WARNINGS)]


@lru_cache(maxsize=100)
def read_portrait(portrait: Portrait) -> "Image":
    """A small square from the middle of the picture, or from near the top of a tall one, in RGBA. Raises BadFile."""
    from PIL import ImageOps

    image = _decode_file(Path(portrait.path))
    return ImageOps.fit(image, (_PORTRAIT_PX, _PORTRAIT_PX), centering=(0.5, 0.15)).convert("RGBA")


def _portrait(path: str) -> Portrait:
    return Portrait(path, _stamp(Path(path)))


@lru_cache(maxsize=4096)
def _refusal(portrait: Portrait) -> str | None:
    try:
        read_portrait(portrait)
    except BadFile as error:
        return str(error)
    return None
