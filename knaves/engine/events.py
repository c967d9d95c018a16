"""What happens in a deal, and who may see it."""

from collections.abc import Sequence
from typing import NamedTuple

from knaves.engine.cards import Card

# A result is followed by at most one event for each seat, and by the four that close a deal.
_LONGEST_ENDING = 13


class Event(NamedTuple):
    """One thing said, played or announced. A private event is seen by its `seat` alone.

    Every action makes exactly one public event, whose `action` is its spelling; in all others `action` is empty.
    Each game's module lists its own kinds. These are common to all:

    deal        seat: the dealer; values: the deal's number, from 1
    hand        private; cards: a hand just received
    result      the deal was cut short here, because a record gives only its result
    deal_over   seat: who won the deal, if the game has such; values: what it added to each score
    totals      values: the scores after the deal
    match_over  values: the winners
    """

    kind: str
    seat: int | None = None
    action: str = ""
    cards: tuple[Card, ...] = ()
    values: tuple[int, ...] = ()
    text: str = ""
    private: bool = False


def is_cut_short(events: Sequence[Event]) -> bool:
    """Whether a deal's events end with a result that a record gave, in place of the rest of the play."""
    return any(event.kind == "result" for event in events[-_LONGEST_ENDING:])
