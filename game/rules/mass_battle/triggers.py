"""Where along a path a mover provokes one enemy.

The gap between two squares is convex along a leg: it falls, is least for a while, and rises. So each leg has
one stretch within reach and one on which the mover is closing, and the triggers are where those end.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from game.board.piece import Piece
from game.engine.plans import Provocation
from game.frozen import frozen
from game.geometry.arcs import arc
from game.geometry.passing import closest, stretch_in_rear, stretch_within
from game.geometry.shapes import TOLERANCE_IN, Pose, Square, gap, within
from game.rules.common.moves import along
from game.rules.mass_battle.scale import reach_in

_LOITER_IN = 1
_INSIDE_REACH_IN = 1

Stretch = tuple[float, float]


@frozen
class _Leg:
    """One leg of the path. A place on it is given in inches from the start of the whole move."""

    number: int
    before: Pose
    end: Pose
    square: Square
    """At the start of the leg, turned to its facing."""
    from_in: float
    length_in: float

    def place(self, fraction: float) -> float:
        return self.from_in + fraction * self.length_in

    def pose(self, place_in: float) -> Pose:
        fraction = (place_in - self.from_in) / self.length_in if self.length_in else 0
        return along(self.before, self.end, min(max(fraction, 0), 1))

    def within(self, enemy: Piece, limit_in: float) -> Stretch | None:
        stretch = stretch_within(self.square, self.end.at, enemy.square, limit_in)
        return stretch and (self.place(stretch[0]), self.place(stretch[1]))


def provocation(mover: Piece, path: Sequence[Pose], enemy: Piece, free_in: float) -> Provocation | None:
    """Where `enemy` may strike, if anywhere. The first `free_in` of the move, inclusive, count for nothing."""
    legs = list(_legs(mover, path))
    trigger = next(_triggers(mover, legs, enemy, free_in), None)
    if trigger is None:
        return None
    leg, place_in, pose, why = trigger
    if not _behind(enemy, pose):
        return Provocation(enemy.name, pose, leg.number, why)
    for later in legs[leg.number - 1 :]:
        if (found_in := _first_clear_of_rear(later, enemy, place_in)) is not None:
            return Provocation(enemy.name, later.pose(found_in), later.number, why)
    return None


def departure(mover: Piece, path: Sequence[Pose], enemy: Piece) -> tuple[Pose, int] | None:
    """Where the mover first leaves the reach of `enemy`, and the number of that leg."""
    reach = reach_in(enemy.creature)
    for leg in _legs(mover, path):
        in_reach = leg.within(enemy, reach)
        if _turns_out_of_reach(mover, leg, enemy, in_reach):
            return leg.before, leg.number
        if in_reach and not within(mover.square.placed(leg.end), enemy.square, reach):
            return leg.pose(in_reach[1]), leg.number
    return None


def _turns_out_of_reach(mover: Piece, leg: _Leg, enemy: Piece, in_reach: Stretch | None) -> bool:
    """Whether the turn with which the leg begins takes the mover out of reach."""
    starts_out = in_reach is None or in_reach[0] > leg.from_in + TOLERANCE_IN
    return starts_out and within(mover.square.placed(leg.before), enemy.square, reach_in(enemy.creature))


def _legs(mover: Piece, path: Sequence[Pose]) -> Iterator[_Leg]:
    from_in = 0.0
    for number, (before, end) in enumerate(pairwise(path), 1):
        length_in = math.dist(before.at, end.at)
        yield _Leg(number, before, end, Square(*before.at, end.facing, mover.counter_in), from_in, length_in)
        from_in += length_in


def _triggers(mover: Piece, legs: list[_Leg], enemy: Piece, free_in: float) -> Iterator[tuple[_Leg, float, Pose, str]]:
    """Each leg's first trigger: the leg, the distance along the move, the pose and the reason."""
    reach = reach_in(enemy.creature)
    outreached = reach > reach_in(mover.creature) and reach >= _INSIDE_REACH_IN
    nearest_in = gap(mover.square, enemy.square)
    loitered_in = 0.0

    def counts(place_in: float) -> bool:
        return not free_in or place_in > free_in + TOLERANCE_IN

    for leg in legs:
        in_reach = leg.within(enemy, reach)
        if counts(leg.from_in) and _turns_out_of_reach(mover, leg, enemy, in_reach):
            yield leg, leg.from_in, leg.before, "leaving its reach"
        if in_reach is None:
            continue
        enters_in, leaves_in = in_reach
        ends_in_reach = leg is legs[-1] and leaves_in >= leg.place(1) - TOLERANCE_IN
        if ends_in_reach and not outreached and loitered_in + leaves_in - enters_in <= _LOITER_IN:
            # The usual move into a fight, which needs no more measuring.
            return
        start_gap_in = gap(leg.square, enemy.square)
        fraction, least_in = closest(leg.square, leg.end.at, enemy.square)
        closest_in = leg.place(fraction)
        found = []

        if leaves_in < leg.place(1) - TOLERANCE_IN and counts(leaves_in):
            found.append((leaves_in, "leaving its reach"))

        not_closer = [in_reach]
        nearest_in = min(nearest_in, start_gap_in)
        if least_in < nearest_in - TOLERANCE_IN and (as_near := leg.within(enemy, nearest_in)):
            not_closer = [(enters_in, as_near[0]), (closest_in, leaves_in)]
        nearest_in = min(nearest_in, least_in)
        for start_in, end_in in not_closer:
            start_in = max(start_in, free_in)
            if loitered_in + end_in - start_in > _LOITER_IN + TOLERANCE_IN:
                found.append((start_in + _LOITER_IN - loitered_in, "moving within its reach"))
                break
            loitered_in += max(0, end_in - start_in)

        closing = least_in < start_gap_in - TOLERANCE_IN and counts(closest_in)
        if outreached and closing and (inside := leg.within(enemy, reach - _INSIDE_REACH_IN)):
            found.append((max(inside[0], free_in), "closing on its longer reach"))

        if found:
            place_in, why = min(found)
            yield leg, place_in, leg.pose(place_in), why


def _first_clear_of_rear(leg: _Leg, enemy: Piece, after_in: float) -> float | None:
    in_reach = leg.within(enemy, reach_in(enemy.creature))
    if in_reach is None:
        return None
    place_in = max(in_reach[0], after_in)
    if _behind(enemy, leg.pose(place_in)) and (rear := stretch_in_rear(enemy.square, leg.before.at, leg.end.at)):
        place_in = leg.place(rear[1])
    return place_in if place_in <= in_reach[1] + TOLERANCE_IN and not _behind(enemy, leg.pose(place_in)) else None


def _behind(enemy: Piece, pose: Pose) -> bool:
    return enemy.kind == "unit" and arc(enemy.square, pose.at) == "rear"
