"""The `tactician`: it weighs what it can take from the enemy against what the enemy can then take from it."""

from game.players.tactician.choosing import choose

__all__ = ["choose"]
