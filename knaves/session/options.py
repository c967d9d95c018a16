"""How one table differs from another: alone or in company, with or without undo, and at what pace."""

from dataclasses import dataclass
from enum import Enum, auto


class Windows(Enum):
    """How people get the chance to interrupt, in a game that has such windows."""

    TIMED = auto()  # Nobody is asked. A window stays open until the next card, and for a moment at least.
    HELD = auto()  # As TIMED, but one that comes before no person's card stays open until `Proceed`.
    ASKED = auto()  # Each chance is a question like any other.


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    # Whether others can see the table. Then neither a question nor its timing may depend on anything hidden.
    in_company: bool = False
    practice: bool = False  # It has undo in any game, and is kept apart in the statistics.
    hints: bool = True
    chosen_seed: bool = False  # Somebody chose the seed, and so may know the cards.
    challenge: str = ""  # The data of the link whose cards are being played, if any.
    pause: float = 0.0  # The seconds that one move stays on the table.
    windows: Windows = Windows.ASKED
    takes_defaults: bool = True  # Whether a game's default action is taken for a person who does not answer.
    unhurried: frozenset[int] = frozenset()  # The seats for which that is done only if they have no choice.
    deals_by_itself: bool = False  # Whether the next deal starts after a pause if no person is left to ask for it.
    skipping: bool = False  # Whether the computer players play each deal out at once.
    turn_seconds: float | None = None  # After this long without an answer, a seat goes to a computer player.
    stand_in_level: str = "normal"
