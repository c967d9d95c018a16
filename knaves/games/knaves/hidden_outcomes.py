"""What unseen cards decide in the open in Knaves: the trump, and whether a call was right."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from knaves.engine.cards import DECK, JACK, SUIT_MASKS, Card, mask_of
from knaves.engine.events import Event
from knaves.games.deal import Deal
from knaves.games.hidden_outcomes import Doubt, PlayedLine
from knaves.games.hidden_tricks import HiddenTricks
from knaves.games.knaves.options import KnavesRules
from knaves.support.language import gettext

_JACKS = mask_of(card for card in DECK if card.rank == JACK)


class KnavesHiddenOutcomes(HiddenTricks):
    """A plain `call` is not tried both ways, since its verdict changes nothing but the points."""

    def attempts(self, events: Sequence[Event]) -> int:
        return 1

    @property
    def _rules(self) -> KnavesRules:
        assert isinstance(self.engine.rules, KnavesRules)
        return self.engine.rules

    @property
    def may_revoke(self) -> bool:
        return self._rules.table_penalties

    def usual_readings(self, blank: Event) -> Sequence[Event]:
        return (blank._replace(text="wrong"),) if blank.kind == "verdict" and not blank.text else ()

    def assumptions(
        self, events: Sequence[Event], fits: Callable[[Sequence[Event], str], bool], name: Callable[[int], str]
    ) -> Iterator[str]:
        for index, event in enumerate(events):
            if self.usual_readings(event) and all(
                fits([*events[:index], event._replace(text=verdict), *events[index + 1 :]], "")
                for verdict in ("wrong", "revoke")
            ):
                yield gettext(
                    "a call against {name} is taken to be wrong: write call:revoke for one that was right",
                    name=name(event.values[0]),
                )

    def supposing(self, deal: Deal[Any], seat: int, action: str, verdict: str) -> Sequence[Event]:
        if action.startswith("correct") and deal.phase != "correct":
            return ()
        events = super().supposing(deal, seat, action, verdict)
        accused = deal.table(seat)["subject"] if verdict else None
        return (*events, Event("verdict", accused, values=(accused,), text=verdict)) if accused is not None else events

    def alike_when_face_up(self, card: Card) -> int:
        suit = SUIT_MASKS[card.suit]
        if self._rules.indicator_jack == "aside":
            return suit
        return card.bit if card.rank == JACK else suit & ~_JACKS

    def possible_trumps(self, line: PlayedLine) -> Collection[int | None]:
        if line.face_up_is_open and not line.trump_is_written:
            return (*range(len(SUIT_MASKS)), None)
        return (line.deal.table(0)["trump"],)

    def is_worth_known(self, line: PlayedLine, trick: Sequence[int], winner: int, *, is_last: bool) -> bool:
        if is_last and line.face_up_is_open and self._rules.indicator_jack == "last_trick":
            return False
        return not any(cards & _JACKS and cards.bit_count() > 1 for cards in trick)

    def doubts(self, line: PlayedLine) -> Iterator[Doubt]:
        yield from super().doubts(line)
        for count, event in line.counted_events():
            if self.may_revoke and sum(bool(line.forgotten.get(count, 0) & suit) for suit in SUIT_MASKS) > 1:
                # Who is asked to correct or to call depends on whether the card followed suit.
                yield Doubt(count, hides_turn=True)
            if event.kind == "verdict" and count not in line.judged:
                is_assumed = count <= line.recorded and not line.forgotten
                if not is_assumed and mask_of(line.deal.layout.hands[event.values[0]]) & ~line.written_cards:
                    yield Doubt(count, hides_turn=False)
