"""What a table can be told."""

from collections.abc import Sequence
from dataclasses import dataclass

from knaves.session.effects import Think
from knaves.session.options import TableOptions
from knaves.session.seating import Player


@dataclass(frozen=True)
class Act:
    """A person takes these actions in turn, passing on the way where one is not legal yet.

    What is left of them is dropped as soon as another player does something that matters.
    """

    seat: int
    actions: Sequence[str]


@dataclass(frozen=True)
class Premove:
    """A person asks for an action, such as a knock, to be taken as soon as it is legal. Asking again takes it back."""

    seat: int
    action: str


@dataclass(frozen=True)
class Ready:
    """A person is ready for the next deal."""

    seat: int


@dataclass(frozen=True)
class Undo:
    """Takes back the person's last action, and every answer to it."""


@dataclass(frozen=True)
class Decided:
    """The result of a `Think`. One that the table no longer waits for is ignored."""

    think: Think
    action: str


@dataclass(frozen=True)
class WakeUp:
    """Only time has passed. This also starts a new table."""


@dataclass(frozen=True)
class Proceed:
    """Shows the computer players' next move, closes the window or deals again, without waiting and even if paused."""


@dataclass(frozen=True)
class Pause:
    """While a table is paused, nothing happens by itself. People can still act."""

    paused: bool


@dataclass(frozen=True)
class Configure:
    options: TableOptions


@dataclass(frozen=True)
class HandOver:
    """Gives a person's seat to a computer player of this level, or with no level gives it back."""

    seat: int
    level: str


@dataclass(frozen=True)
class Reseat:
    """Changes names, or who has a seat. Whoever comes to a seat starts afresh there."""

    players: Sequence[Player]


TableCommand = Act | Premove | Ready | Undo | Decided | WakeUp | Proceed | Pause | Configure | HandOver | Reseat
