"""The explanations that hold in both games."""

from game.engine.views import Rule
from game.rules.common.abilities.rulebook import ABILITY_RULES

SHARED = {
    **ABILITY_RULES,
    "turning": Rule(
        "Turning",
        "A counter may turn for free before any leg and after the last, provided that the turned square fits "
        "there. The swing itself is not checked.",
        "ruling",
    ),
    "charge": Rule(
        "Charge and pounce",
        "A charge is one melee attack at +2, and leaves the charger's AC 2 worse until its next go. A lance deals "
        "double, a powerful charge its own dice, and a pounce makes the whole routine and the rakes. It may follow a "
        "move that began out of every enemy's reach and ended straight over open ground: 4 inches for a unit, with the "
        "target to its front, or 1 for a character. A figure declares the charge maneuver.",
        "ruling",
    ),
    "trample": Rule(
        "Trample and crush",
        "A trample replaces the routine and needs a smaller target. There is no attack roll, and Reflex halves it. A "
        "unit must end a charge in contact, and touches as many creatures as its multiplier. A single piece tramples "
        "each that it has moved over, or two creatures of a unit in its reach. A crush needs a target three sizes "
        "smaller, and the save negates it.",
        "ruling",
    ),
    "ways of moving": Rule(
        "Flying, swimming, burrowing and climbing",
        "A move uses one way, and there is no altitude. Fliers cross all terrain and pieces, provoke only on taking "
        "off, and may stop over water. Burrowers do likewise but avoid water. Swimmers cross water, and climbers "
        "cross walls at double cost; on land both go at their land speed. Indoors, walls stop fliers and climbers. "
        "The incorporeal pass through walls. Nobody stops in one.",
        "ruling",
    ),
    "sight": Rule(
        "Sight and cover",
        "Sight runs from centre to centre. Walls, buildings and closed doors block it, and so do woods, unless one end "
        'of the line is inside them and no more than 6" of it are. A piece on a rampart looks over a wall within 1" '
        "of it. That wall, or woods that it stands in, make its AC 4 better against shots.",
        "ruling",
    ),
    "fog": Rule(
        "Fog of war",
        "A team knows only the enemies that one of its pieces has sight of, or has at arm's length. A mark shows where "
        "each of the others was last seen. Ground is dark until it has been seen, and dim afterwards.",
        "ruling",
    ),
    "doors": Rule(
        "Doors",
        "A piece beside a door may open or close it for free, once in a go, before or after it moves. A held door "
        "opens only for its holder's team, and a locked one for nobody. One with hit points is hit with no roll, "
        "and makes no save against a spell or a breath.",
        "ruling",
    ),
    "walls": Rule(
        "No blows through walls",
        "A wall, building, window or closed door keeps two pieces from melee when it crosses both the line between "
        "their centres and the gap between them.",
        "ruling",
    ),
    "routines": Rule(
        "Attack routines",
        "In one go a piece makes one routine, and may share its attacks among enemies on the table.",
        "ruling",
    ),
    "spells": Rule(
        "Spells and other effects",
        "An effect has one target or a template, measured at 10 ft to the inch, and a save may halve it. Under a "
        "template a unit takes the roll, up to one creature's hit points, for each creature covered. Walls shelter.",
        "ruling",
    ),
    "conditions": Rule(
        "Conditions",
        "A condition's modifiers count in every roll that they touch until it wears off or is lifted. One "
        "that deals damage does so as the turn ends.",
        "ruling",
    ),
    "hand": Rule(
        "The game master's hand",
        "The game master may change anything out of turn, so long as no counters overlap. Each change is "
        "logged, and can be undone like any order.",
        "ruling",
    ),
    "hidden": Rule(
        "Hidden pieces",
        "A hidden piece is unknown to its enemies, and no target, until one of them has sight of it (in woods, "
        'from 2"), or it attacks or casts, or it stops a move. Sight is judged when a move ends or a door opens. '
        'One that is hidden in plain sight stays so until it moves or an enemy comes within 2".',
        "ruling",
    ),
    "standing orders": Rule(
        "Standing orders",
        "A piece with a standing order takes each go by the ordinary rules, without asking. It asks again when a new "
        "enemy could reach it, when it is first hurt and at each further quarter of its hit points, and before a move "
        "that would draw an attack.",
        "ruling",
    ),
    "objectives": Rule(
        "Objectives",
        "Ground is held by having a piece's centre in it, and no enemy's, as a turn ends. Escapes and slayings count "
        "at once, and survival at the turn limit. An objective with no points wins the battle.",
        "ruling",
    ),
    "reinforcements": Rule(
        "Reinforcements",
        "A reserve comes on as its turn opens, where it was put or at the nearest place that fits. A side with "
        "reserves is not beaten.",
        "ruling",
    ),
    "deployment": Rule(
        "Deployment zones", "Before the battle, a side's pieces are set up with their centres in its zone.", "ruling"
    ),
    "undo": Rule(
        "Taking back",
        "Any order can be undone. If it rolled dice the log says so, and the same dice come up again.",
        "ruling",
    ),
}
