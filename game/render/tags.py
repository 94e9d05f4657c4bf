"""Names that hang beside their pieces, each on whichever side has room."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from game.geometry.shapes import Square
from game.render.look import Look
from game.render.names import fits_on_counter, short_name, tag_color
from game.render.strokes import pill
from game.render.theme import THEME

_SMALLEST_UNIT_PX, _SMALLEST_SINGLE_PX = 16, 6
_SLIGHT_PX = 28


class Bearer(NamedTuple):
    look: Look
    centre: Sequence[int]
    side_px: float


def hang_tags(bearers: Sequence[Bearer], least_px: int) -> dict[int, tuple[Surface, Rect]]:
    """A tag for each bearer, by its place in the list, that cannot show its name on itself and has room beside it.

    No tag covers another piece. Heroes choose first. `least_px` is the smallest text.
    """
    boxes = [_box(bearer) for bearer in bearers]
    taken = [box.inflate(-2, -2) for box in boxes]
    tags: dict[int, tuple[Surface, Rect]] = {}
    for number in sorted(range(len(bearers)), key=lambda number: not bearers[number].look.hero):
        look, _, side_px = bearers[number]
        if not look.name or not _wants_tag(look, side_px, least_px):
            continue
        size_px = _text_px(look, side_px, least_px)
        own, taken[number] = taken[number], Rect()
        choices = _choices(look, boxes[number], size_px)
        found = next((choice for choice in choices if choice[1].collidelist(taken) < 0), None)
        if found := found or _hemmed_in(look, boxes[number], least_px - 2):
            tags[number] = found
            taken.append(found[1])
        taken[number] = own
    return tags


def _wants_tag(look: Look, side_px: float, least_px: int) -> bool:
    if look.kind == "unit":
        return side_px >= _SMALLEST_UNIT_PX and not fits_on_counter(look.name, side_px, least_px * 0.8)
    return side_px >= (_SMALLEST_SINGLE_PX if look.hero else _SMALLEST_UNIT_PX)


def _text_px(look: Look, side_px: float, least_px: int) -> int:
    if look.kind == "unit":
        return least_px - 2 * (side_px < _SLIGHT_PX)
    return round(min(max(side_px * 0.2, least_px + look.hero * (side_px >= _SMALLEST_UNIT_PX)), 26))


def _hemmed_in(look: Look, box: Rect, size_px: int) -> tuple[Surface, Rect] | None:
    """A lone creature with no room round it bears a short name on its own base, as a unit does on its counter."""
    if look.kind == "unit" or box.width < 2 * size_px or not (name := short_name(look.name, size_px, box.width - 4)):
        return None
    tag = pill(name, size_px, tag_color(look), THEME.ink, padding=0.3)
    return tag, tag.get_rect(midbottom=(box.centerx, box.bottom - 4 * (look.strength < 1)))


def _box(bearer: Bearer) -> Rect:
    look, centre, side_px = bearer
    across_px = round(max(2 * Square(0, 0, look.facing, side_px).extent_in, 13 * look.hero))
    return Rect(0, 0, across_px, across_px).move_to(center=centre)


def _choices(look: Look, box: Rect, size_px: int) -> Iterator[tuple[Surface, Rect]]:
    """The whole name on each side in turn, and then a short form."""
    # A lone creature's health bar lies along its lower edge.
    below_px = 1 + box.height // 30 if look.kind != "unit" and look.strength < 1 else -1
    slight = look.kind == "unit" and box.width < _SLIGHT_PX
    widest_px = box.width * 1.8 if slight else max(box.width * 1.5, size_px * 11)
    for room_px in (widest_px, max(box.width * 1.15, 4 * size_px * look.hero)):
        if not (name := short_name(look.name, size_px, room_px)):
            continue
        tag = pill(name, size_px, tag_color(look), THEME.ink, padding=0.3)
        yield tag, tag.get_rect(midtop=(box.centerx, box.bottom + below_px))
        yield tag, tag.get_rect(midbottom=(box.centerx, box.top + 1))
        if look.kind != "unit":
            yield tag, tag.get_rect(midleft=box.midright)
            yield tag, tag.get_rect(midright=box.midleft)
        if tag.width > box.width:
            yield tag, tag.get_rect(topleft=(box.left, box.bottom + below_px))
            yield tag, tag.get_rect(topright=(box.right, box.bottom + below_px))
