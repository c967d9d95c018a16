"""Several people at one keyboard. Between their turns stands the table as an onlooker sees it."""

from collections.abc import Callable
from functools import partial

from knaves.session.commands import Pause, Premove, Proceed
from knaves.session.finished_deals import finished_deals
from knaves.session.live_table import LiveTable
from knaves.session.options import Windows
from knaves.support.language import gettext, pgettext
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import Dialog, leave_button, window_buttons
from knaves.ui.presenters.presenter import Question
from knaves.ui.presenters.wording import Names
from knaves.ui.scene import Button, Scene
from knaves.ui.screens.own_table import play_on, put_away
from knaves.ui.screens.reference import deal_over_text, hint_button, next_deal_button, no_undo_button, reference_tools
from knaves.ui.screens.review import ReviewScreen
from knaves.ui.screens.seat_screen import SeatScreen
from knaves.ui.screens.summary import SummaryScreen


class _KeyboardScreen(SeatScreen):
    """Nothing is done for a person here, since their hand must not vanish while they look at it."""

    @property
    def is_busy(self) -> bool:
        return super().is_busy or bool(self.table.agenda)

    @property
    def address(self) -> str:
        return f"/match/{self.table.save_id}"

    def schedule(self) -> None:
        windows = Windows.TIMED if self.is_on("auto_pass") else Windows.HELD
        play_on(self.app, self.table, windows=windows, takes_defaults=False, deals_by_itself=True)

    def covered(self) -> None:
        self.table.send(Pause(True))


class TurnScreen(_KeyboardScreen):
    """One person's hand, over the curtain. They put it away by answering, or with a button.

    After a default action, such as a forced draw, it stays until the button: they have a new card to look at.
    """

    _stays_open = False

    def act(self, *actions: str) -> None:
        self._stays_open = actions == (self.match.deal.turn_rules.default_action(self.view),)
        super().act(*actions)

    def table_changed(self) -> None:
        is_done = self.model.deal_is_over or not self.is_asked
        if is_done and not self._stays_open and self.app.top is self:
            self.app.pop()

    def closed(self) -> None:
        super().closed()
        self.app.concealing = True

    def scene(self) -> Scene:
        label, word = gettext("Hide my hand"), pgettext("typed", "hide")
        if self.is_asked and not self.model.deal_is_over:
            question, hide = self.play_question(), [Button("hide", label, "A", self.app.pop, word, prominent=True)]
        else:
            put_away_hand = Button("hide", label, "Enter", self.app.pop, word, also=("A",))
            question, hide = Question(gettext("Your turn is over."), [put_away_hand]), []
        keys = {"H": gettext("ask for a hint")} if self.model.options.hints else {}
        keys |= {"A": gettext("hide your hand"), "X": gettext("leave; the menu offers to continue")}
        tools = [
            hint_button(self),
            no_undo_button(self),
            *self.presenter.tools(),
            *reference_tools(self, keys),
            *hide,
            *window_buttons(self.app),
            leave_button(self.app, 2),
        ]
        return self.table_scene(question, tools)


class CurtainScreen(_KeyboardScreen):
    """Shows no hand, so all may look, and knock."""

    def __init__(self, app: App, table: LiveTable) -> None:
        super().__init__(app, table, table.match.seats)
        # Each is kept between turns, so that plain mode tells its person only what is new.
        self._turn_screens = {seat: TurnScreen(app, table, seat) for seat in table.model.people}

    def closed(self) -> None:
        super().closed()
        put_away(self.app, self.table)

    def next_deal(self) -> None:
        self.table.send(Proceed())

    def scene(self) -> Scene:
        keys = {
            "C": gettext("start the next deal"),
            "R, Y": gettext("review a finished deal; sum up a finished match"),
            "X": gettext("leave; the menu offers to continue"),
        }
        tools = [*reference_tools(self, keys), *window_buttons(self.app), leave_button(self.app)]
        return self.table_scene(self._question(), tools)

    def _question(self) -> Question:
        model = self.model
        review = Button("review", gettext("Review"), "R", partial(self._ask_whose, gettext("Review"), self._review))
        if model.match.winners:
            title = gettext("Summary")
            summary = Button("summary", title, "Y", partial(self._ask_whose, title, self._summary))
            rematch = Button("rematch", gettext("Rematch"), "N", self.table.rematch)
            return Question(self.presenter.result(), [rematch, review, summary, leave_button(self.app)])
        if model.deal_is_over:
            return Question(deal_over_text(self), [next_deal_button(self), review])
        asked = next(filter(model.is_asked, model.people), None)
        speakers = sorted(model.may_interrupt)
        knocks = [self._knock_button(seat) for seat in speakers if speakers != [asked]]
        if asked is not None:
            name, show_hand = self.names[asked], partial(self.app.push, self._turn_screens[asked])
            detail = gettext("show {name}'s hand", name=name)
            ready = Button("ready", gettext("Ready"), "Enter", show_hand, detail=detail)
            return Question(gettext("{name}, your turn. Everyone else, look away.", name=name), [ready, *knocks])
        if knocks and not self.is_busy:
            all_pass = Button("pass", gettext("Pass"), "Space", partial(self.table.send, Proceed()), also=("Enter",))
            return Question(gettext("Does anyone knock?"), [*knocks, all_pass])
        return Question(self.waiting_text(), knocks)

    def _knock_button(self, seat: int) -> Button:
        (action,) = self.match.deal.turn_rules.interruptions
        detail = gettext("asked for, cancel") if action in self.model.seats[seat].premoves else ""
        label, knock = gettext("{name} knocks", name=self.names[seat]), partial(self.table.send, Premove(seat, action))
        return Button(f"knock:{seat}", label, str(seat + 1), knock, detail=detail)

    def _ask_whose(self, title: str, screen: Callable[[Names], Screen]) -> None:
        def look_back(seat: int) -> None:
            self.app.push(screen(Names(seat, self.names.seats, self.names.given)))

        answers = [
            Button(f"seat:{seat}", self.names[seat], str(seat + 1), partial(look_back, seat))
            for seat in self.model.people
        ]
        self.app.push(Dialog(self.app, title, [], answers, gettext("Whose play?")))

    def _review(self, names: Names) -> Screen:
        return ReviewScreen(self.app, finished_deals(self.match), self.view.deal_number, names)

    def _summary(self, names: Names) -> Screen:
        return SummaryScreen(self.app, self.match, names)
