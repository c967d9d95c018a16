"""Toepen by rules of thumb: keep the best card for the last trick, and bet on a rough chance of taking it."""

from collections.abc import Iterable, Sequence

from knaves.engine.cards import JACK, TEN, TOEPEN_CODES, TOEPEN_DECK, Card
from knaves.games.toepen import HAND_SIZE, SIGNAL_COUNT, ToepenView, earns_exchange
from knaves.players.base import chance

KNOCKING_CHANCE = 0.6
BLUFF_KNOCK_PERCENT = 2
BLUFF_EXCHANGE_PERCENT = 12


class CardCount:
    """What a seat can count: the cards that it has not seen, and what the rivals have signalled."""

    def __init__(self, view: ToepenView) -> None:
        self.view = view
        self.rivals = [seat for seat in range(len(view.scores)) if seat != view.seat and not view.folded[seat]]
        seen = {card for event in view.deal_events for card in event.cards}
        self.unseen = [card for card in TOEPEN_DECK if card not in seen]
        self.signalled: dict[int | None, dict[int, int]] = {seat: {} for seat in range(len(view.scores))}
        for event in view.deal_events:
            if event.kind == "exchange":
                self.signalled[event.seat] = {}
            elif event.kind in ("tens", "signal"):
                rank = TEN if event.kind == "tens" else JACK
                self.signalled[event.seat] = {rank: event.values[0]}
            elif event.kind == "play" and event.cards[0].rank in self.signalled[event.seat]:
                self.signalled[event.seat][event.cards[0].rank] -= 1

    def _held_by(self, seat: int, card: Card) -> float:
        """The chance that a rival holds an unseen card."""
        signalled = self.signalled[seat]
        if card.rank in signalled:
            return min(1, signalled[card.rank] / sum(other.rank == card.rank for other in self.unseen))
        return min(1, max(0, self.view.hand_sizes[seat] - sum(signalled.values())) / max(len(self.unseen), 1))

    def master_chance(self, card: Card) -> float:
        """The chance that no rival holds a higher card of the suit."""
        safe = 1.0
        for other in self.unseen:
            if beats(other, card):
                for seat in self.rivals:
                    safe *= 1 - self._held_by(seat, other)
        return safe

    def _holds_trick(self) -> float:
        """The chance that the seat's card on the table takes this trick."""
        view = self.view
        mine = view.trick[view.trick_seats.index(view.seat)]
        if not takes(mine, view.trick):
            return 0
        return 1 if set(self.rivals) <= set(view.trick_seats) else self.master_chance(mine)

    def _gains_lead(self, spare: Iterable[Card]) -> float:
        """The chance of leading the last trick, with these cards to play before it."""
        view = self.view
        if view.seat in view.trick_seats and len(view.hand) == 1:
            return self._holds_trick()
        if len(view.hand) == 1:
            return float(view.next_player == view.seat)
        on_lead = self._holds_trick() if view.seat in view.trick_seats else float(view.leader == view.seat)
        return max(self.master_chance(card) for card in spare) * (0.5 + 0.3 * on_lead)

    def last_trick_chance(self) -> float:
        view = self.view
        if not view.hand:
            return self._holds_trick()
        best, *spare = sorted(view.hand, key=self.master_chance, reverse=True)
        if view.tricks_played == HAND_SIZE - 1 and view.trick:
            return self.master_chance(best) * takes(best, view.trick)
        return self.master_chance(best) * (0.2 + 0.8 * self._gains_lead(spare))


def beats(card: Card, other: Card) -> bool:
    return card.suit == other.suit and TOEPEN_CODES[card] > TOEPEN_CODES[other]


def takes(card: Card, trick: tuple[Card, ...]) -> bool:
    """Whether the card is, or would be, the best of a trick that has been led to."""
    return card.suit == trick[0].suit and not any(beats(other, card) for other in trick)


def fair_actions(view: ToepenView) -> Sequence[str]:
    """Toepen has no slips: a bluff is fair play."""
    return view.legal


def easy_action(view: ToepenView, seed: int) -> str:
    if view.phase == "play":
        return _card(view)
    if view.phase == "exchange":
        if "signal" in view.legal:
            # Jacks make the exchange that follows look honest, whether it is or not.
            return "signal"
        return "exchange" if _exchanges(view, seed) else "keep"
    if view.phase == "challenge":
        return "challenge" if _challenges(view, seed) else "pass"
    if view.phase == "knock":
        return "knock" if _knocks(view, seed) else "pass"
    if view.phase == "poverty":
        return "stay" if _faces_poverty(view) else "fold"
    return "stay" if _stays(view) else "fold"


def _card(view: ToepenView) -> Card:
    count = CardCount(view)
    ranked = sorted(view.hand, key=lambda card: (count.master_chance(card), TOEPEN_CODES[card] % 16))
    cards = [card for card in ranked if card in view.legal]
    if len(view.hand) == 2 and view.trick:
        # The third trick's winner names the suit of the fourth.
        return next((card for card in cards if takes(card, view.trick)), cards[0])
    return cards[0]


def _lives_left(view: ToepenView, seat: int) -> int:
    return view.rules.lives - view.scores[seat]


def _exchanges(view: ToepenView, seed: int) -> bool:
    if earns_exchange(view.hand, view.rules):
        return True
    if sum(card.rank == JACK for card in view.hand) >= SIGNAL_COUNT and _lives_left(view, view.seat) > 2:
        return not any(card.rank == TEN for card in view.hand)
    weak = all(card[0] not in "89T" for card in view.hand) and sum(card.rank < JACK for card in view.hand) == 1
    return weak and _lives_left(view, view.seat) > 2 and chance(seed, "bluff", BLUFF_EXCHANGE_PERCENT)


def _challenges(view: ToepenView, seed: int) -> bool:
    """One hand in twenty earns an exchange, so a rival who exchanges much more often is bluffing."""
    exchanges = sum(event.kind == "exchange" and event.seat == view.exchanger for event in view.events)
    if exchanges > 1 + view.deal_number // 6:
        return True
    low_cards = sum(card.rank >= JACK for card in view.hand)
    return _lives_left(view, view.seat) > 1 and chance(seed, "challenge", 15 + 10 * low_cards)


def _knocks(view: ToepenView, seed: int) -> bool:
    odds = CardCount(view).last_trick_chance()
    if odds > KNOCKING_CHANCE + 0.08 * (view.stake - 1) or odds == 1:
        return True
    return view.stake == 1 and bool(view.hand) and odds > 0 and chance(seed, "bluff", BLUFF_KNOCK_PERCENT)


def _faces_poverty(view: ToepenView) -> bool:
    """Staying risks a second life, which is worse when it is the last; but it may also put a poor player out."""
    needed = 0.55 if _lives_left(view, view.seat) == view.stake else 0.35
    return CardCount(view).last_trick_chance() > needed


def _stays(view: ToepenView) -> bool:
    if view.stake - 1 >= _lives_left(view, view.seat):
        return True
    # Staying pays from a chance of one in `stake`.
    return CardCount(view).last_trick_chance() * view.stake > 0.9
