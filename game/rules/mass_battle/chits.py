"""The chits of a mass battle."""

from game.board.chits import Count, Length, chit, chit_family
from game.rules.common.charging import RUN_UP
from game.rules.common.routines import MADE, ROUTINE
from game.rules.common.trampling import OVERRAN

# Spent in the present activation, and picked up when it ends
MOVED = chit("moved", Length)
"""The length of its move."""
HURRIED = chit("hurried")
"""A character moved so far that it has no action."""
WITHDREW = chit("withdrew")
WHEELED = chit("wheeled")
"""Under strict facing, it turned within an enemy's reach."""
ACTED = chit("acted")
"""It can take no action, nor go on with its routine."""
OF_AN_ACTIVATION = (WHEELED, MOVED, HURRIED, WITHDREW, ROUTINE, MADE, ACTED, RUN_UP, OVERRAN)

# Picked up when its next activation opens
OPPORTUNITIES_TAKEN = chit("opportunities taken", Count)
CHARGED = chit("charged")
"""It made a charge, and is easier to hit."""
FAILED_TO_ACT = chit("cowed")
"""It was shaken and failed the save to act."""

WENT = chit("went", Count)
"""The turn, and for a character the phase, of its last activation."""
ROLL_OFF = chit("roll-off", Count)
"""Its place among those that it tied with."""
BROKE_IN = chit("broke in turn", Count)
MORALE_FORCED_IN = chit("harried in turn", Count)
"""The last turn in which a character forced a morale save on it."""
STANDS_BY_IN = chit("stands by in turn", Count)
COVERED = chit("ground covered", Length)
"""What a character's moves have cost in this turn, in inches."""
HURT_BY = chit_family("hurt by")
"""Followed by the name of a character that has hurt the unit since its last activation. True until the unit has
made its parting blows at that character."""

# On the board
CUT_SHORT = chit("cut short", str)
"""The piece whose activation the last order brought to an early end."""
BEATEN = chit_family("beaten")
"""Followed by a side's name: the last turn ended with only broken units left to it."""
