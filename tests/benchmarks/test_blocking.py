"""Geometry costs the same on a crowded table as on a bare one. Each figure is the best of several interleaved runs."""

import math
import random
import time

from game.geometry.index import Index
from game.geometry.paths import shortest_path
from game.geometry.scenery import Scenery
from game.geometry.shapes import Square
from game.geometry.sweep import Course

SPACING_IN = 10


def army(count):
    """Medium counters in loose ranks, the first 20 on the same spots whatever the count."""
    rng = random.Random(1)
    side = math.ceil(math.sqrt(count)) + 1
    spots = sorted(
        ((x, y) for x in range(side) for y in range(side)), key=lambda spot: (spot[0] > 4 or spot[1] > 3, spot)
    )
    squares = {
        f"unit {n}": Square(5 + x * SPACING_IN, 5 + y * SPACING_IN, rng.uniform(-8, 8), 4)
        for n, (x, y) in enumerate(spots[:count])
    }
    return Course(Scenery((side * SPACING_IN,) * 2, [], []), Index(squares), lambda name: True)


def legs():
    """Moves of up to 12 inches from the open crossings among the first 20 counters."""
    rng = random.Random(2)
    starts = [Square(rng.randint(1, 4) * SPACING_IN, rng.randint(1, 3) * SPACING_IN, 0, 4) for _ in range(300)]
    return [(start, (start.x + rng.uniform(-8, 8), start.y + rng.uniform(-8, 8))) for start in starts]


def ratio(what, job, many):
    courses, moves, best = [army(20), army(many)], legs(), [math.inf, math.inf]
    for _ in range(9):
        for number, course in enumerate(courses):
            began = time.process_time()
            for square, to in moves:
                job(course, square, to)
            best[number] = min(best[number], (time.process_time() - began) / len(moves) * 1e6)
    print(f"\n{what}: {best[0]:.1f} us among 20, {best[1]:.1f} us among {many:,}; ratio {best[1] / best[0]:.2f}")
    return best[1] / best[0]


def test_a_blocking_query():
    assert ratio("sweep", Course.sweep, 2000) <= 2


def test_a_change():
    assert ratio("moving a counter", lambda course, square, to: course.index.placed("unit 7", square), 5000) <= 2


def test_a_path():
    def round_a_counter(course, square, _):
        assert len(shortest_path(course, square, (square.x - 7.9, square.y + 10))) > 1

    assert ratio("a path round a counter", round_a_counter, 2000) <= 2
