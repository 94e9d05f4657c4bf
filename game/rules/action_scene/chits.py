"""The chits of an action scene."""

from typing import Literal

from game.board.chits import Count, chit
from game.board.creature import Mode
from game.geometry.shapes import Pose
from game.rules.common.routines import MADE, ROUTINE
from game.rules.common.secrets import private_chit, referees_chit
from game.rules.common.trampling import OVERRAN

Maneuver = Literal["charge", "set spear", "parry", "smash", "disarm"]

# On a figure, for one round. A slot of its declaration is picked up when it is spent or dropped.
DECLARED = chit("declared")
MOVE = chit("move slot", Literal["move", "wait"])
ACTION = chit("action slot", Literal["attack", "spell", "other"])
MANEUVER = chit("maneuver", Maneuver)
CHARGED_IN = chit("charged in", Count)
"""The round of its charge."""
AT_A_DOOR = chit("at a door")
"""It has moved, and may still open or close a door."""
RAN = chit("ran")
SPENT_ON_MOVING = chit("shambled")
"""It takes single actions, and has moved in this round."""
HURT = chit("hurt")
FELL = chit("fell")
UNLOADED = chit("unloaded", str)
"""The trap or the weapon that it must make ready again."""
AWAITS = private_chit("awaits", str)
"""The enemy for which it keeps its opportunity fire."""
OF_AN_ACTION = (ACTION, OVERRAN, ROUTINE, MADE)
OF_A_ROUND = (
    AT_A_DOOR,
    DECLARED,
    MOVE,
    MANEUVER,
    CHARGED_IN,
    RAN,
    SPENT_ON_MOVING,
    HURT,
    FELL,
    UNLOADED,
    AWAITS,
    *OF_AN_ACTION,
)

# On a figure, for longer.
LAST_DECLARED = chit(
    "last declared",
    tuple[Literal["move", "stand", "wait"], Literal["attack", "spell", "other", "none"], Maneuver | None],
)
DYING = chit("dying")
"""It owes a save against death."""
BREAKS = chit("breaks")
"""It must flee or surrender."""
PASSED_OVER = referees_chit("passed over after deed", Count)
"""The value of `ORDERS_TAKEN` when it last had a go with nothing to choose."""
PLOT = private_chit("plot", tuple[Pose, ...], shown=())
"""It moves in a tie. The chit holds its path, which is empty until it is plotted."""
PLOTTED_MODE = chit("plotted mode", Mode)
"""That of the plotted move, unless it is a walk."""

# On the board.
INDIVIDUAL = chit("individual initiative")
TIE = chit("tie")
BREAKING = chit("breaking")
"""Some figure may have the chit `BREAKS`."""
ORDERS_TAKEN = referees_chit("deeds", Count)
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
