"""The deck as cards to tap, for the screens on which a deal or a position is entered."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import TypeVar

from knaves.engine.card_words import find_typed_card
from knaves.engine.cards import SUITS, Card, in_order
from knaves.support.errors import KnavesError
from knaves.support.language import gettext
from knaves.support.text import quoted
from knaves.ui.app import App, Screen
from knaves.ui.controls import command_for_line
from knaves.ui.presenters.wording import sentence, with_symbols
from knaves.ui.scene import Block, Cards, Command, Entry, Page, Row, Tile

Value = TypeVar("Value")


class CardEntry(Screen):
    """A terminal has no room for a whole deck, so there the cards are typed."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.problem = ""

    @abstractmethod
    def take_card(self, card: Card) -> None:
        """It may refuse the card with a KnavesError."""

    def attempt(self, command: Command) -> None:
        """Runs the command, and keeps the cause of any refusal to show."""
        self.problem = ""
        try:
            command()
        except KnavesError as error:
            self.problem = sentence(with_symbols(error.cause or str(error)))

    def typed(self, line: str) -> bool:
        cards = [find_typed_card(word) for word in line.replace(",", " ").split()]
        for card in cards if all(cards) else ():
            if card and (card is cards[0] or not self.problem):
                self.attempt(partial(self.take_card, card))
        return bool(cards) and all(cards)

    def _submit(self, text: str) -> None:
        """While a text is being typed no key presses a button, so a button's word can be typed as well."""
        if self.typed(text):
            return
        if command := command_for_line(self.scene(), text):
            command()
        else:
            self.problem = gettext("{text} is not a card.", text=quoted(text))

    def page(
        self,
        above: Sequence[Block],
        below: Sequence[Block],
        deck: Sequence[Card],
        ranks: str,
        chosen: Collection[Card],
        gone: Collection[Card],
    ) -> Page:
        """The deck with a row for each suit, between the blocks. Cards that are `gone` are dimmed.

        Whatever grows as cards are tapped belongs `below`, so that the deck does not move under the finger.
        """
        if not self.app.on_page:
            asks = deck and not self.app.plain
            return Page([*above, *below], entry=Entry("cards", gettext("Cards"), self._submit) if asks else None)
        tiles = [
            Tile(
                card,
                playable=card not in gone,
                selected=card in chosen,
                command=partial(self.attempt, partial(self.take_card, card)),
            )
            for card in in_order(deck, ranks)
        ]
        suits = ([tile for tile in tiles if tile.card and tile.card.suit == suit] for suit in range(len(SUITS)))
        return Page([*above, *(Cards(row) for row in suits if row), *below])


def stepper_row(
    id: str,
    label: str,
    choices: Sequence[Value],
    now: Value,
    words: Callable[[Value], str],
    choose: Callable[[Value], object],
) -> Row:
    """A row that steps through the choices, and round again."""

    def step(change: int) -> None:
        choose(choices[(choices.index(now) + change) % len(choices)])

    return Row(id, label, partial(step, 1), words(now), previous=partial(step, -1))
