"""A saved mistake, put again as it was: with the other hands hidden."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from knaves.analysis.grades import Judgement, judge
from knaves.engine.cards import Card
from knaves.matches.records import load_match
from knaves.session.live_table import LiveTable
from knaves.session.options import TableOptions
from knaves.session.seating import seat_players
from knaves.session.table import Table
from knaves.storage.practice import Decision
from knaves.support.errors import KnavesError
from knaves.support.language import gettext, pgettext
from knaves.ui.app import App
from knaves.ui.dialogs import leave_button, show
from knaves.ui.presenters.figures import Wording, advice_page, verdict_text
from knaves.ui.presenters.presenter import Question
from knaves.ui.scene import Button, Scene, SeatPanel
from knaves.ui.screens.example import example_buttons
from knaves.ui.screens.reference import reference_tools
from knaves.ui.screens.seat_screen import SeatScreen


class SecondTry(SeatScreen):
    """The answer is only judged, never played. Any that a review would not mark is right.

    `answered` is told whether it was right, and returns what to say about that. `onward` opens the next mistake.
    """

    def __init__(
        self, app: App, decision: Decision, answered: Callable[[bool], str], onward: Callable[[], object]
    ) -> None:
        match = load_match(decision.record)
        if match.to_move is None:
            raise KnavesError(gettext("that mistake cannot be tried again: its match is over"))
        self._answered, self._onward, self._outcome = answered, onward, ""
        self._judgement: Judgement | None = None
        players = seat_players(match, match.to_move, ["easy"], app.storage.settings.name)
        super().__init__(app, LiveTable(Table.start(match, players, TableOptions()), app.new_agenda()), match.to_move)
        task = gettext("You went wrong here once: find something better.")
        self.say(task if app.plain else f"{self.presenter.news()} {task}".strip())

    def refusal(self, card: Card) -> str:
        return gettext("You have answered.") if self._judgement else super().refusal(card)

    def act(self, *actions: str) -> None:
        """A card that is played at a chance to knock passes that chance."""
        view, pass_action = self.view, self.match.deal.turn_rules.pass_action
        action = next((action for action in (actions[0], pass_action) if action in view.legal), None)
        self.further = None
        if action and not self._judgement:
            self.think(partial(judge, view, action), self._judged)

    def toggle_premove(self, action: str) -> None:
        if action in self.view.legal:
            self.act(action)
        else:
            self.refuse(gettext("That is not the question here."))

    def _judged(self, judgement: Judgement) -> None:
        self._judgement, right = judgement, not judgement.grade
        next_time = self._answered(right)
        self._outcome = gettext("Right! {next_time}", next_time=next_time).strip() if right else next_time
        verdict = verdict_text(judgement, Wording(self.presenter.advice, self.names))
        self.say(verdict.text, verdict.tone)

    def title(self) -> str:
        return gettext("My mistakes · {game}", game=gettext(self.match.game.title))

    def panel(self, seat: int) -> SeatPanel:
        """Nobody plays against the person here, so no level is named."""
        return replace(super().panel(seat), detail="")

    def scene(self) -> Scene:
        question = self.play_question()
        if self._judgement:
            page = advice_page(self._judgement.advice, Wording(self.presenter.advice, self.names))
            word = pgettext("typed", "next")
            answers = [
                Button("next_mistake", gettext("Next mistake"), "C", self._onward, word, also=("Enter",)),
                Button("figures", gettext("Figures"), "I", partial(show, self.app, gettext("Advice"), page)),
                *example_buttons(self.app, self.view, self._judgement.played, self.names),
            ]
            question = Question(self._outcome, answers)
        return self.table_scene(question, [*reference_tools(self, {}), leave_button(self.app)])
