"""Where a piece can go and how, and where the enemy can strike, in any game."""

from game.rules.common.routes.areas import Ground, ground
from game.rules.common.routes.finding import approach, route
from game.rules.common.routes.threats import Threat, threatened

__all__ = ["Ground", "Threat", "approach", "ground", "route", "threatened"]
