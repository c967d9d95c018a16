"""The table of a game that has no presenter of its own: its cards, and a button for each other action."""

from dataclasses import replace
from itertools import chain, repeat, takewhile

from knaves.engine.card_words import card_text, with_symbols
from knaves.engine.cards import CARDS, Card
from knaves.engine.events import Event
from knaves.engine.view import View
from knaves.games import GAMES
from knaves.support.language import N_, gettext
from knaves.ui.presenters.guides import Guide
from knaves.ui.presenters.presenter import Presenter, Question
from knaves.ui.presenters.rule_words import rules_in_words
from knaves.ui.presenters.tricks import Trick, played_grid, trick_cards, won_line
from knaves.ui.presenters.wording import capitalised, number
from knaves.ui.scene import Block, Button, Cards, Fact, Grid, SeatPanel, Text, Tone

# The letters that no card slot and no tool of the table uses.
ANSWER_KEYS = "BDFGIJKOY"


class DefaultPresenter(Presenter[View]):
    """Knows only what every view has. It shows the events `play` and `trick` as trick-taking games use them."""

    newsworthy = frozenset({"trick"})

    def facts(self) -> list[Fact]:
        return [Fact(gettext("Deal"), str(self.view.deal_number), id="deal")]

    def seat_facts(self, seat: int) -> list[Fact]:
        return [Fact(gettext("Total"), number(self.view.scores[seat]), Tone.STRONG, "total")]

    def seat(self, seat: int) -> SeatPanel:
        return replace(super().seat(seat), played=self._latest_cards().card_of(seat))

    def centre(self) -> Cards:
        return trick_cards(self._latest_cards(), self.names, heading=gettext("On the table"))

    def _latest_cards(self) -> Trick:
        """Each seat's last card in the trick under way, or until its first card in the trick before."""
        events = [event for event in reversed(self.view.deal_events) if event.kind in ("play", "trick")]
        winner = events.pop(0).seat if events and events[0].kind == "trick" else None
        plays = [*takewhile(lambda event: event.kind == "play", events)][::-1]
        cards = {play.seat: play.cards[0] for play in plays if play.seat is not None and play.cards}
        return Trick([*cards.values()], [*cards], winner)

    def slots(self) -> list[Card]:
        """Cards that came later follow those that were dealt."""
        return list(dict.fromkeys([*super().slots(), *self.view.hand]))

    def _ways_to_play(self, card: Card) -> list[str]:
        return [action for action in self.view.legal if action[:2] == card]

    def on_play(self) -> bool:
        return any(action[:2] in CARDS for action in self.view.legal)

    def card_refusal(self, card: Card) -> str:
        return "" if self._ways_to_play(card) else gettext("You may not play {card} now.", card=card_text(card))

    def play(self, card: Card) -> None:
        ways = self._ways_to_play(card)
        if len(ways) == 1:
            self.seat_actions.act(*ways)
        else:
            text = gettext("How do you play {card}?", card=card_text(card))
            self.seat_actions.ask(Question(text, self._answers(ways)))

    def question(self) -> Question:
        others = [action for action in self.view.legal if action[:2] not in CARDS]
        return Question(gettext("Your turn."), self._answers(others)) if self.my_turn else Question()

    def _answers(self, actions: list[str]) -> list[Button]:
        keys = chain(ANSWER_KEYS, repeat(""))
        return [
            replace(self.answer(capitalised(with_symbols(action)), key, action), word=action)
            for action, key in zip(actions, keys, strict=False)
        ]

    def line(self, event: Event) -> str:
        match event:
            case Event("trick", int(seat), cards=cards):
                return won_line(self.names, seat, cards)
            case Event(seat=int(seat), action=action) if action and action not in CARDS:
                sentences = N_("You choose {action}."), N_("{name} chooses {action}.")
                return self.names.say(seat, *sentences, action=with_symbols(action))
        return super().line(event)

    def rules(self) -> list[Block]:
        game = GAMES[self.view.game]
        return [
            Text(gettext(game.blurb or game.title), heading=gettext("The game")),
            Grid(rules_in_words(game.name, self.view.rules.spelled()), heading=gettext("Rules")),
        ]

    def played(self) -> Block:
        plays = (card for event in self.view.deal_events if event.kind == "play" for card in event.cards)
        return played_grid(set(plays), GAMES[self.view.game].ranks)

    def guide(self) -> Guide:
        return Guide(tip="", puzzles={}, keys={})
