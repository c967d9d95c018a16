"""Counts each measure of a reason from a playout's events, sharing no code with the counts in `knaves.players`."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from knaves.engine.cards import ACE, CARDS, JACK, SUIT_MASKS, Card
from knaves.engine.events import Event
from knaves.engine.view import View


class Turn(NamedTuple):
    seat: int
    action: str
    hands: tuple[int, ...]  # As bit sets, before the action.
    legal: tuple[str, ...]


class Recount:
    """One playout from the view's decision on. Each measure is a method."""

    def __init__(self, view: View, turns: Sequence[Turn], events: Sequence[Event], start: Any, end: Any) -> None:
        self.view, self.seat, self.turns, self.events, self.end = view, view.seat, turns, events, end
        self.added = [after - before for after, before in zip(end.points, start.points, strict=True)]

    def of_kind(self, kind: str) -> list[Event]:
        return [event for event in self.events if event.kind == kind]

    @cached_property
    def gathered(self) -> list[Event]:
        return self.of_kind("trick")

    def wins_deal(self) -> bool:
        return self.of_kind("deal_over")[0].seat == self.seat


class KnavesRecount(Recount):
    def wins_trick(self) -> bool:
        return self.gathered[0].seat == self.seat

    def _winning_card(self, trick: Event) -> Card:
        return trick.cards[(trick.seat - trick.values[0]) % 3]

    def is_trumped(self, trump: int) -> bool:
        return not self.wins_trick() and self._winning_card(self.gathered[0]).suit == trump

    def takes_jack(self, seat: int, suit: int) -> bool:
        jack = CARDS["J" + "SHDC"[suit]]
        return any(trick.seat == seat and jack in trick.cards for trick in self.gathered)

    def jack_dropped(self, suit: int, rival: int | None) -> bool:
        trick = self.gathered[0]
        players = [
            (trick.values[0] + place) % 3
            for place, card in enumerate(trick.cards)
            if (card.rank, card.suit) == (JACK, suit)
        ]
        return self.wins_trick() and any(player != self.seat and rival in (None, player) for player in players)

    def wins_later(self, card: Card) -> bool:
        return any(self._winning_card(trick) == card for trick in self.gathered[1:])

    def tricks(self, seat: int) -> int:
        return sum(trick.seat == seat for trick in self.gathered)

    def revoked(self) -> bool:
        return bool(self.turns[0].hands[self.view.subject] & SUIT_MASKS[self.view.trick[0].suit])

    def honest(self) -> bool:
        return not self.revoked()

    def net_points(self, penalties: Sequence[int]) -> int:
        return self.added[self.seat]


class ToepenRecount(Recount):
    def loses_deal(self) -> bool:
        return not self.wins_deal()

    @cached_property
    def _last_trick(self) -> list[Turn]:
        """Its cards, if it is led during the playout."""
        cards = [turn for turn in self.turns if turn.action in CARDS and turn.hands[turn.seat].bit_count() == 1]
        return [] if self.view.tricks_played == 3 and self.view.trick else cards

    def leads_last(self) -> bool:
        return bool(self._last_trick) and self._last_trick[0].seat == self.seat

    def cannot_follow(self) -> bool:
        return any(not lead.hands[self.seat] & SUIT_MASKS[CARDS[lead.action].suit] for lead in self._last_trick[:1])

    def is_beaten(self) -> bool:
        own = [turn.action for turn in self._last_trick if turn.seat == self.seat]
        return bool(own) and own[0][1] == self._last_trick[0].action[1] and not self.wins_deal()

    def wins_with(self, card: Card) -> bool:
        return self.wins_deal() and any(turn.action == card for turn in self._last_trick)

    def folds(self) -> bool:
        return any(turn[:2] == (self.seat, "fold") for turn in self.turns)

    def rivals_fold(self) -> bool:
        return self.wins_deal() and all(turn.action == "fold" for turn in self.turns[1:])

    @cached_property
    def _verdict(self) -> Event | None:
        """Of a challenge to the exchange in question."""
        answers = self.turns[1:] if self.turns[0].action == "exchange" else self.turns
        spoken = next(turn.action for turn in answers if turn.action != "pass")
        return self.of_kind("verdict")[0] if spoken == "challenge" else None

    def challenged(self) -> bool:
        return self._verdict is not None

    def loses_challenge(self) -> bool:
        return self._verdict is not None and self._verdict.seat == self.seat

    def wins_challenge(self) -> bool:
        return self._verdict is not None and self._verdict.seat != self.seat

    def lives(self) -> int:
        return self.added[self.seat]

    def rival_lives(self) -> int:
        return sum(self.added) - self.lives()


class KnightRecount(Recount):
    def _actions(self, seat: int) -> list[str]:
        return [turn.action for turn in self.turns if turn.seat == seat]

    def goes_out_at_once(self) -> bool:
        return self.wins_deal() and not self._actions(1 - self.seat)

    def must_draw(self) -> bool:
        return self._actions(self.seat)[1:2] == ["draw"]

    def rival_must_draw(self) -> bool:
        return self._actions(1 - self.seat)[:1] == ["draw"]

    def cards_drawn(self) -> int:
        return sum(event.seat == self.seat for event in self.of_kind("received"))

    def rival_cards_drawn(self) -> int:
        return len(self.of_kind("received")) - self.cards_drawn()

    def saved_by_ace(self) -> bool:
        aces = {card for card in self.view.hand if card.rank == ACE}
        for place, turn in enumerate(self.turns):
            if turn.seat == self.seat:
                if place and aces and all(action[0] == "A" for action in turn.legal):
                    return True
                aces.discard(turn.action[:2])
        return False

    def left_with(self, card: Card) -> bool:
        return card in self.end.hand(self.seat)

    def points_won(self) -> int:
        return self.added[self.seat]

    def points_lost(self) -> int:
        return self.added[1 - self.seat]

    def net_points(self) -> int:
        return self.points_won() - self.points_lost()


RECOUNTS = {
    "knaves": KnavesRecount,
    "knaves13": KnavesRecount,
    "toepen": ToepenRecount,
    "knight": KnightRecount,
    "rush": KnightRecount,
}
