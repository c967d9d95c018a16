"""What the events of a deal of Toepen prove about unseen cards: voids, signals, tens, and challenged discards."""

from collections.abc import Sequence
from dataclasses import dataclass

from knaves.engine.cards import SUIT_MASKS, TOEPEN_DECK, mask_of
from knaves.engine.events import Event
from knaves.engine.evidence import Quota, Shuffle, hand_places
from knaves.games.toepen._rules import SIGNAL_COUNT
from knaves.games.toepen.options import HAND_SIZE, ToepenRules

_DECK = mask_of(TOEPEN_DECK)
_PICTURES, _JACKS, _SEVENS, _TENS = (
    mask_of(card for card in TOEPEN_DECK if card[0] in ranks) for ranks in ("JQKA", "J", "7", "T")
)
# The places of a quota are filled in once it is known where the hand lay in the pack.
_TOO_FEW_TENS_TO_ANNOUNCE = Quota(range(0), _TENS, least=0, most=SIGNAL_COUNT - 1)


@dataclass
class _Hand:
    """Four cards that were received together. The first three fields are bit sets of cards."""

    known: int = 0
    played: int = 0
    barred: int = 0  # None of its unknown cards is one of these.
    announced: Quota | None = _TOO_FEW_TENS_TO_ANNOUNCE  # How many tens or jacks it has.
    verdict: str = ""  # `bluff` or `honest`, if that is known but the challenged cards are not.


def _read_hands(seats: int, events: Sequence[Event]) -> list[_Hand]:
    """The hands that were dealt, and then those taken from the stock."""
    hands = [_Hand() for _ in range(seats)]
    held, discards, led = list(hands), _Hand(), 0
    for event in events:
        if event.seat is None:
            continue
        hand, cards = held[event.seat], mask_of(event.cards)
        match event.kind:
            case "hand":
                hand.known |= cards
            case "tens" if not event.values:
                hand.announced = None
            case "tens" if count := event.values[0]:
                hand.announced = Quota(range(0), _TENS, least=count, most=count)
            case "signal" if hand.known.bit_count() < HAND_SIZE:
                gone = (hand.played & _JACKS).bit_count()
                least = gone + (event.values[0] if event.values else SIGNAL_COUNT)
                hand.announced = Quota(range(0), _JACKS, least, most=least if event.values else HAND_SIZE)
            case "exchange":
                discards, held[event.seat] = hand, _Hand()
                hands.append(held[event.seat])
            case "verdict":
                discards.known |= cards
                discards.verdict = "" if cards else event.text
            case "play":
                hand.known |= cards
                hand.played |= cards
                led = led or SUIT_MASKS[event.cards[0].suit]
                hand.barred |= 0 if cards & led else led
            case "trick":
                led = 0
    return hands


def _constraints(hand: _Hand, places: range, rules: ToepenRules) -> tuple[list[int], list[Quota]]:
    """The sampler needs the quotas of one hand not to overlap, so any that follows from another is left out."""
    allowed, quota = _DECK & ~hand.barred, hand.announced and hand.announced._replace(places=places)
    signalled = quota.cards if quota and quota.least else 0
    quotas = []
    if hand.verdict == "bluff" and signalled != _TENS:
        quotas.append(Quota(places, _DECK & ~_PICTURES, least=1, most=HAND_SIZE))
    elif hand.verdict == "honest" and rules.laundry != "seven":
        allowed &= _PICTURES
    elif hand.verdict == "honest":
        allowed &= _PICTURES | _SEVENS
        if not signalled:
            quota = Quota(places, _PICTURES, least=HAND_SIZE - 1, most=HAND_SIZE)
    return hand_places(hand.known, allowed, HAND_SIZE), [*quotas, quota] if quota else quotas


def _hand_order(rules: ToepenRules, lost: Sequence[int]) -> list[int]:
    """The pack's groups of four, in the order received. The hands of players who are out go under the stock."""
    return [*range(len(TOEPEN_DECK) // HAND_SIZE), *(seat for seat in range(rules.seats) if lost[seat] >= rules.lives)]


def toepen_evidence(rules: ToepenRules, lost: Sequence[int], events: Sequence[Event]) -> Shuffle:
    """`lost` are the lives lost before the deal."""
    places, quotas = [_DECK] * len(TOEPEN_DECK), []
    hands = zip(_hand_order(rules, lost), _read_hands(rules.seats, events), strict=False)
    for number, (group, hand) in enumerate(hands):
        if number >= rules.seats or lost[number] < rules.lives:
            start, end = group * HAND_SIZE, (group + 1) * HAND_SIZE
            places[start:end], hand_quotas = _constraints(hand, range(start, end), rules)
            quotas += hand_quotas
    return Shuffle(places, quotas)
