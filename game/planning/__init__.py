"""Where a piece can go and how, and where the enemy can strike, in any game."""

from game.planning.areas import ReachableGround, ground
from game.planning.finding import approach, route
from game.planning.threats import Threat, threatened

__all__ = ["ReachableGround", "Threat", "approach", "ground", "route", "threatened"]
