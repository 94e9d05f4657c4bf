"""The creatures of the worked examples, and a fight between two of them."""

from dataclasses import replace

from game.board.conditions import FELLED
from game.board.creature import Attack, Creature
from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect
from game.engine.orders import MakeAttack
from game.rules.mass_battle.scale import COUNTER_IN
from tests.effects import lasting, rider
from tests.fields import SWORD, battle, character, foe, give, piece, unit

GUARD = Creature("royal guard", "medium", 34, 10, 20, fort=6, will=5, routines=((SWORD,),))
BITE = Attack("bite", "melee", 2, Dice(1, 6, 1), rider="paralysis")
CLAW = Attack("claw", "melee", 0, Dice(1, 3), rider="paralysis")
PARALYSIS = rider("paralysis", lasting(FELLED, Dice(1, 4, 1)), save="fort", dc=12)
GHOUL = Creature("ghoul", "medium", 13, 14, 30, routines=((BITE, CLAW),), type="undead", abilities=(PARALYSIS,))
TROLL = Creature(
    "troll",
    "large",
    63,
    16,
    30,
    routines=((Attack("claw", "melee", 9, Dice(1, 6, 6)),) * 2,),
    abilities=(Ability("rend", (DamageEffect(Dice(2, 6, 9)),), trigger="rend"),),
    regeneration=5,
    lasting_damage=(("fire",), ("acid",)),
    fearless=True,
)
WALL = replace(GUARD, name="wall of flesh", hp=1000)
"""It takes any blow of these tests without a morale save."""


def with_attack(attack, *abilities, **figures):
    return replace(GUARD, routines=((attack,),), abilities=abilities, **figures)


def units(attacker, target, dice=(), own=None, **figures):
    """A, whose go it is, faces B in contact."""
    apart = (COUNTER_IN[attacker.size] + COUNTER_IN[target.size]) / 2
    first = unit("A", 30, 40, creature=attacker, **(own or {}))
    return battle(first, foe("B", 30, 40 - apart, 180, target, **figures), dice=dice)


def singles(attacker, target, dice=(), **figures):
    """The same between characters, each with a far-off friend so that the battle goes on."""
    return battle(
        character("A", 30, 40, attacker),
        character("B", 30, 39, target, "Horde", **figures),
        unit("Friend", 100, 100, acts_on=1),
        foe("Far", 100, 10, acts_on=1),
        dice=dice,
    )


def strike(match, *dice, count=None):
    """The hit points that A's attack takes off B."""
    before = piece(match, "B").hp
    give(match, MakeAttack("A", "B", count=count), *dice)
    return before - piece(match, "B").hp


def preview(match):
    board = match.board
    plan = match.rules.plan_attacks(board, board.pieces["A"], board.pieces["B"])[0]
    return plan, match.rules.odds(board, board.pieces["A"], plan)
