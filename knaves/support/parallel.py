"""Runs tasks in this process, in worker processes or on a Dask cluster, all through the standard executor interface."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from knaves.support.errors import KnavesError
from knaves.support.numbers import read_number

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_JOBS = 256
TASKS_AHEAD_PER_WORKER = 4
# Windows waits on 63 handles at most, and a pool has two of its own.
MAX_WINDOWS_WORKERS = 61
_PR_SET_PDEATHSIG = 1
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


@dataclass
class Workers:
    """An executor, with a `count` of its workers, which may change. Without one, tasks run in this process."""

    executor: Executor | None = None
    count: Callable[[], int] = lambda: 1
    unfinished: int = 0

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Results in order. Only a few tasks are taken ahead, so `tasks` may be endless."""
        if self.executor is None:
            yield from map(function, tasks)
            return
        waiting = iter(tasks)
        running: deque[Future[Result]] = deque()
        while True:
            for task in islice(waiting, max(0, TASKS_AHEAD_PER_WORKER * self.count() - len(running))):
                self.unfinished += 1
                with _interrupts_held():
                    running.append(self.executor.submit(function, task))
            if not running:
                return
            result = running.popleft().result()
            self.unfinished -= 1
            yield result


def start_workers(jobs: int | None = None, scheduler: str | None = None) -> AbstractContextManager[Workers]:
    """The Dask cluster at `scheduler`, or else `jobs` processes (by default one for each core).

    Leaving the `with` block, for any reason, drops all unfinished tasks at once.
    """
    if scheduler is not None:
        return _cluster(scheduler)
    jobs = None if jobs is None else read_number(jobs, "the number of jobs", range(1, MAX_JOBS + 1))
    return nullcontext(Workers()) if jobs == 1 else _processes(jobs)


def _die_with_parent() -> None:
    """Has Linux kill this process when its parent ends. Unlike a thread, that works while the GIL is held."""
    if _LIBC:
        _LIBC.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Submitting may start a worker, which must not get Ctrl+C before it is ready to ignore it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _die_with_parent()
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _processes(jobs: int | None) -> Iterator[Workers]:
    import loky  # type: ignore[import-untyped]

    # loky warns, with tracebacks, of problems that it has already handled, such as a system without pgrep.
    warnings.filterwarnings("ignore", module="loky")
    count = jobs or loky.cpu_count()
    if sys.platform == "win32":
        count = min(count, MAX_WINDOWS_WORKERS)
    # Forking starts at once and needs no helper process that could outlive a kill, but is safe only on Linux.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    executor = loky.ProcessPoolExecutor(count, context=context, initializer=_prepare_worker)
    workers = Workers(executor, lambda: count)
    try:
        yield workers
    except BrokenExecutor:
        raise KnavesError("a worker process died: if memory ran out, try fewer --jobs") from None
    finally:
        with _interrupts_held():
            executor.shutdown(kill_workers=workers.unfinished > 0)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    from knaves.support.cluster import connect

    with connect(address) as executor:
        # An adaptive cluster starts its first worker only once it has tasks.
        yield Workers(executor, lambda: max(1, executor.threads))
