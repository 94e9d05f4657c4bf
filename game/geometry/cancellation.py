"""Stopping a long search from another thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_cancelled: ContextVar[Callable[[], bool]] = ContextVar("cancelled", default=lambda: False)


class Cancelled(Exception):
    """Raised out of a search whose result is no longer wanted."""


@contextmanager
def cancellable(cancelled: Callable[[], bool]) -> Iterator[None]:
    """Searches that this thread runs inside the block raise `Cancelled` soon after `cancelled()` becomes true."""
    token = _cancelled.set(cancelled)
    try:
        yield
    finally:
        _cancelled.reset(token)


def check_cancelled() -> None:
    """Called at each step of a long loop, at a point where stopping leaves no cache half filled."""
    if _cancelled.get()():
        raise Cancelled
