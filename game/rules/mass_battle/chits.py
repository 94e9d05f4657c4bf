"""What a mass battle remembers about a piece. Saves hold these words, so they may not change."""

# Spent in the present activation, and picked up when it ends
MOVED = "moved"
"""The length of its move."""
HURRIED = "hurried"
"""A character moved so far that it has no action."""
WITHDREW = "withdrew"
ROUTINE = "routine"
"""The number of the routine that it has begun."""
MADE = "attacks made"
"""A bit for each attack of that routine."""
ACTED = "acted"
"""It can take no action, nor go on with its routine."""
OF_AN_ACTIVATION = (MOVED, HURRIED, WITHDREW, ROUTINE, MADE, ACTED)

# Picked up when its next activation opens
OPPORTUNITIES_TAKEN = "opportunities taken"
COWED = "cowed"
"""It was shaken and failed the save to act."""

WENT = "went"
"""The turn, and for a character the phase, of its last activation."""
ROLL_OFF = "roll-off"
"""Its place among those that it tied with."""
BROKE_IN = "broke in turn"
HARRIED_IN = "harried in turn"
"""The last turn in which a character forced a morale save on it."""
STANDS_BY_IN = "stands by in turn"
COVERED = "ground covered"
"""What a character's moves have cost in this turn, in inches."""
HURT_BY = "hurt by"
"""Followed by the name of a character that has hurt the unit since its last activation. True until the unit has
made its parting blows at that character."""

# On the board
CUT_SHORT = "cut short"
"""The piece whose activation the last order brought to an early end."""
BEATEN = "beaten"
"""Followed by a side's name: the last turn ended with only broken units left to it."""
