"""The standard conditions, which abilities, spells and the game master can impose by name."""

from collections.abc import Mapping

from game.board.dice import Dice
from game.board.effects import Condition

FELLED = Condition("felled", ac=-4, speed_percent=0, stops_action=True, marks=("felled",))
AFRAID = Condition("afraid", attack=-2, saves=-2, marks=("fear",))
HELD = Condition("held", attack=-2, ac=-2, speed_percent=0, marks=("no spell",))
SWALLOWED = Condition("swallowed", speed_percent=0, marks=("no spell",))

STANDARD: Mapping[str, Condition] = {
    condition.name: condition
    for condition in (
        FELLED,
        Condition("sickened", attack=-2, saves=-2),
        AFRAID,
        Condition("menaced", attack=-2, saves=-2),
        Condition("stunned", ac=-2, speed_percent=0, stops_action=True),
        Condition("nauseated", marks=("no attack", "no spell")),
        Condition("entranced", marks=("no attack", "no spell")),
        Condition("slowed", attack=-1, ac=-1, speed_percent=50, marks=("one attack",)),
        Condition("prone", melee_attack=-4, melee_ac=-4),
        HELD,
        Condition("burning", burn=Dice(1, 6)),
        Condition("blinded", attack=-4, ac=-2, speed_percent=50),
        Condition("blessed", attack=1, morale=1),
        Condition("hasted", attack=1, ac=1, ref=1, speed_ft=30, marks=("extra attack",)),
        Condition("raging", melee_attack=2, melee_damage=2, will=2, ac=-2),
    )
}
