"""A deal of A Knight or Rush Knight from the cards that the loser has left."""

from knaves.engine.card_words import rank_text
from knaves.engine.cards import Card
from knaves.games.knight._rules import hand_points
from knaves.sheets.lines import Mark
from knaves.sheets.scorer import DealResult, Scorer
from knaves.support.errors import IllegalActionError
from knaves.support.language import gettext

# The value of CARD_LEFT is its rank.
OUT, CARD_LEFT, COUNTED = "out", "card", "counted"


class KnightScorer(Scorer):
    """The marks are who went out, then each card left, and then that there are no more."""

    def score(self) -> DealResult | None:
        self.winner: int | None = None
        self.cards: list[Card] = []  # Suits do not count, so each is the first of its rank that is still free.
        for place, mark in enumerate(self.marks):
            if mark.kind == OUT and place == 0:
                self.winner = self.seat_of(mark)
            elif mark.kind == CARD_LEFT and self.winner is not None:
                self.cards.append(self._free_card(mark.value))
            elif mark.kind == COUNTED and self.winner is not None and place == len(self.marks) - 1:
                if not self.cards:
                    raise IllegalActionError(gettext("The loser has at least one card left."))
                return DealResult(tuple(self.points * (seat == self.winner) for seat in self.seats), self.winner)
            else:
                raise self.unknown_mark()
        return None

    @property
    def points(self) -> int:
        return hand_points(self.cards)

    @property
    def loser(self) -> int:
        return next(seat for seat in self.seats if seat != self.winner)

    @property
    def cards_text(self) -> str:
        return " ".join(rank_text(card[0]) for card in self.cards)

    def _free_card(self, rank: int) -> Card:
        of_rank = [card for card in self.deal.rules.cards() if card.rank == rank]
        if not of_rank:
            raise IllegalActionError(gettext("This game's deck has no card of that rank."))
        card: Card | None = next((card for card in of_rank if card not in self.cards), None)
        if card is None:
            raise IllegalActionError(gettext("The deck has only four cards of each rank."))
        return card

    def sentences(self) -> list[str]:
        if self.winner is None:
            return []
        went_out = gettext("{name} goes out.", name=self.names[self.winner])
        left = gettext("{name} is left with {cards}.", name=self.names[self.loser], cards=self.cards_text)
        return [went_out, left] if self.cards else [went_out]

    def sentence(self, mark: Mark) -> str:
        return self.sentences()[-1]
