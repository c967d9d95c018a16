"""One file with all of a person's data, to keep as a backup or to take to another device.

It holds no link and no hosted match that is still in play, since those would give away seats and hidden cards.
"""

import json
import re
import secrets
from collections.abc import Callable, Hashable
from contextlib import ExitStack, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any

from knaves.games import find_game
from knaves.matches.match import RECORD_FORMAT
from knaves.matches.records import read_record
from knaves.storage import MATCHES, OWN_STUDIES, PROGRESS, RECORDS, SETTINGS, Storage, ending_of
from knaves.storage.ancestry import Ancestry, includes, with_revision
from knaves.storage.folder import DAMAGE, Folder, Json, check_format
from knaves.storage.journal import extend_journal
from knaves.storage.merging import MERGED_FILES
from knaves.storage.practice import DECISIONS, NOTICED, PRACTICE
from knaves.storage.results import MatchResult, parse_matches
from knaves.storage.saves import FORMAT as SAVE_FORMAT
from knaves.storage.saves import SAVES, SHEETS, load_saves, new_save_id, parse_save
from knaves.studies.study import read_study
from knaves.support.encoding import decode_text
from knaves.support.errors import KnavesError, NotationError
from knaves.support.files import MAX_FILE_BYTES, errors_in
from knaves.support.jsontext import looks_like_json, parse_json
from knaves.support.language import N_, gettext, ngettext
from knaves.support.structure import structure
from knaves.support.text import printable, quoted

ARCHIVE_FORMAT = 1
CONTENT = "knaves data"
# An export may be this many times as large as a record or pack, in bytes and in values.
_SIZE_FACTOR = 8
MAX_ARCHIVE_BYTES = _SIZE_FACTOR * MAX_FILE_BYTES
_LARGEST_PART = MAX_FILE_BYTES // 2
_LATEST_DATE = 2.0**37  # Seconds since 1970. Dates beyond the year 9999 cannot be shown.
# The kinds of save that leave this device, by their folder. Any other kind may hold other people's secrets.
_OWN_KINDS = {SAVES: ("match", "study"), SHEETS: ("sheet",)}
_FILE_NAME = re.compile(r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)\Z)[A-Za-z0-9_][A-Za-z0-9_-]{0,119}")


@dataclass(frozen=True)
class _ExportedMatch:
    """A finished match. Either part may be missing, if its file was."""

    name: str
    record: Json | None = None
    result: Json | None = None


@dataclass(frozen=True)
class _ExportedSave:
    name: str
    save: Json
    deals: list[Json] = field(default_factory=list)  # The lines of its journal.


@dataclass(frozen=True)
class _Archive:
    files: dict[str, Json]
    matches: list[_ExportedMatch]
    saves: list[_ExportedSave]
    sheets: list[_ExportedSave]


@dataclass(frozen=True)
class _FinishedSave:
    """The part of a match's result that tells which saves led to it."""

    ancestry: dict[str, int] = field(default_factory=dict)


@dataclass
class ImportReport:
    """How much was new."""

    matches: int = 0
    saves: int = 0
    sheets: int = 0
    changed_files: list[str] = field(default_factory=list)
    kept_settings: bool = False  # Some setting differs in the file, and the one chosen here stays.

    def sentences(self) -> list[str]:
        by_file = {
            SETTINGS: N_("Settings were added."),
            PROGRESS: N_("Results of studies were added."),
            PRACTICE: N_("Ratings and practice were brought up to date."),
            OWN_STUDIES: N_("Studies were added to My mistakes."),
            DECISIONS: N_("Decisions were added to My mistakes."),
            NOTICED: N_("Mistakes were added to the statistics."),
        }
        news = []
        if self.matches:
            news.append(
                ngettext("{count} finished match was added.", "{count} finished matches were added.", self.matches)
            )
        if self.saves:
            news.append(
                ngettext("{count} unfinished game was imported.", "{count} unfinished games were imported.", self.saves)
            )
        if self.sheets:
            news.append(
                ngettext("{count} score sheet was imported.", "{count} score sheets were imported.", self.sheets)
            )
        news += [gettext(by_file[name]) for name in self.changed_files]
        kept = [gettext("Where the settings differ, those of this device were kept.")] * self.kept_settings
        return (news or [gettext("The file has nothing that is not here already.")]) + kept


