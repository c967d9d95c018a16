"""What a graphical renderer adds to a table: the room, the things that lie about, what moves, and the score sheet.

It repeats in pictures what the scene's facts and log say in words, so the terminal ignores it and loses nothing. Every
`seat` here is an index into `Tabletop.seats`, where the reader's side of the table is 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from knaves.engine.cards import Card


class CueKind(Enum):
    """Each has its own motion and sound."""

    DEAL = auto()
    PLAY = auto()
    DRAW = auto()
    TRICK = auto()
    KNOCK = auto()
    SPEAK = auto()  # The seat says the cue's text aloud, such as `Stay`.
    GAIN = auto()  # The cue's text, such as `+1`, moves to the seat's score.
    LOSS = auto()
    DEAL_OVER = auto()
    VICTORY = auto()
    DEFEAT = auto()


@dataclass(frozen=True)
class StageCue:
    """Something that has happened. A renderer acts out the cues whose numbers it has not yet seen in this deal."""

    number: int
    kind: CueKind
    seat: int | None = None
    text: str = ""


class Place(Enum):
    """A place that is kept for one costly action, so that no tap aimed at another button can land on it."""

    HAND_LEFT = auto()  # Beside the hand, which must then be a small one.
    HAND_RIGHT = auto()
    ROW_LEFT = auto()  # At the ends of the row of answers.
    ROW_RIGHT = auto()
    SEAT_LEFT = auto()  # Beside the person's own panel.
    SEAT_RIGHT = auto()
    PANEL = auto()  # On the panel of the reservation's seat.


@dataclass(frozen=True)
class Reservation:
    """The button with this id is drawn in this place, which stays empty while there is no such button."""

    button: str
    place: Place
    seat: int = 0


@dataclass(frozen=True)
class Tally:
    """What lies in front of one seat. None leaves a figure out."""

    total: int | None = None
    points: int | None = None  # Of this deal so far.
    tricks: int | None = None
    taken: Sequence[Card] = ()  # Captured cards that count, such as jacks.
    games: int | None = None
    knocked: bool = False  # The last knock was theirs.


@dataclass(frozen=True)
class SheetLine:
    seat: int
    cells: Sequence[str]  # One for each column. The last is the seat's standing.
    remark: str = ""  # Under the name: `folded`, or the jacks taken.
    won: bool = False


@dataclass(frozen=True)
class DealSheet:
    """How a finished deal adds up. The `final` one is the match's result, with the best standing first."""

    title: str
    columns: Sequence[str]
    lines: Sequence[SheetLine]
    footnote: str = ""
    final: bool = False


@dataclass(frozen=True)
class Staging:
    setting: str = ""  # `garden`, `cafe` or `castle`. Any other name gives a plain room.
    deal: int = 0
    tallies: Sequence[Tally] = ()  # One for each seat, or none.
    turned_up: Card | None = None
    trump: str = ""  # What the turned-up card means, in a word or two: `Trump ♥`, `No trump`.
    stake: int | None = None
    pile: Sequence[Card] = ()  # The cards just under the centre's face-up card, the lowest first.
    hand_grows: bool = False  # The hand may come to hold most of the deck, so it gets room for that from the start.
    gathered: bool = False  # The centre's trick is settled, and may be swept to its winner.
    pictured: Sequence[str] = ()  # The ids of the facts that these things show, which need no words then.
    reservations: Sequence[Reservation] = ()
    cues: Sequence[StageCue] = ()  # The latest of this deal.
    sheet: DealSheet | None = None
