"""Changes that have not reached the disk yet."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from knaves.support.errors import KnavesError
from knaves.support.text import printable


class _Change(NamedTuple):
    store: Callable[[], object]
    after: frozenset[Hashable]


class Backlog:
    """Keeps each change until it has been stored, and starts none before those that it must come after.

    >>> backlog, disk = Backlog(), []
    >>> def full():
    ...     raise OSError(28, "No space left on device")
    >>> backlog.add("record", full)
    >>> backlog.add("save", lambda: disk.append("save removed"), after=["record"])
    >>> disk, backlog.cause
    ([], 'No space left on device')
    >>> backlog.add("record", lambda: disk.append("record written"))
    >>> disk, backlog.cause
    (['record written', 'save removed'], '')
    """

    def __init__(self) -> None:
        self.changes: dict[Hashable, _Change] = {}
        self.cause = ""  # Why something is still waiting. Empty if nothing is.

    def add(self, key: Hashable, store: Callable[[], object], after: Iterable[Hashable] = ()) -> None:
        """Takes the place of any change under the same key, and is tried at once."""
        self.changes[key] = _Change(store, frozenset(after))
        self.retry()

    def retry(self) -> None:
        """Tries each change once."""
        causes: dict[Hashable, str] = {}
        while ready := [key for key in self.changes if key not in causes and self._may_start(key)]:
            for key in ready:
                try:
                    self.changes[key].store()
                except (OSError, KnavesError) as error:
                    causes[key] = printable(str(getattr(error.__cause__ or error, "strerror", None) or error))
                    if isinstance(error, TimeoutError):  # Each other change would wait for the same lock.
                        self.cause = causes[key]
                        return
                else:
                    del self.changes[key]
        self.cause = next(iter(causes.values()), "")

    def _may_start(self, key: Hashable) -> bool:
        return not any(earlier in self.changes for earlier in self.changes[key].after)
