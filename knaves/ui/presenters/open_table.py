"""Any moment of any game's deal with the hands face up, for those who only look on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from knaves.engine.cards import Card
from knaves.games.deal import Deal
from knaves.matches.records import Reading
from knaves.ui.presenters import present
from knaves.ui.presenters.knight import LONGEST_OPEN_HAND
from knaves.ui.presenters.presenter import Question
from knaves.ui.presenters.wording import Names
from knaves.ui.scene import Block, Chart, Hand, SeatPanel, Tabletop, Text, Tile

# Stepping through a deal skips these actions, which are frequent and say little.
QUIET_ACTIONS = ("pass", "stand")
FACTS_BESIDE_A_HAND = ("tricks", "deal_points", "points", "games")


class _NoActions:
    """The `SeatActions` of someone who can only look."""

    plain = in_company = windows_open = False
    selected = None
    premoves = ()

    def __init__(self, names: Names) -> None:
        self.names = names

    def is_on(self, setting: str) -> bool:
        return False

    def act(self, *actions: str) -> None: ...
    def toggle_premove(self, action: str) -> None: ...
    def ask(self, question: Question) -> None: ...
    def refuse(self, reason: str) -> None: ...
    def switch(self, setting: str, title: str) -> None: ...


class OpenTable:
    """From the side of `names.seat`. Cards that the record does not give stay face down."""

    def __init__(self, reading: Reading, deal: Deal[Any], names: Names) -> None:
        self._reading, self._deal, self._names = reading, deal, names
        self.presenter = present(reading.match.view_of(deal, names.seat), _NoActions(names))

    def cards(self, seat: int) -> list[Card]:
        return [card for card in self._deal.hand(seat) if self._reading.is_seen(self._deal, card)]

    def hand(self) -> Hand:
        held = self.cards(self._names.seat)
        return Hand([Tile(card) if card in held else None for card in self.presenter.slots()])

    def log(self) -> list[str]:
        """Private events are told as `You receive`, so they are left out for someone who only watches."""
        is_own = self._names.is_you(self._names.seat)
        told = ((event, line) for event, line in self.presenter.story if is_own or not event.private)
        return [line for event, line in told if self._reading.is_seen(self._deal, *event.cards)]

    def reference(self) -> list[Block]:
        """The aim, the cards played, and the rules."""
        aim, *rules = self.presenter.rules()
        return [aim, self.presenter.played(), *rules]

    def table(self, hand: Hand, notes: Sequence[Text | Chart] = (), mover: int | None = None) -> Tabletop:
        seats = [replace(self._seat(seat), to_move=seat == mover) for seat in self._names.clockwise]
        presenter = self.presenter
        return Tabletop(seats, presenter.centre(), hand, self.log(), notes, red_and_black=presenter.red_and_black)

    def _seat(self, seat: int) -> SeatPanel:
        panel, cards = self.presenter.seat(seat), self.cards(seat)
        panel = replace(panel, shown=[Tile(tile.card) for tile in panel.shown])
        if seat == self._names.seat or not len(cards) == len(self._deal.hand(seat)) <= LONGEST_OPEN_HAND:
            return panel
        facts = [fact for fact in panel.facts if fact.id in FACTS_BESIDE_A_HAND]
        return replace(panel, facts=facts, cards=cards, hidden=0)
