"""The timers and background work of one screen or table."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from threading import Event
from typing import TypeVar

from knaves.session.runners import Outcome, Runner, Stream
from knaves.support.cancellation import cancelled_by

T = TypeVar("T")


@dataclass(eq=False)
class Job:
    """A command that runs when it is due. Background work has no due time until it has finished."""

    command: Callable[[], object]
    due: float | None
    stop: Callable[[], object] = lambda: None


class Agenda:
    """Whoever owns the loop asks for `next_job` and runs it. `wake` tells that loop that a job has been added.

    >>> from knaves.session.runners import FakeRunner
    >>> agenda = Agenda(FakeRunner(), wake=lambda: None)
    >>> timer, work = agenda.at(5.0, print), agenda.work(lambda: "done", print)
    >>> agenda.step()
    done
    >>> agenda.delay()
    5.0
    """

    def __init__(self, runner: Runner, wake: Callable[[], object]) -> None:
        self.runner, self.wake = runner, wake
        self._jobs: list[Job] = []

    def __len__(self) -> int:
        return len(self._jobs)

    def at(self, due: float, command: Callable[[], object]) -> Job:
        self._jobs.append(job := Job(command, due))
        self.wake()
        return job

    def work(self, task: Callable[[], T], done: Callable[[T], object]) -> Job:
        """Runs the task in the background, and then makes a job of `done` with its result."""

        def finished(outcome: Outcome[T]) -> None:
            job.command = lambda: done(outcome())
            job.due = self.runner.now()
            self.wake()

        def stop() -> None:
            cancelled.set()
            stop_runner()

        self._jobs.append(job := Job(lambda: None, None, stop))
        with cancelled_by(cancelled := Event()):
            stop_runner = self.runner.work(task, finished)
        return job

    def stream(self, task: Callable[[], Iterable[T]], each: Callable[[T | None], object]) -> None:
        """As `work`, for a task whose results come one by one. `each` gets them in turn, and then None.

        >>> from knaves.session.runners import FakeRunner
        >>> agenda = Agenda(FakeRunner(), wake=lambda: None)
        >>> agenda.stream(lambda: "ab", print)
        >>> while agenda:
        ...     agenda.step()
        a
        b
        None
        """
        results = Stream(task)

        def take(result: T | None) -> None:
            if result is not None:
                self.work(results, take)  # First, so that `each` can cancel it.
            each(result)

        self.work(results, take)

    def cancel(self, job: Job | None) -> None:
        """Does nothing to a job that has run already."""
        if job is not None and job in self._jobs:
            self._jobs.remove(job)
            job.stop()

    def clear(self) -> None:
        for job in list(self._jobs):
            self.cancel(job)

    def next_job(self) -> Job | None:
        """The one that is due first. Unfinished work does not count."""
        timed = (job for job in self._jobs if job.due is not None)
        return min(timed, key=lambda job: job.due or 0.0, default=None)

    def delay(self) -> float | None:
        """Seconds until the next job is due, or None if there is none."""
        job = self.next_job()
        return None if job is None or job.due is None else max(0.0, job.due - self.runner.now())

    def step(self) -> None:
        """Runs the next job, whether or not it is due."""
        if job := self.next_job():
            self._jobs.remove(job)
            job.command()
