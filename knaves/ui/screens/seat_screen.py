"""One seat at any table: it lays out what that seat sees, and passes the person's actions on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from knaves.engine.card_words import card_text
from knaves.engine.cards import Card
from knaves.engine.view import View
from knaves.games.actions import parse_action
from knaves.games.deal import card_of
from knaves.matches.match import Match
from knaves.players import Hint
from knaves.session.commands import Act, Premove, Ready
from knaves.session.hints import coming_views, hint_for
from knaves.session.live_table import LiveTable
from knaves.session.seating import shown_name
from knaves.session.table import Table
from knaves.session.turn import after_passes
from knaves.support.errors import NotationError
from knaves.support.language import gettext
from knaves.support.text import listed
from knaves.ui.app import App
from knaves.ui.controls import command_for_line
from knaves.ui.presenters import present
from knaves.ui.presenters.presenter import Question
from knaves.ui.presenters.wording import Names, capitalised, level_name
from knaves.ui.scene import Button, Fact, Hand, Scene, SeatPanel, Tabletop, Tone
from knaves.ui.screens.match_log import LOGGED_DEALS, MatchLog
from knaves.ui.screens.table import TableScreen
from knaves.ui.stages import stage_for


class SeatScreen(TableScreen):
    """The `SeatActions` through which a presenter acts. The seat after the last is an onlooker's.

    It follows the table for as long as it is open, also under a dialog. All that it shows comes from its own view.
    """

    def __init__(self, app: App, table: LiveTable, seat: int) -> None:
        super().__init__(app)
        self.table, self.seat = table, seat
        self.further: Question | None = None  # Asked before a card is played, such as which suit an ace names.
        self._committed: Card | None = None  # Played, but a rival's knock or call may yet hand it back.
        self._followed: object = None
        self._presented: object = None
        self._seen: object = None
        self.catch_up()

    @property
    def model(self) -> Table:
        return self.table.model

    @property
    def match(self) -> Match:
        return self.table.match

    @property
    def view(self) -> View:
        return self.model.view(self.seat)

    @property
    def is_playing(self) -> bool:
        """False for an onlooker, and for someone whose seat a computer player has."""
        return self.seat in self.model.people

    @property
    def is_asked(self) -> bool:
        return self.model.is_asked(self.seat)

    @property
    def plain(self) -> bool:
        return self.app.plain

    @property
    def in_company(self) -> bool:
        return self.model.options.in_company

    @property
    def windows_open(self) -> bool:
        return self.model.windows_open

    @property
    def selected(self) -> Card | None:
        return self.chooser.selected

    @property
    def premoves(self) -> Sequence[str]:
        return self.model.seats[self.seat].premoves if self.is_playing else ()

    def is_on(self, setting: str) -> bool:
        return self.app.is_on(setting)

    def shown(self) -> None:
        if self._follow not in self.table.listeners:
            self.table.listeners.append(self._follow)
        self.catch_up()
        super().shown()

    def closed(self) -> None:
        if self._follow in self.table.listeners:
            self.table.listeners.remove(self._follow)

    def schedule(self) -> None:
        """The table keeps its own time."""

    def _follow(self) -> None:
        with self.app.in_own_language():
            self.catch_up()
            self.table_changed()
        self.app.wake()

    def table_changed(self) -> None:
        """Called after every change of the table, once this screen has caught up with it."""

    def match_started(self) -> None:
        """Called when this screen opens, and again at a rematch."""

    def catch_up(self) -> None:
        """A change that the person cannot see leaves their hint or further question as it is."""
        model, view, players = self.model, self.view, self.model.players
        is_new = self._followed != (model, self.app.translations)
        if is_new:
            self._followed, self.log = (model, self.app.translations), MatchLog()
        if view.deal_number != self.log.last_deal:
            # A new hand may hold the same card again, and nobody has chosen it yet.
            self._committed = None
            self.chooser.clear()
        if is_new or self._presented != (id(view), players):
            self.names = Names(self.seat, len(players), [player.name for player in players])
            self.presenter, self._presented = present(view, self), (id(view), players)
        story = [line for _, line in self.presenter.story]
        seen = view.deal_number, story, view.hand, self.is_asked
        if is_new or seen != self._seen:
            self._seen = seen
            self._tell(story)
            self._lay_out()
        if is_new:
            self.match_started()

    def _tell(self, story: Sequence[str]) -> None:
        """Brings the log up to date, also with any deals that this screen has missed."""
        number, match = self.view.deal_number, self.match
        for earlier in range(max(1, self.log.last_deal, number - LOGGED_DEALS + 1), number):
            view = self.model.past_view(earlier, self.seat)
            self.log.tell(earlier, [line for _, line in present(view, self).story])
        told = self.log.tell(number, story)
        if told and any(event.kind in match.deal.turn_rules.ringing_events for event, _ in self.presenter.story[told:]):
            self.app.bell()

    def _lay_out(self) -> None:
        self.cancel_jobs()
        self.further = None
        self.say("")
        self.hold(self.view.hand, self.presenter.slots())
        if self._committed and self._committed in self.view.hand:
            self.chooser.select(self._committed)

    def on_play(self) -> bool:
        return self.model.may_act(self.seat) and self.presenter.on_play()

    def refusal(self, card: Card) -> str:
        if self.model.may_act(self.seat) or self.model.deal_is_over:
            return self.presenter.refusal(card)
        return gettext("Wait for your turn.")

    def play(self, card: Card) -> None:
        self.presenter.play(card)
        if self.further:
            self.chooser.select(card)

    def act(self, *actions: str) -> None:
        if not self.model.may_act(self.seat) or self.model.deal_is_over:
            return
        self._committed = next((card for card in self.view.hand if card == actions[0]), None)
        self._seen = None
        self.table.send(Act(self.seat, actions))

    def toggle_premove(self, action: str) -> None:
        self.say("")
        self.table.send(Premove(self.seat, action))

    def ask(self, question: Question) -> None:
        cancel = Button("cancel", gettext("Cancel"), "Escape", partial(self.refuse, ""), also=("Backspace",))
        if any(answer.key == "Y" for answer in question.answers):
            cancel = replace(cancel, label=gettext("No"), key="N", also=("Escape",))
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
        self.schedule()
        self.say(gettext("{setting} is on.", setting=title) if on else gettext("{setting} is off.", setting=title))

    def next_deal(self) -> None:
        self.chooser.clear()
        self.table.send(Ready(self.seat))

    @property
    def may_have_hint(self) -> bool:
        return self.model.options.hints and self.is_asked and not self.model.deal_is_over

    def hint(self) -> None:
        match = self.match
        if not self.model.options.hints:
            self.refuse(gettext("Hints are off at this table."))
        elif self.model.deal_is_over:
            self.refuse(gettext("The deal is over."))
        elif not (self.is_asked and (views := coming_views(match, self.seat, self.presenter.on_play()))):
            self.refuse(gettext("A hint can be had at your turn."))
        elif not self.jobs:
            self.further = None
            self.think(partial(hint_for, views, match.deal.turn_rules.pass_action), self._show_hint)

    def _show_hint(self, hint: Hint) -> None:
        if (card := card_of(hint.action)) and card in self.view.hand:
            self.chooser.select(card)
        advice, reason = self.presenter.advice(hint.action), hint.reason.worded(self.names)
        self.say(gettext("Hint: {advice}. {reason}", advice=advice, reason=reason), Tone.GOOD)

    def typed(self, line: str) -> bool:
        """Takes any action as a record spells it, such as `7H:suit` or `show:JD`."""
        try:
            action = parse_action(line)
        except NotationError:
            return False
        if command := command_for_line(self.scene(), action):
            command()
        elif self.model.deal_is_over:
            self.refuse(gettext("The deal is over."))
        elif not self.is_asked:
            self.refuse(gettext("It is not your turn."))
        elif action in self.view.legal:
            self.act(action)
        else:
            self.refuse(capitalised(after_passes(self.match, self.seat).deal.refusal(self.seat, action)) + ".")
        return True

    def turns(self) -> Sequence[int]:
        """The seats that are shown as having the turn."""
        model = self.model
        if self.on_play() and not self.in_company:
            return [self.seat]
        if model.deal_is_over and not self.in_company:
            return []
        return [seat for seat in model.awaited if seat != self.seat or self.is_asked or not self.is_playing]

    def play_question(self) -> Question:
        """What is asked while the deal goes on. Knocks, signals and demands can be asked for while others play."""
        question = self.presenter.question()
        if self.model.may_act(self.seat):
            return question
        at_any_time = self.is_playing and not self.presenter.my_turn
        return Question(self.waiting_text(), question.answers if at_any_time else ())

    def waiting_text(self) -> str:
        others = [self.names[seat] for seat in self.model.awaited if seat != self.seat]
        return gettext("Waiting for {names}.", names=listed(others)) if others and self.in_company else ""

    def title(self) -> str:
        game, number = gettext(self.match.game.title), self.view.deal_number
        if self.in_company and self.model.options.chosen_seed:
            return gettext("{game} · deal {number} · chosen seed", game=game, number=number)
        return gettext("{game} · deal {number}", game=game, number=number)

    def table_scene(self, question: Question, tools: Sequence[Button]) -> Scene:
        presenter, turns = self.presenter, self.turns()
        seats = [replace(self.panel(seat), to_move=seat in turns) for seat in self.names.clockwise]
        question = self.further or question
        hand = self.chooser.hand(self.on_play() and not (self.plain and self.further), on_hold=bool(self.further))
        if self.further and not self.plain:
            hand, tools = _making_way(hand, tools, {answer.key for answer in question.answers})
        whose_turn = [Fact(gettext("Turn"), self.names[turn], id="turn") for turn in turns if len(turns) == 1]
        tabletop = Tabletop(
            seats,
            presenter.centre(),
            hand,
            self.log.lines,
            log_start=self.log.start,
            deal_log_length=self.log.deal_length,
            red_and_black=presenter.red_and_black,
            staging=stage_for(presenter.view, self.names).live(),
        )
        message = self.message or self._news()
        return Scene(self.title(), tabletop, [*presenter.facts(), *whose_turn], message, self.tone, *question, tools)

    def _news(self) -> str:
        if self.further:
            return ""
        # Plain mode has printed the events already, as lines of the log.
        events = "" if self.plain else self.presenter.news()
        if self._committed and self._committed == self.selected:
            held_up = gettext("Your {card} is not played yet.", card=card_text(self._committed))
            return f"{events} {held_up}".strip()
        return events

    def panel(self, seat: int) -> SeatPanel:
        panel, place = self.presenter.seat(seat), self.model.seats[seat]
        if not self.is_playing:
            panel = replace(panel, shown=[replace(tile, command=None) for tile in panel.shown])
        if place.stand_in:
            panel = replace(panel, badges=[*panel.badges, "computer"])
        if seat == self.seat and place.player.name:
            panel = replace(panel, name=gettext("{name} (you)", name=shown_name(place.player.name)))
        return replace(panel, detail="" if place.is_played_by_person else level_name(place.level))


def _making_way(hand: Hand, tools: Sequence[Button], taken: set[str]) -> tuple[Hand, list[Button]]:
    """While a further question is open, no card or tool offers a key that it needs."""
    slots = [replace(tile, key="") if tile and tile.key in taken else tile for tile in hand.slots]
    tools = [replace(tool, enabled=False) if tool.key in taken else tool for tool in tools]
    return replace(hand, slots=slots), tools
