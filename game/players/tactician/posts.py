"""The places that a piece considers moving to."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.geometry.shapes import Point, between, heading
from game.players.tactician.lie import lie_of
from game.players.tactician.outlook import Outlook
from game.players.walker import Path, Walker
from game.rules.common.routes.scouting import STEP_IN

_ROAD_STOPS = 12
_RAY_STOPS = 4
_MOST_TARGETS = 4


class Post(NamedTuple):
    x: float
    y: float
    cost_in: float
    """Of the way there; at the least, where the way is still to be found."""
    path: Path | None


def on_the_road(walker: Walker, road: Path) -> list[Post]:
    """Stops along the way to the quarry, of which `road` is one move's worth."""
    path = walker.following(road, walker.allowance_in)
    return list(_stops(walker, path, walker.allowance_in / _ROAD_STOPS))


def all_round(walker: Walker) -> Iterator[Post]:
    """A step and a few longer moves in each of eight directions."""
    (x, y), allowance_in = walker.square.at, walker.allowance_in
    for eighth in range(8):
        run_x, run_y = heading(walker.square.facing + 45 * eighth)
        path = walker.along(walker.straight_to((x + run_x * allowance_in, y + run_y * allowance_in)), allowance_in)
        if math.dist((x, y), path[-1]) > STEP_IN:
            step = (x + run_x * STEP_IN, y + run_y * STEP_IN)
            yield Post(*step, STEP_IN, (step,))
        yield from _stops(walker, path, allowance_in / _RAY_STOPS)


def to_strike(outlook: Outlook, walker: Walker) -> Iterator[Post]:
    """At the limit of its reach, all round the most rewarding enemies that it can get to."""
    if (reach_in := outlook.kit.reach_in) is None:
        return
    near = [foe for foe in outlook.foes if foe.gap_in <= walker.attack_allowance_in + reach_in]
    for foe in sorted(near, key=lambda foe: -foe.taken.melee * foe.prize)[:_MOST_TARGETS]:
        yield from unscouted(walker, walker.spots(foe.piece, reach_in, walker.attack_allowance_in))


def in_cover(outlook: Outlook, walker: Walker) -> Iterator[Post]:
    if any(foe.kit.range_in for foe in outlook.foes):
        yield from unscouted(walker, lie_of(outlook.board.field).cover_near(walker.square.at, walker.allowance_in))


def unscouted(walker: Walker, points: Sequence[Point]) -> Iterator[Post]:
    return (Post(*point, math.dist(walker.square.at, point), None) for point in points)


def _stops(walker: Walker, path: Path, every_in: float) -> Iterator[Post]:
    at, spent_in = walker.square.at, 0.0
    for leg, end in enumerate(path):
        length_in = math.dist(at, end)
        count = math.ceil(length_in / every_in - 1e-6)
        for number in range(1, count + 1):
            point = end if number == count else between(at, end, number * every_in / length_in)
            yield Post(*point, spent_in + min(number * every_in, length_in), (*path[:leg], point))
        at, spent_in = end, spent_in + length_in
