"""The optional rules. Each is a `RuleHooks` behind a switch, which the basic game gets from `active_hooks`."""

from game.board.battlefield import Battlefield
from game.engine.views import Option
from game.rules.action_scene.optional.armor_value import ArmorValue
from game.rules.action_scene.optional.maneuvers import Maneuvers
from game.rules.action_scene.optional.mastery import Mastery
from game.rules.action_scene.optional.pain import Pain
from game.rules.action_scene.optional.unarmed import Unarmed
from game.rules.action_scene.weapons.blows import SceneHooks
from game.rules.action_scene.weapons.gear import Gear

_RULES: tuple[tuple[Option, SceneHooks], ...] = (
    (Option("pain", "Pain and wounds", False, hint="A hard hit wounds a rolled location"), Pain()),
    (Option("armor_value", "Armor value", False, hint="Armor takes points off each hit"), ArmorValue()),
    (Option("unarmed", "Unarmed combat", False, hint="Strikes that stun, and wrestling"), Unarmed()),
    (Option("maneuvers", "Maneuvers", False, hint="Charge, set spear, parry, smash and disarm"), Maneuvers()),
    (Option("mastery", "Weapon mastery", False, hint="Ranks that add to hits and damage, and deflect"), Mastery()),
)
SWITCHES = tuple(switch for switch, _ in _RULES)
_GEAR = Gear()


def active_hooks(field: Battlefield) -> list[SceneHooks]:
    """The rules that are switched on, after that for traps and oil, which always is.

    The maneuvers are always among them, since some creatures may charge with the option off.
    """
    return [
        _GEAR,
        *(hooks for switch, hooks in _RULES if field.options.get(switch.name) or isinstance(hooks, Maneuvers)),
    ]
