"""What a charge does to a creature's attacks: a lance, a powerful charge and a pounce."""

import re
from dataclasses import replace

from game.board.chits import chit
from game.board.creature import Attack, Creature, Routine
from game.rules.common.names import same_name

RULE = "charge"
RUN_UP = chit("run-up")
"""The move that it has just made allows a charge."""
LANCE_TIMES = 2


def has_charge_ability(creature: Creature) -> bool:
    attacks = (attack for routine in creature.routines for attack in routine if attack.kind == "melee")
    return (
        pounces(creature)
        or "single actions" in creature.traits
        or any(is_lance(each) or powerful(creature, each) != each for each in attacks)
    )


def pounces(creature: Creature) -> bool:
    return "pounce" in creature.traits


def is_lance(attack: Attack) -> bool:
    return attack.kind == "melee" and "lance" in re.findall(r"\w+", attack.name.casefold())


def powerful(creature: Creature, attack: Attack) -> Attack:
    """The attack with the dice of the creature's powerful charge, if that names it or names none."""
    for ability in creature.abilities:
        named = not ability.attacks or any(same_name(name, attack.name) for name in ability.attacks)
        if ability.trigger == "charge" and named and ability.dice:
            return replace(attack, damage=ability.dice)
    return attack


def charge_routine(creature: Creature, routine: Routine) -> Routine:
    """What is left of a routine in a charge: its one best melee attack, or in a pounce all of them and the rakes."""
    melee = [attack for attack in routine if attack.kind == "melee"]
    charged = [_doubled(powerful(creature, attack)) for attack in melee]
    if charged and pounces(creature):
        return (*charged, *creature.rakes)
    improved = [new for new, old in zip(charged, melee, strict=True) if new != old]
    return tuple((improved or charged)[:1])


def _doubled(attack: Attack) -> Attack:
    return replace(attack, damage=attack.damage.times(LANCE_TIMES)) if attack.damage and is_lance(attack) else attack
