"""The hidden outcomes that every trick-taking game has: who won a trick to which a forgotten card was played."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, ClassVar

from knaves.engine._hands import cards_of
from knaves.engine.card_words import suit_name
from knaves.engine.cards import RANKS, SUIT_MASKS, Card
from knaves.engine.events import Event
from knaves.games.deal import Deal
from knaves.games.hidden_outcomes import UNSPOKEN_ACTIONS, Doubt, HiddenOutcomes, PlayedLine
from knaves.support.language import gettext

# These are taken in a fixed order after a knock, so they need no seat.
_ANSWERS = ("stay", "fold")


class HiddenTricks(HiddenOutcomes):
    ranks: ClassVar[str] = RANKS

    @property
    def may_revoke(self) -> bool:
        return False

    def possible_trumps(self, line: PlayedLine) -> Collection[int | None]:
        return (None,)

    def is_worth_known(self, line: PlayedLine, trick: Sequence[int], winner: int, *, is_last: bool) -> bool:
        """Whether a trick scores the same whichever of these cards were in it. `winner` is a place in the trick."""
        return True

    def ways_to_play(self, deal: Deal[Any], cards: Sequence[Card], played_later: int) -> Sequence[str]:
        led = SUIT_MASKS[deal.face_up()[0].suit] if deal.face_up() else 0
        if played_later & led and not self.may_revoke:
            return [card for card in cards if card.bit & led]
        return sorted(cards, key=lambda card: not card.bit & led)

    def why_not_held(self, deal: Deal[Any], seat: int, card: Card, name: Callable[[int], str]) -> str | None:
        led = None
        for event in deal.events:
            if event.kind == "trick":
                led = None
            elif event.kind == "play" and event.seat is not None:
                played = event.cards[0]
                led = played.suit if led is None else led
                if played == card and not card.bit & deal.hands[event.seat]:
                    return gettext("{name} has already played {card}", name=name(event.seat), card=card)
                if event.seat == seat and played.suit != led == card.suit and not self.may_revoke:
                    return gettext(
                        "{name} did not follow {suit} earlier, and so holds none", name=name(seat), suit=suit_name(led)
                    )
        return None

    def doubts(self, line: PlayedLine) -> Iterator[Doubt]:
        actions = [event for event in line.deal.events if event.action]
        trick: dict[int | None, int] = {}  # By seat, in the order of play, the cards that each may have laid.
        tricks = 0
        for count, event in line.counted_events():
            if event.kind in ("play", "correct"):
                trick[event.seat] = line.forgotten.get(count, event.cards[0].bit)
            elif event.kind == "take_back":
                del trick[event.seat]
            elif event.kind == "trick":
                tricks += 1
                cards, is_last = list(trick.values()), tricks == self.engine.hand_size
                if self._has_several_winners(line, cards) and not _winner_is_written(line, actions, count, is_last):
                    yield Doubt(count, hides_turn=True)
                if not self.is_worth_known(line, cards, list(trick).index(event.seat), is_last=is_last):
                    yield Doubt(count, hides_turn=False)
                trick = {}

    def _has_several_winners(self, line: PlayedLine, trick: Sequence[int]) -> bool:
        winners = set()
        for trump in self.possible_trumps(line):
            for led in (suit for suit, cards in enumerate(SUIT_MASKS) if cards & trick[0]):
                choices = [trick[0] & SUIT_MASKS[led], *trick[1:]]
                strengths = [[self._strength(card, led, trump) for card in cards_of(cards)] for cards in choices]
                to_beat = max(map(min, strengths))
                winners |= {place for place, own in enumerate(strengths) if max(own) >= to_beat}
        return len(winners) > 1

    def _strength(self, card: Card, led: int, trump: int | None) -> tuple[bool, bool, int]:
        return card.suit == trump, card.suit == led, self.ranks.index(card[0])


def _winner_is_written(line: PlayedLine, actions: Sequence[Event], count: int, is_last: bool) -> bool:
    """Whether the record shows who won the trick that ended with this action, by who leads or deals next."""
    if is_last:
        return line.next_dealer_is_written and count <= line.recorded
    for number, event in enumerate(actions[count:], start=count + 1):
        if number not in line.seated and event.action not in (*UNSPOKEN_ACTIONS, *_ANSWERS):
            return False
        if event.kind == "play":
            return True
    return line.deal.outcome is not None  # Everyone but the knocker folded, so the trick did not matter.
