"""Slow questions about a board, answered in another thread so that the window stays responsive."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Generic, TypeVar

from game.board.board import Board
from game.geometry.cancellation import cancellable, check_cancelled

T = TypeVar("T")

# Waiting hands the other thread the interpreter, and this is still less than a frame.
_WAIT_SECONDS = 0.008
# The window gives up the interpreter at every call to Shapely, and by default would wait 5 ms each time to get it back.
_TURN_SECONDS = 0.0005


@dataclass
class _Job(Generic[T]):
    board: Board
    question: object
    work: Callable[[Board], T]
    result: Future[T] = field(default_factory=Future)
    cancelled: threading.Event = field(default_factory=threading.Event)


class BackgroundQuery(Generic[T]):
    """Works on one question at a time: a new one cancels the last. The process never waits for it to end."""

    def __init__(self) -> None:
        self.pending = False
        self._job: _Job[T] | None = None
        self._queue: SimpleQueue[_Job[T] | None] = SimpleQueue()
        threading.Thread(target=self._serve, name="query", daemon=True).start()
        sys.setswitchinterval(_TURN_SECONDS)

    def answer(self, board: Board, question: object, work: Callable[[Board], T]) -> T | None:
        """The result of `work` on `board`; None until it is ready, so ask again. `question` tells works apart."""
        if not self._job or self._job.board is not board or self._job.question != question:
            self.cancel()
            self._job, self.pending = _Job(board, question, work), True
            self._queue.put(self._job)
        return self._job.result.result() if self._job.result.done() else None

    def tick(self) -> bool:
        """Waits a moment for the answer. Whether there was one to wait for, which calls for another frame."""
        if not (self.pending and self._job):
            return False
        self.pending = not wait([self._job.result], _WAIT_SECONDS).done
        return True

    def cancel(self) -> None:
        if self._job:
            self._job.cancelled.set()
        self._job, self.pending = None, False

    def close(self) -> None:
        self.cancel()
        self._queue.put(None)

    def _serve(self) -> None:
        while job := self._queue.get():
            try:
                with cancellable(job.cancelled.is_set):
                    check_cancelled()
                    job.result.set_result(job.work(job.board))
            except Exception as error:
                job.result.set_exception(error)
