"""What each link leads to: the owner's menu, the club, or a place at a table. It uses no socket."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import partial
from secrets import compare_digest

from knaves.session.agenda import Agenda
from knaves.session.hosting.members import member_key
from knaves.session.hosting.room import Room
from knaves.session.hosting.rooms import CLUB_LIMITS, Rooms
from knaves.session.runners import Runner
from knaves.storage import Storage
from knaves.support.errors import KnavesError
from knaves.ui.app import App
from knaves.ui.router import open_address
from knaves.ui.screens.hosted.menus import ClubScreen, Entrance, open_host_menu
from knaves.ui.screens.hosted.room_screen import RoomScreen
from knaves.ui.screens.hosted.visit import Ending, Visit
from knaves.ui.web.guests import GuestStorage
from knaves.ui.web.remote_app import RemoteApp
from knaves.ui.web.wire import CLOSE_MESSAGES, CloseCode

CLUB_FOLDER = "club"
TIDY_SECONDS = 60.0
RETRY_SECONDS = 2.0
MOST_IDLE_APPS = 1000
MOST_AT_THE_DOOR = 8  # Connections to a full table from people who have not joined it.
_CLOSE_CODES = {
    Ending.CLOSED: CloseCode.TABLE_CLOSED,
    Ending.REMOVED: CloseCode.REMOVED,
    Ending.LINK_WITHDRAWN: CloseCode.LINK_WITHDRAWN,
}

Tick = Callable[[], float | None]


@dataclass(frozen=True, kw_only=True)
class Machinery:
    """What runs the lobby's apps and tables. The server has real ones, and a test has fakes."""

    owner: Runner  # For the owner's own screens.
    moves: Runner  # For the computer players at hosted tables.
    analysis: Runner  # For the guests' hints and reviews.
    # Takes a function to call after each wake and after the delay that it returns. Gives the function that wakes.
    ticker: Callable[[Tick], Callable[[], object]]


@dataclass(frozen=True)
class ServerLinks:
    """`address` is what comes before the token in a guest's link."""

    address: str
    is_reachable: bool

    def link(self, token: str) -> str:
        return f"{self.address}{token}/"


class ShutOutError(KnavesError):
    """A link that is known does not let this device in."""

    def __init__(self, code: CloseCode) -> None:
        super().__init__(CLOSE_MESSAGES[code])
        self.code = code


