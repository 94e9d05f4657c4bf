"""Each special ability's rule in a sentence or two, for the player who asks why."""

from game.engine.views import Rule
from game.rules.common.spell_rulebook import SPELL_RULES

_CORE = {
    "immunity": (
        "Kinds of damage and immunity",
        "Immunity takes all, resistance its number off each roll, and vulnerability adds half. Undead, constructs, "
        "oozes, plants and elementals take no criticals, and ignore poison, sleep, paralysis and stun. Healing spells "
        "harm the undead.",
    ),
    "riders": (
        "Riders",
        "Each hit on a single piece carries its poison, paralysis or drain, unless all its damage was stopped. Poison "
        "calls for a second save a minute later. By our ruling a rider works once a go on a unit, and touches as many "
        "creatures as the attacker's multiplier.",
    ),
    "breath": (
        "Breath",
        "A breath replaces the attack routine and provokes nothing. Its recharge is rolled at once, and counts goes. "
        "By our ruling a unit breathes on a strip before its front edge, and touches as many creatures of each unit "
        "there as its multiplier.",
    ),
    "grabs": (
        "Grabs",
        "A hit seizes a smaller target unless d20 + its grapple reaches 10 + the grabber's, which it tries again as "
        "each go opens. Constriction, rakes and blood drain follow at once and in each of the holder's goes. The hold "
        "ends if the holder moves or falls.",
    ),
    "swallowing": (
        "Swallowing",
        "In place of its attacks, a holder may swallow a small enough victim that fails the grapple check again. A "
        "single piece inside takes damage each go, until it cuts its way out or the swallower falls. By our ruling a "
        "unit loses the creatures that fail.",
    ),
    "spell resistance": (
        "Spell resistance",
        "The caster needs d20 + caster level to reach the resistance, or the spell does nothing to that piece. One "
        "roll serves a whole unit. Breath, gazes and riders ignore it.",
    ),
    "regeneration": (
        "Fast healing and regeneration",
        "The piece regains its number as each go opens, a unit times its multiplier. Damage that bypasses "
        "regeneration is lasting. By our ruling a regenerating single piece at 0 is only felled, until lasting damage "
        "kills it.",
    ),
    "miss chance": (
        "Miss chances and the incorporeal",
        "A hit misses on a d100 at or under the chance. By our ruling a multiplied blow or a template loses that "
        "share instead. Only magic, breath and the incorporeal harm the incorporeal.",
    ),
    "single actions": (
        "Single actions",
        "A zombie moves or attacks in one go. It can do both only with a step, or in a charge.",
    ),
    "retaliation": (
        "Rage, heat and death throes",
        "Some abilities answer harm: when the owner is first hurt, on each enemy that hits it hand to hand, or on all "
        "who are near when it falls.",
    ),
}
_RULINGS = {
    "effects on units": (
        "Effects on units",
        "Each creature that is touched saves for itself. One that is paralysed, put to sleep or slain costs the unit "
        "its hit points, and one that is drained a share of them. One such effect touches at most half of the "
        "survivors.",
    ),
    "gazes and auras": (
        "Gazes, auras and fear",
        "An enemy saves as its go opens within range: in every go against a gaze that it can see, and once a battle "
        "against each kind of creature's aura. Fear leaves a single piece afraid, and makes a steady unit shaken.",
    ),
    "game master": (
        "Left to the game master",
        "No rule here applies this ability. Call for a save or impose a condition with the game master's hand, or let "
        "it go.",
    ),
}
ABILITY_RULES = {
    **SPELL_RULES,
    **{key: Rule(*words, "core") for key, words in _CORE.items()},
    **{key: Rule(*words, "ruling") for key, words in _RULINGS.items()},
}
