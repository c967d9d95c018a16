"""Solves the lines of a file in order, in constant memory, on one thread, on several or on a cluster."""

import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from functools import partial
from itertools import count
from queue import Empty, Queue
from typing import NamedTuple

from knaves.solver.notation import position_part, split_id, without_comment
from knaves.solver.position import Position
from knaves.solver.solving import Options, Progress, Solution, Solver, read_options, spelled
from knaves.support.errors import KnavesError, NotationError
from knaves.support.files import Line
from knaves.support.text import quoted

# Smaller positions take less time to solve than to hand to another thread.
SHARED_SIZE = 8
# A cluster gets positions of this size one at a time, and twice as many at a time for each card less.
BATCH_SIZE = 14
# The number of later positions that may be solved while a hard one holds up the output.
WINDOW = 1000
# A position gets all the threads if no other arrives within this many seconds.
FOLLOWER_SECONDS = 0.01
POLL_SECONDS = 0.02


class BadLine(NamedTuple):
    """A line, counted from 1, that is no position."""

    line: int
    message: str
    id: str | None = None
    status: str = "error"


Task = tuple[Position, str, str | None]
Answer = Solution | BadLine


def solve_many(
    lines: Iterable[str],
    *,
    moves: bool = False,
    best_line: bool = False,
    measures: bool = False,
    table: bool = False,
    max_nodes: int | None = None,
    time_limit: float | None = None,
    memory: float | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    strict: bool = True,
) -> Generator[Answer, None, None]:
    """What `solve` gives for each line, in order, as they come and in constant memory.

    >>> lines = ["# Two endings", "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H id=first", "toepen T... 9... 8..."]
    >>> [(result.id, result.value) for result in solve_many(lines, threads=2)]
    [('first', 0), (None, 1)]

    Blank lines and comments are skipped. A bad line raises in its turn; without `strict` it gives a result with the
    status "error", its `line` and a `message`. With `threads`, another thread reads `lines` a little ahead.
    `scheduler` is the address of a Dask cluster to do the work.
    """
    options = read_options(moves, best_line, measures, max_nodes, time_limit, memory, threads, table)
    if not isinstance(lines, Iterable):
        raise NotationError(f"the positions must be lines of text, not {quoted(lines)}")
    texts = lines.splitlines() if isinstance(lines, str) else lines
    answers = solve_lines(map(Line, count(1), texts), options, None, scheduler)
    return _raising(answers) if strict else answers


def _raising(answers: Generator[Answer, None, None]) -> Generator[Answer, None, None]:
    with closing(answers):
        for answer in answers:
            if isinstance(answer, BadLine):
                raise NotationError(f"line {answer.line}: {answer.message}")
            yield answer


def solve_lines(
    lines: Iterable[Line], options: Options, progress: Progress | None = None, scheduler: str | None = None
) -> Generator[Answer, None, None]:
    """An answer for each line that says something, as soon as those before it have theirs. Close it to stop."""
    if scheduler is not None:
        from knaves.support.parallel import start_workers  # Slow to import.

        with start_workers(scheduler=scheduler) as workers:
            for answers in workers.map(partial(_solve_batch, options), _batches(_tasks(lines))):
                yield from answers
    elif options.threads > 1:
        yield from _ThreadedSolver(options, progress).answers(_tasks(lines))
    else:
        yield from _solved(_tasks(lines), options, progress)


def _tasks(lines: Iterable[Line]) -> Iterator[Task | BadLine]:
    for number, text, problem in lines:
        if problem:
            yield BadLine(number, problem)
        elif not isinstance(text, str) or without_comment(text):
            try:
                yield spelled(position_part(text) if isinstance(text, str) else text)
            except KnavesError as error:
                yield BadLine(number, str(error), split_id(text)[1])


def _solved(tasks: Iterable[Task | BadLine], options: Options, progress: Progress | None) -> Iterator[Answer]:
    solver = Solver(options)
    for task in tasks:
        yield task if isinstance(task, BadLine) else solver.solve(*task, progress)


