"""Random tables, and an oracle that knows only Shapely's own predicates."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

import shapely
from shapely import affinity

from game.geometry.index import Index
from game.geometry.scenery import Scenery
from game.geometry.shapes import Square
from game.geometry.sweep import Course

ANGLES = [0, 90, 45, 0.001, 17.3, 30, 61.7, 133.33, 200.5, 270, 301.9, 359.99]


def medium(x, y, facing=0):
    return Square(x, y, facing, 4)


def box(west, north, east, south):
    return [(west, north), (east, north), (east, south), (west, south)]


def turned(point, degrees, about=(24, 24)):
    return affinity.rotate(shapely.Point(point), degrees, about).coords[0]


def turned_square(x, y, degrees, counter_in=4):
    """A square that faced up at (x, y), on a table that was then turned about its middle."""
    return Square(*turned((x, y), degrees), degrees, counter_in)


def outline(square):
    half = square.counter_in / 2
    plain = shapely.box(square.x - half, square.y - half, square.x + half, square.y + half)
    return affinity.rotate(plain, square.facing, square.at)


@dataclass
class Table:
    squares: dict = field(default_factory=dict)
    walls: dict = field(default_factory=dict)
    slow: list = field(default_factory=list)
    size: tuple = (48, 48)

    def __post_init__(self):
        self.scenery = Scenery(self.size, list(self.walls.items()), self.slow)
        self.course = Course(self.scenery, Index(self.squares), lambda name: True)
        self.shapes = {name: outline(square) for name, square in self.squares.items()}
        self.shapes |= {name: shapely.Polygon(corners) for name, corners in self.walls.items()}
        self.solid = shapely.union_all(list(self.shapes.values()))
        self.mire = shapely.union_all([shapely.Polygon(corners) for corners in self.slow])

    def is_clear(self, square, to=None):
        """Whether all the ground that the square covers on its way is free, to a hundred-thousandth of an inch."""
        slim = square._replace(counter_in=square.counter_in - 2e-5)
        swept = shapely.MultiPolygon([outline(slim), outline(slim.moved(to or slim.at))]).convex_hull
        return shapely.box(0, 0, *self.size).covers(swept) and not self.solid.intersects(swept)

    def cost_in(self, points):
        inside = self.mire.buffer(-1e-6, join_style="mitre")
        legs = [shapely.LineString(leg) for leg in pairwise(points)]
        return sum(leg.length + leg.intersection(inside).length for leg in legs)

    def free_square(self, rng):
        while True:
            if self.is_clear(square := any_square(rng)) and not self.solid.dwithin(outline(square), 1e-4):
                return square


def any_point(rng):
    return (rng.uniform(0, 48), rng.uniform(0, 48))


def any_square(rng):
    return Square(*any_point(rng), rng.choice([0, 90, 45, rng.uniform(0, 360)]), rng.choice([0.5, 1, 3, 4, 6]))


def blot(rng, radius_in):
    """An outline that is nearly always concave."""
    (x, y), count = any_point(rng), rng.randint(5, 11)
    spokes = [(math.tau * n / count, rng.uniform(0.25, 1) * radius_in) for n in range(count)]
    return [(x + length * math.cos(angle), y + length * math.sin(angle)) for angle, length in spokes]


def thin_wall(rng):
    x, y = any_point(rng)
    degrees = rng.choice([0, 90, rng.uniform(0, 180)])
    return [turned(corner, degrees, (x, y)) for corner in box(x, y, x + rng.uniform(2, 12), y + 0.02)]


def any_table(rng, slow=0):
    squares = {f"unit {n}": any_square(rng) for n in range(8)}
    walls = {f"rock {n}": blot(rng, 6) for n in range(2)} | {f"wall {n}": thin_wall(rng) for n in range(3)}
    return Table(squares, walls, [blot(rng, 10) for _ in range(slow)])
