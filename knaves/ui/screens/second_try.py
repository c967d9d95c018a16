"""A kept mistake, put again as it was: with the other hands hidden."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from knaves.analysis.grades import Judgement, judge
from knaves.engine.cards import Card
from knaves.matches.records import load_match
from knaves.session.rehearsal import Rehearsal
from knaves.session.repetition import note_answer
from knaves.support.errors import KnavesError
from knaves.ui.app import App
from knaves.ui.dialogs import show
from knaves.ui.presenters.figures import advice_page, verdict_text
from knaves.ui.scene import Button, Scene, Tabletop
from knaves.ui.screens.match import MatchScreen

# The last trick, the rules, the help and the way out.
_KEPT_TOOLS = ("L", "S", "?", "X")


class SecondTry(MatchScreen):
    """Any action that a review would not mark is right. It is only judged. `onward` opens the next mistake."""

    session: Rehearsal

    def __init__(self, app: App, key: str, onward: Callable[[], object]) -> None:
        match = load_match(app.storage.practice.decisions()[key].record)
        if match.to_move is None:
            raise KnavesError("that mistake cannot be tried again: its match is over")
        self._key, self._onward, self._outcome = key, onward, ""
        self._judgement: Judgement | None = None
        super().__init__(app, Rehearsal(app.storage, match, match.to_move))
        self.say(f"{self.presenter.news() * (not app.plain)} You went wrong here once: find something better.".strip())

    def schedule(self) -> None:
        self.cancel_jobs()

    def refusal(self, card: Card) -> str:
        return "You have answered." if self._judgement else super().refusal(card)

    def act(self, *actions: str) -> None:
        """A card that is played at a chance to knock passes it."""
        view = self.session.view
        action = next((action for action in (actions[0], "pass") if action in view.legal), None)
        self.further = None
        if action and not self._judgement:
            self.think(partial(judge, view, action), self._judged)

    def toggle_wish(self, action: str) -> None:
        if action in self.session.view.legal:
            self.act(action)
        else:
            self.refuse("That is not the question here.")

    def _judged(self, judgement: Judgement) -> None:
        self._judgement, right = judgement, not judgement.grade
        self._outcome = "Right! " * right + note_answer(self.app.storage, self._key, right)
        verdict = verdict_text(judgement, self.presenter.advice)
        self.say(verdict.text, verdict.tone)

    def scene(self) -> Scene:
        scene, judgement = super().scene(), self._judgement
        tools = [tool for tool in scene.tools if tool.key in _KEPT_TOOLS]
        assert isinstance(scene.body, Tabletop)
        # Nobody plays against the person here, so no level is named.
        table = replace(scene.body, seats=[replace(seat, detail="") for seat in scene.body.seats])
        scene = replace(scene, title=f"My mistakes · {self.session.match.game.title}", body=table, tools=tools)
        if judgement is None:
            return scene
        page = advice_page(judgement.advice, self.presenter.advice)
        answers = [
            Button("next_mistake", "Next mistake", "C", self._onward, "next", also=("Enter",)),
            Button("figures", "Figures", "I", partial(show, self.app, "Advice", page)),
        ]
        return replace(scene, question=self._outcome, answers=answers)
