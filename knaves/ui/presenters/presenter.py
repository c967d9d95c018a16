"""What every game's presenter provides, and what it may ask of the match screen."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import dropwhile
from typing import ClassVar, Generic, NamedTuple, Protocol, TypeVar

from knaves.engine.card_words import card_text, with_symbols
from knaves.engine.cards import CARDS, Card
from knaves.engine.events import Event
from knaves.engine.view import View
from knaves.support.language import N_, gettext
from knaves.support.text import listed, on_or_off
from knaves.ui.presenters.guides import Guide
from knaves.ui.presenters.wording import Names, capitalised, cards_text, number, signed
from knaves.ui.scene import Block, Button, Cards, Fact, Grid, SeatPanel, Tile

GameView = TypeVar("GameView", bound=View)
NEWS_LENGTH = 150
LISTED_DEALS = 8
NARROW_TABLE = 3  # With more players than this, a figure for each does not fit in a line.
_CLOSING_EVENTS = frozenset({"deal_over", "totals"})


class Question(NamedTuple):
    """What the person is asked. If it has no text, its answers are what they may do while others play."""

    text: str = ""
    answers: Sequence[Button] = ()


class SeatActions(Protocol):
    """What a presenter may ask of the screen that shows a person's seat."""

    @property
    def names(self) -> Names: ...

    @property
    def plain(self) -> bool: ...

    @property
    def in_company(self) -> bool:
        """Whether other people play too."""

    @property
    def windows_open(self) -> bool:
        """Whether nobody is asked to pass in a knock window, so that Knock works at once."""

    @property
    def selected(self) -> Card | None: ...

    @property
    def premoves(self) -> Sequence[str]: ...

    def is_on(self, setting: str) -> bool: ...

    def act(self, *actions: str) -> None:
        """Takes the actions in turn, passing on the way to each."""

    def toggle_premove(self, action: str) -> None:
        """Takes the action as soon as it is legal, or withdraws that request."""

    def ask(self, question: Question) -> None:
        """Puts a further question before a card is played."""

    def refuse(self, reason: str) -> None: ...

    def switch(self, setting: str, title: str) -> None:
        """Turns a setting on or off, and says so."""


