"""How likely it is that a discard was a revoke, found by counting the deals that fit what a seat knows."""

from itertools import combinations
from math import comb
from typing import NamedTuple

from knaves.engine.cards import SUIT_MASKS
from knaves.games.knaves import KnavesView
from knaves.games.knaves.evidence import Knowledge
from knaves.players.knaves.easy import penalty_of

# The prior probability that a player revokes when it could follow suit: at first, and once it has been seen to revoke.
REVOKE_RATE, KNOWN_REVOKE_RATE = 0.02, 0.2
# A player who sheds a jack or trumps had more to gain by revoking.
TEMPTATION = 3.0
# Revokes in this many earlier deals are still held against a player.
DEALS_REMEMBERED = 10


class Void(NamedTuple):
    seat: int
    suit: int  # The suit's cards, as a bit set.


class UnseenCards:
    """The cards that a seat has never seen. A theory is a set of apparent voids that were really revokes."""

    def __init__(self, view: KnavesView, known: Knowledge) -> None:
        self.rivals = (view.seat + 1) % 3, (view.seat + 2) % 3
        self.room = [view.hand_sizes[rival] - known.held[rival].bit_count() for rival in self.rivals]
        self._known = known
        self._pool = known.out & ~sum(known.held)
        self._rates = {
            Void(rival, suit): KNOWN_REVOKE_RATE if _has_revoked(view, known, rival) else REVOKE_RATE
            for rival in self.rivals
            for suit in SUIT_MASKS
            if view.rules.table_penalties and known.voids[rival] & ~known.proved[rival] & suit & self._pool
        }

    def likeliest_revokes(self) -> frozenset[Void]:
        return max(self._theories(), key=lambda theory: self._prior(theory) * self._deals(theory), default=frozenset())

    def chance_of_revoke(self, void: Void, temptation: float) -> float:
        """The chance that the seat holds the suit after all, if revoking was `temptation` times as likely as usual."""
        if (self._known.held[void.seat] | self._known.owed[void.seat]) & void.suit:
            return 1.0
        if void not in self._rates:
            return 0.0
        honest = revoking = 0.0
        for others in dict.fromkeys(theory - {void} for theory in self._theories()):
            prior, without = self._prior(others), self._deals(others)
            honest += prior * without
            revoking += prior * self._rates[void] * temptation * (self._deals(others | {void}) - without)
        return revoking / (honest + revoking)

    def _theories(self) -> list[frozenset[Void]]:
        """The theories with at most one revoke. If none of those fits the cards, those with the fewest that do."""
        theories = [frozenset[Void]()] if self._deals(frozenset()) else []
        for size in range(1, len(self._rates) + 1):
            theories += filter(self._deals, map(frozenset, combinations(self._rates, size)))
            if theories:
                break
        return theories

    def _prior(self, theory: frozenset[Void]) -> float:
        prior = 1.0
        for void in sorted(theory):
            prior *= self._rates[void]
        return prior

    def _deals(self, theory: frozenset[Void]) -> int:
        """The number of ways to deal the unseen cards if only the voids outside the theory are real."""
        left, right = (
            self._pool & (~self._known.voids[rival] | sum(void.suit for void in theory if void.seat == rival))
            for rival in self.rivals
        )
        only_left, only_right, either = (cards.bit_count() for cards in (left & ~right, right & ~left, left & right))
        (left_room, right_room), deals = self.room, 0
        for left_alone in range(max(left_room - either, 0), min(only_left, left_room) + 1):
            left_ways = comb(only_left, left_alone) * comb(either, left_room - left_alone)
            spare = either - left_room + left_alone
            for right_alone in range(max(right_room - spare, 0), min(only_right, right_room) + 1):
                deals += left_ways * comb(only_right, right_alone) * comb(spare, right_room - right_alone)
        return deals


def suspicion(view: KnavesView, known: Knowledge) -> float:
    """The chance that the player in question has just revoked."""
    assert view.subject is not None
    card = view.trick[(view.subject - view.leader) % 3]
    tempted = penalty_of(view, card) or card.suit == view.trump
    void = Void(view.subject, SUIT_MASKS[view.trick[0].suit])
    return UnseenCards(view, known).chance_of_revoke(void, TEMPTATION if tempted else 1.0)


def _has_revoked(view: KnavesView, known: Knowledge, seat: int) -> bool:
    return seat in known.revokers or any(
        event.text == "revoke" and event.seat == seat
        for events in view.past_events[-DEALS_REMEMBERED:]
        for event in events
    )
