"""Unfinished matches and studies: a small file each, and for a match a journal of its other deals."""

import secrets
import time
from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields

from knaves.storage.ancestry import with_revision
from knaves.storage.folder import LARGEST_FILE, Folder, Json
from knaves.storage.journal import extend_journal, parse_journal
from knaves.support.language import N_, gettext
from knaves.support.structure import structure
from knaves.support.text import printable

SAVES = "saves"
SHEETS = "sheets"
FORMAT = 2


def new_save_id() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}"


@dataclass(frozen=True)
class StoredSave:
    """A save's file. `Save` explains the fields. Format 1 has none of those with a default."""

    format: int
    kind: str
    title: str
    summary: str
    saved_at: float
    revision: str
    state: Json
    listed: bool = True
    journal_length: int = 0
    record_file: str = ""
    ancestry: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.journal_length < 0:
            raise ValueError(gettext("a count is below zero"))


def parse_save(data: Json) -> StoredSave:
    return structure(data, StoredSave)


@dataclass(eq=False)
class Save:
    """One game's place under Continue, or one score sheet. Nothing is stored until the first `write`."""

    folder: Folder
    kind: str  # "match" or "study": which screen resumes it.
    title: str = ""
    summary: str = ""
    state: Json = field(default_factory=dict)
    saved_at: float = 0.0
    id: str = field(default_factory=new_save_id)
    revision: str = ""  # That of the file, as it was last read or written.
    format: int = FORMAT
    listed: bool = True  # Whether Continue offers it.
    journal_length: int = 0  # The bytes of the journal that count. Any more are from a write that did not end.
    record_file: str = ""  # The record that it became, if the match was finished and then taken up again by an undo.
    ancestry: dict[str, int] = field(default_factory=dict)  # The revisions before `revision`; see `ancestry`.
    directory: str = SAVES
    discarded: bool = False

    def __post_init__(self) -> None:
        self._deals: dict[int, Json] | None = None
        self._new_deals: dict[int, Json] = {}
        self._writer, self._writes = secrets.token_hex(8), 0
        self._next_revision = ""
        self._has_written_journal = False
        self._successors: set[Hashable] = set()

    @property
    def lineage(self) -> dict[str, int]:
        """Its ancestry, with its own revision."""
        return with_revision(self.ancestry, self.revision)

    def stored(self) -> Json:
        """The fields of its file."""
        return {each.name: getattr(self, each.name) for each in fields(StoredSave)}

    def deals(self) -> dict[int, Json]:
        """All that `write` was given as `deals`. Raises if the journal cannot be read."""
        if self._deals is None:
            content = self.folder.content(self._journal_name, self.journal_length) or b""
            if len(content) != self.journal_length:
                raise ValueError(gettext("its earlier deals are missing from {file}", file=self._journal_name))
            self._deals = parse_journal(content) if content else {}
        return self._deals

    def write(self, title: str, summary: str, state: Json, deals: Mapping[int, Json] | None = None) -> None:
        """Call after every action. The menu shows `title` ("Toepen") and `summary` ("deal 3, you 2 against 0 and 5").

        `state` replaces the one before, while `deals` are only those that are new or have changed.
        """
        self.title, self.summary, self.state, self.saved_at = title, summary, state, time.time()
        self.format, self.discarded = FORMAT, False
        self.deals().update(deals or {})
        self._new_deals.update(deals or {})
        self.folder.change(self, self._store)

    def discard(self, *after: Hashable) -> None:
        """For a game that is finished or given up. Its files stay until the saves and files in `after` are stored.

        A later `write`, as after an undo, stores it again.
        """
        self.discarded = True
        self._successors.update(after)
        if self.revision or self in self.folder.backlog.changes:
            self.folder.change(self, self._remove, self._successors)

    def set_aside(self, cause: str) -> None:
        """For a save whose `state` turns out not to load. The person is told."""
        self.folder.set_aside(self._name, cause)

    @property
    def _name(self) -> str:
        return f"{self.directory}/{self.id}.json"

    @property
    def _journal_name(self) -> str:
        return f"{self._name}l"

    def _store(self) -> None:
        self.ancestry = self.lineage
        if self._taken_over():
            self.id, self.revision, self.journal_length, self.record_file = new_save_id(), "", 0, ""
        path = self.folder.path / self._journal_name
        size = path.stat().st_size if path.exists() else 0
        length = self.journal_length if size >= self.journal_length else 0
        if deals := self._new_deals if length else self.deals():
            self._keep_uncounted_deals()
            self._has_written_journal = True
            length = extend_journal(path, length, deals)
        self._writes += 1
        self._next_revision = f"{self._writer}-{self._writes}"
        self.folder.write(self._name, self.stored() | {"revision": self._next_revision, "journal_length": length})
        self.revision, self.journal_length, self._new_deals = self._next_revision, length, {}

    def _keep_uncounted_deals(self) -> None:
        """Copies the journal aside if it has whole lines that this save does not count, before they are lost.

        That happens when an older copy of the save's file is put back beside its newer journal.
        """
        if self._has_written_journal:
            return
        content = self.folder.content(self._journal_name, LARGEST_FILE) or b""
        if b"\n" in content[self.journal_length :]:
            aside = self.folder.unused_name(f"{self._journal_name}.kept")
            self.folder.write_bytes(aside, content)
            message = N_("A saved match had deals beyond the point where it was continued. They are kept in {file}.")
            self.folder.tell(message, file=str(self.folder.path / aside))

    def _remove(self) -> None:
        if self.revision and not self._taken_over():
            self._keep_uncounted_deals()
            for name in (self._name, self._journal_name):
                (self.folder.path / name).unlink(missing_ok=True)
        self.ancestry, self.revision, self.journal_length = self.lineage, "", 0

    def _taken_over(self) -> bool:
        """Whether another running copy has played on from this save. From then on they are two games."""
        own = self.revision, self._next_revision  # They differ if Ctrl+C came just as the file was replaced.
        if not self.revision or self.folder.is_served:
            return False
        stored = self.folder.read(self._name, parse_save, FORMAT)
        return stored is None or stored.revision not in own


