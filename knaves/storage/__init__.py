"""Everything that outlives the program: settings, progress, unfinished games, results and the person's own studies."""

from contextlib import suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

from knaves.matches.match import RECORD_FORMAT
from knaves.storage.folder import Folder, Json, default_home
from knaves.storage.practice import PracticeFiles
from knaves.storage.results import (
    MatchResult,
    StudyProgress,
    StudyResult,
    parse_matches,
    parse_own_studies,
    parse_progress,
)
from knaves.storage.saves import SAVES, SHEETS, Save, load_saves, report_orphaned_journals
from knaves.storage.settings import Settings, parse_settings
from knaves.support.structure import unstructure

__all__ = ["PROGRESS", "MatchResult", "Save", "Settings", "Storage", "StudyResult"]

SETTINGS = "settings.json"
PROGRESS = "progress.json"
MATCHES = "matches.json"
OWN_STUDIES = "my-studies.json"
RECORDS = "records"
# The temporary files of killed writers, as release 0.1.0 named them and as later releases do.
_DRAFTS = [f".*.json.{tag}{'[0-9a-f]' * 8}.tmp" for tag in ("", "knaves-")]


class Storage:
    """No method raises. What cannot be stored is kept in memory and tried again, and `unsaved` says why meanwhile.

    Other trouble becomes a notice, which the renderers show. Every read goes to the disk.
    """

    def __init__(self, home: Path | None = None, saving: bool = True, *, locking: bool = True) -> None:
        self.folder = Folder(home or default_home(), saving, locking)
        self._remove_drafts()
        report_orphaned_journals(self.folder)
        self.settings = Settings()
        self.reload_settings()
        self.practice = PracticeFiles(self.folder)

    def _remove_drafts(self) -> None:
        """Only under the lock is it certain that no running copy is still writing them."""
        patterns = [
            f"{folder}{draft}" for folder in ("", f"{SAVES}/", f"{SHEETS}/", f"{RECORDS}/") for draft in _DRAFTS
        ]
        if drafts := [name for pattern in patterns for name in self.folder.names(pattern)]:
            with suppress(OSError), self.folder.locked():
                for name in drafts:
                    (self.folder.path / name).unlink(missing_ok=True)

    @property
    def unsaved(self) -> str:
        """Why some change has not reached the disk. Empty if all have."""
        return self.folder.backlog.cause

    def retry(self, last: bool = False) -> None:
        """Tries again to store what is waiting. The `last` try, before the program ends, waits longer for the lock."""
        self.folder.retry(last)

    def has_played(self) -> bool:
        """Whether a match or study has ever been begun here."""
        return any(self.folder.names(pattern) for pattern in (PROGRESS, MATCHES, f"{SAVES}/*.json"))

    def take_notices(self) -> list[str]:
        return self.folder.take_notices()

    def reload_settings(self) -> None:
        self.settings = self.folder.read(SETTINGS, parse_settings) or Settings()

    def change_settings(self, **changes: Any) -> None:
        self.folder.update(SETTINGS, parse_settings, lambda data: data.update(changes))
        self.reload_settings()

    def set_house_rules(self, game: str, rules: Json) -> None:
        """Replaces one game's changed options, given as in a record."""

        def replace_rules(data: Json) -> None:
            data.setdefault("house_rules", {})[game] = rules

        self.folder.update(SETTINGS, parse_settings, replace_rules)
        self.reload_settings()

    def new_save(self, kind: str) -> Save:
        return Save(self.folder, kind)

    def saves(self) -> list[Save]:
        """The latest first."""
        return load_saves(self.folder)

    def unfinished(self) -> list[Save]:
        """The saves that Continue offers."""
        return [save for save in self.saves() if save.listed]

    def new_sheet(self) -> Save:
        return Save(self.folder, "sheet", directory=SHEETS)

    def sheets(self) -> list[Save]:
        """The score sheets, the latest first."""
        return load_saves(self.folder, SHEETS)

    def _progress(self) -> StudyProgress:
        return self.folder.read(PROGRESS, parse_progress) or StudyProgress()

    def study_results(self, collection: str) -> dict[str, StudyResult]:
        """The best result of each study tried. The caller names collections and studies: "knaves" and "3", say."""
        return self._progress().results.get(collection, {})

    def record_study(self, collection: str, study: str, result: StudyResult) -> None:
        """Keeps the result if it is the best so far."""

        def keep_best(data: Json) -> None:
            best = parse_progress(data).results.get(collection, {}).get(study)
            if best is None or result.cost < best.cost:
                data.setdefault("results", {}).setdefault(collection, {})[study] = asdict(result)

        self.folder.update(PROGRESS, parse_progress, keep_best)

    def endless_level(self, game: str) -> int:
        return max(0, self._progress().endless.get(game, 0))

    def move_endless_level(self, game: str, step: int) -> None:
        """Up after a success, or down; never below 0."""

        def move(data: Json) -> None:
            levels = data.setdefault("endless", {})
            levels[game] = max(0, levels.get(game, 0) + step)

        self.folder.update(PROGRESS, parse_progress, move)

    def keep_match(self, save: Save, record: Json, result: MatchResult) -> None:
        """Turns a finished match's save into a record and a result.

        Finishing it again after an undo replaces both. Keeping the same ending again leaves its date as it was.
        """
        name, is_kept = self._record_file(save, record, result.game)
        save.record_file, ancestry = name, save.lineage

        def add_result(data: Json) -> None:
            matches = data.setdefault("matches", {})
            if not (is_kept and name in matches):
                matches[name] = unstructure(result) | {"ancestry": ancestry}

        self.folder.replace(name, {"format": RECORD_FORMAT} | record)
        self.folder.update(MATCHES, parse_matches, add_result, after=[name])
        save.discard(name, MATCHES)

    def _record_file(self, save: Save, record: Json, game: str) -> tuple[str, bool]:
        """The name for a finished match's record, and whether that file holds this very ending already.

        A copy of a save, from a backup or another device, has the same id but may end differently.
        """
        stem = f"{RECORDS}/{game}-{save.id}"
        for number in count(1):
            name = f"{stem}.json" if number == 1 else f"{stem}-{number}.json"
            known = self.folder.read(name, dict, RECORD_FORMAT)
            is_same = known is not None and ending_of(known) == ending_of(record)
            if is_same or name == save.record_file or not self.folder.exists(name):
                break
        return name, is_same

    def finished_matches(self) -> dict[Path, MatchResult]:
        """Each result by the path of its record, the oldest first."""
        results = self.folder.read(MATCHES, parse_matches) or {}
        return {self.folder.path / name: result for name, result in results.items()}

    def own_studies(self) -> list[Json]:
        """The entries of "My mistakes", whose file is an ordinary pack."""
        return self.folder.read(OWN_STUDIES, parse_own_studies) or []

    def add_own_study(self, study: Json) -> bool:
        """Adds a pack entry. False if its position is there already."""

        def is_new(studies: list[Json]) -> bool:
            return all(known["position"] != study["position"] for known in studies)

        def add(data: Json) -> None:
            if is_new(studies := data.setdefault("studies", [])):
                studies.append(study)

        if added := is_new(self.own_studies()):
            self.folder.update(OWN_STUDIES, parse_own_studies, add)
        return added

    def remove_own_study(self, position: str) -> None:
        def remove(data: Json) -> None:
            data["studies"] = [study for study in data.get("studies", []) if study["position"] != position]

        self.folder.update(OWN_STUDIES, parse_own_studies, remove)
        self.practice.forget_repetition(position)


def ending_of(record: Json) -> object:
    """What tells one ending of a match from another, in whichever release its record was written."""
    deals = record.get("deals")
    return [deal.get("actions") for deal in deals if isinstance(deal, dict)] if isinstance(deals, list) else deals