def export_data(storage: Storage) -> str:
    """The text of the file. Changes that still wait to be saved are in it. What is left out becomes a notice."""
    folder = storage.folder
    with ExitStack() as stack:
        with suppress(OSError):  # A read-only or full disk is when an export is needed most.
            if folder.path.is_dir():
                stack.enter_context(folder.locked())
        files = {name: data for name in MERGED_FILES if (data := _stored_data(folder, name, MERGED_FILES[name].parse))}
        archive = {
            "format": ARCHIVE_FORMAT,
            "content": CONTENT,
            "files": files,
            "matches": [vars(match) for match in _finished_matches(folder)],
            **{directory: [vars(save) for save in _exported_saves(folder, directory)] for directory in _OWN_KINDS},
        }
    return json.dumps(archive, separators=(",", ":")) + "\n"


def _stored_data(folder: Folder, name: str, parse: Callable[[Json], object]) -> Json:
    """A sound file as it is stored, with any fields that this release does not know."""

    def checked_data(data: Json) -> Json:
        parse(data)
        return {"format": 1} | data

    return folder.read(name, checked_data) or {}


def _portable(name: str) -> str:
    """A person may have renamed a file to something that another system does not allow."""
    return name if _FILE_NAME.fullmatch(name) else "_" + re.sub(r"[^A-Za-z0-9_-]", "_", name)[:100]


def _finished_matches(folder: Folder) -> list[_ExportedMatch]:
    results = _stored_data(folder, MATCHES, parse_matches).get("matches", {})
    matches = []
    for path in dict.fromkeys([*results, *folder.names(f"{RECORDS}/[!.]*.json")]):
        name = re.split(r"[/\\]", path)[-1].removesuffix(".json")
        record = folder.read(f"{RECORDS}/{name}.json", dict, RECORD_FORMAT)
        if record or path in results:
            matches.append(_ExportedMatch(_portable(name), record, results.get(path)))
    return matches


def _exported_saves(folder: Folder, directory: str) -> list[_ExportedSave]:
    exported = []
    for save in load_saves(folder, directory):
        if save.kind not in _OWN_KINDS[directory]:
            folder.tell(N_("Hosted matches are not exported, as they hold the guests' links and cards."))
            continue
        try:
            deals = [{"deal": number, **deal} for number, deal in save.deals().items()]
        except DAMAGE as error:
            folder.tell(N_("The saved game {name} was not exported: {cause}"), name=save.id, cause=str(error))
            continue
        stored = save.stored()
        if save in folder.backlog.changes:  # It has moved on from its revision on the disk.
            stored |= {"revision": secrets.token_hex(8), "ancestry": save.lineage}
        exported.append(_ExportedSave(_portable(save.id), stored, deals))
    return exported


def import_data(storage: Storage, data: bytes, name: str) -> ImportReport:
    """Merges the exported file called `name` into the storage. A bad file raises KnavesError and changes nothing."""
    archive, folder, report = _read_archive(data, printable(name)), storage.folder, ImportReport()
    try:
        with folder.locked():
            for file_name, imported in archive.files.items():
                _merge_file(folder, file_name, imported, report)
            report.matches = _merge_matches(folder, archive.matches)
            report.saves = _merge_saves(folder, SAVES, archive.saves)
            report.sheets = _merge_saves(folder, SHEETS, archive.sheets)
    except OSError as error:
        cause = error.strerror or str(error)
        raise KnavesError(gettext("cannot import into {folder}: {cause}", folder=folder.path, cause=cause)) from None
    storage.reload_settings()
    return report


