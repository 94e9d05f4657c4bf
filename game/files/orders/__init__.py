"""Orders as JSON Lines."""

from game.files.orders.lines import OrderLine, read_orders
from game.files.orders.playing import play_orders

__all__ = ["OrderLine", "play_orders", "read_orders"]
