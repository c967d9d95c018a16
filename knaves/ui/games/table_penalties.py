"""The table of Knaves with revokes, corrections, calls, shown cards and demands."""

from dataclasses import replace
from functools import partial

from knaves.cards import SUIT_NAMES, Card
from knaves.games.events import Event
from knaves.games.table_penalties import REVOKE_PENALTY
from knaves.text import counted, listed
from knaves.ui.games.guides import PENALTIES_GUIDE, Guide
from knaves.ui.games.knaves import KnavesPresenter
from knaves.ui.games.presenter import Question
from knaves.ui.games.tricks import card_question, follow_refusal
from knaves.ui.scene import Button, Tile, card_text

CALL_KEYS = "KJ"
DEMAND_KEYS = "DFI"


class PenaltyPresenter(KnavesPresenter):
    newsworthy = frozenset({"trick", "show", "demand", "lapsed", "correct", "take_back", "verdict"})

    def on_play(self) -> bool:
        """The winner of a trick may move on from its calls by leading."""
        phase = self.view.phase
        return self.my_turn and (phase in ("play", "correct") or (phase == "call" and self._won_last_trick()))

    def _won_last_trick(self) -> bool:
        trick = self.latest("trick")
        return trick is not None and trick.seat == self.view.seat

    def passes_in_time(self) -> bool:
        return self.my_turn and self.view.phase == "demand" and not self.desk.plain

    def card_refusal(self, card: Card) -> str:
        view = self.view
        if view.bound not in (None, card):
            return f"You must play {card_text(view.bound or card)}, which was demanded."
        return super().card_refusal(card) if view.phase == "correct" else ""

    def play(self, card: Card) -> None:
        view = self.view
        if view.phase == "correct":
            self.desk.act(f"correct:{card}")
        elif view.phase == "play" and follow_refusal(card, view.hand, view.trick):
            text = f"Revoke? You hold {self._suit_led()}: it costs {REVOKE_PENALTY} if called."
            self.desk.ask(Question(text, [self.answer(f"Yes: play {card_text(card)}", "Y", card)]))
        else:
            self.desk.act(card)

    def _suit_led(self) -> str:
        return SUIT_NAMES[self.view.trick[0].suit]

    def question(self) -> Question:
        view = self.view
        if not self.my_turn:
            return Question()
        if view.phase == "call":
            return self._call_question()
        if view.phase == "demand":
            return self._demand_question()
        if view.phase == "correct":
            stand = self.answer(f"Stand: risk {REVOKE_PENALTY}", "G", "stand")
            return Question(f"You revoked. Play one of your {self._suit_led()} to correct it for free, or", [stand])
        if view.bound:
            return Question(f"Your turn: play the demanded {card_text(view.bound)}.")
        return Question(card_question(view.hand, view.trick), self._show_buttons())

    def _show_buttons(self) -> list[Button]:
        card = self.desk.selected
        if card is None or f"show:{card}" not in self.view.legal:
            return []
        return [self.answer(f"Show {card_text(card)}", "O", f"show:{card}")]

    def _call_question(self) -> Question:
        view = self.view
        off_suit = [
            (view.leader + place) % 3 for place, card in enumerate(view.trick) if card.suit != view.trick[0].suit
        ]
        suspects = [seat for seat in off_suit[off_suit.index(view.subject or 0) :] if seat != view.seat]
        cost = f"risk {view.rules.wrong_call}" if view.rules.wrong_call else "free"
        calls = [
            Button(f"Call {self.names[seat]}: {cost}", key, partial(self.desk.act, *["pass"] * earlier, "call"))
            for earlier, (seat, key) in enumerate(zip(suspects, CALL_KEYS, strict=False))
        ]
        keys = ("G",) if self.on_play() else ("Space", "G", "Enter")
        move_on = Button("Move on", keys[0], partial(self.desk.act, *["pass"] * len(suspects)), "pass", keys[1:])
        accused = listed(self.names[seat] for seat in suspects)
        return Question(f"{accused} did not follow {self._suit_led()}. A revoke?", [*calls, move_on])

    def _demand_question(self) -> Question:
        owner = self.view.subject or 0
        demands = [
            self.answer(f"Demand {card_text(tile.card)}", tile.key, f"demand:{tile.card}")
            for tile in self.shown(owner)
            if tile.card and tile.key
        ]
        text = f"{self.names[owner]} is about to play."
        return Question(text, [*demands, self.answer("Pass", "Space", "pass", ("G", "Enter"))])

    def shown(self, seat: int) -> list[Tile]:
        view = self.view
        tiles = [Tile(card) for card in view.shown[seat]]
        if seat == view.seat:
            return tiles
        demandable = [card for rival in self.names.clockwise[1:] for card in view.shown[rival]]
        keys: dict[Card | None, str] = dict(zip(demandable, DEMAND_KEYS, strict=False))
        return [
            replace(
                tile,
                marked=f"demand:{tile.card}" in self.desk.wishes,
                key=keys.get(tile.card, ""),
                command=partial(self.desk.toggle_wish, f"demand:{tile.card}"),
            )
            for tile in tiles
        ]

    def news(self) -> str:
        wanted = [
            f"You will demand {card_text(tile.card)} at {self.names.whose(seat)} turn."
            for seat in self.names.clockwise
            for tile in self.shown(seat)
            if tile.card and tile.marked
        ]
        return " ".join(filter(None, [super().news(), *wanted]))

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
                return f"Revoke caught: {names.does(payer, 'lose')} {counted(cost, 'point')}."
            case Event("verdict", int(payer), values=(accused, cost)):
                price = f"costs {counted(cost, 'point')}" if cost else "costs nothing"
                return f"{names[accused]} did not revoke; {names.whose(payer)} call {price}."
        return super().line(event)

    def guide(self) -> Guide:
        return PENALTIES_GUIDE
