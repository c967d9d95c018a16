"""One person's visit to a hosted table, as all its screens need to know it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import Protocol

import segno

from knaves.session.hosting.members import RoomMember
from knaves.session.hosting.room import Room
from knaves.support.language import N_
from knaves.ui.app import App, Screen
from knaves.ui.scene import Link


class Addresses(Protocol):
    """How the server's links are written."""

    @property
    def is_reachable(self) -> bool:
        """Whether links work on other machines."""

    def link(self, token: str) -> str: ...


class Ending(Enum):
    """Why a visit is over, in the words that the person is told."""

    CLOSED = N_("The host has closed this table.")
    REMOVED = N_("The host has removed you from this table.")
    LINK_WITHDRAWN = N_("This link has been replaced. Ask the host for the new one.")


@dataclass(eq=False)
class Visit:
    """`key` is the one that this person has or will get. It is empty for someone who may only watch."""

    room: Room
    key: str
    addresses: Addresses
    in_club: bool = False
    # Called in place of closing the table's screens, for an app that has no others.
    dismiss: Callable[[Ending], object] | None = None
    chat_read: int = 0  # The number of the last line that this person has seen in the chat itself.

    @property
    def member(self) -> RoomMember | None:
        return self.room.member_with(self.key)

    @property
    def is_host(self) -> bool:
        return self.member is self.room.host

    def link_block(self, token: str, heading: str) -> Link:
        address = self.addresses.link(token)
        return Link(address, heading=heading, code=_qr_code(address))


@lru_cache(maxsize=256)
def _qr_code(address: str) -> tuple[str, ...]:
    return tuple("".join(map(str, row)) for row in segno.make_qr(address, mask=0).matrix)


class VisitScreen(Screen):
    """A screen over a hosted table. The table's own screen, below it, has it drawn again after every change."""

    def __init__(self, app: App, visit: Visit) -> None:
        super().__init__(app)
        self.visit, self.room = visit, visit.room
