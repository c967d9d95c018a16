"""The screens of a hosted match: a guest's, a watcher's, and the one that moves the match on for them all."""

from dataclasses import replace

from knaves.session.hosted import HostedMatch
from knaves.session.seating import LONGEST_NAME
from knaves.support.errors import KnavesError
from knaves.support.text import listed
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import leave_button, window_buttons
from knaves.ui.presenters.presenter import Question
from knaves.ui.presenters.wording import sentence
from knaves.ui.scene import Button, Entry, Page, Scene, SeatPanel, Text, Tone
from knaves.ui.screens.pacer import Pacer
from knaves.ui.screens.shared_seat_screen import SharedSeatScreen


class PacingScreen(Screen):
    """Nobody sees it. In an app of its own, its jobs run whatever the people have open."""

    def __init__(self, app: App, hosted: HostedMatch) -> None:
        super().__init__(app)
        self._pacer = Pacer(hosted)
        hosted.listeners.append(self.shown)

    def scene(self) -> Scene:
        return Scene("", Page([]))

    def shown(self) -> None:
        self.cancel_jobs()
        self._pacer.schedule(self)
        self.app.wake()


class HostedSeatScreen(SharedSeatScreen):
    """Asks for a name if the seat has none, waits for the others, and then is the table."""

    def __init__(self, app: App, hosted: HostedMatch, seat: int) -> None:
        self.hosted, self._problem = hosted, ""
        super().__init__(app, hosted.sides.get(seat, hosted.onlooker))

    @property
    def is_busy(self) -> bool:
        return super().is_busy or not (self.is_asked or self.session.seat in self.hosted.unnamed)

    def scene(self) -> Scene:
        hosted, seat = self.hosted, self.session.seat
        title = f"{hosted.match.game.title} at {hosted.players[hosted.seat].name}'s table"
        if seat in hosted.unnamed:
            page = Page([], cover=True, entry=Entry("your_name", "Your name", self._give_name))
            question = f"What is your name? Up to {LONGEST_NAME} characters."
            return Scene(title, page, message=self._problem, tone=Tone.BAD, question=question)
        if not hosted.has_begun:
            here = [hosted.players[seat].name for seat in hosted.sides if seat not in hosted.unnamed]
            page = Page([Text(f"At the table: {listed(here)}.")], cover=True)
            return Scene(title, page, question=self._waiting(), tools=self._lobby_tools())
        return super().scene()

    def _give_name(self, typed: str) -> None:
        try:
            self.hosted.name(self.session.seat, typed)
        except KnavesError as error:
            self._problem = sentence(str(error))

    def typed(self, line: str) -> bool:
        return self.hosted.has_begun and self.session.seat not in self.hosted.unnamed and super().typed(line)

    def question(self) -> Question:
        question = super().question()
        if not self.session.stand_in:
            return question
        return Question(f"{question.text} A computer plays for you until the host hands the seat back.".strip())

    def _waiting(self, lead: str = "waiting") -> str:
        away = any(self._is_away(seat) for seat in self.hosted.awaited) and self.hosted.has_begun
        return super()._waiting(lead) + self._about_the_absent() * away

    def _about_the_absent(self) -> str:
        return " The host can hand an empty seat to a computer."

    def _is_away(self, seat: int) -> bool:
        return seat in self.hosted.people and seat not in self.hosted.present

    def _seat(self, seat: int) -> SeatPanel:
        panel, side = super()._seat(seat), self.hosted.sides.get(seat)
        if side and side.stand_in:
            return replace(panel, detail=side.stand_in, badges=[*panel.badges, "computer"])
        return replace(panel, badges=[*panel.badges, *["away"] * self._is_away(seat)])

    def _lobby_tools(self) -> list[Button]:
        return [leave_button(self.app)]

    def _own_tools(self) -> list[Button]:
        return [*window_buttons(self.app, can_pause=False), *self._lobby_tools()]


class WatcherScreen(HostedSeatScreen):
    """One serves all who watch, so it has nothing to press."""

    def __init__(self, app: App, hosted: HostedMatch) -> None:
        super().__init__(app, hosted, hosted.onlooker.seat)

    def tools(self) -> list[Button]:
        return []

    def _lobby_tools(self) -> list[Button]:
        return []
