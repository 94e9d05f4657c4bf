"""Mirrored armies, the same seen from either edge."""

from random import Random

from game.board.creature import Attack, Creature
from game.board.dice import Dice
from game.board.terrain import Terrain
from game.files.creatures import creature_named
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

_MUSTER = (
    "archers, brown bear, bugbear, centaur, crossbowmen, dire wolf, dwarf, elf, gargoyle, ghoul, gnoll, goblin, "
    "heavy cavalry, hill giant, hobgoblin, light cavalry, lizardfolk, minotaur, ogre, orc, owlbear, pikemen, "
    "spearmen, troglodyte, troll, worg"
)


def drawn(seed):
    """Three to six units of one to four common creatures, among up to four patches of terrain."""
    rng = Random(seed)
    width, height = size = rng.choice([(60, 48), (72, 48), (72, 60), (84, 60)])
    kinds = [creature_named(name) for name in rng.sample(_MUSTER.split(", "), rng.randint(1, 4))]
    creatures = [kinds[number % len(kinds)] for number in range(rng.randint(3, 6))]
    terrain = []
    for kind in rng.choices(["woods", "wall", "building", "rough"], k=rng.randint(0, 2)):
        x, y = rng.uniform(4, width - 16), rng.uniform(13, height / 2 - 3)
        terrain.append(box(kind, x, y, x + rng.uniform(5, 12), y + (1 if kind == "wall" else rng.uniform(4, 6))))
    return mirrored(
        line(*creatures, depth=rng.randint(4, 8), apart=rng.randint(7, 10), middle=width / 2), terrain, size
    )


_FIGURES = """
creature.fighter = { thac0 = 19, ac = 4, hp = 14, speed = 30, attack = "sword +1 melee (1d8+1)" }
[creature.archer]
thac0 = 19
ac = 7
hp = 9
speed = 40
attack = "dagger +0 melee (1d4) or short bow +2 ranged (1d6, 50/100/150 ft.)"
"""


def mirrored_scene(*creatures):
    """The text of an action scene on open ground, with two lines of player characters 140 feet apart."""
    text = 'name = "Mirror"\nrules = "action-scene"\nboard = [30, 24]\n'
    text += 'side = [{ name = "Crown", home = "south" }, { name = "Horde", home = "north" }]' + _FIGURES
    for number, (creature, x, depth) in enumerate(line(*creatures, depth=5, apart=1.5, middle=15)):
        for side, at in (("Crown", [x, 24 - depth]), ("Horde", [30 - x, depth])):
            text += f'[[figure]]\nname = "{side} {number}"\nside = "{side}"\ncreature = "{creature}"\nat = {at}\n'
            text += "player_character = true\n"
    return text
