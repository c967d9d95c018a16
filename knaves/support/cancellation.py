"""Lets long background work notice that its result is no longer wanted."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

HAS_THREADS = sys.platform != "emscripten"
"""False in a browser, where no thread can start."""

_cancelled: ContextVar[Event | None] = ContextVar("cancelled", default=None)


class WorkCancelledError(Exception):
    """Ends work whose result nobody is waiting for."""


@contextmanager
def cancelled_by(event: Event) -> Iterator[None]:
    """Work that runs in this block, or in a copy of its context, is cancelled once the event is set."""
    token = _cancelled.set(event)
    try:
        yield
    finally:
        _cancelled.reset(token)


def stop_if_cancelled(*ignored: object) -> None:
    """Call it often in long work. It takes any arguments, so it can be the solver's progress callback.

    >>> with cancelled_by(event := Event()):
    ...     stop_if_cancelled()
    ...     event.set()
    ...     stop_if_cancelled()
    Traceback (most recent call last):
    knaves.support.cancellation.WorkCancelledError
    """
    if (event := _cancelled.get()) and event.is_set():
        raise WorkCancelledError
