"""The table of Toepen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from knaves.engine.cards import JACK, Card
from knaves.engine.events import Event
from knaves.games.toepen import HAND_SIZE, SIGNAL_COUNT, ToepenView, earns_exchange
from knaves.solver.position import winning_place
from knaves.support.language import N_, gettext, ngettext, pgettext
from knaves.support.text import listed
from knaves.ui.presenters.guides import TOEPEN_GUIDE, Guide
from knaves.ui.presenters.presenter import NARROW_TABLE, Presenter, Question
from knaves.ui.presenters.rule_pages import toepen_rules
from knaves.ui.presenters.tricks import (
    Trick,
    card_question,
    follow_refusal,
    toepen_order,
    trick_cards,
    trick_heading,
    won_line,
)
from knaves.ui.presenters.wording import cards_text, number, risk_text
from knaves.ui.scene import Block, Button, Cards, Fact, Grid, Lives, SeatPanel, Text, Tile, Tone

_SIGNALS = ("tens", "signal")
_ACTION_WORDS = {
    "keep": N_("keep"),
    "exchange": N_("exchange"),
    "challenge": N_("challenge"),
    "pass": N_("pass"),
    "knock": N_("knock"),
    "stay": N_("stay"),
    "fold": N_("fold"),
    "signal": N_("signal"),
}
_JACK_FINISHES = {
    "double": (
        N_("You finish with a jack: the losses are doubled."),
        N_("{name} finishes with a jack: the losses are doubled."),
    ),
    "life": (
        N_("You finish with a jack: one life comes back."),
        N_("{name} finishes with a jack: one life comes back."),
    ),
    "none": (
        N_("You finish with a jack: there is no lost life to get back."),
        N_("{name} finishes with a jack: there is no lost life to get back."),
    ),
}


def _signalled(event: Event) -> str:
    """`3 tens`, `4 jacks`."""
    if event.kind == "tens":
        return ngettext("{count} ten", "{count} tens", event.values[0])
    return ngettext("{count} jack", "{count} jacks", event.values[0])


def idle_badges(view: ToepenView, seat: int) -> list[str]:
    """Why the seat plays no more cards in this deal, if it does not."""
    return ["out"] if view.out[seat] else ["folded"] * view.folded[seat]


class ToepenPresenter(Presenter[ToepenView]):
    rules_title = N_("Lives & rules")
    action_words = _ACTION_WORDS
    reviewable = True
    newsworthy = frozenset(_SIGNALS).union(
        ("exchange", "challenge", "verdict", "knock", "stay", "fold", "trick", "poverty", "out", "jack_finish")
    )

    def facts(self) -> list[Fact]:
        view = self.view
        return [
            toepen_order(),
            Fact(gettext("Stake"), str(view.stake), Tone.STRONG, "stake"),
            Fact(
                gettext("Last knock"),
                gettext("nobody") if view.last_knocker is None else self.names[view.last_knocker],
                id="last_knock",
            ),
            Fact(gettext("Stock"), str(view.stock_size), id="stock"),
        ]

    def seat(self, seat: int) -> SeatPanel:
        view, trick = self.view, self._trick_on_show()
        at_stake = view.scores[seat] + view.stake >= view.rules.lives
        lives = Lives(view.scores[seat], view.rules.lives, Tone.BAD if at_stake else Tone.STRONG)
        return replace(super().seat(seat), lives=lives, played=trick.card_of(seat), idle=view.folded[seat])

    def seat_facts(self, seat: int) -> list[Fact]:
        view = self.view
        facts = [Fact(gettext("Signal"), _signalled(event), id="signal") for event in self._signals_of_hand(seat)]
        if seat == view.seat and view.no_knock and view.to_move is not None and not view.out[view.seat]:
            facts.append(Fact(gettext("No knock:"), self._knock_bar(), Tone.QUIET, "no_knock"))
        return facts

    def _knock_bar(self) -> str:
        """The view's `no_knock`, which is in English for programs, in the reader's language."""
        view = self.view
        if view.folded[view.seat]:
            return gettext("you are out") if view.out[view.seat] else gettext("you have folded")
        if view.last_knocker == view.seat:
            return gettext("you knocked last")
        return ngettext(
            "your {lost} lost and a stake of {stake} would pass {count} life",
            "your {lost} lost and a stake of {stake} would pass {count} lives",
            view.rules.lives,
            lost=view.scores[view.seat],
            stake=view.stake + 1,
        )

    def _signals_of_hand(self, seat: int) -> list[Event]:
        signals: list[Event] = []
        for event in self.view.deal_events:
            if event.seat == seat and event.kind == "exchange":
                signals.clear()
            elif event.seat == seat and event.kind in _SIGNALS:
                signals.append(event)
        return signals

    def badges(self, seat: int) -> list[str]:
        return super().badges(seat) + (idle_badges(self.view, seat) or ["poor"] * self.view.poor[seat])

    def centre(self) -> Cards:
        view = self.view
        heading = trick_heading(view.tricks_played + 1, HAND_SIZE)
        if not view.trick and (earlier := self.last_trick() or self._discards()):
            return earlier
        if view.phase == "exchange":
            earned = (
                gettext("J Q K A, even with one 7, earn a new hand")
                if view.rules.laundry == "seven"
                else gettext("J Q K A alone earn a new hand")
            )
            return Cards([Tile(None, gettext("Stock {size}", size=view.stock_size))], gettext("Exchanges"), earned)
        trick = self._trick_on_show()
        caption = (
            "" if trick.winner is None else self.names.say(trick.winner, N_("You are highest"), N_("{name} is highest"))
        )
        return trick_cards(trick, self.names, caption, heading)

    def _trick_on_show(self) -> Trick:
        """The trick under way, or until its first card is led, the trick before."""
        view = self.view
        if view.trick or not (last := self.latest("trick")):
            return Trick(view.trick, view.trick_seats, self._highest() if self._trick_is_full() else None)
        return Trick(last.cards, last.values, last.seat)

    def _discards(self) -> Cards | None:
        match self.latest("exchange", "verdict", "knock", "poverty"):
            case Event("verdict", int(loser), cards=cards, values=(exchanger,), text=verdict):
                if verdict == "bluff":
                    caption = self.names.say(loser, N_("A bluff: you lose a life"), N_("A bluff: {name} loses a life"))
                else:
                    caption = self.names.say(loser, N_("Honest: you lose a life"), N_("Honest: {name} loses a life"))
                tiles = [Tile(card, marked=verdict == "bluff" and card.rank < JACK) for card in cards]
            case Event("exchange", int(exchanger)) if self.view.phase == "challenge":
                caption, tiles = gettext("Honest, or a bluff?"), [Tile(None)] * HAND_SIZE
            case _:
                return None
        return Cards(tiles, self.names.say(exchanger, N_("Your discards"), N_("{name}'s discards")), caption)

    def last_trick(self) -> Cards | None:
        match self.latest("trick"):
            case Event(seat=int(winner), cards=cards, values=seats):
                count = self.view.tricks_played
                if count == HAND_SIZE:
                    caption = self.names.say(winner, N_("You win the last trick"), N_("{name} wins the last trick"))
                else:
                    caption = self.names.say(winner, N_("You win the trick"), N_("{name} wins the trick"))
                return trick_cards(Trick(cards, seats, winner), self.names, caption, trick_heading(count, HAND_SIZE))
        return None

    def _trick_is_full(self) -> bool:
        view = self.view
        return bool(view.trick) and all(out or seat in view.trick_seats for seat, out in enumerate(view.folded))

    def _highest(self) -> int:
        return self.view.trick_seats[winning_place("toepen", self.view.trick)]

    def on_play(self) -> bool:
        view = self.view
        if view.phase not in ("knock", "play") or not view.hand:
            return False
        return (
            view.seat == (self._highest() if self._trick_is_full() else view.next_player) and not view.folded[view.seat]
        )

    def _trick_to_follow(self) -> Sequence[Card]:
        return () if self._trick_is_full() else self.view.trick

    def card_refusal(self, card: Card) -> str:
        return follow_refusal(card, self.view.hand, self._trick_to_follow())

    def question(self) -> Question:
        text, answers = self._decision() if self.my_turn else Question()
        if self.on_play():
            text = card_question(self.view.hand, self._trick_to_follow())
        if not (self.my_turn and self.view.phase == "knock"):
            answers = [*answers, self._knock_later()]
        return Question(text, [*answers, self._signal()])

    def _decision(self) -> Question:
        view, stake = self.view, self.view.stake
        match view.phase:
            case "exchange":
                earned = earns_exchange(view.hand, view.rules)
                risk = gettext("earned, no risk") if earned else gettext("bluff, risk 1")
                keep = self.quiet_answer(pgettext("a hand", "Keep"), "keep", detail=risk_text(0))
                exchange = self.answer(gettext("Exchange"), "E", "exchange", detail=risk)
                return Question(gettext("A new hand?"), [keep, exchange])
            case "challenge":
                challenge = self.answer(gettext("Challenge"), "B", "challenge", detail=risk_text(1))
                believe = self.quiet_answer(pgettext("do not challenge", "Pass"), "pass", detail=risk_text(0))
                text = gettext("Is {name} bluffing?", name=self.names[view.exchanger or 0])
                return Question(text, [challenge, believe])
            case "answer" | "poverty":
                stay = self.answer(gettext("Stay"), "Y", "stay", detail=risk_text(stake))
                fold = self.answer(gettext("Fold"), "F", "fold", detail=gettext("lose {cost}", cost=stake - 1))
                text = gettext("Poverty: stay or fold?") if view.phase == "poverty" else gettext("Stay or fold?")
                return Question(text, [stay, fold])
            case "knock":
                knock = self.answer(gettext("Knock"), "K", "knock", detail=risk_text(stake + 1))
                no_knock = replace(self.quiet_answer(gettext("No knock"), "pass"), word=pgettext("typed", "pass"))
                return Question(self._window_text(), [knock, no_knock])
        return Question()

    def _window_text(self) -> str:
        """Knock windows follow each other closely, so each says what it comes before."""
        view, seat = self.view, self.view.next_player or 0
        if self._trick_is_full() and view.hand:
            return gettext("Knock before the trick is settled?")
        if self._trick_is_full():
            return gettext("Knock before the deal is settled?")
        if view.trick:
            return self.names.say(seat, N_("Knock before you play?"), N_("Knock before {name} plays?"))
        return self.names.say(seat, N_("Knock before you lead?"), N_("Knock before {name} leads?"))

    def _knock_later(self) -> Button:
        view, label = self.view, gettext("Knock")
        refused = partial(self.refused, "knock", label, "K", hidden=True)
        if view.no_knock:
            return refused(gettext("You may not knock, as {reason}.", reason=self._knock_bar()))
        if view.phase not in ("knock", "play"):
            return refused(gettext("Nobody can knock until this question is settled."))
        if "knock" in self.seat_actions.premoves:
            detail = gettext("asked for, cancel")
        elif self.seat_actions.windows_open and (view.rules.knocking == "any_time" or self.my_turn):
            detail = risk_text(view.stake + 1)
        else:
            detail = gettext("next chance, risk {cost}", cost=view.stake + 1)
        return Button("knock", label, "K", partial(self.seat_actions.toggle_premove, "knock"), detail=detail)

    def _signal(self) -> Button:
        view, label = self.view, gettext("Signal jacks")
        refused = partial(self.refused, "signal", label, "J")
        if sum(card.rank == JACK for card in view.hand) < SIGNAL_COUNT:
            new_hand = self.my_turn and view.phase == "exchange"
            return refused(gettext("A signal needs three or four jacks."), hidden=not new_hand)
        if any(event.kind == "signal" for event in self._signals_of_hand(view.seat)):
            return refused(gettext("You have signalled this hand."), hidden=True)
        detail = gettext("asked for, cancel") if "signal" in self.seat_actions.premoves else risk_text(0)
        signal = partial(self.seat_actions.toggle_premove, "signal")
        return Button("signal", label, "J", signal, pgettext("typed", "signal"), detail=detail)

    def tools(self) -> list[Button]:
        if self.seat_actions.in_company:
            return []
        has_windows = self.view.rules.knocking == "any_time"
        return [replace(self.setting("auto_pass", gettext("Auto-pass")), hidden=not has_windows)]

    def line(self, event: Event) -> str:
        names, say = self.names, self.names.say
        match event:
            case Event("tens" | "signal", int(seat)):
                return say(seat, N_("You signal {cards}."), N_("{name} signals {cards}."), cards=_signalled(event))
            case Event("keep", int(seat)):
                return say(seat, N_("You keep your hand."), N_("{name} keeps their hand."))
            case Event("exchange", int(seat)):
                return say(seat, N_("You exchange your hand."), N_("{name} exchanges their hand."))
            case Event("pass", int(seat), text="challenge"):
                return say(seat, N_("You do not challenge."), N_("{name} does not challenge."))
            case Event("challenge", int(seat), values=(exchanger,)) if names.is_you(exchanger):
                return gettext("{name} challenges you.", name=names[seat])
            case Event("challenge", int(seat), values=(exchanger,)):
                return say(seat, N_("You challenge {other}."), N_("{name} challenges {other}."), other=names[exchanger])
            case Event("verdict", int(loser), cards=cards, text="bluff"):
                return say(
                    loser,
                    N_("The discards {cards} were a bluff: you lose a life."),
                    N_("The discards {cards} were a bluff: {name} loses a life."),
                    cards=cards_text(cards),
                )
            case Event("verdict", int(loser), cards=cards):
                return say(
                    loser,
                    N_("The discards {cards} were honest: you lose a life."),
                    N_("The discards {cards} were honest: {name} loses a life."),
                    cards=cards_text(cards),
                )
            case Event("knock", int(seat), values=(stake,)):
                sentences = N_("You knock: the stake is {stake}."), N_("{name} knocks: the stake is {stake}.")
                return say(seat, *sentences, stake=stake)
            case Event("stay", int(seat)):
                return say(seat, N_("You stay."), N_("{name} stays."))
            case Event("fold", int(seat), values=(lost,)) if names.is_you(seat):
                return ngettext("You fold, losing {count} life.", "You fold, losing {count} lives.", lost)
            case Event("fold", int(seat), values=(lost,)):
                name = names[seat]
                return ngettext(
                    "{name} folds, losing {count} life.", "{name} folds, losing {count} lives.", lost, name=name
                )
            case Event("trick", int(winner), cards=cards):
                return won_line(names, winner, cards)
            case Event("poverty", values=(seat,)):
                return say(
                    seat,
                    N_("Poverty! You have one life left: the stake is 2."),
                    N_("Poverty! {name} has one life left: the stake is 2."),
                )
            case Event("poverty", values=poor):
                return gettext("Poverty! {names} have one life left: the stake is 2.", names=self._subjects(poor))
            case Event("out", int(seat)):
                return say(seat, N_("You are out."), N_("{name} is out."))
            case Event("jack_finish", int(seat), values=values, text=effect):
                return say(seat, *_JACK_FINISHES["double" if effect == "double" else "life" if any(values) else "none"])
            case Event("deal_over", winner, values=lost):
                losses = gettext("Lives lost: {losses}.", losses=self._losses(lost))
                return losses if winner is None else f"{self._deal_won(winner)} {losses}"
            case Event("totals", values=lost) if self.seat_actions.plain or len(lost) <= NARROW_TABLE:
                return gettext("In all: {scores}.", scores=names.each(lost, number))
            case Event("totals"):
                return ""  # The panels show it, and with many players it would crowd out the news.
        return super().line(event)

    def _subjects(self, seats: Sequence[int]) -> str:
        """Several players at the start of a sentence: `You and Eva`."""
        return listed(self.names[seat] for seat in self.names.clockwise if seat in seats)

    def _losses(self, lost: Sequence[int]) -> str:
        """With many players, those who lost the same are named together: `1 for you and Eva; 2 for Bram`."""
        names = self.names
        if len(lost) <= NARROW_TABLE and min(lost) >= 0:
            return names.each(lost, number)
        groups = (
            gettext(
                "{lives} for {names}",
                lives=count,
                names=listed(names.within(seat) for seat in names.clockwise if lost[seat] == count),
            )
            for count in sorted(set(lost))
            if count > 0
        )
        return "; ".join(groups) or gettext("none")

    def _deal_won(self, winner: int) -> str:
        if self.view.folded[winner]:
            sentences = N_("Your folded card takes the deal."), N_("{name}'s folded card takes the deal.")
            return self.names.say(winner, *sentences)
        return self.names.say(winner, N_("You win the deal."), N_("{name} wins the deal."))

    def result(self) -> str:
        view = self.view
        losers = [seat for seat, lost in enumerate(view.scores) if lost >= view.rules.lives]
        if view.rules.elimination or not losers:
            return super().result()
        if len(losers) == 1:
            lost = self.names.say(losers[0], N_("You have no lives left."), N_("{name} has no lives left."))
        else:
            lost = gettext("{names} have no lives left.", names=self._subjects(losers))
        if len(view.winners) < NARROW_TABLE:
            return f"{lost} {super().result()}" if view.winners else lost
        if any(map(self.names.is_you, view.winners)):
            return f"{lost} " + gettext("You and the others win the match jointly.")
        return f"{lost} " + gettext("The others win the match jointly.")

    def totals(self) -> dict[str, Sequence[int]]:
        return {gettext("Lives lost"): self.view.scores}

    def played(self) -> Block:
        plays = [event for event in self.view.deal_events if event.kind == "play"]
        rows = [
            (self.names[seat], cards)
            for seat in self.names.clockwise
            if (cards := cards_text(play.cards[0] for play in plays if play.seat == seat))
        ]
        heading = gettext("Cards played")
        return Grid(rows, heading=heading) if rows else Text(gettext("None yet."), heading=heading)

    def minutes(self) -> list[Block]:
        signals = " ".join(line for event, line in self.story if event.kind in _SIGNALS)
        story = [[str(count), line] for count, (_, line) in enumerate(self.story, 1)]
        return [
            Text(signals or gettext("None in this deal."), heading=gettext("Signals")),
            Grid(story, heading=gettext("This deal")),
        ]

    def rules(self) -> list[Block]:
        return toepen_rules(self.view.rules)

    def guide(self) -> Guide:
        return TOEPEN_GUIDE
