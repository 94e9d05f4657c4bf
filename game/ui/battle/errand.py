"""Slow questions about a board, answered in another thread so that the window stays alive."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Generic, TypeVar

from game.board.battlefield import Battlefield
from game.board.board import Board

T = TypeVar("T")

# Waiting hands the other thread the interpreter, and this is still less than a frame.
_WAIT_SECONDS = 0.008
# The window gives up the interpreter at every call to Shapely, and by default would wait 5 ms each time to get it back.
_TURN_SECONDS = 0.0005


class Errand(Generic[T]):
    """One question at a time: a new one takes the place of the last."""

    def __init__(self, field: Battlefield) -> None:
        # Shapely's prepared shapes must not be shared between threads, and a copy of the field prepares its own.
        self._field = replace(field)
        self._thread = ThreadPoolExecutor(1, "errand")
        self._asked: tuple[Board, object, Future[T]] | None = None
        self.pending = False
        sys.setswitchinterval(_TURN_SECONDS)

    def answer(self, board: Board, question: object, work: Callable[[Board], T]) -> T | None:
        """What `work` makes of `board`; None until it is ready, so ask again. `question` tells works apart."""
        if not self._asked or self._asked[0] is not board or self._asked[1] != question:
            if self._asked:
                self._asked[2].cancel()
            self._asked = (board, question, self._thread.submit(work, replace(board, field=self._field)))
            self.pending = True
        return self._asked[2].result() if self._asked[2].done() else None

    def tick(self) -> bool:
        """Waits a moment for the answer. Whether there was one to wait for, which calls for another frame."""
        if not (self.pending and self._asked):
            return False
        self.pending = not wait([self._asked[2]], _WAIT_SECONDS).done
        return True

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
