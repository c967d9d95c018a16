"""Everything that outlives the program: settings, progress, unfinished games, results and the person's own studies."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from knaves.storage.folder import Folder, Json, default_home
from knaves.storage.results import MatchResult, Progress, StudyResult, parse_matches, parse_own_studies, parse_progress
from knaves.storage.saves import SAVES, Save, load_save
from knaves.storage.settings import Settings, parse_settings

__all__ = ["MatchResult", "Save", "Settings", "Storage", "StudyResult"]

SETTINGS = "settings.json"
PROGRESS = "progress.json"
MATCHES = "matches.json"
OWN_STUDIES = "my-studies.json"


class Storage:
    """No method raises: trouble becomes a notice, which the renderers show. Every read goes to the disk."""

    def __init__(self, home: Path | None = None, saving: bool = True) -> None:
        self.folder = Folder(home or default_home(), saving)
        self.settings = self._read_settings()

    def take_notices(self) -> list[str]:
        notices, self.folder.notices = self.folder.notices, []
        return notices

    def _read_settings(self) -> Settings:
        return self.folder.read(SETTINGS, parse_settings) or Settings()

    def change_settings(self, **changes: Any) -> None:
        self.folder.update(SETTINGS, parse_settings, lambda data: data.update(changes))
        self.settings = self._read_settings()

    def set_house_rules(self, game: str, rules: Json) -> None:
        """Replaces one game's changed options, given as in a record."""
        with self.folder.locked():
            self.change_settings(house_rules={**self._read_settings().house_rules, game: rules})

    def new_save(self, kind: str) -> Save:
        return Save(self.folder, kind)

    def unfinished(self) -> list[Save]:
        """The latest first."""
        saves = (load_save(self.folder, name) for name in self.folder.names(SAVES))
        return sorted(filter(None, saves), key=lambda save: -save.saved_at)

    def _progress(self) -> Progress:
        return self.folder.read(PROGRESS, parse_progress) or Progress({}, {})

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
        """Turns a finished match's save into a record and a result. Finishing it again replaces both."""
        name = f"records/{result.game}-{save.id}.json"
        with self.folder.locked():
            self.folder.write(name, record)
            self.folder.update(
                MATCHES, parse_matches, lambda data: data.setdefault("matches", {}).update({name: asdict(result)})
            )
            save.discard()

    def finished_matches(self) -> dict[Path, MatchResult]:
        """Each result by the path of its record, the oldest first."""
        results = self.folder.read(MATCHES, parse_matches) or {}
        return {self.folder.path / name: result for name, result in results.items()}

    def own_studies(self) -> list[Json]:
        """The entries of "My mistakes", whose file is an ordinary pack."""
        return self.folder.read(OWN_STUDIES, parse_own_studies) or []

    def add_own_study(self, study: Json) -> bool:
        """Adds a pack entry. False if its position is there already."""
        with self.folder.locked():
            if any(known["position"] == study["position"] for known in self.own_studies()):
                return False
            self.folder.update(
                OWN_STUDIES, parse_own_studies, lambda data: data.setdefault("studies", []).append(study)
            )
            return True
