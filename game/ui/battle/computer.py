"""Asks a computer player for an order without holding up the window."""

from concurrent.futures import Future, ThreadPoolExecutor, wait

from game.engine.match import Match
from game.engine.orders import Order
from game.engine.prompts import Decision
from game.players import choose

# Waiting hands the thinker the interpreter, and this is still less than a frame.
_WAIT_SECONDS = 0.008


class Computer:
    def __init__(self) -> None:
        self._thinker = ThreadPoolExecutor(1, "computer")
        self._thought: tuple[Decision, str, Future[Order]] | None = None

    def order(self, match: Match, player: str) -> Order | None:
        """What `player` would answer to the match's decision; None while it is still thinking, so ask again."""
        decision = match.prompt
        assert isinstance(decision, Decision)
        if not self._thought or self._thought[0] is not decision or self._thought[1] != player:
            asked = self._thinker.submit(choose, player, match.rules, match.board, decision, match.seed + match.orders)
            self._thought = (decision, player, asked)
        thinking = self._thought[2]
        return thinking.result() if wait([thinking], _WAIT_SECONDS).done else None

    def close(self) -> None:
        self._thinker.shutdown(wait=False, cancel_futures=True)
