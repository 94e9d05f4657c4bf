"""The battle screen. It reaches the battle through a `Controller`, and a game through the `Ruleset` protocol."""

from game.ui.battle.screen import BattleScreen

__all__ = ["BattleScreen"]
