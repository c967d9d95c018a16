"""What one seat knows, in any game."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from itertools import chain
from typing import Any, ClassVar

from knaves.engine.cards import Card
from knaves.engine.events import Event
from knaves.engine.history import History
from knaves.engine.options import Rules


@dataclass(frozen=True, kw_only=True)
class View:
    """All that a seat knows and nothing else. Each game's view adds what its table shows.

    >>> import knaves
    >>> view = knaves.new_match("toepen", seed=7).view(0)
    >>> view.hand, view.stake, view.legal_actions()
    (('9S', 'QS', 'QD', 'JD'), 1, ('keep', 'exchange'))
    >>> view.sample(seed=1).view(0) == view
    True
    """

    game: str
    rules: Rules
    seat: int
    to_move: int | None
    phase: str
    deal_number: int
    dealer: int
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    legal: tuple[str, ...]
    deal_events: tuple[Event, ...] = field(repr=False)
    past_events: History[tuple[Event, ...]] = field(repr=False)  # one entry for each earlier deal
    # Supplied by the match, because building a match takes code from a higher layer.
    sampler: Callable[["View", int | None], Any] = field(repr=False, compare=False)
    # Set if the view comes straight from a record with unseen cards: the view without anything made up, or the reason
    # why the record does not give all that the seat knew. It is no field, so it plays no part in comparing views.
    as_recorded: ClassVar["View | str | None"] = None

    @property
    def events(self) -> tuple[Event, ...]:
        """All that this seat has seen in the match."""
        return (*chain.from_iterable(self.past_events), *self.deal_events)

    def legal_actions(self) -> tuple[str, ...]:
        """In a fixed order; empty when it is another seat's turn."""
        return self.legal

    def sample(self, seed: int | None = None) -> Any:
        """A whole `Match` that gives this seat an equal view, with the unseen cards dealt by the seed."""
        return self.sampler(self, seed)

    def to_dict(self) -> dict[str, Any]:
        """The view in JSON's types: every field by its name, with `rules` as in a record and all `events`."""
        shown = {item.name: getattr(self, item.name) for item in fields(self) if item.repr}
        events = [{name: _plain(value) for name, value in event._asdict().items()} for event in self.events]
        return {name: _plain(value) for name, value in shown.items()} | {"events": events}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Rules):
        return value.spelled()
    return str(value) if isinstance(value, str) else value
