"""What is known of where a deal's cards lay, in a form that one sampler can deal from for any game.

Each game's `evidence.py` works this out from events. A seat's events are complete. A record's may have blanks, where
its writer did not see or note something: an event then lacks its cards, values or text, and proves less.
"""

from collections.abc import Sequence
from typing import NamedTuple

from knaves.engine._hands import cards_of


class Quota(NamedTuple):
    """Between `least` and `most` of a bit set of cards lie in a run of places, such as a hand.

    The places in the run that allow more than one card must all allow the same cards.
    """

    places: range
    cards: int
    least: int
    most: int


class Shuffle(NamedTuple):
    """For each place in a shuffled pack, the bit set of cards that may lie there.

    A deal's first shuffle has each seat's hand in turn and then the stock. Any later ones are reshuffled stocks.
    """

    allowed: Sequence[int]
    quotas: Sequence[Quota] = ()


def hand_places(known: int, allowed: int, size: int) -> list[int]:
    """The places of a hand that has the known cards, and otherwise only allowed ones."""
    if known.bit_count() > size:
        return [0] * size  # No cards fit.
    return [card.bit for card in cards_of(known)] + [allowed] * (size - known.bit_count())
