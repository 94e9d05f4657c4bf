"""Runs a battle with no window: it takes orders from seats, and gives each side its view."""

from game.control.controller import Controller
from game.control.knowledge import GAME_MASTER
from game.control.side_view import Change, SideView

__all__ = ["GAME_MASTER", "Change", "Controller", "SideView"]
