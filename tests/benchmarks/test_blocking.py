"""Geometry costs the same on a crowded table as on a bare one. Each figure is the best of several interleaved runs."""

import math
import random
import time
from dataclasses import replace
from functools import partial
from timeit import repeat

from game import open_battle, planning
from game.board.pieces import Pieces
from game.geometry.facings import first_room
from game.geometry.index import Index
from game.geometry.paths import shortest_path
from game.geometry.scenery import Scenery
from game.geometry.shapes import Pose, Square
from game.geometry.sweep import Course
from game.rules.common import moves

SPACING_IN = 10
BEST_OF_THREE = {"timer": time.process_time, "repeat": 3, "number": 1}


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
    courses, tried, best = [army(20), army(many)], legs(), [math.inf, math.inf]
    for _ in range(9):
        for number, course in enumerate(courses):
            began = time.process_time()
            for square, to in tried:
                job(course, square, to)
            best[number] = min(best[number], (time.process_time() - began) / len(tried) * 1e6)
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


def test_the_ground_of_a_unit_in_a_great_battle():
    """Against the same unit with only those within 30 inches of it. Each of the first ten is set before an enemy."""
    match, spent = open_battle("war"), [0.0, 0.0]
    for unit in list(match.board.on_table())[:10]:
        enemy = min(match.board.enemies_of(unit), key=lambda each: math.dist(each.at, unit.at))
        way = moves.course(match.board, unit)
        unit = unit.moved_to(Pose(*first_room(way, unit.square.moved(enemy.at), unit.at), unit.pose.facing))
        whole = match.board.with_piece(unit)
        near = replace(whole, pieces=Pieces([unit, *whole.near(unit, 30)]))
        for number, board in enumerate((near, whole)):
            spent[number] += min(repeat(partial(planning.ground, match.rules, board, unit), **BEST_OF_THREE)) * 100
    print(f"\nground: {spent[0]:.0f} ms among its neighbours, {spent[1]:.0f} ms in the whole battle", end="; ")
    print(f"ratio {spent[1] / spent[0]:.2f}")
    assert spent[1] / spent[0] <= 2
