"""Sliding a whole square along a straight leg, at one facing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from game.geometry.convex import Convex, contains, crossing, footprint
from game.geometry.index import Index
from game.geometry.scenery import Scenery
from game.geometry.shapes import SKIN_IN, Point, Square, between

EDGE = "the table edge"


class Stop(NamedTuple):
    """How far along a leg a square is stopped, where its centre then is, and the name of what stops it."""

    fraction: float
    at: Point
    by: str


# Several are made for every move that is tried, and a frozen one takes three times as long to make.
@dataclass(slots=True, eq=False)
class Course:
    """The terrain and the pieces in one mover's way. `blocks` is false for itself and for those it may pass."""

    scenery: Scenery
    index: Index
    blocks: Callable[[str], bool]
    fences: tuple[tuple[str, Convex], ...] = ()
    """Further ground to keep off, such as an enemy's reach."""

    def obstacles(self, start: Point, end: Point, margin_in: float) -> list[tuple[str, Convex]]:
        """The pieces and the parts of terrain that may be within `margin_in` of the segment, by name."""
        index, blocks = self.index, self.blocks
        pieces = [(name, footprint(index[name])) for name in index.near(start, end, margin_in) if blocks(name)]
        if not (self.scenery.parts or self.fences):
            return pieces
        return [*pieces, *self.scenery.blocking_near(start, end, margin_in), *self.fences]

    def sweep(self, square: Square, to: Point) -> Stop | None:
        """Where the square first meets something that it would go into, or None if the whole leg is clear.

        A square that already overlaps something stops where it stands.
        """
        start = square.at
        first, last = self._on_table(square, to)
        least, by = (0.0, EDGE) if first > 0 else (max(last, 0.0), EDGE) if last < 1 else (1.0, None)
        for name, obstacle in self.obstacles(start, to, square.radius_in):
            inside = crossing(obstacle.grown(square), start, to)
            if inside and (by is None or max(inside[0], 0.0) < least):
                least, by = max(inside[0], 0.0), name
        return None if by is None else Stop(least, between(start, to, least), by)

    def blocker(self, square: Square) -> str | None:
        """What the square overlaps where it stands: a piece, terrain or `EDGE`."""
        at = square.at
        for name, obstacle in self.obstacles(at, at, square.radius_in):
            if contains(obstacle.grown(square), at):
                return name
        first, last = self._on_table(square, at)
        return EDGE if first > last else None

    def last_clear(self, square: Square, to: Point) -> float:
        """The greatest fraction of the leg at which the square overlaps nothing, or -1 if there is none.

        What it passes through on the way does not count.
        """
        start = square.at
        first, last = self._on_table(square, to)
        grown = [obstacle.grown(square) for _, obstacle in self.obstacles(start, to, square.radius_in)]
        while last >= first:
            at = between(start, to, last)
            under = [slabs for slabs in grown if contains(slabs, at)]
            if not under:
                return last
            entry = min(inside[0] if (inside := crossing(slabs, start, at)) else 0.0 for slabs in under)
            if last == first:
                break
            last = max(entry * last, first)
        return -1.0

    def _on_table(self, square: Square, to: Point) -> tuple[float, float]:
        """The fractions between which the square is wholly on the table; out of order if it never is."""
        x, y, low = square.x, square.y, square.extent_in
        (to_x, to_y), (width_in, height_in) = to, self.scenery.size
        right, bottom = width_in - low, height_in - low
        first, last = 0.0, 1.0
        if low <= x <= right and low <= to_x <= right and low <= y <= bottom and low <= to_y <= bottom:
            return first, last
        for start, end, high in ((x, to_x, right), (y, to_y, bottom)):
            for before, after in ((low - start, low - end), (start - high, end - high)):
                if before > SKIN_IN and after > SKIN_IN:
                    return (1.0, 0.0)
                if before > SKIN_IN:
                    first = max(first, min(before / (before - after), 1.0))
                elif after > SKIN_IN:
                    last = min(last, max(before / (before - after), 0.0))
        return first, last
