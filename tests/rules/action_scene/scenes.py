"""Small action scenes with fixed dice. Figures stand on the line y = 10 unless they are given another."""

from dataclasses import replace

from game.board.battlefield import Battlefield, Side
from game.board.board import Board
from game.board.creature import Attack, Creature
from game.board.dice import Dice
from game.board.pieces import Pieces
from game.engine.match import Match
from game.engine.orders import Begin, Declare, MakeAttack, Move
from game.geometry.shapes import Pose
from game.rules import RULESETS
from tests.fields import give

RULES = RULESETS["action-scene"]

SWORD = Attack("sword", "melee", 1, Dice(1, 8, 1))
SPEAR = Attack("spear", "melee", 0, Dice(1, 6))
BOW = Attack("short bow", "ranged", 2, Dice(1, 6), bands_ft=(50, 100, 150))

# A fighter needs 12 to hit a brute, and a brute 15 to hit a fighter.
FIGHTER = Creature("fighter", "medium", 20, 4, 30, routines=((SWORD,),), thac0=19, death_save=12)
ARCHER = replace(FIGHTER, name="archer", routines=((SWORD,), (BOW,)))
GOBLIN = Creature("goblin", "small", 3, 6, 30, routines=((SPEAR,),), thac0=19, morale=7)
BRUTE = replace(GOBLIN, name="brute", hp=40, morale=12)


def armed(creature, *attacks, **figures):
    return replace(creature, routines=tuple((attack,) for attack in attacks), **figures)


def hero(name="Hero", x=10, y=10, creature=FIGHTER, on=9, **figures):
    return name, "Party", creature, Pose(x, y), {"acts_on": on, "player_character": True, **figures}


def foe(name="Foe", x=11, y=10, creature=BRUTE, on=5, **figures):
    return name, "Monsters", creature, Pose(x, y), {"acts_on": on, **figures}


def table(*entries, terrain=(), turn_limit=None, charts=None, **options):
    sides = (Side("Party", "west", "Party"), Side("Monsters", "east", "Monsters"))
    options = {option.name: option.default for option in RULES.options} | options
    field = Battlefield("Test", RULES.name, (40, 20), sides, tuple(terrain), options, turn_limit, charts=charts or {})
    pieces = (
        replace(RULES.enlist(field, "figure", name, side, creature, pose), **{"spells": creature.spells, **figures})
        for name, side, creature, pose, figures in entries
    )
    return Board(field, Pieces(pieces))


def scene(*entries, dice=(), **settings):
    match = Match(RULES, table(*entries, **settings))
    give(match, Begin(), *dice)
    return match


def declare(match, *dice, **slots):
    """Answers every declaration of the round, as in `Hero="move attack"`. The rest stand idle.

    The dice are for what follows the last declaration.
    """
    turn = match.board.turn
    match.queue_dice(dice)
    drawn = match.entry(match.orders - 1).drawn
    while (match.board.turn, match.board.phase) == (turn, "declarations"):
        name = match.prompt.piece
        match.give(Declare(name, *slots.get(name, "stand none").split(" ", 2)))
    assert (match.queued, match.entry(match.orders - 1).drawn) == ((), drawn), match.log[-4:]
    return match


def attack(match, target, *dice, weapon=None, count=None):
    return give(match, MakeAttack(match.prompt.piece, target, weapon, count), *dice)


def move(match, *path, dice=(), **manner):
    return give(match, Move(match.prompt.piece, path, **manner), *dice)


def asked(match):
    return match.board.turn, match.board.phase, match.prompt.piece


def plan(match, attacker, target, weapon=None):
    board = match.board
    plans = RULES.plan_attacks(board, board.pieces[attacker], board.pieces[target])
    return next(each for each in plans if weapon in (None, each.label))


def needs(match, attacker, target, weapon=None):
    return int(plan(match, attacker, target, weapon).swings[0].against.removeprefix("needs "))


def offered(match):
    return {offer.label: offer.order for offer in match.prompt.offers}


def duel(*entries, action="stand attack", **options):
    return declare(scene(*(entries or (hero(), foe())), **options), Hero=action)
