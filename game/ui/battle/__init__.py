"""The battle screen. It knows a game only through the `Ruleset` protocol."""

from game.ui.battle.screen import BattleScreen

__all__ = ["BattleScreen"]
