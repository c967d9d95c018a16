"""Screens that step to and fro through cards already played."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from knaves.matches.match import Match
from knaves.support.language import gettext, ngettext, pgettext
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import show
from knaves.ui.presenters.study_table import StudyTable
from knaves.ui.scene import Block, Button, Hand, Scene, Text, Tile
from knaves.ui.screens.study_pages import rules_of_play


class Stepper(Screen):
    """`index` is the moment on show, from 0 to `last_index()`."""

    index = 0

    @abstractmethod
    def last_index(self) -> int: ...

    def go_to(self, index: int) -> None:
        self.index = max(0, min(index, self.last_index()))

    def is_stop(self, index: int) -> bool:
        """Whether a step stops at this moment, which is neither the first nor the last."""
        return True

    def step_buttons(self, enter: bool = True) -> list[Button]:
        index, last = self.index, self.last_index()
        back = next(filter(self.is_stop, range(index - 1, 0, -1)), 0)
        onward = next(filter(self.is_stop, range(index + 1, last)), last)
        also = ("Enter", "Space") if enter or self.app.plain else ("Space",)
        return [
            Button("previous", gettext("Previous"), "Left", partial(self.go_to, back), enabled=index > 0),
            Button("next", gettext("Next"), "Right", partial(self.go_to, onward), also=also, enabled=index < last),
            Button("first", gettext("First"), "Home", partial(self.go_to, 0), enabled=index > 0),
            Button("last", gettext("Last"), "End", partial(self.go_to, last), enabled=index < last),
        ]

    def close_button(self) -> Button:
        return Button("back", gettext("Back"), "X", self.app.pop, also=("Escape", "Backspace"))


def rules_button(app: App, blocks: Callable[[], Sequence[Block]]) -> Button:
    return Button("rules", gettext("Rules"), "S", lambda: show(app, gettext("Rules"), blocks()))


def deal_buttons(match: Match, number: int, open_deal: Callable[[int], object]) -> list[Button]:
    """Buttons for the deals before and after. One that nobody has acted in is skipped: it may be about to be played."""
    played = [deal.standing.deal_number for deal in match.deals if any(event.action for event in deal.events)]
    earlier, later = [other for other in played if other < number], [other for other in played if other > number]
    turns = [
        ("earlier", "PageUp", pgettext("typed", "earlier"), earlier[-1:]),
        ("later", "PageDown", pgettext("typed", "later"), later[:1]),
    ]
    return [
        Button(id, gettext("Deal"), key, partial(open_deal, other), word)
        for id, key, word, others in turns
        for other in others
    ]


class Walkthrough(Stepper):
    """A line of play in a study: its solution, or the defence to a wrong card."""

    def __init__(self, app: App, title: str, whole: StudyTable, notes: Sequence[Text], index: int = 0) -> None:
        super().__init__(app)
        self.title, self.whole, self.notes, self.index = title, whole, notes, index

    def last_index(self) -> int:
        return len(self.whole.steps)

    def scene(self) -> Scene:
        now = replace(self.whole, steps=self.whole.steps[: self.index])
        hero, held = now.start.hero, now.position.hand(now.start.hero)
        hand = Hand([Tile(card) if card in held else None for card in now.start.hand(hero)])
        message = " ".join(now.lines(now.steps[-1])) if now.steps and not self.app.plain else ""
        return Scene(
            self.title,
            now.table(hand, self.notes),
            now.facts(),
            message,
            question=ngettext(
                "{played} of {count} card.", "{played} of {count} cards.", self.last_index(), played=self.index
            ),
            answers=self.step_buttons(),
            tools=[rules_button(self.app, partial(rules_of_play, now)), self.close_button()],
        )