def _batches(tasks: Iterable[Task | BadLine]) -> Iterator[list[Task | BadLine]]:
    batch: list[Task | BadLine] = []
    work = 0
    for task in tasks:
        batch.append(task)
        work += 2 ** (1 if isinstance(task, BadLine) else task[0].size)
        if work >= 2**BATCH_SIZE or len(batch) == WINDOW:
            yield batch
            batch, work = [], 0
    if batch:
        yield batch


def _solve_batch(options: Options, tasks: list[Task | BadLine]) -> list[Answer]:
    return list(_solved(tasks, options, None))


class _ReadAhead:
    """Reads ahead on a thread of its own, so that waiting for a pipe never holds an answer back."""

    def __init__(self, tasks: Iterator[Task | BadLine]) -> None:
        self._queue: Queue[Task | BadLine | Exception | None] = Queue(WINDOW)
        self._arrived: deque[Task | BadLine] = deque()
        self.ended = False
        self.error: Exception | None = None
        threading.Thread(target=self._read, args=(tasks,), daemon=True).start()

    def _read(self, tasks: Iterator[Task | BadLine]) -> None:
        try:
            for task in tasks:
                self._queue.put(task)
                if self.ended:
                    return
            self._queue.put(None)
        except Exception as error:
            self._queue.put(error)

    def has_task(self, seconds: float) -> bool:
        if not self._arrived and not self.ended:
            with suppress(Empty):
                item = self._queue.get(timeout=seconds)
                if isinstance(item, tuple):
                    self._arrived.append(item)
                else:
                    self.ended, self.error = True, item
        return bool(self._arrived)

    def take(self) -> Task | BadLine:
        return self._arrived.popleft()

    def close(self) -> None:
        self.ended = True
        with suppress(Empty):
            self._queue.get_nowait()  # Wakes a reader that is waiting for room.


class _ThreadedSolver:
    """Gives each thread a position and a share of the memory, or all of both to a position that comes alone."""

    def __init__(self, options: Options, progress: Progress | None) -> None:
        self._options = options
        self._progress = progress
        self._share = options._replace(memory=options.memory / options.threads, threads=1)
        self._own_solver = Solver(self._share)
        self._idle: list[Solver] = []
        self._stopping = False
        self._pending: deque[Answer | Future[Solution]] = deque()
        self._pool = ThreadPoolExecutor(options.threads)

    def answers(self, tasks: Iterator[Task | BadLine]) -> Iterator[Answer]:
        ahead, pending = _ReadAhead(tasks), self._pending
        try:
            while pending or not ahead.ended:
                first = pending[0] if pending else None
                if first is not None and not (isinstance(first, Future) and not first.done()):
                    pending.popleft()
                    yield first.result() if isinstance(first, Future) else first
                elif len(pending) < WINDOW and ahead.has_task(0 if pending else 1):
                    pending.append(self._start(ahead.take(), ahead))
                elif first is not None:
                    wait([first], POLL_SECONDS)
        finally:
            self._stopping = True
            ahead.close()
            self._pool.shutdown(cancel_futures=True)
        if ahead.error:
            raise ahead.error

    def _start(self, task: Task | BadLine, ahead: _ReadAhead) -> Answer | Future[Solution]:
        if isinstance(task, BadLine):
            return task
        if task[0].size < SHARED_SIZE:
            return self._own_solver.solve(*task)
        if self._pending or ahead.has_task(FOLLOWER_SECONDS):
            return self._pool.submit(self._solve_on_worker, task)
        self._idle.clear()
        return Solver(self._options).solve(*task, self._progress)

    def _solve_on_worker(self, task: Task) -> Solution:
        try:
            solver = self._idle.pop()
        except IndexError:
            solver = Solver(self._share)
        solution = solver.solve(*task, self._end_if_stopping)
        self._idle.append(solver)
        return solution

    def _end_if_stopping(self, lower: int, upper: int) -> None:
        if self._stopping:
            raise CancelledError
