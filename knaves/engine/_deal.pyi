from collections.abc import Sequence
from typing import Any, Self

from knaves.engine._rules import Engine
from knaves.engine.cards import Card
from knaves.engine.events import Event
from knaves.engine.standing import Layout, Standing

def seeded_deal(engine: Engine, standing: Standing, seed: int) -> Layout:
    """The seed's shuffle for that deal, dealt one card at a time from the dealer's left."""

class LoggedDeal:
    """A deal in play. If the layout lacks a reshuffle, the seed makes it and it is added to the layout."""

    engine: Engine
    standing: Standing  # at the start
    outcome: Standing | None  # once the deal is over
    events: list[Event]
    layout: Layout
    seed: int
    to_move: int | None
    phase: str
    legal: tuple[str, ...]
    scores: tuple[int, ...]
    points: tuple[int, ...]  # what the deal adds to each score, so far
    hands: tuple[int, ...]  # bit sets
    winner: int | None  # of a finished deal, in a game whose deals have one
    was_cut_short: bool  # by `settle`

    def __init__(self, engine: Engine, standing: Standing, layout: Layout, seed: int) -> None: ...
    def hand(self, seat: int) -> tuple[Card, ...]:
        """In the game's order."""

    def take(self, action: object) -> bool:
        """Carries the action out if it is one of `legal`, and tells whether it was."""

    def settle(self, points: Sequence[int], winner: int | None) -> None:
        """Ends the deal as it stands, with `points` as all that it adds to each score. It replaces any other ending."""

    def seen_by(self, seat: int) -> tuple[Event, ...]: ...
    def table(self, seat: int) -> dict[str, Any]:
        """The fields of the seat's view, except those that need the rest of the match."""

    def copy(self) -> Self: ...
