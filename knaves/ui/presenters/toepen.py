"""The table of Toepen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from knaves.engine.cards import JACK, Card
from knaves.engine.events import Event
from knaves.games.toepen import HAND_SIZE, SIGNAL_COUNT, ToepenView, earns_exchange
from knaves.solver.position import winning_place
from knaves.support.text import counted, listed
from knaves.ui.presenters.guides import TOEPEN_GUIDE, Guide
from knaves.ui.presenters.presenter import NARROW_TABLE, Presenter, Question
from knaves.ui.presenters.rule_pages import toepen_rules
from knaves.ui.presenters.tricks import TOEPEN_ORDER, Trick, card_question, follow_refusal, trick_cards
from knaves.ui.presenters.wording import capitalised, cards_text, number, sentence
from knaves.ui.scene import Block, Button, Cards, Fact, Grid, Lives, SeatPanel, Text, Tile, Tone

_SIGNALS = {"tens": "tens", "signal": "jacks"}


def _lives(count: int) -> str:
    return counted(count, "life", "lives")


def idle_badges(view: ToepenView, seat: int) -> list[str]:
    """Why the seat plays no more cards in this deal, if it does not."""
    return ["out"] if view.out[seat] else ["folded"] * view.folded[seat]


class ToepenPresenter(Presenter[ToepenView]):
    rules_title = "Lives & rules"
    reviewable = True
    newsworthy = frozenset(_SIGNALS).union(
        ("exchange", "challenge", "verdict", "knock", "stay", "fold", "trick", "poverty", "out", "jack_finish")
    )

    def facts(self) -> list[Fact]:
        view = self.view
        return [
            TOEPEN_ORDER,
            Fact("Stake", str(view.stake), Tone.STRONG),
            Fact("Last knock", "nobody" if view.last_knocker is None else self.names[view.last_knocker]),
            Fact("Stock", str(view.stock_size)),
        ]

    def seat(self, seat: int) -> SeatPanel:
        view, trick = self.view, self._trick_on_show()
        at_stake = view.scores[seat] + view.stake >= view.rules.lives
        lives = Lives(view.scores[seat], view.rules.lives, Tone.BAD if at_stake else Tone.STRONG)
        return replace(super().seat(seat), lives=lives, played=trick.card_of(seat), idle=view.folded[seat])

    def seat_facts(self, seat: int) -> list[Fact]:
        view = self.view
        facts = [Fact("Signal", f"{event.values[0]} {_SIGNALS[event.kind]}") for event in self._signals_of_hand(seat)]
        if seat == view.seat and view.no_knock and view.to_move is not None and not self.is_out():
            facts.append(Fact("No knock:", view.no_knock, Tone.QUIET))
        return facts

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

    def is_out(self) -> bool:
        return self.view.out[self.view.seat]

    def centre(self) -> Cards:
        view = self.view
        heading = f"Trick {view.tricks_played + 1} of {HAND_SIZE}"
        if not view.trick and (earlier := self.last_trick() or self._discards()):
            return earlier
        if view.phase == "exchange":
            earned = "J Q K A, even with one 7, earn" if view.rules.laundry == "seven" else "J Q K A alone earn"
            return Cards([Tile(None, f"Stock {view.stock_size}")], "Exchanges", f"{earned} a new hand")
        trick = self._trick_on_show()
        caption = "" if trick.winner is None else f"{self.names.does(trick.winner, 'are')} highest"
        return trick_cards(trick, self.names, caption, heading)

    def _trick_on_show(self) -> Trick:
        """The one under way, or until its first card the one before."""
        view = self.view
        if view.trick or not (last := self.latest("trick")):
            return Trick(view.trick, view.trick_seats, self._highest() if self._trick_is_full() else None)
        return Trick(last.cards, last.values, last.seat)

    def _discards(self) -> Cards | None:
        match self.latest("exchange", "verdict", "knock", "poverty"):
            case Event("verdict", int(loser), cards=cards, values=(exchanger,), text=verdict):
                caption = (
                    f"{'A bluff' if verdict == 'bluff' else 'Honest'}: {self.names.does_within(loser, 'lose')} a life"
                )
                tiles = [Tile(card, marked=verdict == "bluff" and card.rank < JACK) for card in cards]
            case Event("exchange", int(exchanger)) if self.view.phase == "challenge":
                caption, tiles = "Honest, or a bluff?", [Tile(None)] * HAND_SIZE
            case _:
                return None
        return Cards(tiles, f"{capitalised(self.names.whose(exchanger))} discards", caption)

    def last_trick(self) -> Cards | None:
        match self.latest("trick"):
            case Event(seat=int(winner), cards=cards, values=seats):
                count = self.view.tricks_played
                caption = f"{self.names.does(winner, 'win')} the {'last ' if count == HAND_SIZE else ''}trick"
                return trick_cards(Trick(cards, seats, winner), self.names, caption, f"Trick {count} of {HAND_SIZE}")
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

    def unasked_action(self) -> str | None:
        """A full trick is settled even if the person is to lead, so that they see it won."""
        waits_for_a_card = self.on_play() and not self._trick_is_full()
        in_window = self.my_turn and self.view.phase == "knock"
        return "pass" if in_window and self.seat_actions.is_on("auto_pass") and not waits_for_a_card else None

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
                risk = "earned, no risk" if earns_exchange(view.hand, view.rules) else "bluff, risk 1"
                keep = self.quiet_answer("Keep", "keep", detail="no risk")
                return Question("A new hand?", [keep, self.answer("Exchange", "E", "exchange", detail=risk)])
            case "challenge":
                let_go = self.quiet_answer("Pass", "pass", detail="no risk")
                text = f"Is {self.names[view.exchanger or 0]} bluffing?"
                return Question(text, [self.answer("Challenge", "B", "challenge", detail="risk 1"), let_go])
            case "answer" | "poverty":
                stay, fold = self.answer("Stay", "Y", "stay", detail=f"risk {stake}"), f"lose {stake - 1}"
                text = "Poverty: stay or fold?" if view.phase == "poverty" else "Stay or fold?"
                return Question(text, [stay, self.answer("Fold", "F", "fold", detail=fold)])
            case "knock":
                return self._window()
        return Question()

    def _window(self) -> Question:
        """Windows follow each other closely, so each says what it comes before."""
        view = self.view
        knock = self.answer("Knock", "K", "knock", detail=f"risk {view.stake + 1}")
        answers = [knock, self.quiet_answer("Pass", "pass", detail=f"risk {view.stake}")]
        if not (self.on_play() or self.seat_actions.plain):
            answers.append(self._auto_pass())
        if self._trick_is_full():
            return Question(f"Knock before the {'trick' if view.hand else 'deal'} is settled?", answers)
        next_card = self.names.does_within(view.next_player or 0, "play" if view.trick else "lead")
        return Question(f"Knock before {next_card}?", answers)

    def _knock_later(self) -> Button:
        view = self.view
        if view.no_knock:
            return self.refused("knock", "Knock", "K", f"You may not knock, as {view.no_knock}.", hidden=True)
        if view.phase not in ("knock", "play"):
            return self.refused("knock", "Knock", "K", "Nobody can knock until this question is settled.", hidden=True)
        at_once = self.seat_actions.in_company and (view.rules.knocking == "any_time" or self.my_turn)
        label = f"{'next chance, ' * (not at_once)}risk {view.stake + 1}"
        if "knock" in self.seat_actions.wishes:
            label = "asked for, cancel"
        return Button("knock", "Knock", "K", partial(self.seat_actions.toggle_wish, "knock"), detail=label)

    def _signal(self) -> Button:
        view = self.view
        if sum(card.rank == JACK for card in view.hand) < SIGNAL_COUNT:
            new_hand = self.my_turn and view.phase == "exchange"
            return self.refused(
                "signal", "Signal jacks", "J", "A signal needs three or four jacks.", hidden=not new_hand
            )
        if any(event.kind == "signal" for event in self._signals_of_hand(view.seat)):
            return self.refused("signal", "Signal jacks", "J", "You have signalled this hand.", hidden=True)
        label = "asked for, cancel" if "signal" in self.seat_actions.wishes else "no risk"
        return Button(
            "signal", "Signal jacks", "J", partial(self.seat_actions.toggle_wish, "signal"), "signal", detail=label
        )

    def _auto_pass(self) -> Button:
        return self.setting("auto_pass", "Auto-pass")

    def tools(self) -> list[Button]:
        has_windows = self.view.rules.knocking == "any_time"
        switch = replace(self._auto_pass(), hidden=not (self.seat_actions.plain and has_windows))
        return [] if self.seat_actions.in_company else [switch]

    def line(self, event: Event) -> str:
        names = self.names
        match event:
            case Event("tens" | "signal" as kind, int(seat), values=(count,)):
                return f"{names.does(seat, 'signal')} {count} {_SIGNALS[kind]}."
            case Event("keep" | "exchange" as verb, int(seat)):
                return f"{names.does(seat, verb)} {'your' if seat == self.view.seat else 'their'} hand."
            case Event("pass", int(seat), text="challenge"):
                return f"{names.does(seat, 'do')} not challenge."
            case Event("challenge", int(seat), values=(exchanger,)):
                return f"{names.does(seat, 'challenge')} {names.within(exchanger)}."
            case Event("verdict", int(loser), cards=cards, text=verdict):
                finding = "a bluff" if verdict == "bluff" else "honest"
                return f"The discards {cards_text(cards)} were {finding}: {names.does_within(loser, 'lose')} a life."
            case Event("knock", int(seat), values=(stake,)):
                return f"{names.does(seat, 'knock')}: the stake is {stake}."
            case Event("stay", int(seat)):
                return f"{names.does(seat, 'stay')}."
            case Event("fold", int(seat), values=(lost,)):
                return f"{names.does(seat, 'fold')}, losing {_lives(lost)}."
            case Event("trick", int(winner), cards=cards):
                return f"{names.does(winner, 'win')} the trick {cards_text(cards)}."
            case Event("poverty", values=poor):
                who = listed(map(names.within, poor))
                have = names.does(poor[0], "have") if len(poor) == 1 else f"{capitalised(who)} have"
                return f"Poverty! {have} one life left: the stake is 2."
            case Event("out", int(seat)):
                return f"{names.does(seat, 'are')} out."
            case Event("jack_finish", int(seat), values=values, text=effect):
                regained = "one life comes back" if any(values) else "there is no lost life to get back"
                outcome = "the losses are doubled" if effect == "double" else regained
                return f"{names.does(seat, 'finish')} with a jack: {outcome}."
            case Event("deal_over", winner, values=lost):
                won = "" if winner is None else self._deal_won(winner)
                return f"{won}Lives lost: {self._losses(lost)}."
            case Event("totals", values=lost):
                # At a table the panels say it, and of many players it would crowd out the news.
                return (
                    f"In all: {names.each(lost, number)}."
                    if self.seat_actions.plain or len(lost) <= NARROW_TABLE
                    else ""
                )
        return super().line(event)

    def _losses(self, lost: Sequence[int]) -> str:
        """Of many players, those who lost the same are named together: `1 for you and Eva; 2 for Bram`."""
        names = self.names
        if len(lost) <= NARROW_TABLE and min(lost) >= 0:
            return names.each(lost, number)
        groups = (
            f"{count} for {listed(names.within(seat) for seat in names.clockwise if lost[seat] == count)}"
            for count in sorted(set(lost))
            if count > 0
        )
        return "; ".join(groups) or "none"

    def _deal_won(self, winner: int) -> str:
        if self.view.folded[winner]:
            return sentence(f"{self.names.whose(winner)} folded card takes the deal") + " "
        return f"{self.names.does(winner, 'win')} the deal. "

    def result(self) -> str:
        view = self.view
        losers = [self.names.within(seat) for seat in self.names.clockwise if view.scores[seat] >= view.rules.lives]
        if view.rules.elimination or not losers:
            return super().result()
        reached = sentence(f"{listed(losers)} reached {view.rules.lives}")
        if len(view.winners) >= NARROW_TABLE:
            return f"{reached} {'You and the' if view.seat in view.winners else 'The'} others win the match jointly."
        return f"{reached} {super().result()}" if view.winners else reached

    def totals(self) -> dict[str, Sequence[int]]:
        return {"Lives lost": self.view.scores}

    def played(self) -> Block:
        plays = [event for event in self.view.deal_events if event.kind == "play"]
        rows = [
            (self.names[seat], cards)
            for seat in self.names.clockwise
            if (cards := cards_text(play.cards[0] for play in plays if play.seat == seat))
        ]
        return Grid(rows, heading="Cards played") if rows else Text("None yet.", heading="Cards played")

    def minutes(self) -> list[Block]:
        signals = " ".join(line for event, line in self.story if event.kind in _SIGNALS)
        return [
            Text(signals or "None in this deal.", heading="Signals"),
            Grid([[str(count), line] for count, (_, line) in enumerate(self.story, 1)], heading="This deal"),
        ]

    def rules(self) -> list[Block]:
        return toepen_rules(self.view.rules)

    def guide(self) -> Guide:
        return TOEPEN_GUIDE
