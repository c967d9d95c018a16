"""The table of Knaves with revokes, corrections, calls, shown cards and demands."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from typing import ClassVar

from knaves.engine.card_words import card_text, suit_name, typed_card, with_symbols
from knaves.engine.cards import Card
from knaves.engine.events import Event
from knaves.games.knaves import REVOKE_PENALTY, KnavesView
from knaves.support.language import N_, gettext, ngettext, pgettext
from knaves.support.text import listed
from knaves.ui.presenters.guides import PENALTIES_GUIDE, Guide
from knaves.ui.presenters.knaves import KnavesPresenter
from knaves.ui.presenters.presenter import Question, SeatActions
from knaves.ui.presenters.tricks import Trick, card_question, follow_refusal
from knaves.ui.presenters.wording import risk_text
from knaves.ui.scene import Block, Button, Text, Tile

CALL_KEYS = "KJ"
DEMAND_KEYS = "DFI"
_CARD_ACTIONS = {"show": N_("show {card}"), "demand": N_("demand {card}")}


def present_knaves(view: KnavesView, seat_actions: SeatActions) -> KnavesPresenter:
    return (PenaltyPresenter if view.rules.table_penalties else KnavesPresenter)(view, seat_actions)


class PenaltyPresenter(KnavesPresenter):
    newsworthy = frozenset({"trick", "show", "demand", "lapsed", "correct", "take_back", "verdict"})
    action_words: ClassVar[Mapping[str, str]] = {"pass": N_("pass"), "call": N_("a call"), "stand": N_("stand")}

    def on_play(self) -> bool:
        """The winner of a trick may move on from its calls by leading."""
        phase = self.view.phase
        if self.view.legal == ("stand",):
            return False
        return self.my_turn and (phase in ("play", "correct") or (phase == "call" and self._won_last_trick()))

    def _won_last_trick(self) -> bool:
        trick = self.latest("trick")
        return trick is not None and trick.seat == self.view.seat

    def card_refusal(self, card: Card) -> str:
        view = self.view
        if view.bound not in (None, card):
            return gettext("You must play {card}, which was demanded.", card=card_text(view.bound or card))
        return super().card_refusal(card) if view.phase == "correct" else ""

    def play(self, card: Card) -> None:
        view = self.view
        if view.phase == "correct":
            self.seat_actions.act(f"correct:{card}")
        elif view.phase == "play" and follow_refusal(card, view.hand, view.trick):
            text = gettext(
                "You hold {suit}. Play the wrong suit, and lose {cost} if you are caught?",
                suit=self._suit_led(),
                cost=REVOKE_PENALTY,
            )
            anyway = self.answer(gettext("Play {card} anyway", card=card_text(card)), "Y", card)
            self.seat_actions.ask(Question(text, [replace(anyway, id="revoke", word=pgettext("typed", "yes"))]))
        else:
            self.seat_actions.act(card)

    def _suit_led(self) -> str:
        return suit_name(self.view.trick[0].suit)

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
            let_go = self.quiet_answer(pgettext("let a chance go by", "Pass"), "pass")
            return Question(gettext("{name} is about to play.", name=self.names[view.subject or 0]), [let_go])
        if view.legal == ("stand",):
            text = gettext("You have no {suit}, so say that your card stands.", suit=self._suit_led())
            return Question(text, [self.quiet_answer(gettext("Stand"), "stand")])
        if view.phase == "correct":
            stand = self.answer(gettext("Stand"), "G", "stand", detail=risk_text(REVOKE_PENALTY))
            return Question(
                gettext("Correct your revoke by playing {suit}?", suit=self._suit_led()),
                [replace(stand, id="stand_revoke")],
            )
        if view.bound:
            return Question(gettext("Your turn: play the demanded {card}.", card=card_text(view.bound)))
        return Question(card_question(view.hand, view.trick))

    def tools(self) -> list[Button]:
        card = self.seat_actions.selected
        may_show = any(action.startswith("show") for action in self.view.legal)
        if self.seat_actions.plain:
            how = partial(self.seat_actions.refuse, gettext("At your turn, type show and the card, such as show JH."))
            return [Button("show", gettext("Show"), "O", how, enabled=may_show)]
        if f"show:{card}" in self.view.legal:
            return [replace(self.answer(gettext("Show"), "O", f"show:{card}"), id="show")]
        return [
            self.refused("show", gettext("Show"), "O", gettext("To let a card slip, choose a hidden one at your turn."))
        ]

    def advice(self, action: str) -> str:
        if self.view.phase == "call" and action in self.view.legal:
            suspect = self.names[self.view.subject or 0]
            return gettext("call {name}", name=suspect) if action == "call" else gettext("do not call")
        verb, _, card = action.partition(":")
        if verb in _CARD_ACTIONS:
            return gettext(_CARD_ACTIONS[verb], card=with_symbols(card))
        return super().advice(action.removeprefix("correct:"))

    def _call_question(self) -> Question:
        """Both rivals may be suspects. They are asked about in turn, so calling the second passes the first."""
        view = self.view
        trick = Trick.led_by(view.leader, view.trick)
        off_suit = [seat for seat, card in zip(trick.seats, view.trick, strict=True) if card.suit != view.trick[0].suit]
        suspects = [seat for seat in off_suit[off_suit.index(view.subject or 0) :] if seat != view.seat]
        cost = risk_text(view.rules.wrong_call) if view.rules.wrong_call else gettext("free")
        calls = [
            replace(
                self.answer(
                    gettext("Call {name}", name=self.names[seat]), key, *["pass"] * earlier, "call", detail=cost
                ),
                id=f"call:{seat}",
            )
            for earlier, (seat, key) in enumerate(zip(suspects, CALL_KEYS, strict=False))
        ]
        move_on = replace(
            self.quiet_answer(gettext("Move on"), *["pass"] * len(suspects)), word=pgettext("typed", "pass")
        )
        text = gettext("Did {names} revoke?", names=listed((self.names[seat] for seat in suspects), "or"))
        return Question(f"{card_question(view.hand, ())} {text}" if self.on_play() else text, [*calls, move_on])

    def _demand_keys(self) -> dict[Card, str]:
        """The rivals' shown cards that have a key, first those of a rival who is about to play."""
        view = self.view
        rivals = sorted(self.names.clockwise[1:], key=lambda rival: (view.phase, view.subject) != ("demand", rival))
        return dict(zip((card for rival in rivals for card in view.shown[rival]), DEMAND_KEYS, strict=False))

    def _demand_button(self, card: Card, key: str) -> Button:
        action = f"demand:{card}"
        label = gettext("Demand {card}", card=card_text(card))
        word = pgettext("typed", "demand") + f":{typed_card(card)}"
        return Button(
            action,
            label,
            key,
            partial(self.seat_actions.toggle_premove, action),
            word,
            detail=gettext("asked for, cancel") if action in self.seat_actions.premoves else "",
        )

    def shown(self, seat: int) -> list[Tile]:
        if seat == self.view.seat:
            return [Tile(card) for card in self.view.shown[seat]]
        return [
            Tile(
                card,
                marked=f"demand:{card}" in self.seat_actions.premoves,
                command=partial(self.seat_actions.toggle_premove, f"demand:{card}"),
                offered=False,
            )
            for card in self.view.shown[seat]
        ]

    @cached_property
    def _idle_calls(self) -> list[Event]:
        """The rivals' wrong calls that cost nothing, each followed by its verdict.

        Where a wrong call is free, the computers call at every chance. Telling each would bury the real news.
        """
        return [
            event
            for call, verdict in pairwise(self.view.deal_events)
            if call.kind == "call" and call.seat != self.view.seat
            if verdict.kind == "verdict" and verdict.text != "revoke" and not verdict.values[1]
            for event in (call, verdict)
        ]

    def minutes(self) -> list[Block]:
        calls = " ".join(self._penalty_line(event) for event in self._idle_calls if event.kind == "call")
        return [Text(calls, heading=gettext("Wrong calls in this deal, which cost nothing"))] if calls else []

    def line(self, event: Event) -> str:
        if event.kind in ("call", "verdict") and any(event is idle for idle in self._idle_calls):
            return ""
        return self._penalty_line(event) or super().line(event)

    def _penalty_line(self, event: Event) -> str:
        names, say = self.names, self.names.say
        match event:
            case Event("show", int(seat), cards=(card,)):
                return say(
                    seat,
                    N_("You let {card} slip: it lies face up and can be demanded."),
                    N_("{name} lets {card} slip: it lies face up and can be demanded."),
                    card=card_text(card),
                )
            case Event("demand", int(seat), cards=(card,), values=(owner,)) if names.is_you(owner):
                return gettext("{name} demands your {card}.", name=names[seat], card=card_text(card))
            case Event("demand", int(seat), cards=(card,), values=(owner,)):
                sentences = N_("You demand {owner}'s {card}."), N_("{name} demands {owner}'s {card}.")
                return say(seat, *sentences, owner=names[owner], card=card_text(card))
            case Event("lapsed", cards=(card,)):
                return gettext("The demand lapses, as {card} would be a revoke.", card=card_text(card))
            case Event("correct", int(seat), cards=(card, revoke)):
                return say(
                    seat,
                    N_("You correct a revoke: {card} instead of {revoke}."),
                    N_("{name} corrects a revoke: {card} instead of {revoke}."),
                    card=card_text(card),
                    revoke=card_text(revoke),
                )
            case Event("take_back", int(seat), cards=(card,)):
                sentences = N_("You take back {card} to play again."), N_("{name} takes back {card} to play again.")
                return say(seat, *sentences, card=card_text(card))
            case Event("call", int(seat), values=(accused,)) if names.is_you(accused):
                return gettext("{name} calls a revoke on you.", name=names[seat])
            case Event("call", int(seat), values=(accused,)):
                sentences = N_("You call a revoke on {accused}."), N_("{name} calls a revoke on {accused}.")
                return say(seat, *sentences, accused=names[accused])
            case Event("verdict", int(payer), values=(_, cost), text="revoke") if names.is_you(payer):
                return ngettext(
                    "Revoke caught: you lose {count} point.", "Revoke caught: you lose {count} points.", cost
                )
            case Event("verdict", int(payer), values=(_, cost), text="revoke"):
                return ngettext(
                    "Revoke caught: {name} loses {count} point.",
                    "Revoke caught: {name} loses {count} points.",
                    cost,
                    name=names[payer],
                )
            case Event("verdict", int(payer), values=(accused, cost)):
                cleared = say(accused, N_("You did not revoke."), N_("{name} did not revoke."))
                return f"{cleared} {self._price_of_call(payer, cost)}"
        return ""

    def _price_of_call(self, caller: int, cost: int) -> str:
        if not cost:
            return gettext("The call costs nothing.")
        if self.names.is_you(caller):
            return ngettext("The call costs you {count} point.", "The call costs you {count} points.", cost)
        name = self.names[caller]
        return ngettext(
            "The call costs {name} {count} point.", "The call costs {name} {count} points.", cost, name=name
        )

    def guide(self) -> Guide:
        return PENALTIES_GUIDE
