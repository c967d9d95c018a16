"""Where the time comes from, and where background work runs. Tables and screens reach both only through a `Runner`."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextvars import copy_context
from datetime import date, datetime, timedelta
from functools import partial
from typing import Generic, TypeVar

T = TypeVar("T")
Outcome = Callable[[], T]
"""Returns a finished task's result, or raises its error."""


def outcome_of(task: Callable[[], T]) -> Outcome[T]:
    """Runs the task now, and keeps its result or its error for later.

    >>> outcome_of(partial(pow, 2, 5))()
    32
    """
    try:
        result = task()
    except Exception as error:
        return partial(_raise, error)
    return lambda: result


def _raise(error: Exception) -> T:  # type: ignore[type-var]
    raise error


class Stream(Generic[T]):
    """A task that is run again and again. Each run gives the next of the results of `source`, or None after the last.

    A runner that works in another process sends `source` there once, since an iterator does not pickle.
    """

    def __init__(self, source: Callable[[], Iterable[T]]) -> None:
        self.source = source
        self._results: Iterator[T] | None = None

    def __call__(self) -> T | None:
        if self._results is None:
            self._results = iter(self.source())
        return next(self._results, None)


class Runner(ABC):
    def now(self) -> float:
        """Seconds, on a clock that never goes back."""
        return time.monotonic()

    def today(self) -> date:
        """The local date."""
        return date.today()

    @abstractmethod
    def work(self, task: Callable[[], T], finished: Callable[[Outcome[T]], object]) -> Callable[[], object]:
        """Starts the task, in the caller's language. `finished` may be called at any time, and on any thread.

        Returns a function that is called if the result is no longer wanted. A runner may send the task to another
        process or worker, so the task and its result must pickle.
        """


class ThreadRunner(Runner):
    """Gives each task a thread of its own, as a terminal has only a few at a time."""

    def work(self, task: Callable[[], T], finished: Callable[[Outcome[T]], object]) -> Callable[[], object]:
        context = copy_context()
        threading.Thread(target=lambda: finished(context.run(outcome_of, task)), daemon=True).start()
        return lambda: None


class FakeRunner(Runner):
    """For tests: its clock moves only when `time` is set, and each task is done at once."""

    def __init__(self) -> None:
        self.time = 0.0
        self.started = datetime.now()  # The local date and time at which `time` is 0.

    def now(self) -> float:
        return self.time

    def today(self) -> date:
        return (self.started + timedelta(seconds=self.time)).date()

    def work(self, task: Callable[[], T], finished: Callable[[Outcome[T]], object]) -> Callable[[], object]:
        finished(outcome_of(task))
        return lambda: None
