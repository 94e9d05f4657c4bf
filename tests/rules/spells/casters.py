"""A caster with built-in spells, and those whom it casts them on."""

from dataclasses import replace

from game.board.creature import Creature
from game.engine.orders import Cast
from game.files.creatures.spells import built_in_spell
from tests.fields import KNIGHT, ORC, battle, character, foe, give, unit

ORCS = replace(ORC, hit_dice=1, fearless=True)
SKELETON = Creature("skeleton", "medium", 6, 15, 30, type="undead", hit_dice=1, fearless=True)


def facing(name, level, *others, at=(30, 40), dc=None, creature=KNIGHT, **settings):
    """Mage, whose go it is, has the one spell. Far-off units keep the battle going."""
    mage = character("Mage", *at, creature, spells=(built_in_spell(name, level, dc=dc),))
    far = unit("Friend", 110, 110, acts_on=1), foe("Far", 110, 10, acts_on=1)
    return battle(mage, *others, *far, **settings)


def order(match, **aim):
    return Cast("Mage", match.board.pieces["Mage"].spells[0].name, **aim)


def cast(match, *dice, **aim):
    return give(match, order(match, **aim), *dice)


def preview(match, **aim):
    return match.rules.plan_aim(match.board, order(match, **aim))


def go_to(match, name):
    """Ends goes until that piece is asked."""
    for _ in range(100):
        if match.prompt.piece == name:
            return
        match.give(next(offer.order for offer in match.prompt.offers if offer.usual))
    raise AssertionError(f"{name} is never asked")
