"""Scoring one line of a sheet, on a deal of the game's own engine whose cards are only stand-ins."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from knaves.engine._deal import seeded_deal
from knaves.engine.options import Rules
from knaves.engine.standing import Layout, Standing
from knaves.games.deal import Deal
from knaves.games.game import Game
from knaves.sheets.lines import Mark
from knaves.support.errors import IllegalActionError
from knaves.support.language import gettext


class DealResult(NamedTuple):
    """What a deal adds to each score, and who won it, in a game where somebody does."""

    points: tuple[int, ...]
    winner: int | None = None


class Scorer:
    """What a line's marks come to. Making one raises IllegalActionError if the rules do not allow them.

    `result` is None until the marks tell the whole deal. This base class knows no marks, so the deals of a game
    without a scorer of its own are entered by hand.
    """

    def __init__(
        self, game: Game, rules: Rules, standing: Standing, names: Sequence[str], marks: Sequence[Mark]
    ) -> None:
        self.game, self.standing, self.names, self.marks = game, standing, names, marks
        self.engine = game.engine(rules)
        self.seats = range(rules.seats)
        self.deal = self.new_deal()
        self.result = self.score()

    def allows(self, mark: Mark) -> bool:
        """Whether the mark may come next."""
        try:
            type(self)(self.game, self.engine.rules, self.standing, self.names, (*self.marks, mark))
        except IllegalActionError:
            return False
        return True

    def new_deal(self) -> Deal[Any]:
        return self.game.deal_type(self.engine, self.standing, self.layout(), 0)

    def layout(self) -> Layout:
        return seeded_deal(self.engine, self.standing, 0)

    def score(self) -> DealResult | None:
        if self.marks:
            raise self.unknown_mark()
        return None

    def sentence(self, mark: Mark) -> str:
        """The mark in the reader's language. It is empty for one that goes without saying."""
        return ""

    def sentences(self) -> list[str]:
        return [sentence for mark in self.marks if (sentence := self.sentence(mark))]

    def unknown_mark(self) -> IllegalActionError:
        return IllegalActionError(gettext("That cannot be written down at this point of the deal."))

    def seat_of(self, mark: Mark) -> int:
        """The seat of a mark that must have one."""
        if mark.seat is None:
            raise self.unknown_mark()
        return mark.seat
