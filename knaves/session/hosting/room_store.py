"""Keeps a hosted table on disk: one save for the room, and one for its match."""

from collections.abc import Callable

from knaves.session.effects import Store
from knaves.session.hosting.room_state import RoomState
from knaves.session.saved_match import match_result, reading_save, write_save
from knaves.session.table import Table
from knaves.session.table_state import read_table_state
from knaves.storage import Save, Storage
from knaves.support.structure import unstructure

# The menus offer neither kind under Continue, as that would show the guests' hands.
ROOM, HOSTED_MATCH = "room", "table"


class RoomStore:
    """Also the match's `TableStore`. A finished match's save stays until the next begins, so that all can look back."""

    def __init__(self, storage: Storage, room_save: Save, match_save: Save | None = None) -> None:
        self.storage, self.room_save, self.match_save = storage, room_save, match_save
        self.finished: Callable[[Table], object] = lambda table: None
        self._replaced: Save | None = None

    @property
    def save_id(self) -> str:
        return self.match_save.id if self.match_save else ""

    @property
    def used_at(self) -> float:
        """The date of the last change, as `time.time` counts."""
        return max(self.room_save.saved_at, self.match_save.saved_at if self.match_save else 0.0)

    def read_match(self) -> Table | None:
        if (save := self.match_save) is None:
            return None
        with reading_save():
            return Table(*read_table_state(save.state, save.deals(), hosted=True))

    def write_room(self, state: RoomState) -> None:
        self.room_save.write(state.game, "", unstructure(state))
        if self._replaced:
            self._discard(self._replaced)
            self._replaced = None

    def write(self, table: Table, store: Store) -> None:
        assert self.match_save
        write_save(self.match_save, table, store, 0)

    def finish(self, table: Table) -> None:
        self.finished(table)

    def keep_record(self, table: Table, seat: int) -> None:
        """Adds the finished match to the games and statistics of whoever runs the server, who played at `seat`."""
        name_only = Save(self.storage.folder, HOSTED_MATCH, id=self.save_id)
        self.storage.keep_match(name_only, table.match.record(), match_result(table, seat))

    def move_on(self) -> None:
        """The match before is discarded once the room has been written, and so no longer names it."""
        self._replaced, self.match_save = self.match_save, self.storage.new_save(HOSTED_MATCH)

    def drop_match(self) -> None:
        self._replaced, self.match_save = self.match_save, None

    def discard_all(self) -> None:
        for save in filter(None, (self.match_save, self.room_save)):
            self._discard(save)

    def _discard(self, save: Save) -> None:
        """Not before all else is stored, since a record or another save may be taking its place."""
        save.discard(*(change for change in self.storage.folder.backlog.changes if change is not save))