def _read_archive(data: bytes, name: str) -> _Archive:
    """Checks every part before any is stored."""
    if len(data) > MAX_ARCHIVE_BYTES:
        raise NotationError(
            gettext("{name} is too large: the limit is {limit} MB", name=name, limit=MAX_ARCHIVE_BYTES >> 20)
        )
    text = decode_text(data, name)
    document = parse_json(text, name, _SIZE_FACTOR) if looks_like_json(text) else None
    if not isinstance(document, dict) or document.get("content") != CONTENT:
        raise NotationError(gettext("{name} is not a file of exported knaves data", name=name))
    with errors_in(name):
        _check_part("", check_format, document, gettext("the file"), ARCHIVE_FORMAT)
        archive = structure(document, _Archive)
        for file_name, content in archive.files.items():
            _check_part(quoted(file_name), _check_file, file_name, content)
        for match in archive.matches:
            _check_part(f"matches, {quoted(match.name)}", _check_match, match)
        for directory, saves in ((SAVES, archive.saves), (SHEETS, archive.sheets)):
            for save in saves:
                _check_part(f"{directory}, {quoted(save.name)}", _check_save, save, directory)
        _check_part("matches", _check_size, [match.result for match in archive.matches])
    return archive


def _check_part(place: str, check: Callable[..., None], *arguments: Any) -> None:
    try:
        check(*arguments)
    except DAMAGE as error:
        raise NotationError(f"{place}: {error}" if place else str(error)) from None


def _check_size(part: object) -> None:
    if len(json.dumps(part)) > _LARGEST_PART:
        raise ValueError(gettext("it is too large"))


def _check_name(name: str) -> None:
    if not _FILE_NAME.fullmatch(name):
        raise ValueError(gettext("a name may have only letters, digits, - and _"))


def _check_date(seconds: float | None) -> None:
    if not 0 <= (seconds or 0) < _LATEST_DATE:
        raise ValueError(gettext("its date is out of range"))


def _check_file(name: str, content: Json) -> None:
    if name not in MERGED_FILES:
        raise ValueError(gettext("an export has no such part"))
    _check_size(content)
    check_format(content, name, 1)
    MERGED_FILES[name].parse(content)
    for study in content["studies"] if name == OWN_STUDIES else ():
        read_study(study)
    for decision in content["decisions"].values() if name in (DECISIONS, NOTICED) else ():
        read_record(decision["record"])


def _check_match(match: _ExportedMatch) -> None:
    _check_name(match.name)
    if match.record is not None:
        _check_size(match.record)
        check_format(match.record, match.name, RECORD_FORMAT)
    if match.result is not None:
        result = structure(match.result, MatchResult, "result")
        structure(match.result, _FinishedSave, "result")
        find_game(result.game)
        _check_date(result.finished_at)
        seats = range(len(result.scores))
        if any(seat not in seats for seat in (result.seat, *result.winners)) or len(result.names) not in (
            0,
            len(seats),
        ):
            raise ValueError(gettext("its seats do not fit its scores"))


def _check_save(exported: _ExportedSave, directory: str) -> None:
    _check_name(exported.name)
    _check_size([exported.save, exported.deals])
    check_format(exported.save, exported.name, SAVE_FORMAT)
    stored = parse_save(exported.save)
    _check_date(stored.saved_at)
    if stored.kind not in _OWN_KINDS[directory] or not stored.revision:
        raise ValueError(gettext("this kind of saved game cannot be imported"))
    for deal in exported.deals:
        structure(deal.get("deal"), int, "deal")


def _merge_file(folder: Folder, name: str, imported: Json, report: ImportReport) -> None:
    parse, merge = MERGED_FILES[name]

    def edit(own: Json) -> None:
        merge(own, deepcopy(imported))

    before = _stored_data(folder, name, parse)
    after = deepcopy(before) or {"format": 1}
    edit(after)
    if any(value not in ({}, [], before.get(key)) for key, value in after.items() if key != "format"):
        report.changed_files.append(name)
        folder.update(name, parse, edit)
    if name == SETTINGS:
        merge(theirs_first := deepcopy(imported), after)
        report.kept_settings = theirs_first != after