def load_saves(folder: Folder, directory: str = SAVES) -> list[Save]:
    """The latest first. One that waits to be stored or removed counts as it will be."""
    stored = (_load(folder, name) for name in folder.names(f"{directory}/[!.]*.json"))
    saves = {
        save.id: save
        for save in (*stored, *folder.backlog.changes)
        if isinstance(save, Save) and save.directory == directory
    }
    return sorted((save for save in saves.values() if not save.discarded), key=lambda save: -save.saved_at)


def _load(folder: Folder, name: str) -> Save | None:
    if (stored := folder.read(name, parse_save, FORMAT)) is None:
        return None
    texts: Json = {key: printable(getattr(stored, key)) for key in ("kind", "title", "summary")}
    directory, _, file = name.partition("/")
    return Save(folder, id=file.removesuffix(".json"), directory=directory, **vars(stored) | texts)


def report_orphaned_journals(folder: Folder) -> None:
    """Tells of each journal that has no save beside it. It stays, since its save may yet be copied in or named back."""
    if _orphaned_journals(folder):
        with suppress(OSError), folder.locked():  # Another copy may be between writing a journal and its save.
            for name in _orphaned_journals(folder):
                message = N_("{journal} holds the deals of a match whose file {save} is missing. It is left untouched.")
                folder.tell(message, journal=str(folder.path / name), save=name.removesuffix("l").partition("/")[2])


def _orphaned_journals(folder: Folder) -> list[str]:
    """A save that was set aside as damaged still counts as its journal's owner."""
    names = folder.names(f"{SAVES}/[!.]*")
    owners = {name.partition(".json")[0] for name in names if ".jsonl" not in name}
    return [name for name in names if name.endswith(".jsonl") and name.removesuffix(".jsonl") not in owners]
