"""The house rules of A Knight and Rush Knight."""

from dataclasses import dataclass
from typing import ClassVar

from knaves.engine.cards import DECK, RANKS, SUITS, Card
from knaves.engine.options import Rules, number, one_of
from knaves.support.language import N_

MATCH_TYPES = ("rank", "suit", "colour")
COLOURS = ("red", "black")
_DECK_SIZES = (52, 48, 36)
_DECK_MEANING = N_("the whole deck, no twos, or no twos to fives")


@dataclass(frozen=True)
class KnightRules(Rules):
    rush: ClassVar[bool] = False
    target: int = number(100, 1, 500, N_("the points that take a game"))
    games: int = one_of(3, (1, 3, 5, 7, 9), N_("the match is the best of this many games"))
    deck: int = one_of(52, _DECK_SIZES, _DECK_MEANING)

    @property
    def seats(self) -> int:
        return 2

    def cards(self) -> tuple[Card, ...]:
        return tuple(card for card in DECK if card.rank >= len(RANKS) - self.deck // 4)

    def score_range(self) -> range:
        return range(self.target)

    def terms(self) -> tuple[str, ...]:
        """All that an ace may name."""
        return COLOURS if self.rush else (*SUITS, *COLOURS, *RANKS[-self.deck // 4 :])


@dataclass(frozen=True)
class RushRules(KnightRules):
    rush: ClassVar[bool] = True
    deck: int = one_of(36, _DECK_SIZES, _DECK_MEANING)