class Presenter(ABC, Generic[GameView]):
    """Turns one view into the parts of a scene. It knows nothing else of the match, so it can give nothing away."""

    rules_title: ClassVar[str] = N_("Score & rules")
    reviewable: ClassVar[bool] = False
    red_and_black: ClassVar[bool] = False  # Whether a card's colour counts in play.
    # The kinds of event that stay in the message line until the person acts again.
    newsworthy: ClassVar[frozenset[str]]
    action_words: ClassVar[Mapping[str, str]] = {}  # How a hint words each action that is not a card.

    def __init__(self, view: GameView, seat_actions: SeatActions) -> None:
        self.view = view
        self.seat_actions = seat_actions
        self.names = seat_actions.names
        self.my_turn = view.to_move == view.seat
        self.story = [(event, line) for event in view.deal_events if (line := self.line(event))]

    @abstractmethod
    def facts(self) -> list[Fact]:
        """What stays in view above the table."""

    @abstractmethod
    def seat_facts(self, seat: int) -> list[Fact]: ...

    @abstractmethod
    def centre(self) -> Cards: ...

    @abstractmethod
    def question(self) -> Question:
        """What is asked while the deal goes on."""

    @abstractmethod
    def card_refusal(self, card: Card) -> str:
        """Why a card cannot be played although it is the person's turn for one. Empty if it can."""

    @abstractmethod
    def rules(self) -> list[Block]:
        """The rules in force, in short, the aim first."""

    @abstractmethod
    def played(self) -> Block:
        """The cards that this deal has shown so far."""

    @abstractmethod
    def guide(self) -> Guide: ...

    def on_play(self) -> bool:
        """Whether the person may play a card now, if need be by passing first."""
        return self.my_turn

    def play(self, card: Card) -> None:
        self.seat_actions.act(card)

    def slots(self) -> Sequence[Card]:
        """The hand as it was received, so that each card keeps its slot."""
        received = self.latest("hand")
        return received.cards if received else ()

    def last_trick(self) -> Cards | None:
        return None

    def tools(self) -> list[Button]:
        """The game's own tools, beside those that every table has."""
        return []

    def badges(self, seat: int) -> list[str]:
        """The ids of the seat's badges."""
        return ["dealer"] if seat == self.view.dealer else []

    def shown(self, seat: int) -> list[Tile]:
        return []

    def seat(self, seat: int) -> SeatPanel:
        return SeatPanel(
            self.names[seat],
            self.seat_facts(seat),
            self.badges(seat),
            to_move=seat == self.turn(),
            hidden=0 if seat == self.view.seat else self.view.hand_sizes[seat],
            shown=self.shown(seat),
            is_you=self.names.is_you(seat),
        )

    def turn(self) -> int | None:
        return self.view.seat if self.on_play() else self.view.to_move

    def refusal(self, card: Card) -> str:
        if self.on_play():
            return self.card_refusal(card)
        if self.view.to_move is None:
            return gettext("The deal is over.")
        return gettext("No card is due: answer the question first.") if self.my_turn else gettext("Wait for your turn.")

    def answer(self, label: str, key: str, *actions: str, detail: str = "") -> Button:
        """A button that takes the actions in turn. Its id is the last of them."""
        return Button(actions[-1], label, key, partial(self.seat_actions.act, *actions), detail=detail)

    def quiet_answer(self, label: str, *actions: str, detail: str = "") -> Button:
        """The button for keeping or passing. Its key is G, and also Space unless that is needed to choose a card."""
        button = self.answer(label, "G", *actions, detail=detail)
        if self.on_play():
            return button
        # At the table Enter selects, so that looking through the hand answers nothing.
        return replace(button, key="Space", also=("G", "Enter") if self.seat_actions.plain else ("G",))

    def setting(self, name: str, title: str) -> Button:
        """Switches one of the settings without leaving the table."""
        state = on_or_off(self.seat_actions.is_on(name))
        return Button(name, title, "O", partial(self.seat_actions.switch, name, title), detail=state)

    def refused(self, id: str, label: str, key: str, reason: str, hidden: bool = False) -> Button:
        """A dimmed button that says why."""
        return Button(id, label, key, partial(self.seat_actions.refuse, reason), enabled=False, hidden=hidden)

    def advice(self, action: str) -> str:
        """An action as a hint words it: `play Q♥`, `knock`."""
        if action in CARDS:
            return gettext("play {card}", card=card_text(CARDS[action]))
        return gettext(self.action_words[action]) if action in self.action_words else with_symbols(action)

    def line(self, event: Event) -> str:
        """The event as one line of the log, or nothing if it is not worth one."""
        match event:
            case Event("deal", int(dealer), values=(count,)):
                return self.names.say(
                    dealer, N_("Deal {number}: you deal."), N_("Deal {number}: {name} deals."), number=count
                )
            case Event("hand", cards=cards):
                return gettext("You receive {cards}.", cards=cards_text(cards))
            case Event("play", int(seat), cards=(card,)):
                return self.names.say(seat, N_("You play {card}."), N_("{name} plays {card}."), card=card_text(card))
            case Event("deal_over", values=added):
                return gettext("This deal: {scores}.", scores=self.names.each(added, signed))
            case Event("totals", values=totals):
                return gettext("Totals: {scores}.", scores=self.names.each(totals, number))
            case Event("match_over"):
                # At the table the closing question says it.
                return self.result() if self.seat_actions.plain else ""
        return ""

    def result(self) -> str:
        winners = [seat for seat in self.names.clockwise if seat in self.view.winners]
        if len(winners) == 1:
            return self.names.say(winners[0], N_("You win the match!"), N_("{name} wins the match."))
        return capitalised(gettext("{names} win the match jointly.", names=listed(map(self.names.within, winners))))

    def news(self) -> str:
        """What has happened since the person last did more than pass, or how the deal ended."""
        kinds = self.newsworthy if self.view.to_move is not None else self.newsworthy - {"trick"} | _CLOSING_EVENTS
        recent = [(event.kind in kinds, line) for event in self._since_own_action() if (line := self.line(event))]
        lines = [line for _, line in dropwhile(lambda told: not told[0], recent)]
        if self.view.to_move is None or len(" ".join(lines)) > NEWS_LENGTH:
            lines = [line for notable, line in recent if notable]
        while len(lines) > 1 and len(" ".join(lines)) > NEWS_LENGTH:
            del lines[0]
        return " ".join(lines)

    def _since_own_action(self) -> Sequence[Event]:
        """The events since the person's last action other than a pass. That action is included unless it was a card."""
        events = self.view.deal_events
        for place, event in reversed(list(enumerate(events))):
            if event.seat == self.view.seat and event.action not in ("", "pass", "stand"):
                return events[place + (event.kind == "play") :]
        return events

    def standings(self) -> Block:
        """What each of the last deals added, and where that leaves everyone. Many players get a row each."""
        view, seats = self.view, self.names.clockwise
        many = len(seats) > NARROW_TABLE
        deals = [*view.past_events[-(LISTED_DEALS // (1 + many)) :], view.deal_events]
        rows = [
            [gettext("Deal {number}", number=count), *(signed(event.values[seat]) for seat in seats)]
            for count, events in enumerate(deals, view.deal_number - len(deals) + 1)
            for event in events
            if event.kind == "deal_over"
        ]
        rows += [[label, *(number(values[seat]) for seat in seats)] for label, values in self.totals().items()]
        cells: list[Sequence[str]] = [["", *(self.names[seat] for seat in seats)], *rows]
        header, *body = zip(*cells, strict=True) if many else cells
        return Grid(body, header)

    def minutes(self) -> list[Block]:
        """Further details of this deal, which go at the end of the rules page."""
        return []

    def totals(self) -> dict[str, Sequence[int]]:
        return {gettext("Total"): self.view.scores}

    def latest(self, *kinds: str) -> Event | None:
        """This deal's last event of any of these kinds."""
        return next((event for event in reversed(self.view.deal_events) if event.kind in kinds), None)
