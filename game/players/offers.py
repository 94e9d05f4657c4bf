"""Picking orders out of a decision's offers."""

from typing import TypeVar

from game.engine.orders import End, Order
from game.engine.prompts import Decision

Kind = TypeVar("Kind", bound=Order)


def offered(decision: Decision, kind: type[Kind]) -> list[Kind]:
    return [offer.order for offer in decision.offers if isinstance(offer.order, kind)]


def usual(decision: Decision) -> Order:
    """The answer of a piece with nothing better to do: what Enter would choose, or else to pass."""
    ready = [offer for offer in decision.offers if not offer.aim]
    return max(ready, key=lambda offer: (offer.usual, isinstance(offer.order, End))).order
