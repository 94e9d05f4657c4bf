"""How the gap between a mover and a standing square changes along a leg. It falls, then rises."""

import math
from functools import lru_cache

from game.geometry.arcs import offsets
from game.geometry.convex import grown_corners, sides
from game.geometry.shapes import SKIN_IN, TOLERANCE_IN, Point, Square, between, gap, within

# Corners this nearly level with each other belong to a side that the mover slides along.
_LEVEL_IN = 1e-9


def stretch_within(mover: Square, to: Point, other: Square, limit_in: float) -> tuple[float, float] | None:
    """The first and last fraction of the leg at which the gap is `limit_in` or less, if it ever is."""
    length_in = math.dist(mover.at, to)
    at_start, at_end = within(mover, other, limit_in), within(mover.moved(to), other, limit_in)
    if at_start and at_end:
        return (0.0, 1.0)
    marks = _marks(_seen_from_leg(mover, to, other), limit_in) if length_in > SKIN_IN else []
    first, last = (
        min(marks, default=math.inf) / (length_in or 1),
        max(marks, default=-math.inf) / (length_in or 1),
    )
    if at_start:
        return (0.0, min(max(last, 0.0), 1.0))
    if at_end:
        return (min(max(first, 0.0), 1.0), 1.0)
    return (max(first, 0.0), min(last, 1.0)) if first <= 1 and last >= 0 else None


def closest(mover: Square, to: Point, other: Square) -> tuple[float, float]:
    """The first fraction of the leg at which the gap is least, and that gap."""
    length_in = math.dist(mover.at, to)
    if length_in <= SKIN_IN:
        return (0.0, gap(mover, other))
    outline = _seen_from_leg(mover, to, other)
    asides = [aside for _, aside in outline]
    if min(asides) < -_LEVEL_IN and max(asides) > _LEVEL_IN:
        along_in = min(_marks(outline, 0.0))
    else:
        least_in = min(map(abs, asides))
        along_in = min(along for along, aside in outline if abs(aside) <= least_in + _LEVEL_IN)
    fraction = min(max(along_in / length_in, 0.0), 1.0)
    return (fraction, gap(mover.moved(between(mover.at, to, fraction)), other))


def stretch_in_rear(square: Square, start: Point, end: Point) -> tuple[float, float] | None:
    """The fractions between which a point on the leg is in the square's rear arc.

    An end of the stretch that is on a diagonal is itself to the side.
    """
    (ahead, right), (end_ahead, end_right) = offsets(square, start), offsets(square, end)
    first, last, deep_first, deep_last = 0.0, 1.0, 0.0, 1.0
    for before, after in ((-ahead - right, -end_ahead - end_right), (right - ahead, end_right - end_ahead)):
        if before <= TOLERANCE_IN and after <= TOLERANCE_IN:
            return None
        if before <= TOLERANCE_IN:
            first = max(first, before / (before - after))
            deep_first = max(deep_first, (before - TOLERANCE_IN) / (before - after))
        elif after <= TOLERANCE_IN:
            last = min(last, before / (before - after))
            deep_last = min(deep_last, (before - TOLERANCE_IN) / (before - after))
    return (first, last) if deep_first < deep_last else None


# One leg is asked about several limits in a row.
@lru_cache(maxsize=64)
def _seen_from_leg(mover: Square, to: Point, other: Square) -> list[Point]:
    """The centres at which the mover would touch `other`, in inches along the leg and aside from it."""
    length_in = math.dist(mover.at, to)
    run_x, run_y = (to[0] - mover.x) / length_in, (to[1] - mover.y) / length_in
    outline = grown_corners(other.moved((other.x - mover.x, other.y - mover.y)).corners, mover)
    return [(x * run_x + y * run_y, y * run_x - x * run_y) for x, y in outline]


def _marks(outline: list[Point], limit_in: float) -> list[float]:
    """Some distances along the leg's line that are within the limit, the first and last among them."""
    marks: list[float] = []
    for (along, aside), (next_along, next_aside) in sides(outline):
        spare_in = limit_in - abs(aside)
        if spare_in >= -TOLERANCE_IN:
            # At a tangent the square root would turn rounding noise into a real distance.
            half_in = math.sqrt(spare_in * (limit_in + abs(aside))) if spare_in > 1e-12 else 0.0
            marks += (along - half_in, along + half_in)
        run, rise = next_along - along, next_aside - aside
        scale = limit_in / math.hypot(run, rise)
        pushed = aside - run * scale
        if pushed * (pushed + rise) < 0:
            marks.append(along + rise * scale - run * pushed / rise)
    return marks
