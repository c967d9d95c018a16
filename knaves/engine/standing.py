"""What a deal starts from: its cards, and how the match stands."""

from typing import NamedTuple

from knaves.engine.cards import Card


class Layout(NamedTuple):
    """The cards of a deal as they were dealt. The stock, and each reshuffled stock, is top first."""

    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]
    reshuffles: tuple[tuple[Card, ...], ...] = ()

    @property
    def shuffles(self) -> list[tuple[Card, ...]]:
        """The order of each shuffle. The first has each hand in turn, and then the stock."""
        return [(*(card for hand in self.hands for card in hand), *self.stock), *self.reshuffles]


class Standing(NamedTuple):
    """How the match stands between two deals. `winners` is empty while the match goes on."""

    deal_number: int
    dealer: int
    scores: tuple[int, ...]
    games_won: tuple[int, ...]
    previous_trump: int | None = None
    winners: tuple[int, ...] = ()
