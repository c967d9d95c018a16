"""What unseen cards decide in the open in A Knight: each opening card, and whose turn it is after a draw."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from knaves.engine.cards import Card
from knaves.engine.events import Event
from knaves.games.deal import Deal
from knaves.games.hidden_outcomes import Doubt, HiddenOutcomes, PlayedLine
from knaves.games.knight._rules import playable_on
from knaves.support.language import gettext


def _last_action(events: Sequence[Event]) -> Event:
    return next((event for event in reversed(events) if event.action), events[0])


class KnightHiddenOutcomes(HiddenOutcomes):
    def attempts(self, events: Sequence[Event]) -> int:
        return 1

    def movers(self, deal: Deal[Any]) -> Sequence[int]:
        last = _last_action(deal.events)
        if last.kind == "draw" and last.seat is not None and deal.to_move is not None:
            return 1 - last.seat, last.seat
        return super().movers(deal)

    def assumptions(
        self, events: Sequence[Event], fits: Callable[[Sequence[Event], str], bool], name: Callable[[int], str]
    ) -> Iterator[str]:
        last = _last_action(events)
        if last.kind == "draw" and last.seat is not None and fits(events, "drawn") and fits(events, "turn"):
            yield gettext("the card that {name} drew is taken to be one that cannot be played", name=name(last.seat))

    def ways_to_play(self, deal: Deal[Any], cards: Sequence[Card], played_later: int) -> Sequence[str]:
        playable = playable_on(self.engine, deal.events)[-1]
        actions: dict[str, list[str]] = {card: [] for card in cards if card.bit & playable}
        for action in self.engine.actions:
            actions.get(action[:2], []).append(action)
        # A bare card comes last, since in A Knight it means that the declaration was forgotten as well.
        return [action for bare, *declared in actions.values() for action in declared] + list(actions)

    def why_not_held(self, deal: Deal[Any], seat: int, card: Card, name: Callable[[int], str]) -> str | None:
        if card in deal.table(seat)["pile"][1:]:
            return gettext("{card} has been played, and is still on the pile", card=card)
        for event, playable in zip(deal.events, playable_on(self.engine, deal.events), strict=True):
            if event.kind == "draw" and event.seat == seat and card.bit & playable:
                return gettext(
                    "{name} had to draw when {card} could have been played, and cannot have drawn it since",
                    name=name(seat),
                    card=card,
                )
        return None

    def doubts(self, line: PlayedLine) -> Iterator[Doubt]:
        deal, total = line.deal, len(line.deal.actions())
        for count, event in line.counted_events():
            if count in line.forgotten:
                yield Doubt(count, hides_turn=True)
            elif event.kind == "draw" and event.seat is not None and count + 1 >= line.sure_before:
                if count < total:
                    is_open = count < line.recorded and count + 1 not in line.seated
                else:
                    is_assumed = line.is_fitted and count < line.sure_before
                    is_open = not is_assumed and bool(deal.hands[event.seat] & ~line.written_cards)
                if is_open or (line.face_up_is_open and count == total):
                    yield Doubt(count, hides_turn=True)
