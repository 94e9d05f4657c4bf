"""The games that can be played."""

from collections.abc import Mapping

from game.engine.ruleset import Ruleset
from game.rules.action_scene.ruleset import ActionScene
from game.rules.mass_battle.ruleset import MassBattle

DEFAULT: Ruleset = MassBattle()
RULESETS: Mapping[str, Ruleset] = {rules.name: rules for rules in (DEFAULT, ActionScene())}
