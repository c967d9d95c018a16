"""A person's place at a match, alone or in company: it acts for them, and lays out their table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, Generic, TypeVar

from knaves.engine.cards import CARDS, Card
from knaves.engine.view import View
from knaves.games.actions import parse_action
from knaves.players import Hint
from knaves.session.side import Side
from knaves.support.errors import IllegalActionError, NotationError
from knaves.ui.app import App
from knaves.ui.controls import command_for_line
from knaves.ui.presenters import present
from knaves.ui.presenters.presenter import Question
from knaves.ui.presenters.wording import Names, sentence, with_symbols
from knaves.ui.scene import Button, Fact, Hand, Scene, SeatPanel, Tabletop, Tone, card_text
from knaves.ui.screens.match_log import MatchLog
from knaves.ui.screens.table import LINGERING_PAUSES, TableScreen

AnySide = TypeVar("AnySide", bound=Side)
LINGERING_EVENTS = frozenset({"trick", "verdict", "pick_up", "out"})
RINGING_EVENTS = frozenset({"knock", "verdict", "deal_over"})
SECONDS_TO_SPEAK_UP = 0.8


class SeatScreen(TableScreen, Generic[AnySide]):
    """The `SeatActions` through which a presenter acts."""

    in_company: ClassVar[bool] = False

    def __init__(self, app: App, session: AnySide) -> None:
        super().__init__(app)
        self.session = session
        self.log = MatchLog()
        self.further: Question | None = None
        # A card that waits for the rivals to pass. A knock or a call of theirs holds it up.
        self.committed: Card | None = None
        self._presented: View | None = None
        self._take_in()

    @property
    def plain(self) -> bool:
        return self.app.plain

    @property
    def selected(self) -> Card | None:
        return self.chooser.selected

    @property
    def wishes(self) -> Sequence[str]:
        return self.session.wishes

    def is_on(self, setting: str) -> bool:
        return self.app.is_on(setting)

    def refusal(self, card: Card) -> str:
        return self.presenter.refusal(card)

    def play(self, card: Card) -> None:
        self.presenter.play(card)
        self.committed = card if card in self.session.plan else None
        if self.further or self.committed:
            self.chooser.select(card)

    def act(self, *actions: str) -> None:
        self.session.play(*actions)
        self._person_moved()

    def toggle_wish(self, action: str) -> None:
        events = self.session.view.deal_events
        self.session.toggle_wish(action)
        if self.session.view.deal_events == events:
            self.say("")
        else:
            self._person_moved()

    def ask(self, question: Question) -> None:
        cancel = Button("cancel", "Cancel", "Escape", partial(self.refuse, ""), also=("Backspace",))
        if any(answer.key == "Y" for answer in question.answers):
            cancel = replace(cancel, label="No", key="N", also=("Escape",))
        self.say("")
        self.further = question._replace(answers=[*question.answers, cancel])

    def refuse(self, reason: str) -> None:
        """Without a reason, also drops any further question."""
        super().refuse(reason)
        if not reason:
            self.further = None

    def switch(self, setting: str, title: str) -> None:
        on = not self.is_on(setting)
        self.app.storage.change_settings(**{setting: on})
        self.say(f"{title} is {'on' if on else 'off'}.")
        self.schedule()

    def next_deal(self) -> None:
        self.session.next_deal()
        self.chooser.clear()
        self._person_moved()

    def hint(self) -> None:
        view = self.session.view
        if view.to_move != view.seat:
            self.refuse("The deal is over." if view.to_move is None else "A hint can be had at your turn.")
            return
        self.further = None
        self.think(self.session.hint_task(self.presenter.on_play()), self._show_hint)

    def _show_hint(self, hint: Hint) -> None:
        card = CARDS.get(hint.action.removeprefix("correct:")[:2])
        if card and card in self.session.view.hand:
            self.chooser.select(card)
        self.say(f"Hint: {self.presenter.advice(hint.action)}. {with_symbols(hint.reason)}", Tone.GOOD)

    def _person_moved(self) -> None:
        self.committed = None
        self.start_pause(0)
        self._moved()

    def _moved(self) -> None:
        self._take_in()
        self.schedule()

    def _present(self) -> None:
        view, players = self.session.view, self.session.players
        if view is not self._presented:
            self.names = Names(self.session.seat, len(players), [player.name for player in players])
            self.presenter, self._presented = present(view, self), view

    def _take_in(self) -> None:
        """Brings the log, the hand and the pace up to the session's view."""
        self._present()
        view, presenter = self.session.view, self.presenter
        told = self.log.tell(view.deal_number, [line for _, line in presenter.story])
        if fresh := {event.kind for event, _ in presenter.story[told:]}:
            self.start_pause(LINGERING_PAUSES if fresh & LINGERING_EVENTS else 1)
        if told and fresh & RINGING_EVENTS:
            self.app.bell()
        self.further = None
        self.say("")
        self.hold(view.hand, presenter.slots())

    def _time_to_answer(self) -> float:
        """Until the presenter's unasked action is taken."""
        time_to_object = SECONDS_TO_SPEAK_UP * (len(self.session.view.legal) > 1)
        return max(self.pause_left(), self.app.storage.settings.pause + time_to_object)

    def on_play(self) -> bool:
        return self.presenter.on_play()

    def turns(self) -> Sequence[int]:
        """The seats that the table waits for."""
        return [] if (turn := self.presenter.turn()) is None else [turn]

    def table_scene(self, seed: str, question: Question, tools: Sequence[Button]) -> Scene:
        """`seed` is what the title says of it, if anything."""
        presenter, turns = self.presenter, self.turns()
        seats = [replace(self._seat(seat), to_move=seat in turns) for seat in self.names.clockwise]
        question = self.further or question
        hand = self.chooser.hand(self.on_play() and not (self.plain and self.further))
        if self.further and not self.plain:
            hand, tools = _yielding_keys(hand, tools, {answer.key for answer in question.answers})
        facts = [*presenter.facts(), *(Fact("Turn", self.names[turn]) for turn in turns if len(turns) == 1)]
        table = Tabletop(
            seats,
            presenter.centre(),
            hand,
            self.log.lines,
            log_start=self.log.start,
            red_and_black=presenter.red_and_black,
        )
        title = " · ".join(filter(None, (self.session.match.game.title, f"deal {presenter.view.deal_number}", seed)))
        return Scene(title, table, facts, self.message or self._news(), self.tone, *question, tools)

    def _news(self) -> str:
        if self.further:
            return ""
        # Plain mode has printed the events already, as lines of the log.
        events = "" if self.plain else self.presenter.news()
        if self.committed and self.committed == self.selected and not self.session.plan:
            return f"{events} Your {card_text(self.committed)} is not played yet.".strip()
        return events

    def _seat(self, seat: int) -> SeatPanel:
        panel, player = self.presenter.seat(seat), self.session.players[seat]
        if seat != self.session.seat:
            return replace(panel, detail="" if player.is_person else player.level)
        return replace(panel, name=f"{player.name} (you)") if player.name else panel

    def typed(self, line: str) -> bool:
        """Takes any action as a record spells it, such as `7H:suit` or `show:JD`."""
        try:
            action = parse_action(line)
        except NotationError:
            return False
        if command := command_for_line(self.scene(), action):
            command()
            return True
        try:
            self.session.check(action)
        except IllegalActionError as error:
            self.refuse(sentence(str(error)))
        else:
            self.act(action)
        return True


def _yielding_keys(hand: Hand, tools: Sequence[Button], taken: set[str]) -> tuple[Hand, list[Button]]:
    """While a question needs their keys, such as R for rank and S for suit, cards and tools do not offer them."""
    slots = [replace(tile, key="") if tile and tile.key in taken else tile for tile in hand.slots]
    return replace(hand, slots=slots), [replace(tool, enabled=False) if tool.key in taken else tool for tool in tools]
