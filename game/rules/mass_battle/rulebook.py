"""Each rule in a sentence or two, for the player who asks why."""

from game.engine.views import Rule
from game.rules.common.rulebook import SHARED

RULEBOOK = {
    "initiative": Rule(
        "Initiative",
        "Each piece rolls d20 + its modifier once for the whole battle. A tie goes to the higher modifier, and "
        "then to a roll-off.",
        "core",
    ),
    "turn": Rule(
        "The turn",
        "Units go in five bands of initiative, from 20-17 down to 4-1, and all the characters go before each "
        "band. A unit has one move and one attack routine, in either order.",
        "author",
    ),
    "move": Rule(
        "Movement",
        "A unit moves an inch for each 2.5 ft of speed, measured at its centre, and halts at a unit or a gap "
        "too narrow for it. By our rulings woods and rough ground cost double, and walls and water block.",
        "author",
    ),
    "melee": Rule(
        "Melee",
        "Roll d20 + bonus against the AC of a target within reach. Damage is x10, x5 at half strength and x2 at a "
        "quarter; to a side it is x5, x2 and x1.",
        "author",
    ),
    "cover": Rule(
        "Cover behind units",
        "A shot whose line crosses a third unit is against AC 4 better, which does not add to other cover, and at a "
        "character it cannot be made. A shooter or a target on a hill or a rampart is above all that.",
        "core",
    ),
    "concentration": Rule(
        "Concentration",
        "A caster who is hurt by the attacks of opportunity that the spell drew loses it, unless d20 + Hit Dice + 3 "
        "reaches 10 + the damage.",
        "core",
    ),
    "arcs": Rule(
        "Arcs",
        "A unit strikes at full strength to its front, at half to a side, and not at all to its rear. By our "
        "ruling its diagonals part the arcs, and the target's centre picks one.",
        "author",
    ),
    "shooting": Rule(
        "Shooting",
        "Each range increment after the first costs -2, out to 5 thrown or 10 shot, and a target in melee "
        "with a friend costs -4. A unit shoots at full strength all round.",
        "core",
    ),
    "damage": Rule(
        "Hit points",
        "A unit has ten times the hit points of one of its creatures; a character has its own. A piece with "
        "none left is removed.",
        "author",
    ),
    "opportunity": Rule(
        "Attacks of opportunity",
        'A move of over 1" provokes where it leaves an enemy\'s reach, goes more than 1" within it without closing, '
        'or gets 1" inside a longer reach. Shooting or casting in reach provokes too. A mover that breaks stops.',
        "ruling",
    ),
    "withdraw": Rule(
        "Withdrawing",
        'A piece that gives up its attack may withdraw: the first 1" of its move provokes nobody.',
        "core",
    ),
    "saves": Rule(
        "Saves", "Roll d20 + the save's bonus against the DC. A natural 20 passes and a natural 1 fails.", "core"
    ),
    "morale": Rule(
        "Morale",
        "Damage that leaves a unit at half strength or less forces a Will save at DC 15, or DC 20 at a quarter. "
        "Each failure is a step down: steady, shaken, broken, routed.",
        "author",
    ),
    "shaken": Rule(
        "Shaken",
        "A shaken unit must pass a Will save at DC 15 each turn before it can do anything. By our ruling a "
        "failure also costs it its attack of opportunity.",
        "author",
    ),
    "broken": Rule(
        "Broken",
        "A broken unit never attacks, and from the next turn it can only retreat. By our ruling it takes the "
        "shortest way to its home edge, and has fled when it gets there.",
        "author",
    ),
    "fearless": Rule(
        "Who needs no morale",
        "Characters make no morale saves, nor do undead, constructs, oozes, plants, vermin and the mindless.",
        "ruling",
    ),
    "characters": Rule(
        "Characters",
        "Each phase a character moves an inch for each 10 ft of speed and acts, or moves twice that. After more "
        'than 1" it has one attack, else its whole routine, at x1 and with confirmed criticals.',
        "ruling",
    ),
    "fallen heroes": Rule(
        "Fallen heroes",
        "A player's character at 0 hit points or less is down where it fell, and blocks nobody. Healing that brings "
        "it above 0 puts it back on its feet. At -10 it is dead.",
        "ruling",
    ),
    "parting blows": Rule(
        "Parting blows",
        "A character must not hurt a unit and dart away unanswered. By our ruling, one that leaves the reach of a unit "
        "that it has hurt since that unit's last activation draws its whole melee routine, once, even by a step.",
        "author",
    ),
    "ground in a turn": Rule(
        "A character's ground",
        "In all the phases of a turn together, a character covers no more ground than a unit of its speed.",
        "ruling",
    ),
    "against characters": Rule(
        "Units against characters",
        "Only a few soldiers can get at one person: for each attack a unit makes 5 separate x1 rolls, 2 at half "
        "strength and 1 at a quarter.",
        "ruling",
    ),
    "rally": Rule(
        "Rallying",
        'A character with leadership can steady a unit within 3": d20 + leadership against DC 20 if it is '
        "shaken, or DC 25 if it is broken.",
        "author",
    ),
    "victory": Rule(
        "Victory",
        "A side is beaten when it has nothing on the table, or only broken units as a turn ends. At the turn "
        "limit the team that keeps the larger share of its hit points wins.",
        "ruling",
    ),
    "flanking": Rule(
        "Flanking",
        "A melee attack is at +2 if a friend threatens the target too, and the line between the two attackers' centres "
        "crosses opposite edges of the target's counter.",
        "core",
    ),
    **SHARED,
}
