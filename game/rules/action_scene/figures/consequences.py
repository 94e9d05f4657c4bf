"""The action scene's part in the rules that both games share."""

from game.rules.action_scene.figures import initiative, injury, morale, saves
from game.rules.action_scene.figures.stats import ENGAGED_IN, feet
from game.rules.common.consequences import Consequences

GAME = Consequences(
    turn_word="round",
    states={"figure": ("steady", "shaken", "fled", "surrendered", "unconscious", "dead", "reserve", "escaped")},
    say=feet,
    touch_in=ENGAGED_IN,
    hurt=injury.hurt,
    heal=injury.heal,
    slay=injury.slay,
    afflict=injury.afflict,
    frighten=morale.frighten,
    multiplier=lambda piece: 1,
    save=saves.roll_save,
    save_needs=saves.save_needs,
    check_morale=morale.call_for_check,
    change_state=injury.change_state,
    fallen=injury.fallen,
    join=initiative.join,
)
