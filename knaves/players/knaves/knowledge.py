"""What the events of a deal tell a seat about the cards that it cannot see."""

from dataclasses import dataclass, field

from knaves.cards import SUIT_MASKS, Card, mask_of
from knaves.games.events import Event
from knaves.games.knaves import KnavesView

ALL_CARDS = sum(SUIT_MASKS)


@dataclass
class Knowledge:
    """Bit sets of cards. `out` are those in rivals' hands or undealt, and `held` those seen in a seat's hand.

    `voids` are the suits that a seat has failed to follow and has not since been seen to hold. `revoked` are the
    seats that have been seen to revoke in this deal, whether or not they paid for it.
    """

    out: int
    held: list[int] = field(default_factory=lambda: [0, 0, 0])
    voids: list[int] = field(default_factory=lambda: [0, 0, 0])
    revoked: set[int] = field(default_factory=set)
    suit_led: int = 0

    def may_hold(self, seat: int) -> int:
        """The cards that a rival may have, if its voids are true."""
        return self.held[seat] | self.out & ~self.voids[seat] & ~self.held[seat - 1] & ~self.held[seat - 2]

    def note(self, event: Event, seat: int) -> None:
        match event.kind:
            case "play":
                self._lay(seat, event.cards[0])
            case "show" | "take_back":
                self._see(seat, event.cards[0])
            case "correct":
                self._see(seat, event.cards[1])
                self._lay(seat, event.cards[0])
            case "trick":
                self.note_voids(event.values[0], event.cards)
            case "verdict" if event.text == "revoke":
                self.revoked.add(seat)
                self.voids[seat] &= ~self.suit_led

    def note_voids(self, leader: int, trick: tuple[Card, ...]) -> None:
        self.suit_led = SUIT_MASKS[trick[0].suit]
        for place, card in enumerate(trick):
            seat = (leader + place) % 3
            if not (card.bit | self.held[seat]) & self.suit_led:
                self.voids[seat] |= self.suit_led

    def _see(self, seat: int, card: Card) -> None:
        self.out |= card.bit
        self.held[seat] |= card.bit
        if self.voids[seat] & card.bit:
            self.revoked.add(seat)
            self.voids[seat] &= ~SUIT_MASKS[card.suit]

    def _lay(self, seat: int, card: Card) -> None:
        self._see(seat, card)
        self.out ^= card.bit
        self.held[seat] ^= card.bit


def read_knowledge(view: KnavesView) -> Knowledge:
    known = Knowledge(ALL_CARDS ^ view.turned_up.bit)
    for event in view.deal_events:
        if event.seat is not None:
            known.note(event, event.seat)
    if view.trick and view.phase != "call":
        known.note_voids(view.leader, view.trick)
    known.out &= ~mask_of(view.hand)
    return known
