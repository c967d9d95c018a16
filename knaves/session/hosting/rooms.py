"""All the hosted tables in one data folder."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from knaves.games import find_game
from knaves.players import LEVELS
from knaves.session.agenda import Agenda
from knaves.session.hosting.members import RoomMember, member_key
from knaves.session.hosting.room import Room, RoomPolicy
from knaves.session.hosting.room_state import Chair, RoomState, holds_its_own_links, room_around
from knaves.session.hosting.room_store import HOSTED_MATCH, ROOM, RoomStore
from knaves.session.saved_match import reading_save
from knaves.storage import Save, Storage
from knaves.storage.folder import OutOfReachError
from knaves.storage.hosting import new_token
from knaves.support.errors import KnavesError
from knaves.support.language import N_, gettext
from knaves.support.structure import structure

MEGABYTE = 2**20
DAY = 24 * 60 * 60


@dataclass(frozen=True, kw_only=True)
class RoomLimits:
    """None stands for no limit."""

    policy: RoomPolicy
    open_tables: int | None = None  # Those that someone has been at lately.
    stored_tables: int | None = None
    tables_a_host: int | None = None
    disk_bytes: int | None = None
    idle_seconds: float = 10 * 60  # After this long with nobody there, a table is put away.
    kept_seconds: float | None = None  # After this long without a change, a table that is put away is deleted.


OWN_LIMITS = RoomLimits(policy=RoomPolicy(levels=LEVELS))
CLUB_LIMITS = RoomLimits(
    policy=RoomPolicy(most_people=16, most_deals=200, levels=LEVELS[:-1]),
    open_tables=150,
    stored_tables=1000,
    tables_a_host=3,
    disk_bytes=500 * MEGABYTE,
    kept_seconds=14 * DAY,
)


class Rooms:
    """Opens the stored tables, those of earlier releases too. `new_agenda` gives each its timers."""

    def __init__(self, storage: Storage, new_agenda: Callable[[], Agenda], limits: RoomLimits = OWN_LIMITS) -> None:
        self.storage, self.limits = storage, limits
        self._new_agenda = new_agenda
        self._rooms: list[Room] = []
        self._disk_used = 0
        self._in_use: set[Room] = set()
        saves = storage.saves()[::-1]
        matches = {save.id: save for save in saves if save.kind == HOSTED_MATCH}
        for save in saves:
            if save.kind == ROOM:
                self._reopen(save, matches)
        for save in list(matches.values()):
            if holds_its_own_links(save):
                self._reopen(save, matches)

    def __iter__(self) -> Iterator[Room]:
        """The oldest first."""
        return (room for room in self._rooms if not room.is_closed)

    def _reopen(self, save: Save, matches: dict[str, Save]) -> None:
        """`save` is a room's, or a match's from before there were rooms."""
        try:
            with reading_save():
                state = structure(save.state, RoomState) if save.kind == ROOM else room_around(save)
            room_save = save if save.kind == ROOM else self._new_save()
            room = self._room(state, RoomStore(self.storage, room_save, matches.pop(state.match_id, None)))
            if save.kind != ROOM:
                room.store.read_match()
                room.store.write_room(state)
            elif state.match_id and not room.store.match_save:
                state.match_id, state.match_seats = "", []
        except OutOfReachError as error:
            self.storage.folder.tell(N_("{problem}. It is left untouched."), problem=str(error))
        except KnavesError as error:
            save.set_aside(str(error))
        else:
            self._rooms.append(room)

    def _new_save(self) -> Save:
        save = self.storage.new_save(ROOM)
        save.listed = False
        return save

    def _room(self, state: RoomState, store: RoomStore) -> Room:
        return Room(state, store, self._new_agenda(), self.limits.policy)

    def open_table(
        self, game: str, rules: Mapping[str, object], levels: Sequence[str], *, device: str = "", name: str = ""
    ) -> Room:
        """`levels` are those of the seats after the host's, with `human` for a free one. `device` is the host's."""
        self._check_space(device)
        link = new_token()
        host = RoomMember(1, member_key(link, device) if device else new_token(), name)
        state = RoomState(
            game=game,
            rules=dict(find_game(game).rules.read(rules).spelled()),
            chairs=[Chair(host.number), *(Chair(level=level) for level in levels)],
            members=[host],
            host=host.number,
            owner=None if device else host.number,
            links=[link],
        )
        room = self._room(state, RoomStore(self.storage, self._new_save()))
        room.store.write_room(state)
        self._rooms = [*self, room]
        self._in_use.add(room)
        return room

    def _check_space(self, device: str) -> None:
        limits, rooms = self.limits, list(self)
        hosted = sum(self.member_on(room, device) is room.host for room in rooms)
        if limits.tables_a_host is not None and hosted >= limits.tables_a_host:
            raise KnavesError(gettext("You are the host of {count} tables already. Close one first.", count=hosted))
        if limits.stored_tables is not None and len(rooms) >= limits.stored_tables:
            raise KnavesError(gettext("The club keeps {count} tables, and has no room for more.", count=len(rooms)))
        if limits.disk_bytes is not None and self._disk_used >= limits.disk_bytes:
            raise KnavesError(gettext("The club's disk space is used up, so no table can be opened."))
        self._check_open_tables()

    def _check_open_tables(self) -> None:
        most = self.limits.open_tables
        if most is not None and (count := len(self.in_use())) >= most:
            raise KnavesError(gettext("The club has its {count} open tables. Try again later.", count=count))

    def in_use(self) -> list[Room]:
        """The tables that have not been put away."""
        return [room for room in self if room in self._in_use]

    def take_out(self, room: Room) -> None:
        """Call before anyone is shown the table. If its match is damaged, that is set aside and the room goes on."""
        if room not in self._in_use:
            self._check_open_tables()
        try:
            room.load_match()
        except OutOfReachError:
            raise
        except KnavesError as error:
            assert room.store.match_save
            room.store.match_save.set_aside(str(error))
            room.store.match_save = None
            room.end_match()
        self._in_use.add(room)

    @staticmethod
    def member_on(room: Room, device: str) -> RoomMember | None:
        """Whoever has joined from this device, by any of the table's links."""
        members = (room.member_with(member_key(link, device)) for link in room.state.links)
        return next(filter(None, members), None) if device else None

    def tidy(self) -> None:
        """Puts idle tables away, deletes forgotten ones, and measures the folder. Call it every minute or so."""
        limits = self.limits
        for room in list(self):
            if room.empty_since is not None and room.agenda.runner.now() - room.empty_since >= limits.idle_seconds:
                room.put_away()
                self._in_use.discard(room)
                if limits.kept_seconds is not None and time.time() - room.store.used_at >= limits.kept_seconds:
                    room.close()
        self._rooms = list(self)
        self._in_use.intersection_update(self._rooms)
        if limits.disk_bytes is not None:
            with suppress(OSError):
                self._disk_used = sum(path.stat().st_size for path in self.storage.folder.path.glob("saves/*"))