class Lobby:
    """A `device` is the random name that a browser or terminal keeps. With a table's link it gives a member's key."""

    def __init__(
        self, storage: Storage, machinery: Machinery, links: ServerLinks, owner_token: str, club_token: str = ""
    ) -> None:
        self._machinery, self._links = machinery, links
        self._owner_token, self._club_token = owner_token, club_token
        self.rooms = Rooms(storage, self._new_agenda)
        self.club = None
        if club_token:
            club_storage = Storage(storage.folder.path / CLUB_FOLDER, locking=False)
            club_storage.folder.is_served = True
            self.club = Rooms(club_storage, self._new_agenda, CLUB_LIMITS)
        entrance = Entrance(self.rooms, links)
        owner_app = App(storage, runner=machinery.owner)
        router = partial(entrance.open_address, otherwise=open_address)
        self.owner = self._remote(owner_app, partial(open_host_menu, entrance), router)
        self._guests: dict[Hashable, RemoteApp] = {}
        self._last_found: tuple[Rooms, Room] | None = None
        self._chores = self._new_agenda()
        self._tidy()
        self._retry_saving()

    def _new_agenda(self) -> Agenda:
        def tick() -> float | None:
            if agenda.delay() == 0:
                agenda.step()
            return agenda.delay()

        agenda = Agenda(self._machinery.moves, self._machinery.ticker(tick))
        return agenda

    def _remote(
        self, app: App, opening: Callable[[App], object], router: Callable[[App, str], object] | None = None
    ) -> RemoteApp:
        remote = RemoteApp(app, opening, router)
        app.wake = self._machinery.ticker(remote.tick)
        return remote

    def _all_rooms(self) -> Iterator[tuple[Rooms, Room]]:
        return ((rooms, room) for rooms in filter(None, (self.rooms, self.club)) for room in rooms)

    def is_owner(self, token: str) -> bool:
        return _same(token, self._owner_token)

    def _is_club(self, token: str) -> bool:
        return self.club is not None and _same(token, self._club_token)

    def _room_of(self, token: str) -> tuple[Rooms, Room] | None:
        """A set compares hashes, whose timing tells nothing of a token."""
        last = self._last_found
        if not (last and not last[1].is_closed and token in last[1].tokens):  # A page asks for many files in a row.
            last = next(((rooms, room) for rooms, room in self._all_rooms() if token in room.tokens), None)
        self._last_found = last or self._last_found
        return last

    def knows(self, token: str) -> bool:
        return self.is_owner(token) or self._is_club(token) or self._room_of(token) is not None

    def remote_for(self, token: str, device: str) -> RemoteApp:
        """Raises a `ShutOutError` if the link lets this device in no longer, or not now."""
        if self.is_owner(token):
            return self.owner
        if self.club and self._is_club(token):
            entrance = Entrance(self.club, self._links, device)
            return self._guest((token, device), lambda app: app.push(ClubScreen(app, entrance)), entrance.open_address)
        if (found := self._room_of(token)) is None:
            raise ShutOutError(CloseCode.TABLE_CLOSED)
        rooms, room = found
        key = self._key_at(room, token, device)
        try:
            rooms.take_out(room)
        except KnavesError:
            raise ShutOutError(CloseCode.FULL) from None
        name = (room.id, key or device)
        if room.member_with(key) is None and room.attendance >= room.policy.most_people + MOST_AT_THE_DOOR:
            raise ShutOutError(CloseCode.FULL)
        visit = Visit(room, key, self._links, rooms is self.club, partial(self._dismiss, name))
        return self._guest(name, lambda app: app.push(RoomScreen(app, visit)))

    @staticmethod
    def _key_at(room: Room, token: str, device: str) -> str:
        if token == room.state.watch_link:
            return ""
        if member := room.member_with(token) or Rooms.member_on(room, device):
            return member.key
        if (key := member_key(token, device)) in room.state.withdrawn_keys:
            raise ShutOutError(CloseCode.REMOVED)
        if token != room.link:
            raise ShutOutError(CloseCode.LINK_WITHDRAWN)
        return key

    def _guest(
        self, name: Hashable, opening: Callable[[App], object], router: Callable[[App, str], object] | None = None
    ) -> RemoteApp:
        if name not in self._guests:
            if len(self._guests) >= MOST_IDLE_APPS:
                self._forget_idle_guests(keep_members=False)
            app = App(GuestStorage(), runner=self._machinery.analysis)
            app.is_guest = True
            self._guests[name] = self._remote(app, opening, router)
        return self._guests[name]

    def _dismiss(self, name: Hashable, ending: Ending) -> None:
        if remote := self._guests.pop(name, None):
            remote.dismiss(_CLOSE_CODES[ending])
            remote.app.quit()

    @staticmethod
    def room_shown(remote: RemoteApp) -> Room | None:
        return next((screen.room for screen in remote.app.screens if isinstance(screen, RoomScreen)), None)

    def _forget_idle_guests(self, keep_members: bool) -> None:
        """A guest's open screens and settings are kept while anyone is at their table."""
        for name, remote in list(self._guests.items()):
            room = self.room_shown(remote)
            if not remote.viewer and not (keep_members and room and room.empty_since is None):
                del self._guests[name]
                remote.app.quit()

    def _tidy(self) -> None:
        self._chores.at(self._chores.runner.now() + TIDY_SECONDS, self._tidy)
        self._forget_idle_guests(keep_members=True)
        for rooms in filter(None, (self.rooms, self.club)):
            rooms.tidy()

    def _retry_saving(self) -> None:
        self._chores.at(self._chores.runner.now() + RETRY_SECONDS, self._retry_saving)
        for rooms in filter(None, (self.rooms, self.club)):
            rooms.storage.retry()

    def stop_tables(self) -> None:
        """Call before the connections are closed, or the tables would act on everyone's leaving."""
        self._chores.clear()
        for _, room in self._all_rooms():
            room.stop()

    def close(self) -> None:
        self.stop_tables()
        for remote in (self.owner, *self._guests.values()):
            remote.app.quit()
        if self.club:
            self.club.storage.retry(last=True)


def _same(token: str, other: str) -> bool:
    return compare_digest(token.encode(errors="replace"), other.encode())
