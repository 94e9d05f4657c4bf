"""Which of the Noto fonts that come with pygame_gui can draw which characters."""

import itertools
import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame.freetype

from game.folders import package_folder

LATIN = "NotoSans"
RIGHT_TO_LEFT = {"NotoSansArabic": "Arab", "NotoSansHebrew": "Hebr"}
"""Each family with its script's ISO 15924 code."""

_EAST_ASIAN = ("NotoSansJP", "NotoSansSC", "NotoSansKR")
_SMALL = (LATIN, *RIGHT_TO_LEFT, "NotoSansGeorgian")
_COMMON = re.compile("[ -~¡-¬®-ÿ–—‘’“”…]*")
"""Text that the Latin font is known to have, so that no font need be opened to ask."""
_UNKNOWN = "\N{REPLACEMENT CHARACTER}"


class Run(NamedTuple):
    """Neighbouring characters that one font draws."""

    family: str
    string: str


def runs(string: str) -> list[Run]:
    """`string` as one line, split by font. Control characters become spaces, and what no font has becomes U+FFFD."""
    if _COMMON.fullmatch(string):
        return [Run(LATIN, string)] if string else []
    letters = [_printable(letter) for letter in unicodedata.normalize("NFC", string) if not _invisible(letter)]
    foreign = [letter for letter in letters if not any(covers(family, letter) for family in _SMALL)]
    # Japanese and Chinese share characters but draw them differently, so one name keeps to one font if it can.
    eastern = sorted(_EAST_ASIAN, key=lambda family: -sum(covers(family, letter) for letter in foreign))
    chosen = [_drawn_by(letter, (*_SMALL, *eastern)) for letter in letters]
    for place in range(1, len(chosen) - 1):
        before, after = chosen[place - 1].family, chosen[place + 1].family
        if chosen[place].string == " " and before == after:
            chosen[place] = Run(before, " ")
    groups = itertools.groupby(chosen, key=lambda run: run.family)
    return [Run(family, "".join(run.string for run in group)) for family, group in groups]


@cache
def file_of(family: str, bold: bool) -> Path:
    return next((package_folder("pygame_gui") / "data").glob(f"{family}-{'Bold' if bold else 'Regular'}.?tf"))


@lru_cache(maxsize=16384)
def covers(family: str, letter: str) -> bool:
    return _face(family).get_metrics(letter)[0] is not None


@cache
def _face(family: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    # A font dies with the module that opened it.
    pygame.register_quit(_face.cache_clear)
    return pygame.freetype.Font(file_of(family, bold=False), 8, ucs4=True)


def _drawn_by(letter: str, families: tuple[str, ...]) -> Run:
    return next((Run(family, letter) for family in families if covers(family, letter)), Run(LATIN, _UNKNOWN))


def _invisible(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f"


def _printable(letter: str) -> str:
    return {"Cc": " ", "Zl": " ", "Zp": " ", "Cs": _UNKNOWN}.get(unicodedata.category(letter), letter)
