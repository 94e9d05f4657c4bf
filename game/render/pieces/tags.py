"""Name tags beside their pieces. A name is shown whole or not at all, and covers no counter."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect, Surface

from game.geometry.shapes import Point, Square
from game.render.drawing.strokes import pill
from game.render.drawing.text import shorten, width
from game.render.pieces.appearance import Appearance
from game.render.pieces.counters import drawn_px
from game.render.theme import THEME

_SMALLEST_NAMED_PX = 18
_TINY_PX = 32
_CROWD = 40
_LONGEST_EMS = 14
# How far from a hero its name may be set, on a line, in heights of its text, and in which directions, best first.
_LEADER_LENGTHS = (1.2, 2.4, 3.8, 5.5)
_LEADER_DIRECTIONS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))

Tag = tuple[Surface, Rect]


class TaggedPiece(NamedTuple):
    name: str
    look: Appearance
    centre: Sequence[int]
    side_px: float
    is_acting: bool = False


def place_tags(pieces: Sequence[TaggedPiece], least_px: int, bounds: Rect | None = None) -> dict[int, Tag]:
    """A tag for each piece, by its place in the list, that has room beside it within `bounds`.

    The acting piece chooses first, then heroes, then the largest. `least_px` is the usual size of small text.
    """
    taken = [_box(piece) for piece in pieces]
    tags: dict[int, Tag] = {}
    is_crowded = len(pieces) > _CROWD
    ranks = [(not piece.is_acting, not piece.look.hero, -piece.side_px) for piece in pieces]
    for number in sorted(range(len(pieces)), key=ranks.__getitem__):
        piece = pieces[number]
        matters, side = piece.look.hero or piece.is_acting, piece.side_px / piece.look.ui_scale
        if not piece.name or not (matters or side >= (_TINY_PX if is_crowded else _SMALLEST_NAMED_PX)):
            continue
        # A name squeezed between small counters could be anyone's, and hides the ground that they fight over.
        margin_px = 0 if matters else least_px if side < _TINY_PX or is_crowded else 2
        box, taken[number] = taken[number], Rect()
        if found := _first_free(_choices(piece, box, least_px), taken, margin_px, bounds):
            tags[number] = found
            taken.append(found[1])
        taken[number] = box
    return tags


def leader(piece: TaggedPiece, place: Rect) -> tuple[Point, Point] | None:
    """The line from a hero to a tag that is set apart from it."""
    box = _box(piece)
    gap_px = 8 + box.height // 8
    if not piece.look.hero or box.inflate(gap_px, gap_px).colliderect(place):
        return None
    end = Rect(box.center, (1, 1)).clamp(place.inflate(-6, -6)).topleft
    inside = box.clipline(box.center, end)
    return (inside[1], end) if inside else None


def _first_free(choices: Iterable[Tag], taken: list[Rect], margin_px: int, bounds: Rect | None) -> Tag | None:
    inside = (choice for choice in choices if bounds is None or bounds.contains(choice[1]))
    return next((each for each in inside if each[1].inflate(2 * margin_px, 2 * margin_px).collidelist(taken) < 0), None)


def _box(piece: TaggedPiece) -> Rect:
    across_px = round(2 * Square(0, 0, piece.look.facing, drawn_px(piece.look, piece.side_px)).extent_in)
    return Rect(0, 0, across_px, across_px).move_to(center=piece.centre)


def _choices(piece: TaggedPiece, box: Rect, least_px: int) -> Iterator[Tag]:
    """On one line, then smaller, then on two lines, and last, for a hero, at the end of a line."""
    look, name = piece.look, _within_reason(piece.name)
    size_px = round(min(max(piece.side_px * (0.115 if look.kind == "unit" else 0.19), least_px), 24 * look.ui_scale))
    color, small_px = THEME.accent if look.hero else THEME.paper, max(10, least_px - 1, round(size_px * 0.8))
    forms: list[tuple[tuple[str, ...], int]] = [((name,), size_px), ((name,), small_px)]
    halves = ((name[:at], name[at + 1 :]) for at, letter in enumerate(name) if letter == " ")
    if lines := min(halves, key=lambda pair: max(map(len, pair)), default=None):
        forms.append((lines, small_px))
    for rows, text_px in forms:
        yield from _beside(look, box, pill(rows, text_px, color, THEME.ink, padding=0.3))
    if look.hero:
        yield from _apart(box, pill((name,), size_px, color, THEME.ink, padding=0.3), size_px)


@lru_cache(maxsize=4096)
def _within_reason(name: str) -> str:
    """A very long name is cut short, but keeps a number at its end, since that is what tells namesakes apart."""
    if len(name) <= _LONGEST_EMS or width(name, 100, bold=True) <= 100 * _LONGEST_EMS:
        return name
    number = "".join(re.findall(r" \d{1,5}$", name))
    return shorten(name, 100, 100 * _LONGEST_EMS - width(number, 100, bold=True), bold=True) + number


def _beside(look: Appearance, box: Rect, tag: Surface) -> Iterator[Tag]:
    # A lone creature's health bar lies along its lower edge.
    below = box.bottom + 1 + (1 + box.height // 30 if look.kind != "unit" and look.strength < 1 else 0)
    yield tag, tag.get_rect(midtop=(box.centerx, below))
    yield tag, tag.get_rect(midbottom=(box.centerx, box.top - 1))
    yield tag, tag.get_rect(midleft=(box.right + 1, box.centery))
    yield tag, tag.get_rect(midright=(box.left - 1, box.centery))
    if tag.width > box.width:
        yield tag, tag.get_rect(topleft=(box.left, below))
        yield tag, tag.get_rect(topright=(box.right, below))
        yield tag, tag.get_rect(bottomleft=(box.left, box.top - 1))
        yield tag, tag.get_rect(bottomright=(box.right, box.top - 1))


def _apart(box: Rect, tag: Surface, size_px: int) -> Iterator[Tag]:
    for length in _LEADER_LENGTHS:
        for x, y in _LEADER_DIRECTIONS:
            off_px = length * size_px / math.hypot(x, y)
            across_px, down_px = (box.width + tag.width) / 2 + off_px, (box.height + tag.height) / 2 + off_px
            yield tag, tag.get_rect(center=(box.centerx + x * across_px, box.centery + y * down_px))
