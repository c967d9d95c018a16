"""What a score sheet holds. Nothing in it changes: each tap makes a new sheet."""

import secrets
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from knaves.engine.options import Rules
from knaves.games import find_game
from knaves.games.game import Game
from knaves.support.errors import NotationError
from knaves.support.language import gettext

LARGEST_POINTS = 9999


class Mark(NamedTuple):
    """One thing that was noted of a deal, such as a knock. Each game's scorer gives meaning to `kind` and `value`."""

    kind: str
    seat: int | None = None
    value: int = 0


@dataclass(frozen=True)
class DealLine:
    """One deal.

    `points` is what the deal added to each score, and is None while it is being entered. The marks decide it, together
    with `correction`. It stands by itself if it was given `by_hand`, or if an edit above makes the marks impossible.
    """

    marks: tuple[Mark, ...] = ()
    points: tuple[int, ...] | None = None
    correction: tuple[int, ...] | None = None
    by_hand: bool = False
    dealer: int | None = None  # Set only where it is not the one that the rules give.
    cards: str = ""  # The deal's hands and actions, if they were given: an entry of a record's `deals`, as JSON text.


@dataclass(frozen=True)
class SheetMatch:
    """`winners` is what the lines come to. It is stored so that a tally need not score every match again."""

    id: str = field(default_factory=lambda: secrets.token_hex(8))
    started_at: float = field(default_factory=time.time)
    lines: tuple[DealLine, ...] = ()
    current: DealLine = field(default_factory=DealLine)  # The deal that is being entered.
    scores: tuple[int, ...] | None = None  # At the start, if they were not all 0.
    winners: tuple[int, ...] = ()


@dataclass(frozen=True)
class ScoreSheet:
    """The matches of one group of people at one game. `rules` are spelled as in a record."""

    game: str
    names: tuple[str, ...]
    rules: dict[str, int | str | bool]
    matches: tuple[SheetMatch, ...] = field(default_factory=lambda: (SheetMatch(),))

    def __post_init__(self) -> None:
        rules = self.table_rules
        seats = range(rules.seats)
        if len(self.names) != len(seats) or not self.matches:
            raise NotationError(gettext("the sheet's names or matches do not fit its game"))
        for match in self.matches:
            lines = (*match.lines, match.current)
            rows = [row for line in lines for row in (line.points, line.correction)] + [match.scores]
            named = [*match.winners, *(line.dealer for line in lines), *(m.seat for line in lines for m in line.marks)]
            if (
                any(len(row) != len(seats) or max(map(abs, row)) > LARGEST_POINTS for row in rows if row is not None)
                or any(seat not in seats for seat in named if seat is not None)
                or any(score not in rules.score_range() for score in match.scores or ())
                or any(line.points is None for line in match.lines)
                or not 0 <= match.started_at < 2**37
            ):
                raise NotationError(gettext("a line of the sheet does not fit its players"))

    @property
    def played_game(self) -> Game:
        return find_game(self.game)

    @property
    def table_rules(self) -> Rules:
        return self.played_game.rules.read(self.rules)
