"""Shows a reason on the table: one deal that fits what the seat knew, played on after each of two actions."""

from dataclasses import replace
from functools import partial
from typing import Any

from knaves.engine.view import View
from knaves.games import GAMES
from knaves.games.deal import Deal
from knaves.players.advice import Advice
from knaves.players.reasons import Example
from knaves.support.language import gettext, pgettext
from knaves.ui.app import App
from knaves.ui.presenters.figures import Wording
from knaves.ui.presenters.open_table import QUIET_ACTIONS, PresentedTable
from knaves.ui.presenters.wording import Names
from knaves.ui.scene import Button, Scene, Text, Tone
from knaves.ui.screens.walkthrough import Stepper


def example_buttons(app: App, view: View | str, advice: Advice | None, names: Names, label: str = "") -> list[Button]:
    """A button that opens the reason's example, if it has one."""
    if isinstance(view, str) or not (advice and advice.reason.example):
        return []
    return [
        Button(
            f"example:{advice.action}",
            label or gettext("Show why"),
            "Y",
            lambda: app.push(ExampleScreen(app, view, advice, names)),
            pgettext("typed", "why"),
        )
    ]


def _moments(view: View, example: Example, line: tuple[str, ...]) -> list[Deal[Any]]:
    """The deal after each action of the line. A reshuffle ends it, since the playout's own shuffle is not kept."""
    game = GAMES[view.game]
    deal = game.start_deal(view.rules, game.deal_type.opening(view), example.layout, seed=0)
    for event in view.deal_events:
        if event.action:
            deal.take(event.action)
    moments, reshuffles = [], len(deal.layout.reshuffles)
    for action in line:
        deal = deal.copy()
        if not deal.take(action):
            break
        moments.append(deal)
        if len(deal.layout.reshuffles) > reshuffles:
            break
    return moments


class ExampleScreen(Stepper):
    """The hidden cards are a sample from the seat's view, so this gives nothing away in a match."""

    def __init__(self, app: App, view: View, advice: Advice, names: Names) -> None:
        super().__init__(app)
        assert advice.reason.example
        self._view, self._advice, self._names, self._example = view, advice, names, advice.reason.example
        self._follow(0)

    def _follow(self, which: int) -> None:
        self._which, self._line, self.index = which, self._example.lines[which], 0
        self._moments = _moments(self._view, self._example, self._line)

    def last_index(self) -> int:
        return len(self._moments) - 1

    def is_stop(self, index: int) -> bool:
        return self._line[index] not in QUIET_ACTIONS

    def scene(self) -> Scene:
        deal, view = self._moments[self.index], self._view
        table = PresentedTable(replace(view, **deal.table(view.seat)), deal.hand, self._names)
        wording, other = Wording(table.words, self._names), 1 - self._which
        label = gettext("Compare: {action}", action=wording.short(self._example.lines[other][0]))
        compare = Button("compare", label, "Y", partial(self._follow, other), pgettext("typed", "compare"))
        news = [] if self.app.plain else [Text(table.presenter.news(), Tone.QUIET)]
        return Scene(
            gettext("An example: {action}", action=wording.short(self._line[0])),
            table.table(table.hand(), news),
            table.facts(),
            wording.reason(self._advice),
            question=gettext("This is one way that the hidden cards could lie."),
            answers=[*self.step_buttons()[:2], compare],
            tools=[*self.step_buttons()[2:], self.close_button()],
        )
