"""Orders as JSON Lines."""

from game.files.orders.lines import Line, read_orders
from game.files.orders.playing import play_orders

__all__ = ["Line", "play_orders", "read_orders"]
