"""The exception for an order that the rules do not allow."""

from game.board.events import Measure


class Refusal(Exception):
    """An order that is well formed but against the rules. Nothing has changed."""

    def __init__(self, reason: str, rule: str = "", measures: tuple[Measure, ...] = ()) -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = rule
        self.measures = measures
