"""The folder of saved files: versioned JSON, changed under a lock and written whole or not at all."""

import json
import os
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from knaves.storage.backlog import Backlog
from knaves.storage.privacy import PRIVATE_FILE, make_private_folder, protect_home
from knaves.support.errors import KnavesError
from knaves.support.files import write_atomically
from knaves.support.language import N_, gettext
from knaves.support.structure import structure
from knaves.support.text import printable

if TYPE_CHECKING:
    from knaves.storage.lock import FolderLock

LARGEST_FILE = 64 * 2**20

T = TypeVar("T")
Json = dict[str, Any]
# What a parser raises to say that a file is damaged.
DAMAGE = (ValueError, TypeError, KeyError, RecursionError)


@dataclass(frozen=True)
class _Header:
    format: int


class OutOfReachError(KnavesError):
    """A file that may be sound, but cannot be read now or by this release. It is neither replaced nor set aside."""


def default_home() -> Path:
    if chosen := os.environ.get("KNAVES_HOME"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111
    import platformdirs

    return platformdirs.user_data_path("knaves", appauthor=False)


class Folder:
    """A change that cannot be stored waits in the `backlog`, and reads include it meanwhile.

    Without `saving` nothing is ever written. Without `locking` the caller must see to it that only one copy of the
    program uses the folder at a time, as a browser's worker does.
    """

    def __init__(self, path: Path, saving: bool, locking: bool = True) -> None:
        self.path = path
        self.backlog = Backlog()
        # Set by a server that has the folder to itself, and whose other tables must not wait for the disk.
        self.is_served = False
        self._saving, self._locking = saving, locking
        self._lock: FolderLock | None = None
        self._notices: list[Callable[[], str]] = []
        self._told: set[Hashable] = set()
        self._edits: dict[str, list[Callable[[Json], object]]] = {}
        if saving:
            protect_home(path)

    def names(self, pattern: str) -> list[str]:
        try:
            return sorted(path.relative_to(self.path).as_posix() for path in self.path.glob(pattern))
        except OSError:
            return []

    def exists(self, name: str) -> bool:
        return os.path.lexists(self.path / name)

    def read(self, name: str, parse: Callable[[Json], T], newest_format: int = 1) -> T | None:
        """The parsed file, or None if it is missing, newer or damaged. `parse` raises to say that it is damaged."""
        try:
            data = self._sound(name, parse, newest_format)
        except OutOfReachError as error:
            self.tell(N_("{problem}. It is left untouched."), problem=str(error))
            data = {}
        for edit in self._edits.get(name, ()):
            edit(data)
        return parse(data) if data else None

    def _sound(self, name: str, parse: Callable[[Json], object], newest_format: int = 1) -> Json:
        """What the disk holds, which is nothing once a damaged file has been set aside."""
        with suppress(*DAMAGE):
            return self._load(name, parse, newest_format)
        try:
            with self.locked():  # Another copy may have replaced it since, with a file that must stay.
                try:
                    return self._load(name, parse, newest_format)
                except OutOfReachError:
                    raise
                except DAMAGE as error:
                    self.set_aside(name, str(error))
                    return {}
        except OSError:
            raise OutOfReachError(gettext("{file} is damaged", file=name)) from None

    def _load(self, name: str, parse: Callable[[Json], object], newest_format: int) -> Json:
        if (content := self.content(name, LARGEST_FILE + 1)) is None:
            return {}
        if len(content) > LARGEST_FILE:
            raise OutOfReachError(gettext("{file} is too large", file=name))
        data: Json = json.loads(content)
        check_format(data, name, newest_format)
        parse(data)
        return data

    def content(self, name: str, most: int) -> bytes | None:
        """The first bytes of a file, or None if there is no such file."""
        try:
            with (self.path / name).open("rb") as file:
                return file.read(min(most, os.fstat(file.fileno()).st_size))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise OutOfReachError(gettext("{file} cannot be read ({cause})", file=name, cause=error.strerror)) from None

    def change(self, key: Hashable, store: Callable[[], object], after: Iterable[Hashable] = ()) -> None:
        """Runs `store` under the lock, now and then again until it succeeds, but not before the changes in `after`."""

        def guarded() -> None:
            with self.locked():
                store()

        self.backlog.add(key, guarded, after)

    def update(
        self, name: str, parse: Callable[[Json], object], edit: Callable[[Json], object], after: Iterable[Hashable] = ()
    ) -> None:
        """Lets `edit` change the file's latest content, so that two running copies lose nothing of each other's."""
        self._edits.setdefault(name, []).append(edit)
        waiting = self.backlog.changes[name].after if name in self.backlog.changes else ()
        self.change(name, partial(self._store_edits, name, parse), [*waiting, *after])

    def replace(self, name: str, data: Json) -> None:
        """Stores a whole file, as a change that reads include while it waits."""

        def put(known: Json) -> None:
            known.clear()
            known.update(data)

        self.update(name, dict, put)

    def _store_edits(self, name: str, parse: Callable[[Json], object]) -> None:
        data = {"format": 1} | self._sound(name, parse)
        for edit in self._edits[name]:
            edit(data)
        self.write(name, data)
        del self._edits[name]

    def write(self, name: str, data: Json) -> None:
        """Raises if it fails, so it belongs in a `change`."""
        self.write_bytes(name, f"{json.dumps(data)}\n".encode())

    def write_bytes(self, name: str, content: bytes) -> None:
        make_private_folder((self.path / name).parent)
        write_atomically(self.path / name, content, mode=PRIVATE_FILE, sync=not self.is_served)

    def unused_name(self, stem: str) -> str:
        """`stem` with the lowest number after it that no file has."""
        return next(name for number in count(1) if not self.exists(name := f"{stem}-{number}"))

    def set_aside(self, name: str, cause: str) -> None:
        """Renames a damaged file, so that it is neither read again nor lost, and tells the person."""
        try:
            with self.locked():
                aside = self.path / self.unused_name(f"{name}.damaged")
                (self.path / name).rename(aside)
        except OSError:
            raise OutOfReachError(gettext("{file} is damaged", file=name)) from None
        self.tell(N_("A damaged file was set aside as {file}: {cause}"), file=str(aside), cause=cause)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other copies out. Every write happens inside it. Raises OSError if the lock cannot be had."""
        if not self._saving:
            raise PermissionError(gettext("saving is off"))
        make_private_folder(self.path)
        if self._locking and not self._lock:
            from knaves.storage.lock import FolderLock  # It is slow to import, and a browser has no use for it.

            protect_home(self.path)  # The server may have made the folder since, for its own lock.
            self._lock = FolderLock(self.path)
        with self._lock.held() if self._lock else nullcontext():
            yield

    def retry(self, last: bool = False) -> None:
        """Tries the waiting changes again. The `last` try, before the program ends, waits longer for the lock."""
        if last and self._lock:
            self._lock.wait_longest()
        self.backlog.retry()

    def tell(self, message: str, **blanks: str) -> None:
        """Gives a notice, once. It is translated when it is shown, since the reader may not be known yet."""
        if (key := (message, *blanks.values())) not in self._told:
            self._told.add(key)
            self._notices.append(partial(gettext, message, **blanks))

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return [printable(notice()) for notice in notices]


def check_format(data: object, name: str, newest_format: int) -> None:
    """Comes before any other check, as a newer format may have other fields."""
    version = structure(data, _Header).format
    if version > newest_format:
        raise OutOfReachError(gettext("{file} was saved by a newer version of knaves", file=name))
    if version < 1:
        raise ValueError(gettext("there is no format {number}", number=version))
