"""Where unseen cards decide something in the open, such as the trump, a challenge, or whose turn it is after a draw.

A record with unseen cards is read by supposing each such outcome in turn, as events, and asking the game's `evidence`
whether any cards fit. A game's subclass lists the outcomes, and says what stays in doubt when several of them fit.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from knaves.engine._rules import Engine
from knaves.engine.cards import Card
from knaves.engine.events import Event
from knaves.games.deal import Deal, card_of

# A record may leave these out when the next action names its seat.
UNSPOKEN_ACTIONS = ("pass", "keep", "stand")
# The events in which a card of the stock is turned face up.
FACE_UP_EVENTS = ("turn_up", "open")
# The events that show everyone cards which no action names.
SHOWING_EVENTS = (*FACE_UP_EVENTS, "verdict", "reveal")


class PlayedLine(NamedTuple):
    """One way that a deal may have gone, and how much of it is written. Actions count from 1, with unwritten passes."""

    deal: Deal[Any]
    recorded: int  # How many of its actions are the record's. Any more are a variation.
    sure_before: int  # The actions before this one had the same effect in every deal that fits.
    seated: Collection[int]  # The actions whose seat is written.
    judged: Collection[int]  # The actions whose verdict is written.
    forgotten: Mapping[int, int]  # For each forgotten card that cannot be deduced, the cards that it may be.
    written_cards: int  # The cards whose place is written, as a bit set.
    face_up_is_open: bool  # Whether a face-up card is unknown in a way that changes the play.
    trump_is_written: bool
    next_dealer_is_written: bool
    highest_score: int  # No seat in the match began the deal with more.
    is_fitted: bool  # Whether the unseen cards were chosen to fit the record, rather than left to the seed's order.

    def counted_events(self) -> Iterator[tuple[int, Event]]:
        """Each event, with the number of actions that have been taken by then."""
        count = 0
        for event in self.deal.events:
            count += bool(event.action)
            yield count, event


class Doubt(NamedTuple):
    """Once `after` actions are taken, the scores are not known. With `hides_turn`, nor is whose turn it is."""

    after: int
    hides_turn: bool


def needs_cards(action: str) -> bool:
    """Whether the hand decides if the action is legal."""
    return card_of(action) is not None or action in ("signal", "draw")


class HiddenOutcomes:
    """The defaults suit a game in which nothing but the cards played is ever shown."""

    # How many cards of the stock are received together.
    stock_group: ClassVar[int] = 1
    # Whether the scores can change before the deal is over.
    scores_during_deal: ClassVar[bool] = False

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def attempts(self, events: Sequence[Event]) -> int:
        """How many samples to replay before concluding that none fits. One is enough if the evidence is exact."""
        return 300

    def as_recorded(self, event: Event) -> Sequence[Event]:
        """What a record's actions tell of an event, with a blank wherever unseen cards decide."""
        if event.private:
            return ()
        if event.kind == "verdict":
            return (Event("verdict", event.values[0], values=event.values[:1]),)
        return (Event(event.kind, event.seat),) if event.kind in SHOWING_EVENTS else (event,)

    def usual_readings(self, blank: Event) -> Sequence[Event]:
        """What to assume of an announcement that the record does not give, the likeliest first."""
        return ()

    def as_usually_heard(self, event: Event, known_cards: Collection[Card]) -> Event | None:
        """An announcement about a hand that has unknown cards, as its known cards alone would have made it."""
        return event

    def assumptions(
        self, events: Sequence[Event], fits: Callable[[Sequence[Event], str], bool], name: Callable[[int], str]
    ) -> Iterator[str]:
        """The usual readings that the reader should be told of. `fits` tests some events in a phase."""
        yield from ()

    def movers(self, deal: Deal[Any]) -> Sequence[int]:
        """The seats that may be the next to act, whatever the unseen cards."""
        return () if deal.to_move is None else (deal.to_move,)

    def verdicts(self, action: str) -> Sequence[str]:
        """The outcomes of a legal action that must each be tried. An empty one leaves the outcome open."""
        return ("",)

    def supposing(self, deal: Deal[Any], seat: int, action: str, verdict: str) -> Sequence[Event]:
        """The events that would tell of the action, enough for `evidence` to find cards that allow it."""
        card = card_of(action)
        kind = "play" if card and action.startswith(card) else action.partition(":")[0]
        return (Event(kind, seat, action, (card,) if card else ()),)

    def alike_when_face_up(self, card: Card) -> int:
        """The bit set of cards that have the same effect as this one when they are turned up."""
        return card.bit

    def ways_to_play(self, deal: Deal[Any], cards: Sequence[Card], played_later: int) -> Sequence[str]:
        """The actions that a forgotten card may have been, the likeliest first.

        `played_later` are the cards that the record has the same seat play afterwards.
        """
        return cards

    def why_not_held(self, deal: Deal[Any], seat: int, card: Card, name: Callable[[int], str]) -> str | None:
        """Which earlier action shows that the seat does not hold the card, in words."""
        return None

    def most_added(self, deal: Deal[Any]) -> int:
        """The most that these actions can add to one score, whatever the unseen cards. For `play_heeds_scores`."""
        return 0

    def play_heeds_scores(self, deal: Deal[Any], highest_score: int) -> bool:
        """Whether other scores, none above the highest, could change who is asked what in this deal."""
        return False

    def doubts(self, line: PlayedLine) -> Iterator[Doubt]:
        if line.sure_before <= len(line.deal.actions()) and (line.forgotten or line.face_up_is_open):
            yield Doubt(line.sure_before, hides_turn=True)
