"""The menus that lead to hosted tables: the one of whoever runs the server, and a club's."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from knaves.games import GAMES
from knaves.session.hosting.members import member_key
from knaves.session.hosting.room import Room
from knaves.session.hosting.rooms import Rooms
from knaves.support.errors import KnavesError
from knaves.support.language import gettext, ngettext
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.scene import Block, Button, Page, Row, Scene, Text, Tone
from knaves.ui.screens.hosted.room_screen import RoomScreen
from knaves.ui.screens.hosted.visit import Addresses, Ending, Visit
from knaves.ui.screens.menu import MainMenu
from knaves.ui.screens.multiplayer_setup import SeatsSetup
from knaves.ui.screens.settings import language_row

REFRESH_SECONDS = 3.0
LISTED_TABLES = 50


@dataclass(frozen=True)
class Entrance:
    """How one person reaches the tables: as the server's owner, or with a `device` as a member of its club."""

    rooms: Rooms
    addresses: Addresses
    device: str = ""

    def own_tables(self) -> list[Room]:
        """The one that was used last comes first."""
        own = [room for room in self.rooms if not self.device or Rooms.member_on(room, self.device)]
        return sorted(own, key=lambda room: -room.store.used_at)

    def open_tables(self) -> list[Room]:
        """Other people's tables at which someone is, and which anyone in the club may join."""
        shown = (room for room in self.rooms.in_use() if room.state.listed and not room.state.locked and room.present)
        return [room for room in shown if room.host.name and not Rooms.member_on(room, self.device)]

    def enter(self, app: App, room: Room) -> None:
        if room not in self.own_tables() and room not in self.open_tables():
            raise KnavesError(gettext("That table is no longer open."))
        member = Rooms.member_on(room, self.device) if self.device else room.member(room.state.owner or room.state.host)
        key = member.key if member else member_key(room.link, self.device)
        if key in room.state.withdrawn_keys:
            raise KnavesError(gettext(Ending.REMOVED.value))
        self.rooms.take_out(room)
        app.push(RoomScreen(app, Visit(room, key, self.addresses, in_club=bool(self.device))))

    def open_address(self, app: App, address: str, otherwise: Callable[[App, str], object] | None = None) -> None:
        """Takes `/table/ID` back to one of the person's own tables."""
        room = next((room for room in self.own_tables() if address == f"/table/{room.id}"), None)
        if room is None and otherwise and not address.startswith("/table/"):
            otherwise(app, address)
            return
        app.pop(len(app.screens) - 1)
        if room:
            self.enter(app, room)

    def table_row(self, app: App, room: Room, label: str, key: str = "") -> Row:
        state = room.state
        free = sum(chair.is_free for chair in state.chairs)
        if free:
            detail = ngettext("{count} seat is free.", "{count} seats are free.", free)
        else:
            detail = gettext("A match is being played.") if room.is_playing else gettext("Every seat is taken.")
        title = gettext(GAMES[state.game].title)
        return Row(f"table:{room.id}", label, partial(self.enter, app, room), title, detail, key)


class InviteSetup(SeatsSetup):
    def __init__(self, app: App, entrance: Entrance) -> None:
        super().__init__(app, entrance.rooms.limits.policy.levels)
        self._entrance = entrance

    def scene(self) -> Scene:
        invite = Button("start", gettext("Invite"), "S", self._open)
        page = Page(self.rows(gettext("a friend, by link")))
        return Scene(gettext("Invite friends"), page, answers=[invite], tools=[back_button(self.app)])

    def _open(self) -> None:
        self.check_company()
        entrance, name = self._entrance, self.app.storage.settings.name
        room = entrance.rooms.open_table(
            self.game.name, self.rules.spelled(), self.levels, device=entrance.device, name=name
        )
        if self.hints:
            room.change(hints=True)
        self.app.pop()
        entrance.enter(self.app, room)


class HostMenu(MainMenu):
    """The main menu, with the tables for friends."""

    def __init__(self, app: App, entrance: Entrance) -> None:
        super().__init__(app)
        self._entrance = entrance

    def scene(self) -> Scene:
        app, entrance, scene = self.app, self._entrance, super().scene()
        assert isinstance(scene.body, Page)
        own = entrance.own_tables()
        tables = [entrance.table_row(app, room, gettext("Your table"), "Y" * (room is own[0])) for room in own]
        detail = gettext("Each plays from their own phone or computer.")
        invite = Row("invite_friends", gettext("Invite friends"), self._invite, detail=detail, key="F")
        blocks = list(scene.body.blocks)
        after_match = next(place for place, block in enumerate(blocks, 1) if getattr(block, "id", "") == "match")
        blocks.insert(after_match, invite)
        return replace(scene, body=replace(scene.body, blocks=[*tables, *blocks]))

    def _invite(self) -> None:
        self.app.push(InviteSetup(self.app, self._entrance))


def open_host_menu(entrance: Entrance, app: App) -> None:
    """Opens the menu, and over it the friends' table if that is what was played last."""
    app.push(menu := HostMenu(app, entrance))
    for room in entrance.own_tables()[:1]:
        if all(save.saved_at < room.store.used_at for save in menu.saves):
            entrance.enter(app, room)


class ClubScreen(Screen):
    """Of a table that the person is not at, it shows the host's name, the game, and whether a seat is free."""

    def __init__(self, app: App, entrance: Entrance) -> None:
        super().__init__(app)
        self._entrance = entrance
        self._blocks: list[Block] = []

    @property
    def is_busy(self) -> bool:
        return False

    def shown(self) -> None:
        """The list follows the clock and not the tables, so that its changes tell nothing of their play."""
        app, entrance = self.app, self._entrance
        own, others = entrance.own_tables(), entrance.open_tables()
        others.sort(key=lambda room: not any(chair.is_free for chair in room.state.chairs))

        def rows(rooms: list[Room]) -> list[Row]:
            labels = (gettext("{host}'s table", host=room.host.name) if room.host.name else "" for room in rooms)
            pairs = zip(rooms, labels, strict=True)
            return [entrance.table_row(app, room, label or gettext("Your table")) for room, label in pairs]

        self._blocks = [Text("", heading=gettext("Your tables")), *rows(own[:LISTED_TABLES])] if own else []
        none_open = "" if others else gettext("No other table is open just now.")
        self._blocks += [Text(none_open, Tone.QUIET, gettext("Open tables")), *rows(others[:LISTED_TABLES])]
        self.cancel_jobs()
        self.after(REFRESH_SECONDS, self.shown)

    def scene(self) -> Scene:
        app = self.app
        detail = gettext("You are its host, and get a link for your friends.")
        invite = Row("invite_friends", gettext("Open a table"), self._invite, detail=detail, key="F")
        leave = Button("quit", gettext("Leave"), "X", app.quit, hidden=app.on_page)
        return Scene(
            gettext("The club"), Page([invite, *self._blocks, Text(""), language_row(app, "L")]), tools=[leave]
        )

    def _invite(self) -> None:
        self.app.push(InviteSetup(self.app, self._entrance))
