"""Snaps places and facings, since a pointer cannot hit an exact gap or an exact contact."""

import math
from collections.abc import Iterable

import shapely

from game.geometry.arcs import offsets
from game.geometry.shapes import TOLERANCE_IN, Point, Square, bearing, gap, heading
from game.geometry.sweep import Course

PULL_PX = 6
"""How far on the screen a snap reaches."""
STEP_DEG = 15
FINE_STEP_DEG = 1
MOST_STEPS_TO_FIT = 12
"""Enough coarse steps for a right angle, with stops at the neighbours' angles on the way."""


def swing(start: float, end: float) -> float:
    """The shortest turn from one facing to another, clockwise if positive."""
    return (end - start + 180) % 360 - 180


def squared(facing: float, to: float) -> float:
    """The facing nearest to `facing` at which a square lies parallel to one that faces `to`."""
    return (to + 90 * round(swing(to, facing) / 90)) % 360


def snapped_facing(facing: float, angles: Iterable[float] = ()) -> float:
    """Parallel to one of `angles` if that is near, else the nearest round angle."""
    near = min((squared(facing, angle) for angle in angles), key=lambda each: abs(swing(facing, each)), default=None)
    if near is not None and abs(swing(facing, near)) <= STEP_DEG * 0.6:
        return near
    return float(round(facing / STEP_DEG) * STEP_DEG % 360)


def stepped_facing(facing: float, degrees: float, angles: Iterable[float] = ()) -> float:
    """`facing` turned by a key or the wheel. A coarse step stops at the next round angle or neighbour's angle."""
    if abs(degrees) < STEP_DEG:
        return (facing + degrees) % 360
    way = math.copysign(1, degrees)
    stops = [*range(0, 360, STEP_DEG), *(angle + quarter for angle in angles for quarter in range(0, 360, 90))]
    ahead = (stop for stop in stops if swing(facing, stop) * way > 1e-6)
    return float(min(ahead, key=lambda stop: abs(swing(facing, stop))) % 360)


def neighbours(course: Course, square: Square) -> list[Square]:
    """The pieces that stand within a counter's width, nearest first."""
    names = course.index.near(square.at, square.at, square.radius_in + square.counter_in)
    found = (course.index[name] for name in names if course.blocks(name))
    return sorted(found, key=lambda other: math.dist(other.at, square.at))


def neighbour_angles(course: Course, square: Square) -> list[float]:
    return [other.facing for other in neighbours(course, square)]


def on_ray(start: Point, point: Point, facing: float, pull_in: float) -> Point | None:
    """`point` drawn onto a line from `start` along the compass or the counter's own sides, if one is that near."""
    toward = bearing(start, point)
    for angle in (squared(toward, facing), squared(toward, 0)):
        ahead, right = offsets(Square(*start, angle, 0), point)
        if abs(right) <= pull_in:
            x, y = heading(angle)
            return (start[0] + x * ahead, start[1] + y * ahead)
    return None


def snapped_place(course: Course, square: Square, pull_in: float) -> Point:
    """Where `square` goes when drawn into line with its neighbours, or into contact with what it nearly touches."""
    lined = _lined_up(square, neighbours(course, square), pull_in)
    if lined.at != square.at and course.blocker(lined) is None:
        return lined.at
    touching = _in_contact(course, square, pull_in)
    return touching.at if course.blocker(touching) is None else square.at


def drawn_within(square: Square, other: Square, gap_in: float) -> Point:
    """The nearest place for `square` at which it is no farther than `gap_in` from `other`."""
    if (apart_in := gap(square, other)) <= gap_in:
        return square.at
    (from_x, from_y), (to_x, to_y) = shapely.shortest_line(square.polygon, other.polygon).coords
    share = 1 - gap_in / apart_in
    return (square.x + (to_x - from_x) * share, square.y + (to_y - from_y) * share)


def _lined_up(square: Square, others: list[Square], pull_in: float) -> Square:
    """Flush with the side of a parallel neighbour, or level with its centre, on each of the square's two axes."""
    parallel = [other for other in others if abs(swing(square.facing, squared(square.facing, other.facing))) < 1e-9]
    for axis, angle in enumerate((square.facing, square.facing + 90)):
        shifts = [
            offsets(square, other.at)[axis] + way * (square.counter_in + other.counter_in) / 2
            for other in parallel
            for way in (-1, 0, 1)
        ]
        shift_in = min(shifts, key=abs, default=math.inf)
        if abs(shift_in) <= pull_in:
            x, y = heading(angle)
            square = square.moved((square.x + x * shift_in, square.y + y * shift_in))
    return square


def _in_contact(course: Course, square: Square, pull_in: float) -> Square:
    obstacles = course.obstacles(square.at, square.at, square.radius_in + pull_in)
    if not obstacles:
        return square
    gaps = shapely.shortest_line(square.polygon, [shapely.Polygon(part.corners) for _, part in obstacles])
    nearest = min(gaps, key=lambda line: line.length)
    if not TOLERANCE_IN < nearest.length <= pull_in:
        return square
    (from_x, from_y), (to_x, to_y) = nearest.coords
    return square.moved((square.x + to_x - from_x, square.y + to_y - from_y))
