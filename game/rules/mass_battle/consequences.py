"""The mass battle's part in the rules that both games share."""

from game.rules.common.consequences import Consequences
from game.rules.mass_battle import checks, morale, scale
from game.rules.mass_battle.initiative import roll_initiative

GAME = Consequences(
    turn_word="turn",
    states={
        "unit": (*morale.LADDER, "fled", "destroyed", "reserve", "escaped"),
        "character": ("steady", "fled", "down", "dead", "reserve", "escaped"),
    },
    say=scale.inches,
    touch_in=scale.to_reach_in(5),
    hurt=morale.hurt,
    heal=morale.heal,
    slay=morale.slay,
    afflict=morale.afflict,
    frighten=morale.frighten,
    multiplier=scale.multiplier,
    save=checks.roll_save,
    save_needs=checks.save_needs,
    check_morale=morale.check_morale,
    change_state=morale.change_state,
    fallen=morale.fallen,
    join=lambda play, name: roll_initiative(play, [name]),
)
