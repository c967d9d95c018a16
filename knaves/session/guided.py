"""Remembers which guided first deals have been played to their end."""

from knaves.session.effects import Store
from knaves.session.table import Table
from knaves.storage import Storage, StudyResult

COLLECTION = "guided"


def finished_guides(storage: Storage) -> set[str]:
    """The games whose guided deal has been played to its end."""
    return set(storage.study_results(COLLECTION))


class GuideProgress:
    """A `TableStore` that keeps nothing of the deal but that it was finished."""

    save_id = ""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def write(self, table: Table, store: Store) -> None:
        pass

    def finish(self, table: Table) -> None:
        self._storage.record_study(COLLECTION, table.match.game.name, StudyResult(solved=True))

    def move_on(self) -> None:
        pass
