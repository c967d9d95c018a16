"""Keeps a run's progress on disk while it plays, so that a kill loses about a second of it at most."""

import hashlib
import json
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from knaves.arena.progress import TournamentProgress
from knaves.arena.tournament import Outcome
from knaves.cli.interrupts import interrupts_deferred
from knaves.storage.folder import default_home
from knaves.support.errors import KnavesError
from knaves.support.files import write_atomically

SAVE_SECONDS = 1
# The workers of a killed run hold its lock for a moment longer.
LOCK_SECONDS = 0.5


@contextmanager
def automatic_file(command: object) -> Iterator[Path | None]:
    """Where a run without `--resume` keeps its progress: a file of the data folder, named after the `command`.

    The file is there beforehand only if the same command was killed, since any other ending removes it. Gives None if
    the folder cannot be written, or if the same command is running now.
    """
    import filelock

    name = hashlib.sha256(json.dumps(command, sort_keys=True, default=str).encode()).hexdigest()[:16]
    folder = default_home() / "arena"
    path, lock_path = folder / f"{name}.resume", folder / f"{name}.lock"
    with ExitStack() as stack:
        try:
            folder.parent.mkdir(0o700, parents=True, exist_ok=True)
            folder.mkdir(0o700, exist_ok=True)
            lock = filelock.FileLock(lock_path, timeout=LOCK_SECONDS).acquire()
        except OSError:
            available = None
        else:
            stack.callback(_remove, lock_path)
            stack.enter_context(lock)
            stack.callback(_remove, path)
            available = path
        yield available


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


class Checkpoint:
    """Adds outcomes to the progress, and writes it to `path` soon after.

    A timer does the writing, so that matches already played are kept even while the next one hangs. Only a failure to
    write a file that the user asked for (`is_requested`) is an error.
    """

    def __init__(self, progress: TournamentProgress, path: Path | None, *, is_requested: bool) -> None:
        self.progress, self.path, self.is_requested = progress, path, is_requested
        self._lock = threading.RLock()
        self._timer: threading.Timer | None = None

    def add(self, outcome: Outcome) -> None:
        with interrupts_deferred(), self._lock:
            self.progress.add(outcome)
            if self.path and not self._timer:
                self._timer = threading.Timer(SAVE_SECONDS, self._save_if_due)
                self._timer.daemon = True
                self._timer.start()

    def save(self) -> None:
        with self._lock:
            self.cancel()
            try:
                if self.path:
                    write_atomically(self.path, self.progress.to_json(), mode=None if self.is_requested else 0o600)
            except KnavesError:
                if self.is_requested:
                    raise

    def cancel(self) -> None:
        """Nothing more is written until the next `add` or `save`."""
        with self._lock:
            if self._timer:
                self._timer.cancel()
            self._timer = None

    def _save_if_due(self) -> None:
        # A disk that keeps failing is reported by the last save of the run.
        with self._lock, suppress(KnavesError):
            if self._timer:
                self.save()
