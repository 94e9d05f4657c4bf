"""Mirrored armies, the same seen from either edge."""

from game.board.creature import Attack, Creature
from game.board.dice import Dice
from game.board.terrain import Terrain
from tests.fields import OGRE, ORC, box, character, table, unit

SWORDS = Creature("swords", "medium", 6, 15, 30, will=1, routines=((Attack("sword", "melee", 4, Dice(1, 8, 2)),),))
GUARD = Creature("guard", "medium", 22, 17, 20, will=3, routines=((Attack("halberd", "melee", 7, Dice(1, 10, 3)),),))
RIDERS = Creature("riders", "large", 16, 15, 50, will=2, routines=((Attack("lance", "melee", 6, Dice(1, 8, 4)),),))
_BOW = Attack("longbow", "ranged", 3, Dice(1, 8), increment_ft=100)
BOWS = Creature("bows", "medium", 6, 14, 30, will=1, routines=((_BOW,), (Attack("dagger", "melee", 1, Dice(1, 4)),)))


def mirrored(army, terrain=(), size=(72, 48), heroes=()):
    """`army` is (creature, x, inches from home). The Horde and a copy of the terrain are turned half round."""
    width, height = size
    entries = []
    for number, (creature, x, depth) in enumerate(army):
        entries.append(unit(f"Crown {number}", x, height - depth, 0, creature, acts_on=None))
        entries.append(unit(f"Horde {number}", width - x, depth, 180, creature, "Horde", acts_on=None))
    for number, (creature, x, depth) in enumerate(heroes):
        entries.append(character(f"Crown hero {number}", x, height - depth, creature, acts_on=None))
        entries.append(character(f"Horde hero {number}", width - x, depth, creature, "Horde", acts_on=None))
    turned = [Terrain(each.kind, tuple((width - x, height - y) for x, y in each.outline)) for each in terrain]
    return table(*entries, terrain=[*terrain, *turned], size=size)


def line(*creatures, depth=6, apart=8, middle=36):
    first = middle - apart * (len(creatures) - 1) / 2
    return [(creature, first + apart * number, depth) for number, creature in enumerate(creatures)]


ARMIES = {
    "swords in the open": lambda: mirrored(line(*[SWORDS] * 6)),
    "ogres and guards among walls": lambda: mirrored(
        line(SWORDS, GUARD, OGRE, OGRE, GUARD, RIDERS, middle=42, apart=9),
        [box("wall", 14, 26, 34, 27), box("building", 52, 36, 60, 42), box("rough", 36, 30, 48, 36)],
        (84, 60),
    ),
    "a mixed host among woods": lambda: mirrored(
        [*line(SWORDS, GUARD, OGRE, RIDERS, depth=10, apart=9), *line(BOWS, BOWS, depth=3, apart=30)],
        [box("woods", 6, 32, 18, 42), box("building", 44, 27, 50, 31)],
    ),
    "orcs with javelins": lambda: mirrored(line(*[ORC] * 6)),
    "archers in the open": lambda: mirrored(line(*[BOWS] * 6)),
    "archers among woods": lambda: mirrored(
        line(*[BOWS] * 6), [box("woods", 14, 32, 30, 39), box("wall", 44, 35, 54, 36)]
    ),
    "ogres in the open": lambda: mirrored(line(*[OGRE] * 4, apart=10)),
}
