"""The named pieces of an observation."""

from math import prod
from typing import NamedTuple

from knaves.engine.cards import DECK, SUITS

CARD_COUNT = len(DECK)


class Piece(NamedTuple):
    """A shape, and the bounds of its numbers."""

    shape: tuple[int, ...]
    lowest: int = 0
    highest: int = 1

    @property
    def size(self) -> int:
        return prod(self.shape)


def trick_pieces(seats: int) -> dict[str, Piece]:
    """The pieces that every trick-taking game has."""
    return {
        "leader": Piece((seats,)),
        "trick": Piece((seats, CARD_COUNT)),
        "played": Piece((seats, CARD_COUNT)),
        "off_suit": Piece((seats, len(SUITS))),
    }
