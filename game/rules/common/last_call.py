"""Sparing the rules a second reckoning of the order that a player has just tried."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from game.board.board import Board

OrderType = TypeVar("OrderType")
Result = TypeVar("Result")


def remembers_last(plan: Callable[[Board, OrderType], Result]) -> Callable[[Board, OrderType], Result]:
    """Keeps the last result for as long as the very same board and order are asked about."""
    last: tuple[Board, OrderType, Result] | None = None

    @wraps(plan)
    def remembered(board: Board, order: OrderType) -> Result:
        nonlocal last
        # Another thread may replace it at any moment, so it is read once.
        known = last
        if known is None or known[0] is not board or known[1] is not order:
            known = last = (board, order, plan(board, order))
        return known[2]

    return remembered
