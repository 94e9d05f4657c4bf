"""Letting a computer player act in a test."""

from game.players import choose


def order_of(match, player="tactician"):
    return choose(player, match.rules, match.board, match.prompt)


def go(match, player="tactician"):
    """Plays the active piece's whole go, and returns its orders."""
    began, orders = (match.board.active, match.board.turn, match.board.phase), []
    while match.prompt and (match.board.active, match.board.turn, match.board.phase) == began:
        orders.append(order_of(match, player))
        match.give(orders[-1])
    return orders
