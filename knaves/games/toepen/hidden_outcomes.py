"""What unseen cards decide in the open in Toepen: how a challenge came out, and how many tens or jacks a hand had."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from knaves.engine.cards import JACK, TEN, TOEPEN_DECK, TOEPEN_RANKS, Card, mask_of
from knaves.engine.events import Event
from knaves.games.deal import Deal
from knaves.games.hidden_outcomes import Doubt, PlayedLine
from knaves.games.hidden_tricks import HiddenTricks
from knaves.games.toepen._rules import SIGNAL_COUNT
from knaves.games.toepen.options import HAND_SIZE

_JACKS = mask_of(card for card in TOEPEN_DECK if card.rank == JACK)


class ToepenHiddenOutcomes(HiddenTricks):
    ranks = TOEPEN_RANKS
    stock_group = HAND_SIZE
    scores_during_deal = True

    def attempts(self, events: Sequence[Event]) -> int:
        # Where one seven is honest, the evidence for a bluff still allows that hand, and only a replay rules it out.
        return 60 if any(event.text == "bluff" for event in events) else 1

    def as_recorded(self, event: Event) -> Sequence[Event]:
        if event.kind == "hand":
            return (Event("tens", event.seat),)
        if event.kind == "signal":
            return (event._replace(values=()),)
        return () if event.kind == "tens" else super().as_recorded(event)

    def usual_readings(self, blank: Event) -> Sequence[Event]:
        """A hand has the fewest tens to announce, and the fewest jacks to signal, that the record allows."""
        counts = {"tens": (0, SIGNAL_COUNT), "signal": (SIGNAL_COUNT,)}.get(blank.kind, ())
        return () if blank.values else [blank._replace(values=(count,)) for count in counts]

    def as_usually_heard(self, event: Event, known_cards: Collection[Card]) -> Event | None:
        if event.kind == "tens":
            count = sum(card.rank == TEN for card in known_cards)
            return event._replace(values=(count,)) if count >= SIGNAL_COUNT else None
        return event._replace(values=(SIGNAL_COUNT,)) if event.kind == "signal" else event

    def verdicts(self, action: str) -> Sequence[str]:
        return ("bluff", "honest") if action == "challenge" else ("",)

    def supposing(self, deal: Deal[Any], seat: int, action: str, verdict: str) -> Sequence[Event]:
        events = super().supposing(deal, seat, action, verdict)
        if action == "exchange":
            return (*events, Event("tens", seat))
        exchanger = deal.table(seat)["exchanger"] if verdict else None
        if exchanger is None:
            return events
        return (*events, Event("verdict", exchanger, values=(exchanger,), text=verdict))

    def is_worth_known(self, line: PlayedLine, trick: Sequence[int], winner: int, *, is_last: bool) -> bool:
        may_be_a_jack = trick[winner] & _JACKS and trick[winner] & ~_JACKS
        return not (is_last and may_be_a_jack and line.deal.rules.jack_finish != "plain")

    def doubts(self, line: PlayedLine) -> Iterator[Doubt]:
        yield from super().doubts(line)
        challenges = [
            count
            for count, event in line.counted_events()
            if event.kind == "verdict"
            and count >= line.sure_before
            and count not in line.judged
            and mask_of(event.cards) & ~line.written_cards
        ]
        if challenges:
            yield Doubt(challenges[0], hides_turn=self.play_heeds_scores(line.deal, line.highest_score))

    def most_added(self, deal: Deal[Any]) -> int:
        stake: int = deal.table(0)["stake"]
        return _challenges(deal) + stake * (2 if deal.rules.jack_finish == "double" else 1)

    def play_heeds_scores(self, deal: Deal[Any], highest_score: int) -> bool:
        # Near the last life, the scores decide who may knock, who is poor and who is out.
        return bool(highest_score + _challenges(deal) + deal.table(0)["stake"] + 1 > deal.rules.lives)


def _challenges(deal: Deal[Any]) -> int:
    return sum(event.kind == "challenge" for event in deal.events)
