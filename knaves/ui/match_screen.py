"""The table of a match, in any game. What differs between games is in their presenters."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from knaves.cards import CARDS, Card
from knaves.errors import IllegalActionError, NotationError
from knaves.games import find_game
from knaves.games.actions import parse_action
from knaves.players import Hint
from knaves.session.match import MatchSession
from knaves.storage import Save, Settings
from knaves.ui.app import App, Screen
from knaves.ui.chooser import CardChooser
from knaves.ui.controls import command_for_line
from knaves.ui.games import present
from knaves.ui.games.presenter import Question
from knaves.ui.games.wording import sentence
from knaves.ui.house_rules import house_rules
from knaves.ui.match_tools import closing_question, match_tools
from knaves.ui.scene import Button, Fact, Scene, Seat, Table, Tone

# These events stay on the table for several times the pause of one move.
LINGERING_EVENTS = frozenset({"trick", "verdict", "pick_up"})
LINGERING_PAUSES = 3
RINGING_EVENTS = frozenset({"knock", "verdict", "deal_over"})
UNSEEN_ACTIONS = ("pass", "stand")
SECONDS_TO_SPEAK_UP = 0.8
THINKING = "Thinking..."


def start_match(
    app: App,
    game: str,
    *,
    seed: int | None = None,
    seat: int = 0,
    levels: Sequence[str] = (),
    rules: Mapping[str, object] | None = None,
) -> Screen:
    """`rules` go over the person's house rules."""
    chosen = {**house_rules(app, find_game(game)), **(rules or {})}
    return MatchScreen(app, MatchSession.start(app.storage, game, seed, seat, levels, chosen))


def resume_match(app: App, save: Save) -> Screen:
    return MatchScreen(app, MatchSession.resume(app.storage, save))


