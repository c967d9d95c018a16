"""The table of a person who plays against computer players alone."""

from functools import partial

from knaves.analysis.steps import as_reading
from knaves.session.commands import Pause, Undo
from knaves.session.live_table import LiveTable
from knaves.session.options import Windows
from knaves.support.language import gettext, pgettext
from knaves.ui.app import App
from knaves.ui.dialogs import confirm, leave_button, window_buttons
from knaves.ui.presenters.presenter import Question
from knaves.ui.scene import Button, Scene
from knaves.ui.screens.own_table import play_on, put_away, with_seed
from knaves.ui.screens.reference import deal_over_text, hint_button, next_deal_button, reference_tools
from knaves.ui.screens.review import ReviewScreen
from knaves.ui.screens.seat_screen import SeatScreen
from knaves.ui.screens.sharing import share_buttons, share_play
from knaves.ui.screens.summary import SummaryScreen


class MatchScreen(SeatScreen):
    """The computer players wait while any other screen is open, and after a hint until the person acts."""

    def __init__(self, app: App, table: LiveTable) -> None:
        super().__init__(app, table, table.model.people[0])

    @property
    def is_busy(self) -> bool:
        return super().is_busy or bool(self.table.agenda)

    @property
    def wants_to_wait(self) -> bool:
        """Whether the table must stand still although this screen is on top."""
        return False

    @property
    def address(self) -> str:
        return f"/match/{self.table.save_id}" if self.table.save_id else ""

    def match_started(self) -> None:
        if self.plain:
            self.say(gettext("The seed is {seed}.", seed=self.match.seed))

    def schedule(self) -> None:
        windows = Windows.TIMED if self.is_on("auto_pass") else Windows.ASKED
        unhurried = frozenset([self.seat] * self.plain)
        play_on(self.app, self.table, paused=self.wants_to_wait, windows=windows, unhurried=unhurried)

    def covered(self) -> None:
        self.table.send(Pause(True))

    def closed(self) -> None:
        super().closed()
        put_away(self.app, self.table)

    def hint(self) -> None:
        if self.may_have_hint:
            self.table.send(Pause(True))
        super().hint()

    def act(self, *actions: str) -> None:
        super().act(*actions)
        self.schedule()

    def toggle_premove(self, action: str) -> None:
        super().toggle_premove(action)
        self.schedule()

    def undo(self) -> None:
        self.table.configure(deals_by_itself=False, skipping=False)
        self._committed = None
        self.table.send(Undo())
        self.schedule()
        self.say(gettext("Your last action is taken back."))

    def catch_up(self) -> None:
        """While deals are skipped, only the last is laid out."""
        if not self.model.options.skipping or self.match.winners:
            super().catch_up()

    def _rematch(self, same_cards: bool) -> None:
        self.table.configure(deals_by_itself=False)
        self.table.rematch(same_cards)
        self.schedule()

    def _ask_to_start_again(self, same_cards: bool) -> None:
        start = partial(self._rematch, same_cards)
        if self.match.winners:
            start()
        elif same_cards:
            question = gettext("Start again with the same cards from the first deal? This match will be lost.")
            confirm(self.app, gettext("Restart"), question, start)
        else:
            question = gettext("Start again with fresh cards? This match will be lost.")
            confirm(self.app, gettext("New match"), question, start)

    def _review(self) -> None:
        self.app.push(ReviewScreen(self.app, self.match, self.view.deal_number, self.names))

    def _summarise(self) -> None:
        self.app.push(SummaryScreen(self.app, self.match, self.names))

    def _share(self) -> None:
        players, match = self.model.players, self.match
        levels = [players[seat].level for seat in self.names.clockwise[1:]]
        number = self.view.deal_number if self.model.deal_is_over else len(match.past_deals)
        if number:
            share_play(self.app, as_reading(match), number, self.names, levels)
        else:
            self.refuse(gettext("A deal can be shared once it is over."))

    def scene(self) -> Scene:
        scene = self.table_scene(self.question(), self.tools())
        return scene if self.plain else with_seed(self.app, scene, self.match.seed)

    def question(self) -> Question:
        model, review = self.model, Button("review", gettext("Review"), "R", self._review)
        if model.match.winners:
            result = self.presenter.result()
            rematch = Button("rematch", gettext("Rematch"), "N", partial(self._rematch, same_cards=False))
            answers = [rematch, review, Button("summary", gettext("Summary"), "Y", self._summarise)]
            text = gettext("{result} (Undo was used.)", result=result) if model.state.used_undo else result
            return Question(text, [*answers, leave_button(self.app)])
        if model.is_out(self.seat):
            return self._question_when_out(review)
        if model.deal_is_over:
            return Question(deal_over_text(self), [next_deal_button(self), review])
        return self.play_question()

    def _question_when_out(self, review: Button) -> Question:
        options, configure = self.model.options, self.table.configure
        watch = Button("watch", gettext("Watch"), "W", partial(configure, deals_by_itself=True))
        skip_deals = partial(configure, deals_by_itself=True, skipping=True)
        skip = Button("skip", gettext("Skip to the result"), "T", skip_deals, pgettext("typed", "skip"))
        if options.skipping:
            return Question(gettext("Playing on to the result: deal {number}...", number=self.view.deal_number))
        if options.deals_by_itself or not self.model.deal_is_over:
            return Question(gettext("You are out, and watching."), [skip])
        return Question(gettext("You are out."), [watch, skip, next_deal_button(self), review])

    def tools(self) -> list[Button]:
        over = self.match.winners
        no_next_deal = gettext("The match is over.") if over else gettext("The deal is not over yet.")
        restart, new = (partial(self._ask_to_start_again, same_cards) for same_cards in (True, False))
        return [
            hint_button(self),
            self._undo_button(),
            *self.presenter.tools(),
            *reference_tools(self, self._keys()),
            *share_buttons(self.app, self._share),
            *window_buttons(self.app),
            Button("restart", gettext("Restart"), "A", restart),
            Button("new_match", gettext("New match"), "N", new, pgettext("typed", "new")),
            leave_button(self.app),
            self.presenter.refused("next_deal", gettext("Next deal"), "C", no_next_deal, hidden=True),
        ]

    def _undo_button(self) -> Button:
        timeline, label = self.model.state.timeline, gettext("Undo")
        if not timeline.reversible:
            reason = gettext("A match of {game} has no undo.", game=gettext(self.match.game.title))
            return self.presenter.refused("undo", label, "U", reason, hidden=True)
        command = self.undo if timeline.marks else partial(self.refuse, gettext("There is nothing to undo."))
        return Button("undo", label, "U", command, also=("Ctrl+Z",), enabled=bool(timeline.marks))

    def _keys(self) -> dict[str, str]:
        has_undo = self.model.state.timeline.reversible
        return {
            "H, C": gettext("ask for a hint; start the next deal"),
            "R, Y": gettext("review a finished deal; sum up a finished match"),
            **({"U, Ctrl+Z": gettext("take back your last action")} if has_undo else {}),
            **({"W, T": gettext("watch; skip to the result")} if self.model.is_out(self.seat) else {}),
            "A, N": gettext("restart with the same cards; a new match"),
            "X": gettext("leave; the menu offers to continue"),
        }
