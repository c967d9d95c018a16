"""What a guest's screens may use of the server: no files, and a bounded share of its processor."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from knaves.session.runners import Outcome, Runner, outcome_of
from knaves.storage import Storage
from knaves.storage.folder import Folder
from knaves.storage.practice import PracticeFiles
from knaves.support.errors import KnavesError
from knaves.support.language import gettext

T = TypeVar("T")


class GuestStorage(Storage):
    """Has no folder that could be read. A guest's settings stay in memory, and all else is forgotten at once."""

    def __init__(self) -> None:
        super().__init__(Path(os.devnull), saving=False)

    @property
    def unsaved(self) -> str:
        return ""

    def retry(self, last: bool = False) -> None:
        if self.folder.backlog.changes:
            self.folder = Folder(self.folder.path, saving=False)
            self.practice = PracticeFiles(self.folder)

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)

    def set_house_rules(self, game: str, rules: dict[str, Any]) -> None:
        self.change_settings(house_rules={**self.settings.house_rules, game: rules})


class PoolRunner(Runner):
    """Runs tasks in turn on a few threads, which yield the processor to the server's own by `niceness`.

    With `longest_queue` tasks waiting, any more are refused.
    """

    def __init__(self, *, threads: int, niceness: int, longest_queue: int | None = None) -> None:
        self._pool = ThreadPoolExecutor(threads, initializer=_be_nice, initargs=(niceness,))
        self._longest_queue = longest_queue
        self._unfinished: set[object] = set()

    def work(self, task: Callable[[], T], finished: Callable[[Outcome[T]], object]) -> Callable[[], object]:
        if self._longest_queue is not None and len(self._unfinished) >= self._longest_queue:
            finished(outcome_of(_refuse))
            return lambda: None
        context = copy_context()
        future = self._pool.submit(lambda: finished(context.run(outcome_of, task)))
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return future.cancel

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


def _refuse() -> Any:
    raise KnavesError(gettext("The server is busy with other people's hints and reviews. Try again in a moment."))


def _be_nice(niceness: int) -> None:
    """Only Linux gives each thread a priority of its own."""
    if sys.platform == "linux":
        with suppress(OSError):
            thread = threading.get_native_id()
            os.setpriority(os.PRIO_PROCESS, thread, os.getpriority(os.PRIO_PROCESS, thread) + niceness)
