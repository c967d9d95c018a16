"""What a record's actions prove about unseen cards in Toepen: voids, signals, and how a challenge came out."""

from collections.abc import Iterator
from typing import Any, Self

from knaves.engine.cards import CARDS, SUIT_MASKS, TOEPEN_DECK, mask_of
from knaves.games.clues import Clues
from knaves.games.deal import Deal
from knaves.games.toepen._rules import SIGNAL_COUNT
from knaves.games.toepen.evidence import _hand_order as fours
from knaves.games.toepen.options import HAND_SIZE

_PICTURES, _JACKS, _SEVENS, _TENS = (
    mask_of(card for card in TOEPEN_DECK if card[0] in ranks) for ranks in ("JQKA", "J", "7", "T")
)


class ToepenClues(Clues):
    """A hand's first places are kept for jacks and other pictures, and its last for what makes a bluff."""

    stock_group = HAND_SIZE

    def _received(self, deal: Deal[Any]) -> list[tuple[int | None, range]]:
        """Each hand so far, with its seat: those dealt, and then those taken from the stock."""
        seats = [*range(self.engine.seats), *(event.seat for event in deal.events if event.kind == "exchange")]
        order = fours(deal.rules, deal.standing.scores)
        return [(seat, self.group(four * HAND_SIZE)) for seat, four in zip(seats, order, strict=False)]

    def hand(self, deal: Deal[Any], seat: int) -> range:
        return dict(self._received(deal))[seat]

    def allowing(self, deal: Deal[Any], seat: int | None, action: str) -> Iterator[Self]:
        if deal.to_move is None:
            yield self
        elif action == "challenge" and deal.phase == "challenge":
            *earlier, (exchanger, _) = self._received(deal)
            yield from self._verdicts(dict(earlier)[exchanger], deal.rules.laundry == "seven")
        else:
            clues, hand = next(super().allowing(deal, seat, action)), self.hand(deal, deal.to_move)
            unplayed = ~mask_of(event.cards[0] for event in deal.events if event.kind == "play")
            trick = deal.face_up()
            if action == "signal":
                clues = clues.only(_JACKS & unplayed, hand[:SIGNAL_COUNT])
            elif action in CARDS and trick and CARDS[action].suit != trick[0].suit:
                clues = clues.only(~(SUIT_MASKS[trick[0].suit] & unplayed), hand)
            yield clues

    def _verdicts(self, discards: range, allows_seven: bool) -> Iterator[Self]:
        honest = _PICTURES | _SEVENS * allows_seven
        yield self.only(_PICTURES, discards[:-1]).only(honest, discards)
        yield self.only(~honest, discards[-1:])
        if allows_seven:
            yield self.only(_SEVENS, discards[-2:]).only(honest, discards)

    def endings(self, deal: Deal[Any]) -> Iterator[Self]:
        """A hand has the fewest tens to announce, and the fewest jacks to signal, that the actions allow."""
        clues = self
        for _, hand in self._received(deal):
            clues = clues.preferring(~_TENS, hand[:1]).preferring(~_TENS, hand[:2]).preferring(~_JACKS, hand[-1:])
        yield clues
