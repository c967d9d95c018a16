"""The lock that lets only one running copy of the program change the data folder at a time."""

import errno
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from knaves.storage.privacy import PRIVATE_FILE
from knaves.support.language import gettext

with warnings.catch_warnings(action="ignore"):  # Without fcntl it warns that the lock is a mere file, which will do.
    import filelock

USUAL_WAIT_SECONDS = 3.0
# Once a wait has been in vain the holder is probably stuck, and waiting as long again would stall every move.
SHORT_WAIT_SECONDS = 0.1
LONGEST_WAIT_SECONDS = 10.0
POLL_SECONDS = 0.002


class FolderLock:
    """Whoever holds it may take it again."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._wait = USUAL_WAIT_SECONDS
        self._use(filelock.FileLock)

    def _use(self, kind: type[filelock.BaseFileLock]) -> None:
        # A soft lock is held for as long as its file exists, so it cannot share the name of a file that stays.
        prefix = "soft." if kind is filelock.SoftFileLock else ""
        self._lock = kind(self._folder / f"{prefix}lock", mode=PRIVATE_FILE)
        # A copy holds this while it waits for the lock. A busy holder then cannot take the lock again out of turn.
        self._queue = kind(self._folder / f"{prefix}queue.lock", mode=PRIVATE_FILE)

    def wait_longest(self) -> None:
        """For the last try before the program ends."""
        self._wait = LONGEST_WAIT_SECONDS

    @contextmanager
    def held(self) -> Iterator[None]:
        """Raises TimeoutError if another copy keeps the lock."""
        try:
            self._acquire()
        except filelock.Timeout:
            self._wait = SHORT_WAIT_SECONDS
            raise TimeoutError(errno.ETIMEDOUT, gettext("another copy of knaves is using the folder")) from None
        self._wait = USUAL_WAIT_SECONDS
        try:
            yield
        finally:
            self._lock.release()

    def _acquire(self) -> None:
        if self._lock.is_locked:
            self._lock.acquire()
            return
        try:
            with self._queue.acquire(self._wait, POLL_SECONDS):
                self._lock.acquire(self._wait, POLL_SECONDS)
        except NotImplementedError:  # Some network file systems have no locks of their own.
            self._use(filelock.SoftFileLock)
            self._acquire()
