"""Name tags beside their pieces, each on whichever side has room."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from game.geometry.shapes import Point, Square
from game.render.drawing.text import width
from game.render.pieces.appearance import Appearance
from game.render.pieces.names import fits_on_counter, name_tag, short_name

_SMALLEST_UNIT_PX, _SMALLEST_SINGLE_PX = 16, 6
_TINY_PX = 28
_SMALLEST_TEXT_PX = 9
# How far from a hero its name may be set, on a line, in heights of its text, and in which directions, best first.
_LEADER_LENGTHS = (1.2, 2.4, 3.8, 5.5)
_LEADER_DIRECTIONS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))

Tag = tuple[Surface, Rect]


class TaggedPiece(NamedTuple):
    look: Appearance
    centre: Sequence[int]
    side_px: float


def place_tags(pieces: Sequence[TaggedPiece], least_px: int) -> dict[int, Tag]:
    """A tag for each piece, by its place in the list, that cannot show its name on itself and has room beside it.

    No tag covers another piece. Heroes choose first. `least_px` is the usual size of small text.
    """
    boxes = [_box(piece) for piece in pieces]
    taken = [box.inflate(-2, -2) for box in boxes]
    tags: dict[int, Tag] = {}
    cut_short: list[tuple[int, int, int]] = []
    for number in sorted(range(len(pieces)), key=lambda number: not pieces[number].look.hero):
        look, _, side_px = pieces[number]
        if not look.name or not _needs_tag(look, side_px, least_px):
            continue
        size_px = _text_px(look, side_px, least_px)
        own, taken[number] = taken[number], Rect()
        box = boxes[number]
        found = _first_free(_whole(look, box, size_px, _first_pass_px(look, box, size_px)), taken)
        if not found:
            cut_short.append((number, len(taken), size_px))
            found = _first_free(_shortened(look, box, size_px), taken)
        if found:
            tags[number] = found
        taken[number] = own
        taken.append(found[1] if found else Rect())
    # Only when each has what little it needs may any spread out, so that a long name cannot crowd out a neighbour's.
    for number, slot, size_px in cut_short:
        look, box = pieces[number].look, boxes[number]
        own, taken[number], taken[slot] = taken[number], Rect(), Rect()
        # Long names packed between ranks of tiny counters could be anyone's.
        margin_px = 2 * size_px * _is_tiny_unit(look, box)
        found = _first_free(_spread_out(look, box, size_px), taken, margin_px) or tags.get(number)
        if found := found or _tag_on_base(look, box, least_px - 2):
            tags[number], taken[slot] = found, found[1]
        taken[number] = own
    return tags


def leader(piece: TaggedPiece, place: Rect) -> tuple[Point, Point] | None:
    """The line from a hero to a tag that is set apart from it."""
    box = _box(piece)
    gap_px = 8 + box.height // 15
    if not piece.look.hero or box.inflate(gap_px, gap_px).colliderect(place):
        return None
    end = Rect(box.center, (1, 1)).clamp(place.inflate(-6, -6)).topleft
    inside = box.clipline(box.center, end)
    return (inside[1], end) if inside else None


def _first_free(choices: Iterable[Tag], taken: list[Rect], margin_px: int = 0) -> Tag | None:
    return next(
        (choice for choice in choices if choice[1].inflate(2 * margin_px, margin_px).collidelist(taken) < 0), None
    )


def _needs_tag(look: Appearance, side_px: float, least_px: int) -> bool:
    if look.kind == "unit":
        return side_px >= _SMALLEST_UNIT_PX and not fits_on_counter(look.name, side_px, least_px * 0.8)
    return side_px >= (_SMALLEST_SINGLE_PX if look.hero else _SMALLEST_UNIT_PX)


def _text_px(look: Appearance, side_px: float, least_px: int) -> int:
    if look.kind == "unit":
        return least_px - 2 * (side_px < _TINY_PX)
    return round(min(max(side_px * 0.2, least_px + look.hero * (side_px >= _SMALLEST_UNIT_PX)), 26))


def _tag_on_base(look: Appearance, box: Rect, size_px: int) -> Tag | None:
    """A lone creature with no room round it has a short name on its own base, as a unit does on its counter."""
    if look.kind == "unit" or box.width < 2 * size_px or not (name := short_name(look.name, size_px, box.width - 4)):
        return None
    tag = name_tag(look, size_px, name)
    return tag, tag.get_rect(midbottom=(box.centerx, box.bottom - 4 * (look.strength < 1)))


def _box(piece: TaggedPiece) -> Rect:
    look, centre, side_px = piece
    across_px = round(max(2 * Square(0, 0, look.facing, side_px).extent_in, 13 * look.hero))
    return Rect(0, 0, across_px, across_px).move_to(center=centre)


def _is_tiny_unit(look: Appearance, box: Rect) -> bool:
    return look.kind == "unit" and box.width < _TINY_PX


def _first_pass_px(look: Appearance, box: Rect, size_px: int) -> float:
    """How wide a name may be in the first pass, which leaves room for the others."""
    return box.width * 1.8 if _is_tiny_unit(look, box) else max(box.width * 1.5, size_px * 11)


def _whole(look: Appearance, box: Rect, size_px: int, room_px: float) -> Iterator[Tag]:
    if width(look.name, size_px, bold=True) <= room_px:
        yield from _beside(look, box, name_tag(look, size_px, look.name))


def _shortened(look: Appearance, box: Rect, size_px: int) -> Iterator[Tag]:
    for room_px in (_first_pass_px(look, box, size_px), max(box.width * 1.15, 4 * size_px * look.hero)):
        if (name := short_name(look.name, size_px, room_px)) and name != look.name:
            yield from _beside(look, box, name_tag(look, size_px, name))


def _spread_out(look: Appearance, box: Rect, size_px: int) -> Iterator[Tag]:
    """The whole name by any means: wider, smaller, on two lines, or for a hero at the end of a line."""
    room_px, small_px = max(box.width * 1.5, size_px * 12), max(_SMALLEST_TEXT_PX, round(size_px * 0.82))
    yield from _whole(look, box, size_px, room_px)
    yield from _whole(look, box, small_px, room_px)
    halves = ((look.name[:at], look.name[at + 1 :]) for at, letter in enumerate(look.name) if letter == " ")
    if lines := min(halves, key=lambda pair: max(map(len, pair)), default=None):
        tag = name_tag(look, small_px, *lines)
        if tag.width <= room_px:
            yield from _beside(look, box, tag)
    if look.hero:
        yield from _apart(box, name_tag(look, size_px, short_name(look.name, size_px, room_px)), size_px)


def _beside(look: Appearance, box: Rect, tag: Surface) -> Iterator[Tag]:
    # A lone creature's health bar lies along its lower edge.
    below = box.bottom + (1 + box.height // 30 if look.kind != "unit" and look.strength < 1 else -1)
    yield tag, tag.get_rect(midtop=(box.centerx, below))
    yield tag, tag.get_rect(midbottom=(box.centerx, box.top + 1))
    if look.kind != "unit":
        yield tag, tag.get_rect(midleft=box.midright)
        yield tag, tag.get_rect(midright=box.midleft)
    if tag.width > box.width:
        yield tag, tag.get_rect(topleft=(box.left, below))
        yield tag, tag.get_rect(topright=(box.right, below))
        yield tag, tag.get_rect(bottomleft=(box.left, box.top + 1))
        yield tag, tag.get_rect(bottomright=(box.right, box.top + 1))


def _apart(box: Rect, tag: Surface, size_px: int) -> Iterator[Tag]:
    for length in _LEADER_LENGTHS:
        for x, y in _LEADER_DIRECTIONS:
            off_px = length * size_px / math.hypot(x, y)
            across_px, down_px = (box.width + tag.width) / 2 + off_px, (box.height + tag.height) / 2 + off_px
            yield tag, tag.get_rect(center=(box.centerx + x * across_px, box.centery + y * down_px))
