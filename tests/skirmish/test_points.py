from dataclasses import replace

import pytest

from game.board.creature import Reduction
from game.files.creatures import all_creatures, creature_named, old_school_creatures
from game.skirmish.points import exact_points, points, side_points
from tests.fields import OGRE, ORC, foe, table, unit


def test_every_creature_has_a_cost_and_the_familiar_ones_are_in_order():
    assert min(map(points, (*all_creatures(), *old_school_creatures()))) >= 1
    for names in (
        ("kobold", "orc", "bugbear", "ogre", "troll", "stone giant", "adult red dragon"),
        ("old-school kobold", "old-school gnoll", "old-school ogre", "old-school troll"),
    ):
        costs = [points(creature_named(name)) for name in names]
        assert costs == sorted(set(costs))


@pytest.mark.parametrize("kind", ["unit", "character", "figure"])
@pytest.mark.parametrize(
    "better",
    [
        {"hp": 40},
        {"ac": 20},
        {"reduction": Reduction(5)},
        {"regeneration": 5},
        {"miss_chance": 50},
        {"routines": (OGRE.routines[0] * 2,)},
        {"abilities": creature_named("hellhound").abilities},
        {"abilities": creature_named("medusa").abilities},
    ],
)
def test_a_better_figure_costs_more(kind, better):
    assert exact_points(replace(OGRE, **better), kind) > exact_points(OGRE, kind)


def test_a_sides_total_counts_reserves_and_wounds_but_not_the_lost():
    board = table(
        unit("A", 10, 10),
        unit("B", 20, 10, state="reserve"),
        unit("C", 30, 10, state="fled"),
        foe("D", 40, 40, creature=OGRE, hp=145),
    )
    assert side_points(board) == {"Crown": 2 * points(ORC), "Horde": (points(OGRE) + 1) // 2}
