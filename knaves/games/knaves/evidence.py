"""What the events of a deal of Knaves prove about the cards that have not been seen.

An unseen card has been in the same place for the whole deal. So all that can be known about such cards is, for each
hand and suit, that the hand has none of them or that it has at least one.
"""

from collections.abc import Sequence

from knaves.engine._rules import Engine
from knaves.engine.cards import SUIT_MASKS, Card, mask_of
from knaves.engine.events import Event
from knaves.engine.evidence import Quota, Shuffle, hand_places
from knaves.games.knaves.view import KnavesView

ALL_CARDS = sum(SUIT_MASKS)
_SEATS = 3


class Knowledge:
    """What follows from some events. Each list has a bit set of cards for each seat. A suit counts as all its cards.

    out       the cards that are in a rival's hand, or undealt
    dealt     the cards that a seat is known to have been dealt
    played    the cards that a seat has played and not taken back
    held      the cards that everyone has seen in a seat's hand, and that are still there
    voids     the suits that a seat has failed to follow, and has not been seen to hold since
    proved    those of its voids that a wrong call has proved
    owed      the suits of which a seat is known to hold some card
    revokers  the seats that are known to have revoked
    """

    def __init__(self, events: Sequence[Event]) -> None:
        self.dealt, self.played, self.held, self.voids, self.proved, self.owed = ([0] * _SEATS for _ in range(6))
        self.revokers: set[int] = set()
        self.turned_up = ALL_CARDS  # Every card that it may be.
        self._in_hand = 0
        self._trick: dict[int, Card] = {}
        self._suit_led = 0
        self._demanded: Card | None = None
        self._wrong_calls: list[tuple[int, int]] = []
        for event in events:
            if event.kind == "turn_up":
                self.turned_up = mask_of(event.cards) or ALL_CARDS
            elif event.seat is not None:
                self._note(event, event.seat)
        self._gather_trick()
        self.is_contradictory = any(self.dealt[seat] & lacked for seat, lacked in self._wrong_calls)
        face_up = self.turned_up if self.turned_up.bit_count() == 1 else 0
        self.out = ALL_CARDS & ~(face_up | self._in_hand | self.played[0] | self.played[1] | self.played[2])

    def may_hold(self, seat: int) -> int:
        """The cards that a rival may have, if its voids are true."""
        return self.held[seat] | self.out & ~self.voids[seat] & ~self.held[seat - 1] & ~self.held[seat - 2]

    def _note(self, event: Event, seat: int) -> None:
        if self._demanded and event.kind in ("play", "show"):
            if event.action != self._demanded:  # A demand lapses only if the card's owner can follow suit.
                self._holds_suit_led(seat)
            self._demanded = None
        match event.kind:
            case "hand":
                self.dealt[seat] |= mask_of(event.cards)
                self._in_hand |= mask_of(event.cards)
            case "play":
                self._lay(seat, event.cards[0])
            case "show":
                self._see(seat, event.cards[0])
            case "take_back":
                self._see(seat, self._trick.pop(seat))
            case "correct":
                self._see(seat, self._trick[seat])
                self._lay(seat, event.cards[0])
            case "trick":
                self._gather_trick()
            case "demand" if event.cards:
                self._demanded = event.cards[0]
            case "verdict" if event.text == "revoke":
                self.revokers.add(event.values[0])
                self._holds_suit_led(event.values[0])
            case "verdict" if event.text == "wrong":
                accused = event.values[0]
                self.proved[accused] |= self._suit_led
                self._wrong_calls.append((accused, self._suit_led & ~self.played[accused]))

    def _gather_trick(self) -> None:
        for seat, card in self._trick.items():
            if card.bit & self._suit_led:
                continue
            if (self.held[seat] | self.owed[seat]) & self._suit_led:
                self.revokers.add(seat)
            else:
                self.voids[seat] |= self._suit_led
        self._trick = {}

    def _holds_suit_led(self, seat: int) -> None:
        self.owed[seat] |= self._suit_led
        self._lift_void(seat, self._suit_led)

    def _lift_void(self, seat: int, suit: int) -> None:
        if self.voids[seat] & suit:
            self.revokers.add(seat)
            self.voids[seat] &= ~suit

    def _see(self, seat: int, card: Card) -> None:
        self.dealt[seat] |= card.bit
        self.held[seat] |= card.bit
        self.played[seat] &= ~card.bit
        self._lift_void(seat, SUIT_MASKS[card.suit])

    def _lay(self, seat: int, card: Card) -> None:
        suit = SUIT_MASKS[card.suit]
        if not self._trick:
            self._suit_led = suit
        self._trick[seat] = card
        self._lift_void(seat, suit)
        self.dealt[seat] |= card.bit
        self.played[seat] |= card.bit
        self.held[seat] &= ~card.bit
        self.owed[seat] &= ~suit


def read_knowledge(view: KnavesView) -> Knowledge:
    return Knowledge(view.deal_events)


def knaves_evidence(engine: Engine, events: Sequence[Event], *, may_revoke: bool) -> Shuffle:
    """Where revokes are possible, failing to follow suit proves nothing by itself."""
    known, size = Knowledge(events), engine.hand_size
    unseen = 0 if known.is_contradictory else known.out & ~(known.held[0] | known.held[1] | known.held[2])
    places: list[int] = []
    quotas: list[Quota] = []
    for seat, dealt in enumerate(known.dealt):
        hand, unplayed = range(len(places), len(places) + size), dealt & ~known.played[seat]
        owed = [suit for suit in SUIT_MASKS if suit & known.owed[seat] and not suit & unplayed]
        quotas += [Quota(hand, suit & unseen, 1, size) for suit in owed]
        places += hand_places(dealt, unseen & ~(known.proved if may_revoke else known.voids)[seat], size)
    places.append(known.turned_up if known.turned_up.bit_count() == 1 else known.turned_up & unseen)
    return Shuffle(places + [unseen] * (ALL_CARDS.bit_count() - len(places)), quotas)
