"""The chits of an action scene. Saves hold them by these words."""

# On a figure, for one round. A slot of its declaration is picked up when it is spent or dropped.
DECLARED = "declared"
MOVE = "move slot"
ACTION = "action slot"
MANEUVER = "maneuver"
RAN = "ran"
HURT = "hurt"
FELL = "fell"
UNLOADED = "unloaded"
"""The trap or the weapon that it must make ready again."""
ROUTINE = "routine"
MADE = "attacks made"
"""A bit for each attack of the routine."""
OF_AN_ACTION = (ACTION, ROUTINE, MADE)
OF_A_ROUND = (DECLARED, MOVE, MANEUVER, RAN, HURT, FELL, UNLOADED, *OF_AN_ACTION)

# On a figure, for longer.
LAST_DECLARED = "last declared"
DYING = "dying"
"""It owes a save against death."""
BREAKS = "breaks"
"""It must flee or surrender."""
PASSED_OVER = "passed over after deed"
"""The count of `DEEDS` when it last had a go with nothing to choose."""
PLOT = "plot"
"""It moves in a tie. The chit holds its path as JSON, which is empty until it is plotted."""

# On the board.
INDIVIDUAL = "individual initiative"
TIE = "tie"
BREAKING = "breaking"
"""Some figure may have the chit `BREAKS`."""
DEEDS = "deeds"
"""How many orders the figures have had, other than `end`."""

# The steps of a round, as `Board.phase` names them.
INITIATIVE = "initiative"
DECLARATIONS = "declarations"
MOVEMENT = "movement"
FIRE = "opportunity fire"
RALLY = "rally"
COMBAT = "combat"
RESOLUTION = "resolution"
END = "end of round"
PHASES = (INITIATIVE, DECLARATIONS, MOVEMENT, FIRE, RALLY, COMBAT, RESOLUTION, END)
