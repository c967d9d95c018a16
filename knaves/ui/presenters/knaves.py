"""The table of Knaves, with 17 cards or 13."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from knaves.engine.card_words import card_text
from knaves.engine.cards import Card
from knaves.engine.events import Event
from knaves.games import GAMES
from knaves.games.knaves import KnavesView
from knaves.ui.presenters.guides import KNAVES_GUIDE, Guide
from knaves.ui.presenters.presenter import Presenter, Question
from knaves.ui.presenters.rule_pages import knaves_rules
from knaves.ui.presenters.tricks import (
    Trick,
    card_question,
    follow_refusal,
    played_grid,
    trick_cards,
    trick_sum,
    trump_fact,
)
from knaves.ui.presenters.wording import cards_text, number, signed, suit_text
from knaves.ui.scene import Block, Cards, Fact, SeatPanel, Tone


class KnavesPresenter(Presenter[KnavesView]):
    reviewable = True
    newsworthy = frozenset({"trick"})

    def facts(self) -> list[Fact]:
        view = self.view
        facts = [Fact("Turned up", card_text(view.turned_up)), trump_fact(view.trump)]
        if view.last:
            facts.append(Fact("Last trick", signed(view.last), Tone.BAD))
        return [*facts, Fact("Target", str(view.rules.target), id="target")]

    def seat_facts(self, seat: int) -> list[Fact]:
        view = self.view
        return [
            Fact("Tricks", str(view.tricks_won[seat]), id="tricks"),
            Fact("Jacks", cards_text(view.jacks_taken[seat]) or "none"),
            Fact("This deal", signed(view.points[seat]), Tone.BAD if view.points[seat] < 0 else Tone.PLAIN, "points"),
            Fact("Total", number(view.scores[seat]), Tone.STRONG),
        ]

    def seat(self, seat: int) -> SeatPanel:
        tiles = self._centre.tiles
        played = next((tile.card for tile in tiles if tile and tile.note == self.names[seat]), None)
        return replace(super().seat(seat), played=played)

    def centre(self) -> Cards:
        return self._centre

    @cached_property
    def _centre(self) -> Cards:
        view, gathered = self.view, self.last_trick()
        if gathered and (not view.trick or view.phase == "call"):
            return gathered
        return trick_cards(Trick.led_by(view.leader, view.trick), self.names, heading=self._heading(ahead=1))

    def last_trick(self) -> Cards | None:
        match self.latest("trick"):
            case Event(seat=int(winner), cards=cards, values=(leader, worth)):
                caption = f"{self.names.does(winner, 'win')}: {trick_sum(cards, self.view.rules.jacks, worth)}"
                return trick_cards(Trick.led_by(leader, cards, winner), self.names, caption, self._heading())
        return None

    def _heading(self, ahead: int = 0) -> str:
        return f"Trick {sum(self.view.tricks_won) + ahead} of {GAMES[self.view.game].hand_size}"

    def question(self) -> Question:
        return Question(card_question(self.view.hand, self.view.trick) if self.my_turn else "")

    def card_refusal(self, card: Card) -> str:
        return follow_refusal(card, self.view.hand, self.view.trick)

    def line(self, event: Event) -> str:
        match event:
            case Event("turn_up", cards=(card,), values=trump):
                return f"{card_text(card)} is turned up: {f'trump is {suit_text(trump[0])}' if trump else 'no trump'}."
            case Event("trick", int(winner), cards=cards, values=(_, worth)):
                total = trick_sum(cards, self.view.rules.jacks, worth)
                return f"{self.names.does(winner, 'win')} the trick {cards_text(cards)}: {total}."
        return super().line(event)

    def totals(self) -> dict[str, Sequence[int]]:
        so_far: dict[str, Sequence[int]] = {} if self.view.to_move is None else {"This deal so far": self.view.points}
        return super().totals() | so_far

    def rules(self) -> list[Block]:
        return knaves_rules(self.view.rules, GAMES[self.view.game].hand_size)

    def played(self) -> Block:
        gathered = (card for event in self.view.deal_events if event.kind == "trick" for card in event.cards)
        return played_grid({*gathered, *self.view.trick})

    def guide(self) -> Guide:
        return KNAVES_GUIDE
