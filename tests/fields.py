"""Small mass battles with fixed dice, for tests."""

from dataclasses import replace

from game.board.battlefield import Battlefield, Seat, Side
from game.board.board import Board
from game.board.creature import Attack, Creature
from game.board.dice import Dice
from game.board.pieces import Pieces
from game.board.terrain import Terrain
from game.engine.match import Match
from game.engine.orders import Begin, End
from game.geometry.shapes import Pose
from game.rules import DEFAULT

FALCHION = Attack("falchion", "melee", 4, Dice(2, 4, 4), threat=18)
JAVELIN = Attack("javelin", "ranged", 1, Dice(1, 6, 3), increment_ft=30, thrown=True)
GREATCLUB = Attack("greatclub", "melee", 8, Dice(2, 8, 7))
SWORD = Attack("sword", "melee", 10, Dice(1, 8, 4), threat=19)

ORC = Creature("orc", "medium", 5, 13, 30, will=-2, routines=((FALCHION,), (JAVELIN,)))
OGRE = Creature("ogre", "large", 29, 16, 30, reach_ft=10, will=1, routines=((GREATCLUB,),))
KNIGHT = Creature("knight", "medium", 60, 20, 30, routines=((SWORD, replace(SWORD, bonus=5)),), leadership=8)
# Takes any blow of these tests without falling or needing a morale save.
HULK = replace(ORC, name="hulk", hp=500)

HOMES = {"Crown": "south", "Horde": "north", "Elves": "west"}


def unit(name, x, y, facing=0, creature=ORC, side="Crown", **figures):
    return ("unit", name, side, creature, Pose(x, y, facing), figures)


def foe(name, x, y, facing=0, creature=ORC, **figures):
    return unit(name, x, y, facing, creature, "Horde", **figures)


def character(name, x, y, creature=KNIGHT, side="Crown", **figures):
    return ("character", name, side, creature, Pose(x, y), figures)


def box(kind, left, top, right, bottom):
    return Terrain(kind, ((left, top), (right, top), (right, bottom), (left, bottom)))


def table(*entries, terrain=(), size=(120, 120), reactions="always", teams=None, turn_limit=None, **options):
    """Pieces go in the order given, unless they have an `acts_on`. A far-off enemy is added if there is none."""
    if len({entry[2] for entry in entries}) == 1:
        other = "Horde" if entries[0][2] == "Crown" else "Crown"
        entries = (*entries, unit("Far", size[0] - 3, size[1] - 10, side=other))
    names = [name for name in HOMES if any(entry[2] == name for entry in entries)]
    sides = tuple(
        Side(name, HOMES[name], (teams or {}).get(name, name), seat=Seat(reactions=reactions)) for name in names
    )
    options = {option.name: option.default for option in DEFAULT.options} | options
    field = Battlefield("Test", DEFAULT.name, size, sides, tuple(terrain), options, turn_limit)
    pieces = (
        replace(DEFAULT.enlist(field, kind, name, side, creature, pose), **{"acts_on": 10, **figures})
        for kind, name, side, creature, pose, figures in entries
    )
    return Board(field, Pieces(pieces))


def battle(*entries, dice=(), **settings):
    match = Match(DEFAULT, table(*entries, **settings))
    give(match, Begin(), *dice)
    return match


def give(match, order, *dice):
    """Gives the order with exactly these dice: it fails if one is left over, or if one more is rolled."""
    drawn = match.entry(match.orders - 1).drawn if match.orders else 0
    match.queue_dice(dice)
    events = match.give(order)
    assert match.queued == (), f"dice left over: {match.queued}"
    assert match.entry(match.orders - 1).drawn == drawn, f"more dice were rolled: {match.log[-3:]}"
    return events


def end(match, *dice):
    return give(match, End(match.prompt.piece), *dice)


def piece(match, name):
    return match.board.pieces[name]


def lines(events):
    return [event.text for event in events if event.text]


def attack_plan(*entries, routine=0, **settings):
    """Of the first piece's routine against the second."""
    board = table(*entries, **settings)
    attacker, target, *_ = board.pieces.values()
    return DEFAULT.plan_attacks(board, attacker, target)[routine]
