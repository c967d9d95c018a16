"""Background work in a browser. The table's worker pickles each task, and another worker performs it."""

import pickle
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any, TypeVar

from knaves.session.runners import Outcome, Runner, Stream
from knaves.support.errors import KnavesError
from knaves.support.language import gettext, reading_in, translations_of

T = TypeVar("T")


@dataclass(eq=False)
class SentTask:
    """A task that a thinker has, or will get. The results of a stream may arrive before they are asked for."""

    number: int
    task: Callable[[], object]
    results: deque[bytes | None] = field(default_factory=deque)
    finished: Callable[[Outcome[Any]], object] | None = None


class WorkerRunner(Runner):
    """`tell_page` takes {"job", "task"} to start work and {"cancel"} to stop it. Results come back by `deliver`.

    >>> sent = []
    >>> runner = WorkerRunner(sent.append, language=lambda: "en")
    >>> cancel = runner.work(partial(pow, 2, 5), lambda outcome: print(outcome()))
    >>> for result in perform(sent[0]["task"]):
    ...     runner.deliver(sent[0]["job"], result)
    32
    """

    def __init__(self, tell_page: Callable[[dict[str, object]], object], language: Callable[[], str]) -> None:
        self._tell_page, self._language = tell_page, language
        self._numbers = count()
        self._sent: dict[int, SentTask] = {}

    def work(self, task: Callable[[], T], finished: Callable[[Outcome[T]], object]) -> Callable[[], object]:
        streaming = (sent for sent in self._sent.values() if sent.task is task and isinstance(task, Stream))
        if (sent := next(streaming, None)) is None:
            sent = SentTask(next(self._numbers), task)
            self._tell_page({"job": sent.number, "task": pickle.dumps((task, self._language()))})
            self._sent[sent.number] = sent
        sent.finished = finished
        self._hand_over(sent)
        return partial(self._cancel, sent.number)

    def deliver(self, job: int, result: bytes | None) -> None:
        """Takes one of the results of `perform`, or None if its worker has crashed."""
        if sent := self._sent.get(job):
            sent.results.append(result)
            self._hand_over(sent)

    def _hand_over(self, sent: SentTask) -> None:
        if sent.finished and sent.results:
            finished, sent.finished = sent.finished, None
            pickled = sent.results.popleft()
            error, result = pickle.loads(pickled) if pickled else (MemoryError(), None)
            if result is None or not isinstance(sent.task, Stream):
                del self._sent[sent.number]
            finished(partial(_outcome, error, result))

    def _cancel(self, job: int) -> None:
        if self._sent.pop(job, None):
            self._tell_page({"cancel": job})


def _outcome(error: Exception | None, result: T) -> T:
    if isinstance(error, MemoryError):
        raise KnavesError(gettext("The browser ran out of memory while thinking. Load the page again to go on."))
    if error:
        raise error
    return result


def perform(pickled: bytes) -> Iterator[bytes]:
    """Runs in a thinker. Gives a pickled error and result: once for a task, and for a stream until one is None."""
    try:
        task, language = pickle.loads(bytes(pickled))
        while True:
            with reading_in(translations_of(language)):
                result = task()
            yield pickle.dumps((None, result))
            if result is None or not isinstance(task, Stream):
                return
    except Exception as error:
        if not isinstance(error, KnavesError):
            error.add_note(traceback.format_exc())  # A traceback does not pickle.
        yield pickle.dumps((error, None))
