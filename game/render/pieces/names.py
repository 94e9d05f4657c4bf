"""A piece's name, made to fit."""

import re
from functools import lru_cache

from pygame import Surface

from game.render.drawing.strokes import pill
from game.render.drawing.text import shorten, width
from game.render.pieces.appearance import Appearance
from game.render.theme import THEME

_SMALLEST_PX = 9
_NARROWEST_PX = 28
# On a smaller counter, a name would hide the front or the strength bar.
_ROOMY_PX = 54
_NUMBERED = re.compile(r"(?:(\d+)(?:st|nd|rd|th)? )?(.+?)(?: (\d+|[IVX]+|[A-Z]))?", re.DOTALL)


def name_tag(look: Appearance, size_px: int, *lines: str) -> Surface:
    return pill(lines, size_px, THEME.accent if look.hero else THEME.paper, THEME.ink, padding=0.3)


def name_plate(look: Appearance, side_px: float) -> Surface | None:
    """The name as large as fits on a unit or under a lone creature; failing that a short form, or None."""
    if look.kind == "unit":
        size_px, room_px = _on_counter(side_px)
    else:
        size_px, room_px = min(max(side_px * 0.2, 11), 26), side_px * 1.2
    if not look.name or room_px < _NARROWEST_PX:
        return None
    name, fitting_px = _fitted(look.name, size_px, room_px)
    return name_tag(look, fitting_px, name) if name else None


def fits_on_counter(name: str, side_px: float, least_px: float) -> bool:
    """Whether a unit's counter has room for the whole name in text of at least `least_px`."""
    fitted, size_px = _fitted(name, *_on_counter(side_px))
    return side_px >= _ROOMY_PX and fitted == name and size_px >= least_px


@lru_cache(maxsize=4096)
def short_name(name: str, size_px: int, room_px: float) -> str:
    """`name`, or as much as fits. It keeps a number at either end, since that is what tells namesakes apart."""
    if not (parts := _NUMBERED.fullmatch(name)) or width(name, size_px, bold=True) <= room_px:
        return name
    first, stem, last = parts.groups("")
    before, after = first and f"{first} ", last and f" {last}"
    cut = shorten(stem, size_px, room_px - width(before + after, size_px, bold=True), bold=True)
    if len(cut) > 4 or cut == stem:
        return before + cut + after
    initials = "".join(word[0] for word in stem.split())[:3] if " " in stem else stem[:3]
    forms = (before + initials + after, before + initials[:2] + after, first + initials[:1] + last, first + last)
    return next((form for form in forms if width(form, size_px, bold=True) <= room_px), "")


def _on_counter(side_px: float) -> tuple[float, float]:
    """The size of the text, and the room for it."""
    return min(max(side_px * 0.125, 11), 10 + side_px * 0.06, 40), side_px * 1.02


def _fitted(name: str, size_px: float, room_px: float) -> tuple[str, int]:
    largest_px = max(round(size_px), _SMALLEST_PX + 1)
    smallest_px = max(round(size_px * 0.72), _SMALLEST_PX)
    room_px -= 0.6 * smallest_px
    fitting_px = min(largest_px, int(largest_px * room_px / max(1, width(name, largest_px, bold=True))))
    return (name, fitting_px) if fitting_px >= smallest_px else (short_name(name, smallest_px, room_px), smallest_px)
