"""Each rule in a sentence or two, for the player who asks why."""

from game.engine.views import Rule
from game.rules.common.rulebook import SHARED

_AUTHOR = {
    "initiative": (
        "Initiative",
        "It is rolled in every round: a d6 for each side, or a d12 + Dexterity for each figure. Highest goes first.",
    ),
    "round": (
        "The round",
        "Initiative and declarations; moves, opportunity fire and rallying; combat; resolution. Within a count of "
        "the combat phase, missiles come first, then spells, hand to hand, and anything else.",
    ),
    "declare": (
        "Declarations",
        "A figure may move, or lie in wait, and also take one action. By our ruling the lowest initiative declares "
        "first, targets come later, and an action may be dropped but not swapped.",
    ),
    "ties": (
        "Ties",
        "Tied figures act at once. By our ruling only a count shared by enemies who can act is a tie: moves are "
        "plotted and then made together, and deaths and conditions land when the count ends.",
    ),
    "opportunity": (
        "Opportunity fire",
        "A figure gives up its move to lie in wait, and keeps its action. By our ruling it has one shot, at any "
        "visible point of an enemy's move or else after all moves, but none while engaged.",
    ),
    "traps": (
        "Trip lines and nets",
        "A figure may lie in wait with a trap. By our ruling a hit ends the move, and leaves the target prone or "
        "netted to the end of the next round.",
    ),
    "oil": (
        "Oil",
        "A figure that holds fire can wait, throw oil and light it in one round. By our ruling the oil needs a hit, "
        "lighting takes the action, and it burns for 1d8 then and in the next round's resolution. Oil that misses "
        "makes a pool 5 ft across, which burns in the same way.",
    ),
    "shaken": (
        "Shaken",
        "A shaken figure cannot start a fight or advance. By our ruling it strikes only engaged foes, and no part "
        "of its move may bring it nearer to the nearest enemy that it sees, or engage it with a new one.",
    ),
    "rally": (
        "Rallying",
        "After the moves the shaken check morale. A pass restores them, and a failure does no more harm.",
    ),
    "flight": (
        "Flight and surrender",
        "A shaken figure that fails another check flees or begs for mercy. By our ruling its player chooses, and "
        "with no way to the table's edge it surrenders.",
    ),
    "criticals": (
        "Criticals",
        "A critical hit does double damage and a critical miss loses a turn. By our ruling they are the natural 20 "
        "and 1, and the lost turn is the rest of this round and all of the next.",
    ),
    "charts": (
        "Critical charts",
        "A d100 goes with each d20. The margin of a hit is the percent chance of a critical, and that of a miss "
        "the chance of a fumble. The charts themselves are ours.",
    ),
    "other": ("Anything else", "An action may be anything that the game master allows. It comes last in its count."),
    "pain": (
        "Pain",
        "Hit points lost without a wound are only luck and fatigue. By our ruling a hit above the pain threshold, "
        "or any critical, wounds a rolled location until the figure is healed.",
    ),
}
_CORE = {
    "attack": (
        "The roll to hit",
        "The d20 must show THAC0 less the target's AC less the modifiers. A natural 20 hits and a natural 1 misses.",
    ),
    "missiles": (
        "Missiles",
        "Shots take +1, 0 and -1 at short, medium and long range. By our ruling an engaged figure that has a melee "
        "attack cannot shoot.",
    ),
    "damage": ("Damage", "A hit deals at least 1 point, whatever is taken off it."),
    "running": (
        "Withdrawing and running",
        "An engaged figure may withdraw at half speed, or run at full speed with no attack. A foe that declared an "
        "attack may spend it on the runner as it turns, at +2.",
    ),
    "casting": ("Losing a spell", "A caster that was hurt earlier in the round loses the spell."),
    "saves": (
        "Saves",
        "A save against death is a d20 at or above the figure's number. A spell's other saves are d20 + bonus "
        "against its DC.",
    ),
    "morale": (
        "Morale",
        "2d6 at or under the score passes. A group checks at its first death and at half down, a lone monster when "
        "first hurt and at a quarter of its hit points. Player characters and morale 12 never check.",
    ),
}
_RULINGS = {
    "move": (
        "Movement",
        "A figure moves up to its speed, measured at its centre. It passes friends but not enemies, and stops on "
        "becoming engaged. Woods and rough ground cost double; walls and water block.",
    ),
    "engaged": ("Engagement", "Enemies within 5 ft of each other, edge to edge, are engaged. Melee needs that."),
    "death": (
        "Death",
        "A monster dies at 0 hit points. A player character falls, and saves against death in that round's "
        "resolution and in that of any round in which it is hurt again.",
    ),
    "dropped": ("Dropped weapons", "A dropped weapon cannot be used until it is recovered, as the next round ends."),
    "victory": (
        "The end",
        "After resolution, the last team with a figure in the fight wins. At a limit of rounds, the larger share of "
        "starting hit points wins.",
    ),
    "unarmed": (
        "Unarmed strikes",
        "A strike deals 1 plus Strength, and the target saves against death or is stunned for a round.",
    ),
    "wrestling": (
        "Wrestling",
        "Both roll d20 + rating. Each win is a step through grabbed, taken down and pinned, and each loss a step "
        "back. A pinned figure can only wrestle.",
    ),
    "maneuvers": (
        "Maneuvers",
        "Charge, set spear, parry, smash and disarm are declared with the action, and change only melee attacks.",
    ),
    "mastery": (
        "Weapon mastery",
        "Each rank with a weapon adds to hits and damage. From the third, the figure may save against death once a "
        "round to deflect a melee hit.",
    ),
}

RULEBOOK = {
    **SHARED,
    **{key: Rule(*words, "author") for key, words in _AUTHOR.items()},
    **{key: Rule(*words, "core") for key, words in _CORE.items()},
    **{key: Rule(*words, "ruling") for key, words in _RULINGS.items()},
    "surprise": Rule("Surprise", "A side that is surprised declares nothing in the first round.", "ruling"),
}
