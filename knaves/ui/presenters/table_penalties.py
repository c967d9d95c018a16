"""The table of Knaves with revokes, corrections, calls, shown cards and demands."""

from dataclasses import replace
from functools import partial

from knaves.engine.card_words import card_text
from knaves.engine.cards import SUIT_NAMES, Card
from knaves.engine.events import Event
from knaves.games.knaves import REVOKE_PENALTY
from knaves.support.text import counted, listed
from knaves.ui.presenters.guides import PENALTIES_GUIDE, Guide
from knaves.ui.presenters.knaves import KnavesPresenter
from knaves.ui.presenters.presenter import Question
from knaves.ui.presenters.tricks import Trick, card_question, follow_refusal
from knaves.ui.scene import Button, Tile

CALL_KEYS = "KJ"
DEMAND_KEYS = "DFI"


class PenaltyPresenter(KnavesPresenter):
    newsworthy = frozenset({"trick", "show", "demand", "lapsed", "correct", "take_back", "verdict"})

    def on_play(self) -> bool:
        """The winner of a trick may move on from its calls by leading."""
        phase = self.view.phase
        if self.view.legal == ("stand",):
            return False
        return self.my_turn and (phase in ("play", "correct") or (phase == "call" and self._won_last_trick()))

    def _won_last_trick(self) -> bool:
        trick = self.latest("trick")
        return trick is not None and trick.seat == self.view.seat

    def unasked_action(self) -> str | None:
        return "pass" if self.my_turn and self.view.phase == "demand" and not self.seat_actions.plain else None

    def card_refusal(self, card: Card) -> str:
        view = self.view
        if view.bound not in (None, card):
            return f"You must play {card_text(view.bound or card)}, which was demanded."
        return super().card_refusal(card) if view.phase == "correct" else ""

    def play(self, card: Card) -> None:
        view = self.view
        if view.phase == "correct":
            self.seat_actions.act(f"correct:{card}")
        elif view.phase == "play" and follow_refusal(card, view.hand, view.trick):
            text = f"Revoke? You hold {self._suit_led()}: it costs {REVOKE_PENALTY} if called."
            self.seat_actions.ask(Question(text, [self.answer("Yes", "Y", card, detail=f"play {card_text(card)}")]))
        else:
            self.seat_actions.act(card)

    def _suit_led(self) -> str:
        return SUIT_NAMES[self.view.trick[0].suit]

    def question(self) -> Question:
        text, answers = self._decision() if self.my_turn else Question()
        return Question(
            text, [*answers, *(self._demand_button(card, key) for card, key in self._demand_keys().items())]
        )

    def _decision(self) -> Question:
        view = self.view
        if view.phase == "call":
            return self._call_question()
        if view.phase == "demand":
            let_go = self.quiet_answer("Pass", "pass")
            return Question(f"{self.names[view.subject or 0]} is about to play.", [let_go])
        if view.legal == ("stand",):
            text = f"You have no {self._suit_led()}, so say that your card stands."
            return Question(text, [self.quiet_answer("Stand", "stand")])
        if view.phase == "correct":
            stand = self.answer("Stand", "G", "stand", detail=f"risk {REVOKE_PENALTY}")
            return Question(f"Correct your revoke by playing {self._suit_led()}?", [stand])
        if view.bound:
            return Question(f"Your turn: play the demanded {card_text(view.bound)}.")
        return Question(card_question(view.hand, view.trick))

    def tools(self) -> list[Button]:
        card = self.seat_actions.selected
        may_show = any(action.startswith("show") for action in self.view.legal)
        if self.seat_actions.plain:
            how = partial(self.seat_actions.refuse, "At your turn, type show and the card, such as show JH.")
            return [Button("show", "Show", "O", how, enabled=may_show)]
        if f"show:{card}" in self.view.legal:
            return [replace(self.answer("Show", "O", f"show:{card}"), id="show")]
        return [self.refused("show", "Show", "O", "To let a card slip, choose a hidden one at your turn.")]

    def advice(self, action: str) -> str:
        if self.view.phase == "call" and action in self.view.legal:
            return f"call {self.names[self.view.subject or 0]}" if action == "call" else "do not call"
        return super().advice(action.removeprefix("correct:"))

    def _call_question(self) -> Question:
        """Both rivals may be suspects. They are asked about in turn, so calling the second passes the first."""
        view = self.view
        trick = Trick.led_by(view.leader, view.trick)
        off_suit = [seat for seat, card in zip(trick.seats, view.trick, strict=True) if card.suit != view.trick[0].suit]
        suspects = [seat for seat in off_suit[off_suit.index(view.subject or 0) :] if seat != view.seat]
        cost = f"risk {view.rules.wrong_call}" if view.rules.wrong_call else "free"
        calls = [
            replace(
                self.answer(f"Call {self.names[seat]}", key, *["pass"] * earlier, "call", detail=cost),
                id=f"call:{seat}",
            )
            for earlier, (seat, key) in enumerate(zip(suspects, CALL_KEYS, strict=False))
        ]
        move_on = replace(self.quiet_answer("Move on", *["pass"] * len(suspects)), word="pass")
        text = f"Did {listed((self.names[seat] for seat in suspects), 'or')} revoke?"
        return Question(f"Your lead. {text}" if self.on_play() else text, [*calls, move_on])

    def _demand_keys(self) -> dict[Card, str]:
        """The rivals' shown cards that have a key, first those of a rival who is about to play."""
        view = self.view
        rivals = sorted(self.names.clockwise[1:], key=lambda rival: (view.phase, view.subject) != ("demand", rival))
        return dict(zip((card for rival in rivals for card in view.shown[rival]), DEMAND_KEYS, strict=False))

    def _demand_button(self, card: Card, key: str) -> Button:
        action = f"demand:{card}"
        label = f"Demand {card_text(card)}"
        return Button(
            action,
            label,
            key,
            partial(self.seat_actions.toggle_wish, action),
            action,
            detail="asked for, cancel" * (action in self.seat_actions.wishes),
        )

    def shown(self, seat: int) -> list[Tile]:
        if seat == self.view.seat:
            return [Tile(card) for card in self.view.shown[seat]]
        return [
            Tile(
                card,
                marked=f"demand:{card}" in self.seat_actions.wishes,
                command=partial(self.seat_actions.toggle_wish, f"demand:{card}"),
                offered=False,
            )
            for card in self.view.shown[seat]
        ]

    def line(self, event: Event) -> str:
        names = self.names
        match event:
            case Event("show", int(seat), cards=(card,)):
                return f"{names.does(seat, 'let')} {card_text(card)} slip: it lies face up and can be demanded."
            case Event("demand", int(seat), cards=(card,), values=(owner,)):
                return f"{names.does(seat, 'demand')} {names.whose(owner)} {card_text(card)}."
            case Event("lapsed", cards=(card,)):
                return f"The demand lapses, as {card_text(card)} would be a revoke."
            case Event("correct", int(seat), cards=(card, revoke)):
                return f"{names.does(seat, 'correct')} a revoke: {card_text(card)} instead of {card_text(revoke)}."
            case Event("take_back", int(seat), cards=(card,)):
                return f"{names.does(seat, 'take')} back {card_text(card)} to play again."
            case Event("call", int(seat), values=(accused,)):
                return f"{names.does(seat, 'call')} a revoke on {names.within(accused)}."
            case Event("verdict", int(payer), values=(_, cost), text="revoke"):
                return f"Revoke caught: {names.does_within(payer, 'lose')} {counted(cost, 'point')}."
            case Event("verdict", int(payer), values=(accused, cost)):
                price = f"costs {counted(cost, 'point')}" if cost else "costs nothing"
                return f"{names[accused]} did not revoke; {names.whose(payer)} call {price}."
        return super().line(event)

    def guide(self) -> Guide:
        return PENALTIES_GUIDE
