"""The card that `easy` plays: each is scored by rules of thumb, one trick ahead."""

from collections.abc import Sequence
from typing import NamedTuple

from knaves._solver import trick_winner
from knaves.engine.cards import CARDS, JACK, RANKS, SUIT_MASKS, Card
from knaves.games.knaves import KnavesView
from knaves.games.knaves.evidence import Knowledge
from knaves.solver.position import NO_TRUMP, trick_penalty

JACKS = tuple(CARDS["J" + suit] for suit in "SHDC")
# Once a leader has this share of the target, the other two gang up on it.
NEAR_TARGET = 0.6


class TrickWorth(NamedTuple):
    """What it is worth to the player, in its own points, if a given seat takes a trick, or one point of penalty."""

    trick: float
    penalty: float

    def of(self, penalty: float) -> float:
        return self.trick + self.penalty * penalty


OWN, RIVAL = TrickWorth(trick=1, penalty=-1), TrickWorth(trick=-0.3, penalty=0.3)
LEADER, ALLY = TrickWorth(trick=-0.2, penalty=1), TrickWorth(trick=0, penalty=-0.6)


def fair_actions(view: KnavesView) -> Sequence[str]:
    """The legal actions without revoking, leaving a revoke uncorrected, or showing a card."""
    if view.phase == "correct":
        return view.legal[1:] or view.legal
    if view.rules.table_penalties and view.phase == "play" and view.bound is None:
        return [card for card in view.hand if view.trick and card.suit == view.trick[0].suit] or view.hand
    return view.legal


def penalty_of(view: KnavesView, card: Card) -> int:
    return view.rules.jacks[card.suit] if card.rank == JACK else 0


def winning_place(trick: Sequence[Card], trump: int | None) -> int:
    """The index of the card that is winning a trick, which need not be complete."""
    # An incomplete trick is padded with its first card, which never beats itself.
    codes = [card.code for card in (*trick, trick[0], trick[0])[:3]]
    return trick_winner(codes, NO_TRUMP if trump is None else trump)


def feared_leader(view: KnavesView) -> int | None:
    """The rival who leads alone and nears the target, if there is one."""
    totals = [total + points for total, points in zip(view.scores, view.points, strict=True)]
    top = max(totals)
    leader = totals.index(top)
    return leader if totals.count(top) == 1 and leader != view.seat and top >= NEAR_TARGET * view.rules.target else None


class CardScorer:
    """Scores the cards of one decision, in points. `enemy` is the leader to gang up on."""

    def __init__(self, view: KnavesView, known: Knowledge, enemy: int | None) -> None:
        self.view = view
        self.known = known
        self.later = [(view.leader + place) % 3 for place in range(len(view.trick) + 1, 3)]
        self.worths = [RIVAL if enemy is None else LEADER if seat == enemy else ALLY for seat in range(3)]
        self.worths[view.seat] = OWN

    def best(self, cards: Sequence[Card]) -> Card:
        return max(cards, key=lambda card: self.trick_score(card) - self.worth_keeping(card))

    def trick_score(self, card: Card) -> float:
        view = self.view
        trick = (*view.trick, card)
        place = winning_place(trick, view.trump)
        penalty = trick_penalty(trick, view.rules.jacks)
        score, holds = 0.0, 1.0
        for seat in reversed(self.later):
            overtaken = holds * self._chance_to_beat(seat, trick[0].suit, trick[place], 1 - penalty)
            score += overtaken * self.worths[seat].of(penalty)
            holds -= overtaken
        dropped = sum(self._jack_threat(seat, trick[0].suit, trick[place]) for seat in self.later)
        return score + holds * self.worths[(view.leader + place) % 3].of(penalty + dropped)

    def worth_keeping(self, card: Card) -> float:
        """High cards and trumps take later tricks, and a jack is a burden."""
        penalty = penalty_of(self.view, card)
        height = card.rank / len(RANKS)
        return 0.6 * height * height + (0.4 if card.suit == self.view.trump else 0) - 0.4 * penalty

    def _chance_to_beat(self, seat: int, suit_led: int, best: Card, worth: int) -> float:
        cards = self.known.may_hold(seat)
        in_suit = cards & SUIT_MASKS[suit_led]
        if not in_suit:
            trumps = 0 if self.view.trump is None else cards & SUIT_MASKS[self.view.trump]
            return 0.8 if trumps and worth > 0 else 0.0
        higher = (in_suit >> best.code).bit_count() if best.suit == suit_led else 0
        lower = in_suit.bit_count() - higher
        if worth <= 0:
            return 0.5 / (1 << lower) if higher else 0.0
        return 0.9 - 0.9 / (1 << higher)

    def _jack_threat(self, seat: int, suit_led: int, best: Card) -> float:
        """The penalty that a later player may be expected to drop on the card that is winning."""
        cards = self.known.may_hold(seat)
        in_suit = (cards & SUIT_MASKS[suit_led]).bit_count()
        threat = 0.0
        for jack, penalty in zip(JACKS, self.view.rules.jacks, strict=True):
            if not cards & jack.bit:
                continue
            if jack.suit == suit_led:
                threat += 0.45 * penalty if best.suit != suit_led or best.rank > JACK else 0
            elif jack.suit != self.view.trump:
                threat += 0.45 * penalty / (1 << in_suit)
        return threat