def _identity(match: _ExportedMatch) -> tuple[str, str]:
    """Equal for copies of one match. The number that tells apart two endings of one save may differ between devices."""
    ending = ending_of(match.record) if match.record else match.result
    return re.sub(r"-\d{1,4}\Z", "", match.name), json.dumps(ending, sort_keys=True)


def _merge_matches(folder: Folder, imported: list[_ExportedMatch]) -> int:
    own = _finished_matches(folder)
    known, by_name = {_identity(match): match for match in own}, {match.name: match for match in own}
    results: Json = {}
    added, written = 0, []
    for match in imported:
        twin = known.get(_identity(match)) or _incomplete_twin(match, by_name.get(match.name))
        name = twin.name if twin else _free_record_name(folder, _identity(match)[0], match.name, by_name)
        path, twin = f"{RECORDS}/{name}.json", twin or _ExportedMatch(name)
        is_new_record, is_new_result = match.record and not twin.record, match.result and not twin.result
        if is_new_record:
            folder.replace(path, match.record or {})
            written.append(path)
        if is_new_result:
            results[path] = match.result
        added += bool(is_new_record or is_new_result)
        by_name[name] = known[_identity(match)] = _ExportedMatch(
            name, twin.record or match.record, twin.result or match.result
        )

    def add_results(data: Json) -> None:
        merged = data.get("matches", {}) | results
        data["matches"] = dict(sorted(merged.items(), key=lambda item: item[1].get("finished_at") or 0))

    if results:
        folder.update(MATCHES, parse_matches, add_results, after=written)
    return added


def _incomplete_twin(match: _ExportedMatch, namesake: _ExportedMatch | None) -> _ExportedMatch | None:
    """Where one of the two has lost its record, only their names and results can show that they are the same."""
    return namesake if namesake and namesake.result == match.result and not (namesake.record and match.record) else None


def _free_record_name(folder: Folder, stem: str, wanted: str, taken: dict[str, _ExportedMatch]) -> str:
    names = (wanted if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if name not in taken and not folder.exists(f"{RECORDS}/{name}.json"))


def _merge_saves(folder: Folder, directory: str, imported: list[_ExportedSave]) -> int:
    """Of two copies of a game, the one that was played on from the other is kept. If both were played on, both are."""
    own = [save for save in load_saves(folder, directory) if save.kind in _OWN_KINDS[directory]]
    passed: dict[str, int] = {}  # Every revision that some game has gone on from.
    for result in _stored_data(folder, MATCHES, parse_matches).get("matches", {}).values():
        with suppress(NotationError):
            _extend(passed, structure(result, _FinishedSave).ancestry)
    reached = dict(passed)  # Those too, and the revisions at which the games here stand.
    for save in own:
        _extend(reached, save.lineage)
    successors: list[Hashable] = [MATCHES]
    for exported in imported:
        stored = parse_save(exported.save)
        if not includes(reached, stored.revision):
            lineage = with_revision(stored.ancestry, stored.revision)
            _extend(reached, lineage)
            _extend(passed, lineage)
            successors.append(key := object())
            folder.change(key, partial(_write_save, folder, directory, exported))
    for save in own:
        if includes(passed, save.revision) and save not in folder.backlog.changes:
            save.discard(*successors)
    return len(successors) - 1


def _extend(ancestry: dict[str, int], more: Ancestry) -> None:
    for writer, writes in more.items():
        ancestry[writer] = max(writes, ancestry.get(writer, writes))


def _write_save(folder: Folder, directory: str, exported: _ExportedSave) -> None:
    name = f"{directory}/{exported.name}.json"
    while folder.exists(name) or folder.exists(f"{name}l"):
        name = f"{directory}/{new_save_id()}.json"
    deals = {deal["deal"]: deal for deal in exported.deals}
    try:
        length = extend_journal(folder.path / f"{name}l", 0, deals) if deals else 0
        folder.write(name, exported.save | {"journal_length": length})
    except (OSError, KnavesError):
        (folder.path / f"{name}l").unlink(missing_ok=True)  # The next try writes it again.
        raise
