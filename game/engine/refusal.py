"""The exception for an order that the rules do not allow."""

from collections.abc import Sequence

from game.board.events import Measure


class Refusal(Exception):
    """An order that is well formed but against the rules. Nothing has changed."""

    def __init__(self, reason: str, rule: str = "", measures: tuple[Measure, ...] = ()) -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = rule
        self.measures = measures


def joined(refusals: Sequence[Refusal]) -> Refusal:
    """One that gives each distinct reason, under the first one's rule."""
    reasons = " ".join(dict.fromkeys(refusal.reason for refusal in refusals))
    return Refusal(reasons, refusals[0].rule, refusals[0].measures)
