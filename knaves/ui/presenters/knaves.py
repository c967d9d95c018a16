"""The table of Knaves, with 17 cards or 13."""

from collections.abc import Sequence
from dataclasses import replace

from knaves.engine.card_words import card_text
from knaves.engine.cards import Card
from knaves.engine.events import Event
from knaves.games import GAMES
from knaves.games.knaves import KnavesView
from knaves.support.language import gettext
from knaves.ui.presenters.guides import KNAVES_GUIDE, Guide
from knaves.ui.presenters.presenter import Presenter, Question
from knaves.ui.presenters.rule_pages import knaves_rules
from knaves.ui.presenters.tricks import (
    Trick,
    card_question,
    follow_refusal,
    played_grid,
    trick_cards,
    trick_heading,
    trick_sum,
    trump_fact,
    won_caption,
    won_line,
)
from knaves.ui.presenters.wording import cards_text, number, signed, suit_text
from knaves.ui.scene import Block, Cards, Fact, SeatPanel, Tone


class KnavesPresenter(Presenter[KnavesView]):
    reviewable = True
    newsworthy = frozenset({"trick"})

    def facts(self) -> list[Fact]:
        view = self.view
        facts = [Fact(gettext("Turned up"), card_text(view.turned_up), id="turned_up"), trump_fact(view.trump)]
        if view.last:
            facts.append(Fact(gettext("Last trick"), signed(view.last), Tone.BAD, "last_trick"))
        return [*facts, Fact(gettext("Target"), str(view.rules.target), id="target")]

    def seat_facts(self, seat: int) -> list[Fact]:
        view = self.view
        return [
            Fact(gettext("Tricks"), str(view.tricks_won[seat]), id="tricks"),
            Fact(gettext("Jacks"), cards_text(view.jacks_taken[seat]) or gettext("none"), id="jacks"),
            Fact(
                gettext("This deal"),
                signed(view.points[seat]),
                Tone.BAD if view.points[seat] < 0 else Tone.PLAIN,
                "deal_points",
            ),
            Fact(gettext("Total"), number(view.scores[seat]), Tone.STRONG, "total"),
        ]

    def seat(self, seat: int) -> SeatPanel:
        return replace(super().seat(seat), played=self._trick_on_show().card_of(seat))

    def _trick_on_show(self) -> Trick:
        """The trick under way. A gathered trick stays until the next card is led, and while it can be called."""
        view = self.view
        match self.latest("trick"):
            case Event(seat=winner, cards=cards, values=(leader, _)) if not view.trick or view.phase == "call":
                return Trick.led_by(leader, cards, winner)
        return Trick.led_by(view.leader, view.trick)

    def centre(self) -> Cards:
        trick = self._trick_on_show()
        gathered = None if trick.winner is None else self.last_trick()
        return gathered or trick_cards(trick, self.names, heading=self._heading(ahead=1))

    def last_trick(self) -> Cards | None:
        match self.latest("trick"):
            case Event(seat=int(winner), cards=cards, values=(leader, worth)):
                caption = won_caption(self.names, winner, trick_sum(cards, self.view.rules.jacks, worth))
                return trick_cards(Trick.led_by(leader, cards, winner), self.names, caption, self._heading())
        return None

    def _heading(self, ahead: int = 0) -> str:
        return trick_heading(sum(self.view.tricks_won) + ahead, GAMES[self.view.game].hand_size)

    def question(self) -> Question:
        return Question(card_question(self.view.hand, self.view.trick) if self.my_turn else "")

    def card_refusal(self, card: Card) -> str:
        return follow_refusal(card, self.view.hand, self.view.trick)

    def line(self, event: Event) -> str:
        match event:
            case Event("turn_up", cards=(card,), values=(trump,)):
                return gettext("{card} is turned up: trump is {suit}.", card=card_text(card), suit=suit_text(trump))
            case Event("turn_up", cards=(card,)):
                return gettext("{card} is turned up: no trump.", card=card_text(card))
            case Event("trick", int(winner), cards=cards, values=(_, worth)):
                return won_line(self.names, winner, cards, trick_sum(cards, self.view.rules.jacks, worth))
        return super().line(event)

    def totals(self) -> dict[str, Sequence[int]]:
        so_far: dict[str, Sequence[int]] = (
            {} if self.view.to_move is None else {gettext("This deal so far"): self.view.points}
        )
        return super().totals() | so_far

    def rules(self) -> list[Block]:
        return knaves_rules(self.view.rules, GAMES[self.view.game].hand_size)

    def played(self) -> Block:
        gathered = (card for event in self.view.deal_events if event.kind == "trick" for card in event.cards)
        return played_grid({*gathered, *self.view.trick})

    def guide(self) -> Guide:
        return KNAVES_GUIDE