class MatchScreen(Screen):
    """Paces the computer players, and is the `Desk` through which a presenter acts for the person."""

    def __init__(self, app: App, session: MatchSession) -> None:
        super().__init__(app)
        self.session = session
        self.presenter = present(session.view, self)
        self._chooser = CardChooser(lambda card: self.presenter.refusal(card), self._play, self.refuse)
        self._log_by_deal: dict[int, list[str]] = {}
        self._further: Question | None = None
        self._message, self._tone = "", Tone.PLAIN
        self._next_move_at = 0.0
        self._just_undone = False
        self._take_in()

    @property
    def settings(self) -> Settings:
        return self.app.storage.settings

    @property
    def plain(self) -> bool:
        return self.app.plain

    @property
    def selected(self) -> Card | None:
        return self._chooser.selected

    @property
    def wishes(self) -> Sequence[str]:
        return self.session.wishes

    def scene(self) -> Scene:
        presenter, view = self.presenter, self.session.view
        seats = [self._seat(seat) for seat in presenter.names.clockwise]
        log = [line for lines in self._log_by_deal.values() for line in lines]
        choosing = presenter.on_play() and not (self.plain and self._further)
        table = Table(seats, presenter.centre(), self._chooser.hand(choosing), log)
        turn = presenter.turn()
        facts = [*presenter.facts(), *([] if turn is None else [Fact("Turn", presenter.names[turn])])]
        question = self._further or (closing_question(self) if view.to_move is None else presenter.question())
        # Plain mode has printed the news already, as lines of the log.
        message = self._message or ("" if self.plain or self._further else presenter.news())
        title = f"{self.session.match.game.title} · deal {view.deal_number}"
        return Scene(title, table, facts, message, self._tone, *question, match_tools(self))

    def _seat(self, seat: int) -> Seat:
        panel = self.presenter.seat(seat)
        if seat == self.session.seat:
            return panel
        return replace(panel, name=f"{panel.name} ({self.session.level_of(seat)})")

    def shown(self) -> None:
        if self._message == THINKING:
            self._say("")
        self._schedule()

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

    def act(self, *actions: str) -> None:
        self.session.play(*actions)
        self._person_moved()

    def toggle_wish(self, action: str) -> None:
        view = self.session.view
        self.session.toggle_wish(action)
        if self.session.view == view:
            self._say("")
        else:
            self._person_moved()

    def ask(self, question: Question) -> None:
        cancel = Button("Cancel", "Escape", partial(self.refuse, ""), also=("Backspace",))
        if any(answer.key == "Y" for answer in question.answers):
            cancel = replace(cancel, label="No", key="N", also=("Escape",))
        self._say("")
        self._further = question._replace(answers=[*question.answers, cancel])

    def refuse(self, reason: str) -> None:
        """Without a reason, only clears the message and drops any further question."""
        self._say(reason, Tone.BAD)
        if reason:
            self.app.bell()
        else:
            self._further = None

    def switch(self, setting: str, title: str) -> None:
        on = not getattr(self.settings, setting)
        self.app.storage.change_settings(**{setting: on})
        self._just_undone = False
        self._say(f"{title} is {'on' if on else 'off'}.")
        self._schedule()

    def next_deal(self) -> None:
        self.session.next_deal()
        self._person_moved()

    def undo(self) -> None:
        self.session.undo()
        self._take_in()
        self._just_undone = True
        self._say("Your last action is taken back.")
        self._schedule()

    def hint(self) -> None:
        view = self.session.view
        if view.to_move != view.seat:
            self.refuse("The deal is over." if view.to_move is None else "A hint can be had at your turn.")
            return
        self.cancel_jobs()
        self._further = None
        self._say("" if self.plain else THINKING, Tone.QUIET)
        self.work(self.session.hint_task(self.presenter.on_play()), self._show_hint)

    def _show_hint(self, hint: Hint) -> None:
        card = CARDS.get(hint.action.removeprefix("correct:")[:2])
        if card and card in self.session.view.hand:
            self._chooser.select(card)
        self._say(f"Hint: {self.presenter.advice(hint.action)}. {hint.reason}", Tone.GOOD)

    def _say(self, message: str, tone: Tone = Tone.PLAIN) -> None:
        self._message, self._tone = message, tone if message else Tone.PLAIN

    def _play(self, card: Card) -> None:
        self.presenter.play(card)
        if card in self.session.view.hand and self._further:
            self._chooser.select(card)

    def _person_moved(self) -> None:
        self._next_move_at = 0.0
        self._moved()

    def _moved(self) -> None:
        self._take_in()
        self._schedule()

    def _take_in(self) -> None:
        """Brings the log, the hand and the pace up to the session's view."""
        view = self.session.view
        self.presenter = presenter = present(view, self)
        told = len(self._log_by_deal.get(view.deal_number, ()))
        self._log_by_deal = {deal: lines for deal, lines in self._log_by_deal.items() if deal < view.deal_number}
        self._log_by_deal[view.deal_number] = [line for _, line in presenter.story]
        if fresh := {event.kind for event, _ in presenter.story[told:]}:
            pauses = LINGERING_PAUSES if fresh & LINGERING_EVENTS else 1
            self._next_move_at = time.monotonic() + pauses * self.settings.pause
        if told and fresh & RINGING_EVENTS:
            self.app.bell()
        self._further, self._just_undone = None, False
        self._say("")
        self._chooser.hold(view.hand, presenter.slots())
        playable = [card for card in view.hand if not presenter.refusal(card)]
        if len(playable) == 1 and not self.selected:
            self._chooser.select(playable[0])

    def _schedule(self) -> None:
        self.cancel_jobs()
        if task := self.session.rival_task():
            self.work(task, self._rival_chose)
        elif self.presenter.passes_in_time() and not self._just_undone:
            self.after(max(self._wait(), self.settings.pause + SECONDS_TO_SPEAK_UP), self._let_pass)

    def _wait(self) -> float:
        return max(0.0, self._next_move_at - time.monotonic())

    def _rival_chose(self, action: str) -> None:
        self.after(0.0 if action in UNSEEN_ACTIONS else self._wait(), partial(self._rival_plays, action))

    def _rival_plays(self, action: str) -> None:
        self.session.rival_plays(action)
        self._moved()

    def _let_pass(self) -> None:
        self.session.let_pass()
        self._moved()
